"""Going through the parts of what a rule file says."""

from collections.abc import Iterator

from pretrans.compiler.grammar import Grammar
from pretrans.compiler.problems import Place

Caution = tuple[Place, str]  # a warning, and where it points


def parts(tree: object) -> Iterator[object]:
    """Yield a syntax tree's own node, and all those under it."""
    stack = [tree]
    while stack:
        node = stack.pop()
        if isinstance(node, list) or type(node) is tuple:  # a Name or a Place is a tuple too
            stack += node
        elif hasattr(node, "__dataclass_fields__"):
            yield node
            stack += vars(node).values()


def all_parts(grammar: Grammar) -> Iterator[object]:
    """Yield the nodes of all the rules, classes and patterns."""
    return parts([*grammar.rules, *grammar.shapes.values()])
