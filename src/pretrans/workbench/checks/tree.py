"""Going through the parts of what a rule file says."""

from collections.abc import Iterator
from dataclasses import fields, is_dataclass

from pretrans.compiler.assemble import Grammar
from pretrans.compiler.problems import Place

Caution = tuple[Place, str]


def parts(tree: object) -> Iterator[object]:
    """The tree's own node and all those under it."""
    stack = [tree]
    while stack:
        node = stack.pop()
        if is_dataclass(node):
            yield node
            stack += [getattr(node, field.name) for field in fields(node)]
        elif type(node) in (tuple, list):
            stack += node  # type: ignore[arg-type]


def all_parts(grammar: Grammar) -> Iterator[object]:
    return parts([*grammar.rules, *grammar.shapes.values()])
