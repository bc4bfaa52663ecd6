"""The parts of the benchmark that time the tools for rules and lexicons. Each prints a table."""

import json
from collections.abc import Callable, Iterator
from functools import partial

from bench import ONE_JOB, SENTENCE, Bench, both_sizes, warm_up
from timing import PRETRANS, Command, Timing, cell, print_table


def lexicons(bench: Bench) -> None:
    """The lexicon tools and `--glossary`, on 10,000 and 100,000 rows or pairs."""
    sizes, text, lexicon = bench.sizes(100_000), bench.texts[0], [*PRETRANS, "lexicon"]
    cache = bench.watch.folder / "cache"

    def importing(size: int) -> Timing:
        glossary, folder = (
            bench.inputs.glossary(size, bench.real_glossary),
            bench.output("imported"),
        )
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
        return both_sizes(*map(measure, sizes))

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
        "`apply`, the first time": ["apply", "/dev/null", "--pack"],
        "`check`": ["check", "--pack"],
        "`test`": ["test", "--pack"],
        "`explain`": ["explain", SENTENCE, "--pack"],
        "`tokens`": ["tokens", SENTENCE, "--pack"],
        "`show`": ["show", "--pack"],
        "`upgrade`": ["upgrade"],
    }

    def both(arguments: Command) -> str:
        return both_sizes(*(bench.watch.time([*PRETRANS, *arguments, pack]) for pack in packs))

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
    messages: list[dict[str, object]] = [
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
