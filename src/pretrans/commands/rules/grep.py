"""pretrans grep"""

from collections import Counter
from itertools import islice

import click

from pretrans.commands.options import encoding_option
from pretrans.commands.rules.options import chosen_pack, corpus_lines, json_option
from pretrans.commands.rules.output.terminal import (
    faint,
    paint,
    say,
    say_json,
    strong,
    table,
    width,
)
from pretrans.program.model import LEVELS
from pretrans.workbench.packs.draft import PackDraft

MATCH_WIDTH = 12  # columns to which a match is padded


@click.command("grep")
@click.argument("pattern")
@click.argument("corpus", default="-")
@click.option(
    "--level",
    type=click.Choice(LEVELS, case_sensitive=False),
    metavar="|".join(LEVELS),
    help="Search the tokens that this level leaves.  [default: the first that has the marks named]",
)
@click.option("--untouched", is_flag=True, help="Only words that no rule rewrote or kept.")
@click.option("--count", is_flag=True, help="List the different matches, most frequent first.")
@click.option("--limit", type=click.IntRange(1), metavar="N", help="Print the first N only.")
@click.option(
    "--width",
    "columns",
    type=click.IntRange(0, 1000),
    default=30,
    show_default=True,
    metavar="N",
    help="Columns of context on each side.",
)
@chosen_pack
@encoding_option
@json_option
def command(
    pattern: str,
    corpus: str,
    level: str | None,
    untouched: bool,
    count: bool,
    limit: int | None,
    columns: int,
    draft: PackDraft,
    encoding: str,
    as_json: bool,
) -> None:
    """Find a pattern of the rule language in a corpus.

    For example: pretrans grep 'Num "時" unless _ "間"' corpus.ja
    """
    from pretrans.workbench.packs.probe import Probe

    level = level or (LEVELS[-1] if untouched else None)
    probe = Probe(draft.pack, draft.entry, pattern, level, untouched)
    lines = corpus_lines(corpus, encoding, progress=count)
    matches = ((number, line, *span) for number, line in lines for span in probe.spans(line))
    found = False
    if count:
        counts = Counter(line[start:end] for _, line, start, end in matches).most_common(limit)
        found = bool(counts)
        if as_json:
            say_json([{"text": text, "count": times} for text, times in counts])
        else:
            say(*table(([str(times), paint(text)] for text, times in counts), right=[0]))
    for number, line, start, end in islice(matches, limit):
        found = True
        if as_json:
            where = {"line": number, "start": start, "end": end}
            say_json(where | {"text": line[start:end], "source": line})
        else:
            say(_concordance_line(number, line, start, end, columns))
    if not found:
        click.echo("Nothing matches.", err=True)
        raise SystemExit(1)


def _concordance_line(number: int, line: str, start: int, end: int, columns: int) -> str:
    left, right = paint(line[max(start - columns, 0) : start]), paint(line[end : end + columns])
    while width(left) > columns:
        left = left[1:]
    while width(right) > columns:
        right = right[:-1]
    match = strong(line[start:end], "red")
    left, match = " " * (columns - width(left)) + left, match + " " * (MATCH_WIDTH - width(match))
    return f"{faint(f'{number:>6}')}  {left}  {match}  {right}".rstrip(" ")
