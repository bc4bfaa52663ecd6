"""Definitions that nothing uses, and rules that have no example."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from pretrans.compiler import syntax
from pretrans.compiler.grammar import Grammar
from pretrans.files.shipped import find_pack, is_shipped, shipped_packs
from pretrans.workbench.checks.tree import Caution, parts
from pretrans.workbench.navigation.mentions import DEFINED_BY, LIST, SHAPE
from pretrans.workbench.navigation.senses import names_in_condition
from pretrans.workbench.packs.draft import PackDraft


def rules_without_examples(draft: PackDraft) -> Iterator[Caution]:
    """Yield a warning for each rule that has no `example` line."""
    for rule in draft.grammar.rules:
        if all(example.never for example in rule.examples):
            message = f"'{rule.name.text}' has no example of what it takes."
            yield rule.name.place, f'{message} Add a line under it: example "a {{sentence}}"'


def unused_definitions(draft: PackDraft) -> Iterator[Caution]:
    """Yield a warning for each class, pattern, table and lexicon that nothing uses.

    A definition in a file that the shipped packs share is used if any of them uses it.
    """
    used = _used(draft)
    unused = [each for each in _definitions(draft.grammar) if each.name not in used]
    if unused and is_shipped(draft.entry):
        for other in shipped_packs():
            if find_pack(other).resolve() != draft.entry.resolve():
                places = {_where(name) for name in _used(PackDraft(other))}
                unused = [each for each in unused if _where(each.name) not in places]
    for definition in unused:
        kind = DEFINED_BY[type(definition)][1]
        yield definition.name.place, f"no rule uses the {kind} '{definition.name.text}'."


def _where(name: syntax.Name) -> tuple[Path, int]:
    return Path(name.place.file).resolve(), name.place.line


def _definitions(grammar: Grammar) -> Iterator[syntax.Definition]:
    yield from grammar.shapes.values()
    yield from (table for layers in grammar.tables.values() for table in layers)
    yield from (lexicon for layers in grammar.lexicons.values() for lexicon, _ in layers)


def _used(draft: PackDraft) -> set[syntax.Name]:
    """Return the definitions that a rule, a spelling or a sense reaches, by their names."""
    grammar = draft.grammar
    waiting = list(_names_used([*grammar.rules, *(row for _, row in grammar.spelling)]))
    for condition in draft.program.senses:
        waiting += [
            (namespace, match["name"]) for namespace, match in names_in_condition(condition)
        ]
    reached = set()
    while waiting:
        if (symbol := waiting.pop()) not in reached:
            reached.add(symbol)
            waiting += _names_used([grammar.shapes.get(symbol[1])]) if symbol[0] == SHAPE else ()
    return {
        each.name
        for each in _definitions(grammar)
        if (DEFINED_BY[type(each)][0], each.name.text) in reached
    }


def _names_used(trees: Iterable[object]) -> Iterator[tuple[str, str]]:
    for part in parts(list(trees)):
        match part:
            case syntax.Reference(name) | syntax.TokenTest("class", name):
                yield SHAPE, name.text
            case syntax.Lookup(name) | syntax.TokenTest("member", name):
                yield LIST, name.text
            case syntax.Expression("index" | "list", name):
                yield LIST, name.text
