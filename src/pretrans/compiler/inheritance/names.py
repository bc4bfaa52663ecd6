"""Who owns each name in a pack that builds on others, and what happens when two share one.

Changing an inherited definition takes the word `replace` or `extend`. The exception keeps packs
safe from new releases: a shipped name that is not reserved yields to a user's own, and the shipped
files go on using their definition under another name.
"""

from collections.abc import Collection
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

from pretrans.compiler import syntax
from pretrans.compiler.syntax import Name, Tree
from pretrans.files.shipped import GRAMMAR

# A name and its kind: rule, pass, list (a table or lexicon) or shape (a class or pattern).
Key = tuple[str, str]
HIDDEN_PREFIX = "shipped:"  # no rule file can write a name with a colon


class Owner(NamedTuple):
    """Where a name was defined."""

    name: Name
    pack: int  # 0 for the pack that extends none, 1 for the one that extends it, and so on
    shipped: bool


@cache
def reserved_names(folder: str) -> frozenset[Key]:
    """The names of the shipped folder of rules that a pack cannot take for its own."""
    text = (GRAMMAR / "reserved-names.txt").read_text(encoding="utf-8")
    rows = (line.split() for line in text.splitlines())
    return frozenset((row[1], name) for row in rows if row[0] == folder for name in row[2:])


def with_names_hidden(tree: Tree, hidden: Collection[Key]) -> Tree:
    """A shipped statement in which these names have HIDDEN_PREFIX."""

    def hide(node: Any) -> Any:
        for part, kind in _named_parts(node):
            if (name := getattr(node, part)) and (kind, name.text) in hidden:
                node = replace(node, **{part: Name(HIDDEN_PREFIX + name.text, name.place)})
        return node

    return syntax.transformed(tree, hide) if hidden else tree


def _named_parts(node: object) -> list[tuple[str, str]]:
    """The attributes of a node that define or use a name, each with the kind of that name."""
    match node:
        case (
            syntax.Reference() | syntax.Class() | syntax.NamedPattern() | syntax.TokenTest("class")
        ):
            return [("name", "shape")]
        case (
            syntax.Lookup()
            | syntax.TableStatement()
            | syntax.LexiconStatement()
            | syntax.TokenTest("member")
        ):
            return [("name", "list")]
        case syntax.Expression("index" | "list"):
            return [("name", "list")]
        case syntax.RuleStatement():
            return [("name", "rule"), ("mark", "shape")]
        case syntax.PassHeading():
            return [("name", "pass"), ("neighbour", "pass")]
        case syntax.Directive("without"):
            return [("argument", "rule")]
    return []
