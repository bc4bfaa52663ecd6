"""Every error in a pack, and warnings of what compiles but cannot be what its author meant."""

from collections.abc import Iterator
from pathlib import Path

from pretrans.compiler.assemble import Grammar, assemble
from pretrans.compiler.compile import compile_grammar
from pretrans.compiler.problems import Place, Problem, RuleError
from pretrans.errors import PretransError
from pretrans.files.glossary.reader import read_rows
from pretrans.files.glossary.rows import Unused
from pretrans.files.glossary.tables import in_sheet
from pretrans.files.languages import Languages, named_languages
from pretrans.pack.pack import Pack
from pretrans.terms.store import load_lexicon
from pretrans.workbench.checks.masking import masked_rules
from pretrans.workbench.checks.usage import rules_without_examples, unused_definitions
from pretrans.workbench.checks.vocabulary import unknown_tags, unknown_words
from pretrans.workbench.golden import golden_files, read_golden
from pretrans.workbench.options import PackChoice
from pretrans.workbench.ownership import Ownership


def check(choice: PackChoice) -> list[Problem]:
    """A problem that is not in a rule file has no source line, and may have no line number."""
    entry = choice.entry
    try:
        grammar = assemble(entry)
    except PretransError as error:
        return [_problem(error, entry)]
    problems = list(_file_errors(grammar, choice))
    try:
        compile_grammar(grammar)
        if not problems:
            problems += _warnings(grammar, choice.load(), entry)
    except RuleError as error:
        problems += error.problems
    except PretransError as error:
        problems.append(_problem(error, entry))
    return sorted(set(problems))


def _file_errors(grammar: Grammar, choice: PackChoice) -> Iterator[Problem]:
    lexicons = [[files for _, files in layers] for layers in grammar.lexicons.values()]
    languages = named_languages(grammar.name, (rule.name.place.file for rule in grammar.rules))
    for layers in [*lexicons, [list(choice.glossaries)]]:
        try:
            load_lexicon(layers, languages)
        except PretransError as error:
            yield _problem(error, choice.entry)
            for file in (file for layer in layers for file in layer):
                yield from _row_errors(Path(file), languages)
    for path in golden_files([choice.entry.parent]):
        try:
            read_golden(path)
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


def _warnings(grammar: Grammar, pack: Pack, entry: Path) -> Iterator[Problem]:
    owns = Ownership(entry).owns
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
