"""Every error in a pack, and warnings of what compiles but cannot be what its author meant."""

from collections.abc import Iterator
from pathlib import Path

from pretrans.compiler.assemble import Grammar
from pretrans.compiler.compile import compile_grammar
from pretrans.compiler.problems import Place, Problem, RuleError
from pretrans.errors import PretransError
from pretrans.files.glossary.reader import read_rows
from pretrans.files.glossary.rows import Unused
from pretrans.files.glossary.tables import in_sheet
from pretrans.files.languages import Languages, named_languages
from pretrans.terms.store import load_lexicon
from pretrans.workbench.checks.masking import masked_rules
from pretrans.workbench.checks.usage import rules_without_examples, unused_definitions
from pretrans.workbench.checks.vocabulary import unknown_tags, unknown_words
from pretrans.workbench.packs.draft import PackDraft
from pretrans.workbench.testing.golden import golden_files, read_golden


def check(draft: PackDraft, warnings: bool = True) -> list[Problem]:
    """Return the errors in a pack's rule files, lexicons and golden files, in order of place.

    If there are none, return its warnings, unless `warnings` is false: they take longer.
    A problem outside a rule file has no source line.
    """
    entry = draft.entry
    try:
        grammar = draft.grammar
    except PretransError as error:
        return [_problem(error, entry)]
    problems = list(_file_errors(grammar, draft))
    try:
        if problems:
            compile_grammar(grammar)
        elif draft.pack and warnings:
            problems += _warnings(draft)
    except RuleError as error:
        problems += error.problems
    except PretransError as error:
        problems.append(_problem(error, entry))
    return sorted(set(problems))


def _file_errors(grammar: Grammar, draft: PackDraft) -> Iterator[Problem]:
    lexicons = [[files for _, files in layers] for layers in grammar.lexicons.values()]
    languages = named_languages(grammar.name, (rule.name.place.file for rule in grammar.rules))
    for layers in [*lexicons, [list(draft.glossaries)]]:
        try:
            load_lexicon(layers, languages)
        except PretransError as error:
            yield _problem(error, draft.entry)
            for file in (file for layer in layers for file in layer):
                yield from _row_errors(Path(file), languages)
    for path in golden_files([draft.entry.parent]):
        try:
            read_golden(path, draft.unsaved.get(path.resolve()))
        except PretransError as error:
            yield _problem(error, path)


def _row_errors(path: Path, languages: Languages) -> Iterator[Problem]:
    """Loading a lexicon stops at its first faulty row."""
    try:
        for row in read_rows(path, languages):
            if isinstance(row, Unused) and row.fault:
                message = f"{in_sheet(row.row.sheet)}{row.reason}."
                yield Problem(Place(str(path), row.row.line, 1, ""), message)
    except PretransError as error:
        yield _problem(error, path)


def _warnings(draft: PackDraft) -> Iterator[Problem]:
    grammar, pack, entry, owns = draft.grammar, draft.pack, draft.entry, draft.owns
    found = [
        *unused_definitions(grammar, entry),
        *rules_without_examples(grammar),
        *masked_rules(grammar, pack, owns),
        *unknown_tags(grammar, pack),
        *unknown_words(grammar, pack, owns),
    ]
    return (Problem(place, message, "warning") for place, message in found if owns(place.file))


def _problem(error: PretransError, otherwise: Path) -> Problem:
    return Problem(Place(str(error.path or otherwise), error.line or 1, 1, ""), error.message)
