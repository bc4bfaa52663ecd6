"""The parts of the benchmark. Each measures one thing and prints it as Markdown."""

import json
import shlex
import shutil
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple
from xml.sax.saxutils import escape

from inputs import Inputs, Sample, TextKind
from timing import PRETRANS, Command, Failed, Stopwatch, Timing, cell, print_table

import pretrans
from pretrans.files.lines import read_lines, read_parallel
from pretrans.files.tables.writer import save_table

HERE = Path(__file__).resolve().parent
ONE_JOB = ["--jobs", "1"]
PATTERN = 'Noun "の" Noun'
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


def _pair(small: Timing, large: Timing) -> str:
    return f"{small.cpu:.1f} / {large.cpu:.1f} s, {large.megabytes:.0f} MB"


def against_mecab(bench: Bench) -> None:
    """Each interface against MeCab alone on 100,000 lines, and `apply` on the other texts."""

    def row(name: str, command: Command, sample: Sample) -> list[str]:
        def measure() -> str:
            floor = bench.watch.time(python_call("mecab", sample.source))
            own = bench.watch.time(command)
            speed = f"{sample.lines / own.cpu:,.0f} | {own.cpu / floor.cpu:.2f}"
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


def peers(bench: Bench) -> None:
    """SudachiPy, and VISL CG-3 beside a pack of the same rules, on 20,000 lines."""
    text = bench.texts[0]
    sample = bench.inputs.sample(text, bench.size(20_000))
    pack, grammar = _comparable_rules(bench, text.pack)
    analyse = shlex.join(map(str, python_call("mecab-for-cg", sample.source)))
    commands = {
        "MeCab alone": python_call("mecab", sample.source),
        "SudachiPy, only segmenting": python_call("sudachi", sample.source),
        "MeCab and VISL CG-3, four rules": ["sh", "-c", f"{analyse} | vislcg3 -g {grammar.name}"],
        "pretrans, the same four rules": line_commands(str(pack), sample)["`apply`, C4"],
        f"pretrans, all of {text.pack} at C4": line_commands(text.pack, sample)["`apply`, C4"],
    }

    def measure(name: str) -> str:
        if "CG-3" in name:
            bench.watch.run(["cg-comp", pack / "grammar.cg3", grammar])
        floor, own = (bench.watch.time(commands[each]) for each in ("MeCab alone", name))
        return f"{own.cpu:.1f} | {own.cpu / floor.cpu:.2f} | {own.megabytes:.0f}"

    rows = ([name, cell(partial(measure, name))] for name in commands)
    header = [f"Program, on {sample.lines:,} lines", "CPU s", "Times MeCab", "Peak MB"]
    print_table("Other tools", header, rows)


def _comparable_rules(bench: Bench, pack: str) -> tuple[Path, Path]:
    """Write the same rules for both tools. Return the pack, and where the compiled grammar goes."""
    lexicons, lists = pretrans.load(pack).lexicons, []
    for name in ("names", "nouns", "verbal-nouns"):
        terms = [term for term in lexicons[name].rows if term.isalpha()]
        bench.inputs.file(f"comparable/{name}.tsv", (f"{term}\tx" for term in terms))
        members = " ".join(f'"<{term}>"' for term in terms)
        lists.append(f"LIST {name.title().replace('-', '')} = {members} ;")
    bench.inputs.file("comparable/grammar.cg3", [*lists, *read_lines(HERE / "comparable.cg3")])
    folder = bench.inputs.file("comparable/pack.rules", read_lines(HERE / "comparable.rules")).parent
    bench.watch.run([*PRETRANS, "apply", "--pack", folder, "/dev/null"])
    return folder, bench.watch.folder / "comparable.cg3b"


def corpus_commands(bench: Bench) -> None:
    """Every interface that reads a corpus, on 1,000 and 10,000 lines of each kind of text."""
    sizes = bench.sizes(10_000)

    def timings(text: TextKind, size: int) -> dict[str, Callable[[], Timing]]:
        sample, watch = bench.inputs.sample(text, size), bench.watch
        source, target, _ = sample
        recipe, slots, hidden, fitted = (
            bench.output(f"{text.name}-{size}-{name}") for name in ("recipe", "slots", "hidden", "fit")
        )
        commands = line_commands(text.pack, sample)
        for name in ("`coverage`", "`diff`, C3 to C4"):
            commands[f"{name}, with `--reference`"] = [*commands[name], "--reference", target]
        commands["`apply --format jsonl`"] = [*commands["`apply`, C4"], "--format", "jsonl"]
        pack = ["--pack", text.pack, *ONE_JOB]
        prepare: Command = [*PRETRANS, "prepare", source, target, "-o", recipe, "--slots", *pack]
        hide: Command = [*PRETRANS, "apply", source, "--recipe", recipe, "--slots", slots]
        fit: Command = [*PRETRANS, "lexicon", "fit", source, target, "-o", fitted, *pack]
        return {name: partial(watch.time, command) for name, command in commands.items()} | {
            "`prepare --slots`": partial(bench.time_afresh, prepare, recipe),
            "`apply --recipe --slots`": partial(watch.time, [*hide, "-o", hidden, *ONE_JOB]),
            "`restore`": partial(watch.time, [*PRETRANS, "restore", hidden, "--slots", slots]),
            "`lexicon fit`": partial(bench.time_afresh, fit, fitted),
        }

    columns = [[timings(text, size) for size in sizes] for text in bench.texts]

    def both(name: str, small: dict[str, Callable[[], Timing]], large: dict[str, Callable[[], Timing]]) -> str:
        return _pair(small[name](), large[name]())

    rows = ([name, *(cell(partial(both, name, *each)) for each in columns)] for name in columns[0][0])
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
        return _pair(*(timing(suffix, size) for size in sizes))

    suffixes = ("tsv", "csv.gz", "xlsx", "jsonl", "tmx", "po", "srt")
    rows = ([suffix, cell(partial(both, suffix))] for suffix in suffixes)
    print_table("File formats", ["{:,} / {:,} pairs".format(*sizes), "`apply`"], rows)


def _in_format(bench: Bench, text: TextKind, size: int, suffix: str) -> Path:
    sample, language = bench.inputs.sample(text, size), text.pack.rpartition("-")[2]
    pairs, name = list(read_parallel(sample.source, sample.target)), f"{sample.source.stem}.{suffix}"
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


def lexicons(bench: Bench) -> None:
    """The lexicon tools and `--glossary`, on 10,000 and 100,000 rows or pairs."""
    sizes, text, lexicon = bench.sizes(100_000), bench.texts[0], [*PRETRANS, "lexicon"]
    cache = bench.watch.folder / "cache"

    def importing(size: int) -> Timing:
        glossary, folder = bench.inputs.glossary(size, bench.real_glossary), bench.output("imported")
        return bench.time_afresh([*lexicon, "import", glossary, "-o", folder, *ONE_JOB], folder)

    def auditing(size: int) -> Timing:
        glossary = bench.inputs.glossary(size, bench.real_glossary)
        return bench.watch.time([*lexicon, "audit", glossary, *ONE_JOB])

    def fitting(size: int) -> Timing:
        (source, target, _), folder = bench.inputs.sample(text, size), bench.output("fitted")
        options: Command = ["--pack", text.pack, "-o", folder, *ONE_JOB]
        return bench.time_afresh([*lexicon, "fit", source, target, *options], folder)

    def applying(size: int) -> Timing:
        glossary = bench.inputs.glossary(size, None)
        return bench.watch.time([*PRETRANS, "apply", "/dev/null", "--glossary", glossary])

    def both(measure: Callable[[int], Timing]) -> str:
        return _pair(*map(measure, sizes))

    def stats() -> str:
        command = [*lexicon, "stats", *ONE_JOB]
        first = bench.time_afresh(command, cache)
        warm_up(bench)
        bench.watch.run(command)
        return f"{first.cpu:.1f} s with an empty cache, then {bench.watch.time(command).cpu:.2f} s"

    def rows() -> Iterator[list[str]]:
        yield ["`lexicon import`", cell(partial(both, importing))]
        yield ["`lexicon audit`", cell(partial(both, auditing))]
        yield [f"`lexicon fit`, {text.name}", cell(partial(both, fitting))]
        yield ["Loading a new `--glossary`", cell(partial(both, applying))]
        yield ["`lexicon stats` on ja-fr", cell(stats)]

    print_table("Lexicons", ["{:,} / {:,} rows or pairs".format(*sizes), "CPU time"], rows())


def rule_commands(bench: Bench) -> None:
    """The commands that read only rules, on ja-fr with 200 and 2,000 rules added."""
    sizes = bench.sizes(2000)
    packs = [bench.inputs.pack_with_rules(size) for size in sizes]
    commands: dict[str, Command] = {
        "`apply`, compiling the pack": ["apply", "/dev/null", "--pack"],
        "`check`": ["check", "--pack"],
        "`test`": ["test", "--pack"],
        "`explain`": ["explain", SENTENCE, "--pack"],
        "`tokens`": ["tokens", SENTENCE, "--pack"],
        "`show`": ["show", "--pack"],
        "`upgrade`": ["upgrade"],
    }

    def both(arguments: Command) -> str:
        return _pair(*(bench.watch.time([*PRETRANS, *arguments, pack]) for pack in packs))

    def new() -> str:
        folder = bench.output("new")
        return f"{bench.time_afresh([*PRETRANS, 'new', folder], folder).cpu:.1f} s"

    def rows() -> Iterator[list[str]]:
        yield from ([name, cell(partial(both, each))] for name, each in commands.items())
        yield ["`new`", cell(new)]

    print_table("Rules", ["{:,} / {:,} added rules".format(*sizes), "CPU time"], rows())


def start(bench: Bench) -> None:
    """How long a user waits for the first answer."""
    text, watch = bench.texts[0], bench.watch
    source = bench.inputs.sample(text, bench.size(10_000)).source
    pack = bench.inputs.pack_with_rules(4)
    document = {"uri": (pack / "pack.rules").as_uri(), "languageId": "pretrans", "version": 1}
    document["text"] = (pack / "pack.rules").read_text("utf-8")
    messages = [
        {"id": 1, "method": "initialize", "params": {"processId": None, "capabilities": {}}},
        {"method": "textDocument/didOpen", "params": {"textDocument": document}},
    ]
    bodies = (json.dumps({"jsonrpc": "2.0", **message}).encode() for message in messages)
    request = b"".join(b"Content-Length: %d\r\n\r\n%s" % (len(body), body) for body in bodies)
    studio: Command = ["studio", "--pack", pack, "--corpus", source, "--no-browser", "--port", "0"]
    waits: dict[str, tuple[Command, bytes, bytes]] = {
        "`apply`, to its first line": (["apply", source, "--pack", text.pack], b"\n", b""),
        "`lsp`, to its first diagnostics": (["lsp"], b"publishDiagnostics", request),
        "`studio`, to its address": (studio, b"http://", b""),
    }

    def seconds(arguments: Command, awaited: bytes, sent: bytes) -> str:
        return f"{watch.time_to_answer([*PRETRANS, *arguments], awaited, sent):.2f}"

    rows = ([name, cell(partial(seconds, *wait))] for name, wait in waits.items())
    print_table("Starting", ["Wait", "Seconds"], rows)


def parallel(bench: Bench) -> None:
    """`apply` on 200,000 lines with one job, two jobs, and two Dask workers on this machine."""
    from distributed import LocalCluster

    text, lines = bench.texts[0], bench.size(200_000)
    apply: Command = [*PRETRANS, "apply", "--quiet", "--pack", text.pack]
    corpus = bench.inputs.enlarged(text, lines)
    runs = {f"`--jobs {n}`": bench.watch.time([*apply, corpus, "--jobs", n]) for n in ("1", "2")}
    local = LocalCluster(  # type: ignore[no-untyped-call]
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
    own = max(client.cpu - idle.cpu, 0.01)
    print(
        f"\nThe outputs are {'equal' if one.digest == two.digest == client.digest else 'DIFFERENT'}."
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
        return _pair(*(bench.watch.time([*PRETRANS, "translate", bench.model, s]) for s in sources))

    rows = ([text.name, cell(partial(both, text))] for text in bench.texts)
    print_table("Translating", ["{:,} / {:,} lines".format(*sizes), "`translate`"], rows)


def warm_up(bench: Bench) -> None:
    """Put the shipped packs in the cache, as they are after their first use."""
    for pack in {"ja-fr", *(text.pack for text in bench.texts)}:
        bench.watch.run([*PRETRANS, "apply", "--pack", pack, "/dev/null"])


USUAL = (against_mecab, peers, corpus_commands, formats, lexicons, rule_commands, start, parallel)
ON_REQUEST = (growth, memory, translation)
