"""The part of the benchmark that times other tools."""

import shlex
from functools import partial
from pathlib import Path

from bench import HERE, Bench, line_commands, python_call
from timing import PRETRANS, cell, print_table

import pretrans
from pretrans.files.lines import read_lines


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
        own, times = bench.against_mecab(commands[name], sample)
        return f"{own.cpu:.1f} | {times:.1f} | {own.megabytes:.0f}"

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
    folder = bench.inputs.file(
        "comparable/pack.rules", read_lines(HERE / "comparable.rules")
    ).parent
    bench.watch.run([*PRETRANS, "apply", "--pack", folder, "/dev/null"])
    return folder, bench.watch.folder / "comparable.cg3b"
