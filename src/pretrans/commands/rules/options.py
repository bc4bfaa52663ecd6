"""Options and inputs that the workbench's commands share."""

import functools
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import click

from pretrans.commands import options
from pretrans.commands.corpus.options import optional_path
from pretrans.commands.ending import keep_to_the_end, last_work
from pretrans.commands.glossary_options import glossary_reading_options
from pretrans.files.access import check_output
from pretrans.files.corpus.options import CorpusOptions
from pretrans.pack.pack import Pack
from pretrans.workbench.corpus.lines import CorpusLine, read_corpus_batches
from pretrans.workbench.packs.draft import PackDraft

PACK_SUFFIXES = (".rules", ".golden", ".tsv")  # a report never replaces such a file

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
html_option = click.option(
    "--html", metavar="FILE", help="Also write the result to this file, as a web page."
)
level_option = click.option(
    "--level",
    type=options.LEVEL,
    help="How far to translate. Each level includes those below."
    "  [default: C4, or the highest level of your own rules]",
)
reference_option = click.option(
    "--reference",
    metavar="FILE",
    help="A translation of the corpus, line by line, by which to judge the edits."
    " If the corpus holds both languages, name it here again.",
)


def chosen_pack(command: options.Command) -> options.Command:
    """Add --pack, --glossary, --dictionary and --without, and pass them on as one `draft`."""

    @options.pack_option
    @options.glossary_option
    @glossary_reading_options
    @options.dictionary_option
    @options.without_option
    @functools.wraps(command)
    def choosing(pack: str, **given: Any) -> Any:
        chosen = {
            name: given.pop(name)
            for name in ("glossaries", "glossary_options", "dictionary", "without")
        }
        keep_to_the_end(draft := PackDraft(pack, **chosen))
        with last_work():
            return command(draft=draft, **given)

    return choosing


def sentences(texts: Sequence[str], pack: Pack) -> Iterator[str]:
    """Return the sentences on the command line, or else those on standard input."""
    if texts:
        return iter(texts)
    if sys.stdin.isatty():
        raise click.UsageError("give a sentence, or pipe some in.")
    batches = read_corpus_batches(None, None, pack, CorpusOptions(check=False))
    return (line.text for batch in batches for line in batch if line.text.strip())


def corpus_batches(
    corpus: str,
    reference: str | None,
    pack: Pack,
    corpus_options: CorpusOptions,
    progress: bool = True,
) -> Iterator[list[CorpusLine]]:
    """Return the lines of a file, or of standard input for `-`, counting them on a terminal."""
    batches = read_corpus_batches(optional_path(corpus), reference, pack, corpus_options)
    return _counting(batches) if progress and sys.stderr.isatty() else batches


def _counting(batches: Iterable[list[CorpusLine]]) -> Iterator[list[CorpusLine]]:
    from tqdm import tqdm

    with tqdm(unit=" lines", unit_scale=True, delay=1, leave=False) as bar:
        for batch in batches:
            yield batch
            bar.update(len(batch))


def check_report(report: str | None, draft: PackDraft, *inputs: str | Path | None) -> None:
    """Refuse, before any work, a report that cannot be written or would replace a user's file."""
    if report is not None:
        read = (*inputs, *draft.glossaries)
        check_output(report, *read, protect=PACK_SUFFIXES)
