"""pretrans grep"""

from collections import Counter
from collections.abc import Iterable
from itertools import chain

import click

from pretrans.batch.parallel import map_batches
from pretrans.commands.corpus.options import corpus_options, jobs_option
from pretrans.commands.ending import keep_to_the_end
from pretrans.commands.options import LEVEL
from pretrans.commands.rules.options import chosen_pack, corpus_batches, json_option
from pretrans.commands.rules.output.concordance import concordance_lines
from pretrans.commands.rules.output.terminal import paint, say, say_json, table
from pretrans.files.corpus.options import CorpusOptions
from pretrans.workbench.corpus.search import Searcher, SearchHit
from pretrans.workbench.packs.draft import PackDraft


@click.command("grep")
@click.argument("pattern")
@click.argument("corpus", default="-")
@click.option(
    "--level",
    type=LEVEL,
    help="Search the tokens as this level leaves them."
    "  [default: C0, or as far as the marks in the pattern need]",
)
@click.option("--untouched", is_flag=True, help="Match only words that no rule rewrote or kept.")
@click.option("--count", is_flag=True, help="List the different matches, most frequent first.")
@click.option("--limit", type=click.IntRange(1), metavar="N", help="Print only the first N.")
@click.option(
    "--width",
    "columns",
    type=click.IntRange(0, 1000),
    default=30,
    show_default=True,
    metavar="N",
    help="Columns of context on each side of a match.",
)
@chosen_pack
@corpus_options
@jobs_option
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
    corpus_options: CorpusOptions,
    jobs: int | None,
    as_json: bool,
) -> None:
    """Find a pattern of the rule language in a corpus.

    For example: pretrans grep 'Num "時" unless _ "間"' corpus.ja
    """
    from pretrans.workbench.packs.probe import probing_pack

    searcher = Searcher(*probing_pack(draft, pattern, level, untouched))
    keep_to_the_end(draft, searcher)
    batches = corpus_batches(corpus, None, searcher.pack, corpus_options, progress=count)
    hits = map_batches(searcher, batches, jobs)
    if count:
        found = _print_counts(chain.from_iterable(hits), limit, as_json)
    else:
        found = _print_hits(hits, limit, columns, as_json)
    if not found:
        click.echo("Nothing matches.", err=True)
        raise SystemExit(1)


def _print_counts(hits: Iterable[SearchHit], limit: int | None, as_json: bool) -> int:
    counts = Counter(hit.text for hit in hits).most_common(limit)
    if as_json:
        say_json([{"text": text, "count": times} for text, times in counts])
    else:
        say(*table(([str(times), paint(text)] for text, times in counts), right=[0]))
    return len(counts)


def _print_hits(
    batches: Iterable[list[SearchHit]], limit: int | None, columns: int, as_json: bool
) -> int:
    printed = 0
    for batch in batches:
        hits = batch[: limit and limit - printed]
        if as_json:
            say_json(*[hit.as_json() for hit in hits])
        else:
            say(*concordance_lines(hits, columns))
        if (printed := printed + len(hits)) == limit:
            break
    return printed
