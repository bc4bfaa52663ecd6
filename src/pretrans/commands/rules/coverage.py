"""pretrans coverage"""

import os
from pathlib import Path
from typing import TYPE_CHECKING

import click

from pretrans.commands.options import encoding_option, level_option
from pretrans.commands.rules.options import (
    chosen_pack,
    corpus_lines,
    html_option,
    json_option,
    spare_inputs,
)
from pretrans.commands.rules.output.terminal import (
    by_level,
    faint,
    paint,
    say,
    say_json,
    strong,
    table,
)
from pretrans.errors import PretransError
from pretrans.files.access import writing_text
from pretrans.workbench.packs.draft import PackDraft
from pretrans.workbench.wording import counted, place

if TYPE_CHECKING:
    from pretrans.workbench.corpus.coverage import Coverage


@click.command("coverage")
@click.argument("corpus", default="-")
@level_option
@chosen_pack
@click.option(
    "--limit",
    type=click.IntRange(0),
    default=50,
    show_default=True,
    metavar="N",
    help="Untranslated words listed; 0 for all.",
)
@click.option("--words", metavar="PATTERN", help="Which words to list.  [default: nouns and names]")
@click.option(
    "--draft", "new_glossary", metavar="FILE", help="Write them to a new glossary, to be filled in."
)
@encoding_option
@json_option
@html_option
def command(
    corpus: str,
    level: str,
    draft: PackDraft,
    limit: int,
    words: str | None,
    new_glossary: str | None,
    encoding: str,
    as_json: bool,
    html: str | None,
) -> None:
    """Count each rule's firings on a corpus, and list the words still untranslated."""
    from pretrans.workbench.corpus.coverage import GLOSSARY_HEADER, measure

    if new_glossary and os.path.lexists(new_glossary):
        raise PretransError(
            "this file exists, and may hold translations. Name a new one.", new_glossary
        )
    for output in (html, new_glossary):
        spare_inputs(output, corpus, *draft.glossaries)
    coverage = measure(draft, level, words, corpus_lines(corpus, encoding))
    missing = coverage.untranslated(limit or None)
    rows = [GLOSSARY_HEADER, *(word.glossary_row for word in missing)]
    if new_glossary:
        with writing_text(new_glossary) as file:
            file.writelines(f"{row}\n" for row in rows)
    if html:
        from pretrans.commands.rules.output.page import write_page

        values = {"coverage": coverage, "words": missing, "glossary": "\n".join(rows)}
        write_page(html, "coverage", coverage.pack, corpus=Path(corpus).name, **values)
    if as_json:
        say_json(coverage.as_json(limit or None))
        return
    _print(coverage)
    say("", strong("Untranslated words that no lexicon has"))
    say(*("\t".join(map(paint, row.split("\t"))) for row in rows))


def _print(coverage: "Coverage") -> None:
    say(f"{strong(coverage.pack.name)} on {counted(coverage.lines, 'line')}", "")
    header = ("level", "firings", "edits", "lines edited", "characters rewritten")
    levels = [
        [
            by_level(name, name),
            *map(str, (level.firings, level.edits, level.lines)),
            f"{level.characters / (coverage.characters or 1):.1%}",
        ]
        for name, level in coverage.levels.items()
    ]
    say(*table([[*map(faint, header)], *levels], right=range(1, 5)), "")
    rules = [
        [
            by_level(use.rule.level, use.rule.level),
            paint(use.rule.name),
            str(use.firings),
            str(use.refused or ""),
            faint(place(use.rule.origin)),
        ]
        for use in coverage.fired
    ]
    say(*table([[*map(faint, ("level", "rule", "firings", "refused"))], *rules], right=(2, 3)))
    say("", strong(f"Never fired: {counted(len(coverage.silent), 'rule')}"))
    silent = [
        [by_level(rule.level, rule.level), paint(rule.name), faint(place(rule.origin))]
        for rule in coverage.silent
    ]
    say(*table(silent))
