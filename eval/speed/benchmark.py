"""Time and peak memory of every command and Python call, printed as Markdown tables.

docs/performance.md says how to run it. Every figure is of a whole process. Results are kept in the
working folder, so a run that was stopped goes on where it was, until the code changes.
"""

import sys
from pathlib import Path

import click
from bench import Bench, warm_up
from corpus_parts import (
    against_mecab,
    corpus_commands,
    formats,
    growth,
    memory,
    parallel,
    translation,
)
from inputs import Inputs, TextKind
from peers import peers
from timing import Failed, Stopwatch
from tool_parts import lexicons, rule_commands, start

USUAL = (against_mecab, peers, corpus_commands, formats, lexicons, rule_commands, start, parallel)
ON_REQUEST = (growth, memory, translation)
PARTS = {part.__name__.replace("_", "-"): part for part in (*USUAL, *ON_REQUEST)}
FILE = click.Path(exists=True, dir_okay=False, resolve_path=True, path_type=Path)
FOLDER = click.Path(file_okay=False, resolve_path=True, path_type=Path)
LISTING = "\n".join(
    f"{name}{' (only on request)' * (part in ON_REQUEST)}: {part.__doc__}"
    for name, part in PARTS.items()
)


@click.command(help=__doc__, epilog=f"\b\n{LISTING}")
@click.option(
    "--text",
    "texts",
    type=(str, str, FILE, FILE),
    multiple=True,
    required=True,
    metavar="NAME PACK SOURCE TARGET",
    help="A kind of text: a line-aligned corpus and its pack. The first gives the main figures.",
)
@click.option("--folder", type=FOLDER, required=True, help="Where inputs and results are kept.")
@click.option("--only", multiple=True, type=click.Choice(list(PARTS)), help="Run just this part.")
@click.option("--scale", default=1.0, show_default=True, help="Multiply every size by this.")
@click.option("--repeats", default=1, show_default=True, help="Take the median of this many runs.")
@click.option("--glossary", type=FILE, help="A large ja-fr TSV, in place of a made-up glossary.")
@click.option("--model", type=FOLDER, help="An exported model, for the part `translation`.")
def main(
    texts: tuple[tuple[str, str, Path, Path], ...],
    folder: Path,
    only: tuple[str, ...],
    scale: float,
    repeats: int,
    glossary: Path | None,
    model: Path | None,
) -> None:
    inputs, kinds = Inputs(folder), [TextKind(*text) for text in texts]
    bench = Bench(Stopwatch(folder, repeats), inputs, kinds, scale, glossary, model)
    warm_up(bench)
    for part in [PARTS[name] for name in only] or USUAL:
        try:
            part(bench)
        except (Failed, ImportError) as failure:
            print(f"{part.__name__} was not finished: {failure}", file=sys.stderr)


if __name__ == "__main__":
    main()
