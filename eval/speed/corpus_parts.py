"""The parts of the benchmark that time commands on a corpus. Each prints a table."""

import json
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from xml.sax.saxutils import escape

from bench import ONE_JOB, Bench, both_sizes, line_commands, python_call
from inputs import Sample, TextKind
from timing import PRETRANS, Command, Failed, Timing, cell, print_table

import pretrans
from pretrans.files.lines import read_parallel
from pretrans.files.tables.writer import save_table


def against_mecab(bench: Bench) -> None:
    """Each interface against MeCab alone on 100,000 lines, and `apply` on the other texts."""

    def row(name: str, command: Command, sample: Sample) -> list[str]:
        def measure() -> str:
            own, times = bench.against_mecab(command, sample)
            speed = f"{sample.lines / own.cpu:,.0f} | {times:.1f}"
            return f"{own.cpu:.1f} | {speed} | {own.megabytes:.0f}"

        return [name, cell(measure)]

    def rows() -> Iterator[list[str]]:
        for text in bench.texts:
            sample = bench.inputs.sample(text, bench.size(100_000))
            floor = python_call("mecab", sample.source)
            yield row(f"**{text.name}**, {sample.lines:,} lines: MeCab alone", floor, sample)
            for name, command in line_commands(text.pack, sample).items():
                if text is bench.texts[0] or name == "`apply`, C4":
                    yield row(name, command, sample)

    header = ["Interface", "CPU s", "Lines a second", "Times MeCab", "Peak MB"]
    print_table("Against MeCab", header, rows())


def corpus_commands(bench: Bench) -> None:
    """Every interface that reads a corpus, on 1,000 and 10,000 lines of each kind of text."""
    sizes = bench.sizes(10_000)

    def timings(text: TextKind, size: int) -> dict[str, Callable[[], Timing]]:
        sample, watch = bench.inputs.sample(text, size), bench.watch
        source, target, _ = sample
        recipe, slots, hidden, fitted = (
            bench.output(f"{text.name}-{size}-{name}")
            for name in ("recipe", "slots", "hidden", "fit")
        )
        commands = line_commands(text.pack, sample)
        for name in ("`coverage`", "`diff`, C3 to C4"):
            commands[f"{name}, with `--reference`"] = [*commands[name], "--reference", target]
        commands["`apply --format jsonl`"] = [*commands["`apply`, C4"], "--format", "jsonl"]
        pack = ["--pack", text.pack, *ONE_JOB]
        prepare: Command = [*PRETRANS, "prepare", source, target, "-o", recipe, "--slots", *pack]
        hide: Command = [*PRETRANS, "apply", "--recipe", recipe, "--slots", slots, "-o", hidden]

        def hiding() -> Timing:
            watch.run([*hide, "/dev/null"])  # puts the recipe's pack in the cache
            return watch.run([*hide, source, *ONE_JOB])

        fit: Command = [*PRETRANS, "lexicon", "fit", source, target, "-o", fitted, *pack]
        return {name: partial(watch.time, command) for name, command in commands.items()} | {
            "`prepare --slots`": partial(bench.time_afresh, prepare, recipe),
            "`apply --recipe --slots`": partial(watch.median, f"hide {source}", hiding),
            "`restore`": partial(watch.time, [*PRETRANS, "restore", hidden, "--slots", slots]),
            "`lexicon fit`": partial(bench.time_afresh, fit, fitted),
        }

    columns = [[timings(text, size) for size in sizes] for text in bench.texts]

    def both(
        name: str, small: dict[str, Callable[[], Timing]], large: dict[str, Callable[[], Timing]]
    ) -> str:
        return both_sizes(small[name](), large[name]())

    rows = (
        [name, *(cell(partial(both, name, *each)) for each in columns)] for name in columns[0][0]
    )
    header = ["{:,} / {:,} lines".format(*sizes), *(text.name for text in bench.texts)]
    print_table("Every command on a corpus", header, rows)


def formats(bench: Bench) -> None:
    """`apply` on 1,000 and 10,000 pairs in each family of file format."""
    text, sizes = bench.texts[0], bench.sizes(10_000)

    def timing(suffix: str, size: int) -> Timing:
        corpus = _in_format(bench, text, size, suffix)
        options: Command = ["--pack", text.pack, "-o", bench.output(corpus.name), *ONE_JOB]
        return bench.watch.time([*PRETRANS, "apply", corpus, *options])

    def both(suffix: str) -> str:
        return both_sizes(*(timing(suffix, size) for size in sizes))

    suffixes = ("tsv", "csv.gz", "xlsx", "jsonl", "tmx", "po", "srt")
    rows = ([suffix, cell(partial(both, suffix))] for suffix in suffixes)
    print_table("File formats", ["{:,} / {:,} pairs".format(*sizes), "`apply`"], rows)


def _in_format(bench: Bench, text: TextKind, size: int, suffix: str) -> Path:
    sample, language = bench.inputs.sample(text, size), text.pack.rpartition("-")[2]
    pairs, name = (
        list(read_parallel(sample.source, sample.target)),
        f"{sample.source.stem}.{suffix}",
    )
    quoted = partial(json.dumps, ensure_ascii=False)
    if suffix == "jsonl":
        return bench.inputs.file(name, (quoted({"ja": a, language: b}) for a, b in pairs))
    if suffix == "po":
        entries = (f"msgid {quoted(a)}\nmsgstr {quoted(b)}\n" for a, b in dict(pairs).items())
        return bench.inputs.file(name, entries)
    if suffix == "srt":
        cues = (f"{n}\n00:00:01,000 --> 00:00:02,000\n{a}\n" for n, (a, _) in enumerate(pairs, 1))
        return bench.inputs.file(name, cues)
    if suffix == "tmx":
        side = '<tuv xml:lang="{}"><seg>{}</seg></tuv>'.format
        units = (f"<tu>{side('ja', escape(a))}{side(language, escape(b))}</tu>" for a, b in pairs)
        return bench.inputs.file(name, ['<tmx version="1.4"><body>', *units, "</body></tmx>"])
    if not (path := bench.inputs.folder / name).exists():
        save_table(path, ("ja", language), pairs)
    return path


def parallel(bench: Bench) -> None:
    """`apply` on 200,000 lines with one job, two jobs, and two Dask workers on this machine."""
    from distributed import LocalCluster

    text, lines = bench.texts[0], bench.size(200_000)
    apply: Command = [*PRETRANS, "apply", "--quiet", "--pack", text.pack]
    corpus = bench.inputs.enlarged(text, lines)
    runs = {f"`--jobs {n}`": bench.watch.time([*apply, corpus, "--jobs", n]) for n in ("1", "2")}
    local = LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    )
    with local as cluster:
        client, idle = (
            bench.watch.time([*apply, file, "--cluster", cluster.scheduler_address], f"dask {file}")
            for file in (corpus, bench.inputs.enlarged(text, 4))
        )
    one, two = runs.values()
    runs["Two Dask workers"] = client
    rows = [[name, f"{t.wall:.1f}", f"{t.wall / two.wall:.2f}"] for name, t in runs.items()]
    print_table("Several cores", [f"{lines:,} lines", "Wall s", "Times `--jobs 2`"], rows)
    are_equal = one.digest == two.digest == client.digest
    own = max(client.cpu - idle.cpu, 0.01)
    print(
        f"\nThe outputs are {'equal' if are_equal else 'DIFFERENT'}."
        f" The Dask client spends {1e6 * own / lines:.1f} µs on a line and a worker"
        f" {1e6 * one.cpu / lines:.0f} µs, so one client can feed {one.cpu / own:.0f} workers."
    )


def growth(bench: Bench) -> None:
    """`apply` with ten times the rules, and with ten times the lexicon rows, of ja-fr."""
    base, inputs = pretrans.load("ja-fr"), bench.inputs
    source = inputs.sample(bench.texts[0], bench.size(50_000)).source
    terms = sum(len(lexicon.rows) for lexicon in base.lexicons.values())
    packs = {
        "ja-fr": "ja-fr",
        "Ten times the rules": str(inputs.pack_with_rules(bench.size(9 * len(base.program.rules)))),
        "Ten times the rows": str(inputs.pack_with_terms(bench.size(9 * terms))),
    }

    def seconds(pack: str) -> tuple[float, float]:
        """Return the time to start, and the further time for the corpus."""
        apply = [*PRETRANS, "apply", "--quiet", "--pack", pack, *ONE_JOB]
        bench.watch.run([*apply, "/dev/null"])
        idle, busy = (bench.watch.time([*apply, file]).cpu for file in ("/dev/null", source))
        return idle, max(busy - idle, 0.01)

    def measure(pack: str) -> str:
        idle, busy = seconds(pack)
        return f"{idle:.2f} | {busy / seconds('ja-fr')[1]:.2f}"

    rows = ([name, cell(partial(measure, pack))] for name, pack in packs.items())
    print_table("Larger packs", ["Pack", "CPU s to start", "Time for each line"], rows)


def memory(bench: Bench) -> None:
    """Peak memory of `apply` on 250,000 and 2.5 million lines."""
    text = bench.texts[0]

    def measure(lines: int) -> str:
        corpus = bench.inputs.enlarged(text, lines)
        run = bench.watch.time([*PRETRANS, "apply", corpus, "--pack", text.pack, *ONE_JOB])
        return f"{run.cpu:.0f} | {run.megabytes:.0f}"

    rows = ([f"{lines:,}", cell(partial(measure, lines))] for lines in bench.sizes(2_500_000))
    print_table("Memory", ["Lines", "CPU s", "Peak MB"], rows)


def translation(bench: Bench) -> None:
    """`translate` on 100 and 1,000 lines of each kind of text, with the model that is given."""
    sizes = bench.sizes(1000)

    def both(text: TextKind) -> str:
        if bench.model is None:
            raise Failed("translation needs --model")
        sources = (bench.inputs.sample(text, size).source for size in sizes)
        return both_sizes(
            *(bench.watch.time([*PRETRANS, "translate", bench.model, s]) for s in sources)
        )

    rows = ([text.name, cell(partial(both, text))] for text in bench.texts)
    print_table("Translating", ["{:,} / {:,} lines".format(*sizes), "`translate`"], rows)
