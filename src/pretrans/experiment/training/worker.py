"""The subprocess that does one job.

It reads the job as a line of its standard input, prints the number of each update, and stops when
that input closes, so that it never outlives the harness.
"""

import json
import os
import signal
import sys
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

from filelock import FileLock

from pretrans.experiment.settings import Decoding
from pretrans.experiment.store import write_lines
from pretrans.experiment.training.job import SOFTWARE, TrainingJob, candidates_file, write_json
from pretrans.files.lines import read_lines


class Backend(Protocol):
    """A toolkit that does a job. It keeps all that it makes in the job's folder."""

    def train(self) -> None:
        """Train the model, going on from where an earlier attempt stopped."""

    def translate(self, lines: Sequence[str], decoding: Decoding) -> list[list[str]]:
        """Return one or more detokenised translations of each line, best first."""

    def software(self) -> dict[str, str]:
        """Return the versions and the hardware to record with the run."""


def backend_of(job: TrainingJob) -> Backend:
    """Return the back end that the job asks for."""
    if job.commands:
        from pretrans.experiment.training.own_commands import CommandBackend

        return CommandBackend(job, job.commands)
    from pretrans.experiment.training.opennmt import OpenNMTBackend

    return OpenNMTBackend(job)


def do_job(job: TrainingJob) -> None:
    """Train the job's model, and write its candidate translations into the job's folder."""
    folder, backend = Path(job.folder), backend_of(job)
    backend.train()
    write_json(folder / SOFTWARE, backend.software())
    for name, decoding in job.translate.items():
        found = backend.translate(list(read_lines(job.files[name])), decoding)
        write_lines(candidates_file(folder, name), map(json.dumps, found))


def _stop_with_the_harness() -> None:
    os.read(sys.stdin.fileno(), 1)
    os.killpg(os.getpid(), signal.SIGKILL)  # the user's own commands are in this group too


def main() -> None:
    job = TrainingJob.from_json(sys.stdin.readline())
    threading.Thread(target=_stop_with_the_harness, daemon=True).start()
    with FileLock(Path(job.folder) / "lock"):
        do_job(job)


if __name__ == "__main__":
    main()
