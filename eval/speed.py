"""Speed and memory of `pretrans apply`, beside MeCab alone and two peers.

    pip install '.[cluster]' sudachipy sudachidict_core ja-timex
    python eval/speed.py CORPUS.ja [--only ratio ...]

Every figure is of a whole process. Commands take turns, and each is given its median run.
"""

import hashlib
import itertools
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import click

import pretrans

APPLY = [sys.executable, "-m", "pretrans", "apply", "--quiet"]
EACH_LINE = "import sys\n{}\nfor line in open(sys.argv[1], encoding='utf-8'): sys.stdout.write({})"
FLOOR = EACH_LINE.format("import MeCab; t = MeCab.Tagger('-Owakati')", "t.parse(line[:-1])")
PEERS = {
    "SudachiPy, segmenting": EACH_LINE.format(
        "import sudachipy; t = sudachipy.Dictionary().create()",
        "' '.join([m.surface() for m in t.tokenize(line)])",
    ),
    "ja-timex, reading dates": EACH_LINE.format(
        "import ja_timex; t = ja_timex.TimexParser()", "str(len(t.parse(line)))"
    ),
}


class Run(NamedTuple):
    cpu: float
    wall: float
    megabytes: float
    digest: str


def run(command: list[str]) -> Run:
    """`time` reports the peak memory, since a direct child would inherit this process's."""
    with tempfile.NamedTemporaryFile("r") as report, tempfile.TemporaryFile() as output:
        timed = ["/usr/bin/time", "-o", report.name, "-f", "%U %S %e %M", *command]
        subprocess.run(timed, stdout=output, check=True)
        user, system, wall, peak = map(float, report.read().split())
        output.seek(0)
        return Run(user + system, wall, peak / 1024, hashlib.file_digest(output, "md5").hexdigest())


def cpu_seconds(commands: dict[str, list[str]], repeats: int) -> dict[str, float]:
    rounds = [
        {name: run(command).cpu for name, command in commands.items()} for _ in range(repeats)
    ]
    return {name: statistics.median(each[name] for each in rounds) for name in commands}


def python(code: str, corpus: Path) -> list[str]:
    return [sys.executable, "-c", code, str(corpus)]


def ratio(corpus: Path, folder: Path, repeats: int) -> Iterator[str]:
    commands = {"MeCab alone": python(FLOOR, corpus)}
    commands |= {f"pretrans {c}": [*APPLY, str(corpus), "--level", c] for c in ("C0", "C1", "C4")}
    yield from against_floor(corpus, cpu_seconds(commands, repeats))


def peers(corpus: Path, folder: Path, repeats: int) -> Iterator[str]:
    commands = {
        name: python(code, corpus) for name, code in {"MeCab alone": FLOOR, **PEERS}.items()
    }
    yield from against_floor(corpus, cpu_seconds(commands, 1))


def against_floor(corpus: Path, seconds: dict[str, float]) -> Iterator[str]:
    lines = corpus.read_bytes().count(b"\n")
    for name, cpu in seconds.items():
        times = cpu / seconds["MeCab alone"]
        yield f"{name}: {cpu:.2f} CPU s, {lines / cpu:,.0f} lines a second, {times:.2f} x MeCab"


def start(corpus: Path, folder: Path, repeats: int) -> Iterator[str]:
    def first_line() -> float:
        began = time.perf_counter()
        with subprocess.Popen([*APPLY, str(corpus)], stdout=subprocess.PIPE) as process:
            assert process.stdout and process.stdout.readline()
            waited = time.perf_counter() - began
            process.kill()
        return waited

    yield f"start to first line: {statistics.median(first_line() for _ in range(11)):.2f} s"


def enlarged(corpus: Path, folder: Path, count: int) -> str:
    """The corpus over and over. Every tenth line gets a number and a name never seen before, so
    that the vocabulary keeps growing, as it does in a real corpus."""
    path = folder / f"{count}.ja"
    lines = itertools.cycle(corpus.read_text("utf-8").split("\n")[:-1])
    with path.open("w", encoding="utf-8") as file:
        for n, line in enumerate(itertools.islice(lines, count)):
            file.write(f"{line}\n" if n % 10 else f"{line}（{n:,}円、id_{n}）\n")
    return str(path)


def scale(corpus: Path, folder: Path, repeats: int) -> Iterator[str]:
    from distributed import LocalCluster

    small = run([*APPLY, enlarged(corpus, folder, 250_000)])
    one = run([*APPLY, large := enlarged(corpus, folder, 2_500_000)])
    yield f"peak memory: {small.megabytes:.0f} MB at 250,000 lines, {one.megabytes:.0f} MB at 2.5M"
    two = run([*APPLY, large, "--jobs", "2"])
    speed_up = one.wall / two.wall
    yield f"2.5M lines: {one.wall:.0f} s on one job, {two.wall:.0f} s on two ({speed_up:.2f} x)"
    with LocalCluster(n_workers=2, threads_per_worker=1, dashboard_address=None) as cluster:
        spread = run([*APPLY, large, "--cluster", cluster.scheduler_address])
    same = one.digest == two.digest == spread.digest
    yield f"on a cluster of two workers: {spread.wall:.0f} s; the three outputs are equal: {same}"


def growth(corpus: Path, folder: Path, repeats: int) -> Iterator[str]:
    """Time per line is the time on the corpus less the time on an empty file."""
    pack, rng = pretrans.load("ja-fr"), random.Random(0)
    nouns = [term for term in pack.lexicons["nouns"].rows if term.isalpha()]
    shapes = [
        '"{}" "の" n:Noun -> "{{n}} de x"',
        'n:Noun "{}" -> "x {{n}}"',
        'n:Num "{}" -> "{{n}} x"',
        '"{}" | "{}" -> "x" if _ "を"',
    ]
    rules = [
        f"level C{1 + n % 4}\nrule extra{n}: {shapes[n // 4 % 4].format(*rng.sample(nouns, 2))}\n"
        for n in range(9 * len(pack.program.rules))
    ]
    size = 9 * sum(len(lexicon.rows) for lexicon in pack.lexicons.values())
    terms = {"".join(rng.sample(nouns, 2)) for _ in range(size)}
    (folder / "more.tsv").write_text("".join(f"{term}\tmot\n" for term in terms), "utf-8")
    (folder / "rules.rules").write_text("extends ja-fr\n" + "".join(rules), "utf-8")
    (folder / "lexicon.rules").write_text('extends ja-fr\nlexicon nouns "more.tsv"', "utf-8")
    packs = {"ja-fr": "ja-fr"} | {n: str(folder / f"{n}.rules") for n in ("rules", "lexicon")}
    commands = {}
    for name, path in packs.items():
        commands[name] = [*APPLY, "--pack", path, str(corpus)]
        commands[f"{name} start"] = [*APPLY, "--pack", path, os.devnull]
        run(commands[f"{name} start"])
    seconds = cpu_seconds(commands, repeats)
    working = {name: seconds[name] - seconds[f"{name} start"] for name in packs}
    for name in ("rules", "lexicon"):
        yield (
            f"ten times the {name}: {working[name] / working['ja-fr']:.2f} times the time per line,"
            f" and {seconds[f'{name} start']:.1f} s to start"
        )


MEASURES: dict[str, Callable[[Path, Path, int], Iterator[str]]] = {
    measure.__name__: measure for measure in (ratio, peers, start, growth, scale)
}


@click.command()
@click.argument("corpus", type=click.Path(exists=True, path_type=Path))
@click.option("--only", multiple=True, type=click.Choice(list(MEASURES)))
@click.option("--repeats", default=5, show_default=True)
def main(corpus: Path, only: tuple[str, ...], repeats: int) -> None:
    run([*APPLY, os.devnull])  # compiles the pack
    with tempfile.TemporaryDirectory() as folder:
        for name in only or MEASURES:
            for line in MEASURES[name](corpus, Path(folder), repeats):
                click.echo(line)


if __name__ == "__main__":
    main()
