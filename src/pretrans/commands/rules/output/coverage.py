"""The result of `coverage`, as lines for the terminal."""

from collections.abc import Iterator

from pretrans.commands.rules.output.terminal import by_level, faint, paint, strong, table
from pretrans.workbench.corpus.coverage import Coverage
from pretrans.workbench.wording import counted, place, share


def coverage_lines(coverage: Coverage, limit: int | None) -> Iterator[str]:
    """Yield the counts by level and by rule, then at most `limit` rows and words to look at."""
    agrees = "reference agrees" if coverage.has_reference else ""
    yield f"{strong(coverage.pack.name)} on {counted(coverage.lines, 'line')}"
    yield ""
    yield from _levels(coverage, agrees)
    yield ""
    yield from _rules(coverage, agrees)
    yield ""
    yield strong(f"Never fired: {counted(len(coverage.silent), 'rule')}")
    yield from table(
        [by_level(rule.level, rule.level), paint(rule.name), faint(place(rule.origin))]
        for rule in coverage.silent
    )
    if coverage.has_reference:
        yield ""
        yield from _contradicted(coverage, limit)
    yield ""
    yield strong("Untranslated words that no lexicon has")
    for row in coverage.glossary_lines(limit):
        yield "\t".join(map(paint, row.split("\t")))


def _levels(coverage: Coverage, agrees: str) -> list[str]:
    header = ("level", "firings", "edits", "lines edited", "characters rewritten", agrees)
    rows = [
        [
            by_level(name, name),
            *map(str, (use.firings, use.edits, use.lines)),
            f"{use.characters / (coverage.characters or 1):.1%}",
            share(use.agreed, use.judged),
        ]
        for name, use in coverage.levels.items()
    ]
    return table([[*map(faint, header)], *rows], right=range(1, 6))


def _rules(coverage: Coverage, agrees: str) -> list[str]:
    header = ("level", "rule", "firings", "refused", agrees)
    rows = [
        [
            by_level(use.rule.level, use.rule.level),
            paint(use.rule.name),
            str(use.firings),
            str(use.refused or ""),
            share(use.agreed, use.judged),
            faint(place(use.rule.origin)),
        ]
        for use in coverage.fired
    ]
    return table([[*map(faint, header)], *rows], right=(2, 3, 4))


def _contradicted(coverage: Coverage, limit: int | None) -> list[str]:
    rows = [
        [
            f"{row.agreed} of {row.judged}",
            paint(row.term),
            paint(row.translation),
            faint(f"line {row.sample.line}"),
            faint(place(row.origin)),
        ]
        for row in coverage.contradicted(limit)
    ]
    header = [*map(faint, ("agrees", "term", "translation", "first seen"))]
    heading = strong("Lexicon rows with which the reference seldom agrees")
    return [heading, *(table([header, *rows], right=[0]) if rows else ["None."])]
