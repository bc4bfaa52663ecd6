"""Checking the names in an expression, and turning it into plain data."""

from collections.abc import Collection

from pretrans.compiler import syntax
from pretrans.compiler.atoms import Atoms
from pretrans.compiler.problems import mistake
from pretrans.errors import did_you_mean
from pretrans.program.model import Code
from pretrans.program.values import CONNECTIVES, FIELDS, FUNCTIONS, OPERATORS


def captured(pattern: syntax.Pattern) -> set[str]:
    """The names that a pattern captures, without those private to a part with its own value."""
    match pattern:
        case syntax.Capture(name, body):
            return {name.text} | captured(body)
        case syntax.Repeat(body):
            return captured(body)
        case syntax.Sequence(items):
            return set().union(*map(captured, items))
        case syntax.Choice(options):
            return set().union(*(captured(o.body) for o in options if o.value is None))
    return set()


def compile_expression(tree: syntax.Expression, names: Collection[str], atoms: Atoms) -> Code:
    name, place = tree.name
    if tree.kind == "variable":
        if name not in names:
            hint = did_you_mean(name, names) or (
                f" Its named parts are: {', '.join(sorted(names))}."
                if names
                else f" To name a part, write {name}: before it."
            )
            if name.split("-")[0] in names:
                hint = " To subtract, put spaces round the minus sign."
            raise mistake(place, f"nothing in this pattern is named '{name}'.{hint}")
        if tree.field and tree.field.text not in FIELDS:
            hint = did_you_mean(tree.field.text, FIELDS) or f" It has {', '.join(FIELDS)}."
            raise mistake(tree.field.place, f"a capture has no '{tree.field.text}'.{hint}")
        return ["variable", name, tree.field.text if tree.field else "value"]
    if tree.kind == "index":
        atoms.list_(tree.name)
    elif tree.kind == "call" and name not in (*OPERATORS, *CONNECTIVES):
        if name not in FUNCTIONS:
            hint = did_you_mean(name, FUNCTIONS) or f" The functions are {', '.join(FUNCTIONS)}."
            raise mistake(place, f"there is no function '{name}'.{hint}")
        wanted = FUNCTIONS[name].operands
        if wanted not in (None, len(tree.operands)):
            raise mistake(place, f"{name} takes {wanted} value(s), not {len(tree.operands)}.")
    return [tree.kind, name, *(compile_expression(o, names, atoms) for o in tree.operands)]
