"""Definitions that nothing uses, and rules that nothing shows at work."""

from collections.abc import Iterator
from pathlib import Path

from pretrans.compiler import syntax
from pretrans.compiler.assemble import Grammar, assemble
from pretrans.files.shipped import find_pack, shipped_packs
from pretrans.workbench.checks.tree import Caution, parts
from pretrans.workbench.packs.ownership import is_shipped


def rules_without_examples(grammar: Grammar) -> Iterator[Caution]:
    for rule in grammar.rules:
        if all(example.never for example in rule.examples):
            message = f"'{rule.name.text}' has no example of what it takes."
            yield rule.name.place, f'{message} Add a line under it: example "a {{sentence}}"'


def unused_definitions(grammar: Grammar, entry: Path) -> Iterator[Caution]:
    """A definition in a file that the shipped packs share is used if any of them uses it."""
    used = _used(grammar)
    unused = [definition for definition in _definitions(grammar) if definition.name not in used]
    if unused and is_shipped(entry):
        for other in {find_pack(name).resolve() for name in shipped_packs()} - {entry.resolve()}:
            places = {_where(name) for name in _used(assemble(other))}
            unused = [definition for definition in unused if _where(definition.name) not in places]
    for definition in unused:
        kind = type(definition).__name__.lower().removeprefix("named")
        yield definition.name.place, f"no rule uses the {kind} '{definition.name.text}'."


def _where(name: syntax.Name) -> tuple[Path, int]:
    return Path(name.place.file).resolve(), name.place.line


def _definitions(grammar: Grammar) -> Iterator[syntax.Definition]:
    yield from grammar.shapes.values()
    yield from (table for layers in grammar.tables.values() for table in layers)
    yield from (lexicon for layers in grammar.lexicons.values() for lexicon, _ in layers)


def _used(grammar: Grammar) -> set[syntax.Name]:
    shapes: set[str] = set()
    lists: set[str] = set()
    waiting: list[object] = list(grammar.rules)
    while waiting:
        for part in parts(waiting.pop()):
            match part:
                case syntax.Reference(name) | syntax.Test("class", name):
                    if name.text in grammar.shapes and name.text not in shapes:
                        shapes.add(name.text)
                        waiting.append(grammar.shapes[name.text])
                case syntax.Lookup(name) | syntax.Test("member", name):
                    lists.add(name.text)
                case syntax.Expression("index", name):
                    lists.add(name.text)
    return {
        definition.name
        for definition in _definitions(grammar)
        if definition.name.text
        in (lists if isinstance(definition, syntax.Table | syntax.Lexicon) else shapes)
    }
