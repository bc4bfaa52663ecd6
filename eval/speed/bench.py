"""What the parts of the benchmark share."""

import shlex
import shutil
import sys
from pathlib import Path
from typing import NamedTuple

from inputs import Inputs, Sample, TextKind
from timing import PRETRANS, Command, Stopwatch, Timing

HERE = Path(__file__).resolve().parent
ONE_JOB = ["--jobs", "1"]
PATTERN = "Noun [pos=助詞] Noun"
SENTENCE = "1361年、道元が寺を建てた。"


class Bench(NamedTuple):
    """What every part is given."""

    watch: Stopwatch
    inputs: Inputs
    texts: list[TextKind]  # the first is the one for the headline figures
    scale: float
    real_glossary: Path | None
    model: Path | None

    def size(self, full: int) -> int:
        return max(round(full * self.scale), 4)

    def sizes(self, large: int) -> tuple[int, int]:
        return self.size(large // 10), 10 * self.size(large // 10)

    def output(self, name: str) -> Path:
        """Return a path at which a command may write a file or a folder."""
        (folder := self.watch.folder / "outputs").mkdir(exist_ok=True)
        return folder / name

    def against_mecab(self, command: Command, sample: Sample) -> tuple[Timing, float]:
        """Time a command, and say how many times MeCab's CPU time that is.

        MeCab runs just before and just after it, since a shared machine's speed keeps changing.
        """
        mecab, name = python_call("mecab", sample.source), shlex.join(map(str, command))
        before = self.watch.time(mecab, f"before {name}")
        own = self.watch.time(command)
        after = self.watch.time(mecab, f"after {name}")
        return own, 1.0 if command == mecab else 2 * own.cpu / (before.cpu + after.cpu)

    def time_afresh(self, command: Command, *stale: Path) -> Timing:
        """Time a command that must not find the folders `stale` from an earlier run."""

        def measure() -> Timing:
            for folder in stale:
                shutil.rmtree(folder, ignore_errors=True)
            return self.watch.run(command)

        return self.watch.median(f"afresh {shlex.join(map(str, command))}", measure)


def python_call(name: str, *arguments: str | Path) -> Command:
    return [sys.executable, HERE / "each_line.py", name, *arguments]


def line_commands(pack: str, sample: Sample) -> dict[str, Command]:
    """Return the interfaces that read only source lines, each on one core."""
    source, options = sample.source, ["--pack", pack, *ONE_JOB]
    apply: Command = [*PRETRANS, "apply", source, "--quiet", *options]
    return {
        "`apply`, C0": [*apply, "--level", "C0"],
        "`apply`, C4": apply,
        "`apply`, C6": [*apply, "--level", "C6"],
        "`Pack.apply`, line by line": python_call("apply", source, pack),
        "`Pack.apply_many`": python_call("apply_many", source, pack),
        "`grep`": [*PRETRANS, "grep", PATTERN, source, *options],
        "`coverage`": [*PRETRANS, "coverage", source, *options],
        "`diff`, C3 to C4": [*PRETRANS, "diff", source, "--from-level", "C3", *options],
    }


def both_sizes(small: Timing, large: Timing) -> str:
    return f"{small.cpu:.1f} / {large.cpu:.1f} s, {large.megabytes:.0f} MB"


def warm_up(bench: Bench) -> None:
    """Put the shipped packs in the cache, as they are after their first use."""
    for pack in {"ja-fr", *(text.pack for text in bench.texts)}:
        bench.watch.run([*PRETRANS, "apply", "--pack", pack, "/dev/null"])
