"""Timing whole processes, and remembering the results so that a run can be resumed."""

import hashlib
import json
import os
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import pretrans
from pretrans.files.shipped import GRAMMAR

Command = Sequence[str | Path]
PRETRANS = [sys.executable, "-m", "pretrans"]


class Timing(NamedTuple):
    cpu: float  # seconds, with those of any child processes
    wall: float
    megabytes: float  # the peak of the largest process
    digest: str  # of standard output


class Failed(Exception):
    """A command ended with an error. The benchmark reports it and goes on."""


class Stopwatch:
    """Runs commands in `folder`. One that was timed there before, on the same code, is not."""

    def __init__(self, folder: Path, repeats: int) -> None:
        self.folder, self.repeats = folder, repeats
        self.environment = os.environ | {"PRETRANS_CACHE": str(folder / "cache")}
        self._log, self._code = folder / "timings.jsonl", _code_digest()
        lines = self._log.read_text("utf-8").splitlines() if self._log.exists() else []
        self._done = {key: Timing(*timing) for key, timing in map(json.loads, lines)}

    def time(self, command: Command, key: str = "") -> Timing:
        """Return the run of `command` with the median CPU time. `key` stands in for the command."""
        return self.median(key or shlex.join(map(str, command)), lambda: self.run(command))

    def median(self, key: str, measure: Callable[[], Timing]) -> Timing:
        """Return the median of `repeats` calls of `measure`, which are stored under `key`."""
        timings = []
        for repeat in range(self.repeats):
            if (stored := f"{self._code} {repeat} {key}") not in self._done:
                self._done[stored] = measure()
                with self._log.open("a", encoding="utf-8") as log:
                    print(json.dumps([stored, self._done[stored]]), file=log)
            timings.append(self._done[stored])
        return statistics.median_low(timings)

    def run(self, command: Command) -> Timing:
        """Run a command once. GNU time reports the memory: a direct child would inherit ours."""
        with tempfile.NamedTemporaryFile("r") as report, tempfile.TemporaryFile() as output:
            timed = ["/usr/bin/time", "-q", "-o", report.name, "-f", "%U %S %e %M", *command]
            ended = subprocess.run(
                timed, stdout=output, stderr=subprocess.PIPE, cwd=self.folder, env=self.environment
            )
            if ended.returncode:
                said = ended.stderr.decode(errors="replace")[-400:]
                raise Failed(f"{shlex.join(map(str, command))}: status {ended.returncode}\n{said}")
            user, system, wall, peak = map(float, report.read().split())
            output.seek(0)
            digest = hashlib.file_digest(output, "md5").hexdigest()
        return Timing(user + system, wall, peak / 1024, digest)

    def time_to_answer(self, command: Command, awaited: bytes, request: bytes = b"") -> float:
        """Return the seconds until a command, which may run for ever, prints `awaited`."""

        def measure() -> Timing:
            began, printed = time.perf_counter(), b""
            with subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                cwd=self.folder,
                env=self.environment,
                bufsize=0,
            ) as process:
                assert process.stdin and process.stdout
                process.stdin.write(request)
                while awaited not in printed:
                    if not (more := process.stdout.read(4096)):
                        raise Failed(f"{command} ended with: {printed[-400:]!r}")
                    printed += more
                waited = time.perf_counter() - began
                process.kill()
            return Timing(waited, waited, 0, "")

        return self.median(f"answer {shlex.join(map(str, command))}", measure).wall


def _code_digest() -> str:
    """Return a digest of the installed code, rules and lexicons."""
    roots = [Path(pretrans.__file__).parent, *(GRAMMAR.parent / n for n in ("rules", "lexicons"))]
    digest = hashlib.md5()
    for file in sorted({file for root in roots for file in root.rglob("*")}):
        if file.suffix in (".py", ".so", ".rules", ".tsv"):
            digest.update(file.read_bytes())
    return digest.hexdigest()[:12]


def cell(measure: Callable[[], str]) -> str:
    """Return what `measure` gives, or "failed" after saying why on standard error."""
    try:
        return measure()
    except Failed as failure:
        print(failure, file=sys.stderr)
        return "failed"


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Print a Markdown table under a heading, each row as soon as it is measured."""
    print(f"\n### {title}\n\n| {' | '.join(header)} |\n|---|{'---:|' * (len(header) - 1)}")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)
