"""Going through the parts of what a rule file says."""

from collections.abc import Iterator
from dataclasses import fields, is_dataclass

from pretrans.compiler.grammar import Grammar
from pretrans.compiler.problems import Place

Caution = tuple[Place, str]  # a warning, and where it points


def parts(tree: object) -> Iterator[object]:
    """Yield a syntax tree's own node, and all those under it."""
    stack = [tree]
    while stack:
        node = stack.pop()
        if is_dataclass(node):
            yield node
            stack += [getattr(node, field.name) for field in fields(node)]
        elif type(node) in (tuple, list):
            stack += node  # type: ignore[arg-type]


def all_parts(grammar: Grammar) -> Iterator[object]:
    """Yield the nodes of all the rules, classes and patterns."""
    return parts([*grammar.rules, *grammar.shapes.values()])
