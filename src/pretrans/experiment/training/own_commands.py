"""The back end that runs the user's own commands to train and to translate."""

import re
import shlex
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from pretrans.experiment.settings import PLACEHOLDER, Decoding, OwnCommands
from pretrans.experiment.store import write_lines
from pretrans.experiment.training.job import TrainingJob
from pretrans.files.lines import read_lines


class CommandBackend:
    """Runs each command without a shell, so that a path is one argument whatever is in it."""

    def __init__(self, job: TrainingJob, commands: OwnCommands) -> None:
        self.commands, self.folder = commands, Path(job.folder)
        self.model = self.folder / "model"
        self.values = {"model": self.model, "seed": job.seed, **job.files}
        self.values |= asdict(job.model) | asdict(job.training)

    def train(self) -> None:
        """Run the train command, unless it has ended well before."""
        if not (done := self.folder / "trained").exists():
            self.model.mkdir(exist_ok=True)
            self._run("train", self.commands.train, {})
            done.touch()

    def translate(self, lines: Sequence[str], decoding: Decoding) -> list[list[str]]:
        """Run the translate command, which writes one translation for each line."""
        source, output = self.folder / "input.txt", self.folder / "output.txt"
        write_lines(source, lines)
        output.unlink(missing_ok=True)
        files = {"input": source, "output": output}
        self._run("translate", self.commands.translate, files | asdict(decoding))
        found = [[line] for line in read_lines(output)] if output.exists() else []
        if len(found) != len(lines):
            sys.exit(f"the translate command wrote {len(found)} lines for {len(lines)}")
        return found

    def software(self) -> dict[str, str]:
        """Return nothing: the run's record has the commands themselves."""
        return {}

    def _run(self, name: str, command: str, more: dict[str, object]) -> None:
        values = self.values | more
        arguments = [
            re.sub(PLACEHOLDER, lambda match: str(values[match[1]]), argument)
            for argument in shlex.split(command)
        ]
        try:
            status = subprocess.call(
                arguments, cwd=self.commands.folder, stdin=subprocess.DEVNULL, stdout=sys.stderr
            )
        except OSError as error:
            sys.exit(f"the {name} command cannot start: {arguments[0]}: {error.strerror}")
        if status:
            sys.exit(f"the {name} command ended with status {status}")
