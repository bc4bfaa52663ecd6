"""pretrans coverage"""

import os
from pathlib import Path

import click

from pretrans.batch.parallel import map_batches
from pretrans.commands.corpus.options import bitext_options, jobs_option
from pretrans.commands.ending import keep_to_the_end
from pretrans.commands.rules.options import (
    check_report,
    chosen_pack,
    corpus_batches,
    html_option,
    json_option,
    level_option,
    reference_option,
)
from pretrans.commands.rules.output.coverage import coverage_lines
from pretrans.commands.rules.output.terminal import say, say_json
from pretrans.errors import PretransError
from pretrans.files.access import writing_text
from pretrans.files.corpus.options import CorpusOptions
from pretrans.workbench.corpus.coverage import Coverage
from pretrans.workbench.packs.draft import PackDraft


@click.command("coverage")
@click.argument("corpus", default="-")
@level_option
@chosen_pack
@reference_option
@click.option(
    "--limit",
    type=click.IntRange(0),
    default=50,
    show_default=True,
    metavar="N",
    help="Untranslated words and contradicted lexicon rows to list; 0 for all.",
)
@click.option(
    "--words",
    metavar="PATTERN",
    help="Which untranslated words to list, as a pattern.  [default: nouns and names]",
)
@click.option(
    "--draft",
    "new_glossary",
    metavar="FILE",
    help="Write the untranslated words to a new glossary, for you to fill in.",
)
@bitext_options
@jobs_option
@json_option
@html_option
def command(
    corpus: str,
    level: str | None,
    draft: PackDraft,
    reference: str | None,
    limit: int,
    words: str | None,
    new_glossary: str | None,
    corpus_options: CorpusOptions,
    jobs: int | None,
    as_json: bool,
    html: str | None,
) -> None:
    """Count each rule's firings on a corpus, and list the words still untranslated.

    With --reference, also say how often the reference agrees with each rule and lexicon row.
    """
    from pretrans.workbench.corpus.meter import CoverageMeter, metering_pack

    if new_glossary and os.path.lexists(new_glossary):
        message = "this file exists, and may hold translations. Name a new one."
        raise PretransError(message, new_glossary)
    for report in (html, new_glossary):
        check_report(report, draft, corpus, reference)
    pack, level, listed = draft.pack, draft.level(level), limit or None
    meter = CoverageMeter(metering_pack(draft, level, words), level)
    coverage = Coverage(pack, level)
    keep_to_the_end(draft, meter, coverage)
    for counts in map_batches(meter, corpus_batches(corpus, reference, pack, corpus_options), jobs):
        coverage.add(counts)
    if new_glossary:
        with writing_text(new_glossary) as file:
            file.writelines(f"{row}\n" for row in coverage.glossary_lines(listed))
    if html:
        from pretrans.commands.rules.output.page import write_page

        write_page(
            html, "coverage", pack, coverage=coverage, corpus=Path(corpus).name, limit=listed
        )
    if as_json:
        say_json(coverage.as_json(listed))
    else:
        say(*coverage_lines(coverage, listed))
