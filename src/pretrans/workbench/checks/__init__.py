"""Every error in a pack, and warnings of what compiles but cannot be what its author meant."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from pretrans.compiler.problems import Place, Problem, RuleError
from pretrans.errors import PretransError
from pretrans.files.glossary.reader import read_rows
from pretrans.files.glossary.rows import Unused, in_sheet
from pretrans.files.languages import Languages
from pretrans.program.levels import PAPER_LEVELS, rank
from pretrans.terms.store import load_lexicon
from pretrans.workbench.checks.masking import masked_rules
from pretrans.workbench.checks.transfer import (
    classes_used_too_early,
    idle_spelling_rows,
    phrases_without_head,
)
from pretrans.workbench.checks.usage import rules_without_examples, unused_definitions
from pretrans.workbench.checks.vocabulary import unknown_tags, unknown_words
from pretrans.workbench.packs.draft import PackDraft
from pretrans.workbench.testing.golden import golden_files, read_golden


def check(draft: PackDraft, warnings: bool = True) -> list[Problem]:
    """Return the errors in a pack's rule files, lexicons and golden files, in order of place.

    If there are none, return its warnings, unless `warnings` is false: they take longer.
    A problem outside a rule file has no source line.
    """
    problems: list[Problem] = []
    try:
        problems += _golden_errors(draft)
        if draft.pack and warnings and not problems:
            problems += _warnings(draft)
    except (PretransError, OSError) as error:
        problems += _problems_of(error, draft.entry)
        with suppress(PretransError, OSError):  # the rule files cannot be read, as is now told
            problems += _lexicon_errors(draft)
    return sorted(set(problems))


def _golden_errors(draft: PackDraft) -> Iterator[Problem]:
    for path in golden_files([draft.entry.parent]):
        levels = sorted({*PAPER_LEVELS, *draft.grammar.titles}, key=rank)
        try:
            read_golden(path, draft.unsaved.get(path.resolve()), levels)
        except (PretransError, OSError) as error:
            yield from _problems_of(error, path)


def _lexicon_errors(draft: PackDraft) -> Iterator[Problem]:
    grammar = draft.grammar
    for definitions in grammar.lexicons.values():
        layers = [files for _, files in definitions]
        try:
            load_lexicon(layers, grammar.languages, draft.sources)
        except PretransError as error:
            yield from _problems_of(error, draft.entry)
            for file in (Path(file) for layer in layers for file in layer):
                if draft.sources.unsaved_text(file) is None:
                    yield from _row_errors(file, grammar.languages)


def _row_errors(path: Path, languages: Languages) -> Iterator[Problem]:
    """Yield every faulty row. Loading a lexicon stops at the first."""
    try:
        for row in read_rows(path, languages):
            if isinstance(row, Unused) and row.fault:
                message = f"{in_sheet(row.row.sheet)}{row.reason}."
                yield Problem(Place(str(path), row.row.line, 1, ""), message)
    except PretransError as error:
        yield from _problems_of(error, path)


def _warnings(draft: PackDraft) -> Iterator[Problem]:
    finders = (
        unused_definitions,
        rules_without_examples,
        masked_rules,
        classes_used_too_early,
        phrases_without_head,
        idle_spelling_rows,
        unknown_tags,
        unknown_words,
    )
    for find in finders:
        for place, message in find(draft):
            if draft.owns(place.file):
                yield Problem(place, message, "warning")


def _problems_of(error: PretransError | OSError, otherwise: Path) -> list[Problem]:
    """Return an error as problems. One that names no file is put in the file `otherwise`."""
    if isinstance(error, RuleError):
        return error.problems
    if isinstance(error, OSError):
        error = PretransError(error.strerror or str(error), error.filename)
    return [Problem(Place(str(error.path or otherwise), error.line or 1, 1, ""), error.message)]
