"""Checking the names in an expression, and turning it into plain data."""

from collections.abc import Mapping

from pretrans.compiler import syntax
from pretrans.compiler.atoms import Atoms, checked_regex
from pretrans.compiler.problems import mistake
from pretrans.compiler.syntax import Expression, Name
from pretrans.errors import did_you_mean
from pretrans.program.model import Code
from pretrans.program.texts import TEXT_TESTS
from pretrans.program.values import CONNECTIVES, FIELDS, FUNCTIONS, NUMBER, OPERATORS

# The captures that an expression may use: None for one in the rule's own pattern, and otherwise
# the index of the context that has it.
Captures = Mapping[str, int | None]

# The operations whose second operand says what to look for: its kinds, and how each is written.
SEARCHES = {
    **{name: (("value", "table", "regex"), f"t {name} 'a'") for name in TEXT_TESTS},
    "matches": (("regex",), "t matches /[aeiou].*/"),
    "in": (("table", "lexicon"), "t in @months"),
    "replace": (("value", "table", "regex"), "replace(t, 'old', 'new') or replace(t, @table)"),
    "transliterate": (("table",), "transliterate(n.reading, @kana)"),
}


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


def compile_expression(tree: Expression, captures: Captures, atoms: Atoms) -> Code:
    """The code of an expression. Raises RuleError for a name or a call that is wrong."""
    name, place = tree.name
    if tree.kind == "variable":
        check_capture(tree.name, captures)
        field = _field(tree.field, atoms) if tree.field else "value"
        if (context := captures[name]) is None:
            return ["variable", name, field]
        return ["outside", name, field, context]
    if tree.kind in ("list", "regex"):
        sign = "@" if tree.kind == "list" else "/"
        example = f"t in @{name}, or {name}[t]" if sign == "@" else f"t matches /{name}/"
        raise mistake(place, f"this is not a value. Compare a text with it, as in: {example}")
    if tree.kind == "call" and name in SEARCHES:
        return _search(tree, captures, atoms)
    if tree.kind == "index":
        atoms.kind_of_list(tree.name)
    elif tree.kind == "call" and name not in (*OPERATORS, *CONNECTIVES):
        _check_function(tree)
    elif tree.kind == "call" and name == "+":
        _check_addition(tree)
    code = [tree.kind, name, *(compile_expression(o, captures, atoms) for o in tree.operands)]
    return ["field", _column(tree.name, tree.field, atoms), code] if tree.field else code


def check_capture(name: Name, captures: Captures) -> None:
    """Raise RuleError unless a part of the pattern has this name."""
    if name.text in captures:
        return
    hint = did_you_mean(name.text, captures) or (
        f" Its named parts are: {', '.join(sorted(captures))}. A text needs quotes: '{name.text}'."
        if captures
        else f" To name a part, write {name.text}: before it."
    )
    if name.text.split("-")[0] in captures:
        hint = " To subtract, put spaces round the minus sign."
    raise mistake(name.place, f"nothing in this pattern is named '{name.text}'.{hint}")


def _field(field: Name, atoms: Atoms) -> str:
    name = field.text
    if name in FIELDS or atoms.analyser.has_feature(name) or atoms.is_field(name):
        return name
    known = list(dict.fromkeys([*FIELDS, *atoms.analyser.features, *sorted(atoms.fields)]))
    hint = did_you_mean(name, known) or (
        f" It has {', '.join(known)}. Another field comes from a lexicon's column, or from `set`."
    )
    raise mistake(field.place, f"a capture has no '{name}'.{hint}")


def _column(lexicon: Name, column: Name, atoms: Atoms) -> str:
    atoms.check_column(lexicon, column)
    return column.text


def _check_addition(call: Expression) -> None:
    if any(each.kind == "text" and not NUMBER.fullmatch(each.name.text) for each in call.operands):
        raise mistake(call.name.place, "+ adds numbers. For texts, write join(a, 's').")


def _check_function(call: Expression) -> None:
    name, place = call.name
    if name not in FUNCTIONS:
        known = [*FUNCTIONS, "replace", "transliterate"]
        hint = did_you_mean(name, known) or f" The functions are {', '.join(known)}."
        if name.startswith(("start", "begin", "end", "contain", "match")):
            hint = " A test on text stands between its values, as in: t starts with 'a'."
        if name.startswith("romani"):
            hint = f" Put the letters in a table, and write {SEARCHES['transliterate'][1]}."
        raise mistake(place, f"there is no function '{name}'.{hint}")
    wanted = FUNCTIONS[name].operands
    if wanted not in (None, len(call.operands)):
        raise mistake(place, f"{name} takes {wanted} value(s), not {len(call.operands)}.")


def _search(call: Expression, captures: Captures, atoms: Atoms) -> Code:
    name, place = call.name
    kinds, usage = SEARCHES[name]
    misuse = mistake(place, f"this should look like: {usage}")
    if len(call.operands) < 2:
        raise misuse
    text, needle, *rest = call.operands
    sought: Code
    if needle.kind == "list":
        sought = [kind := atoms.kind_of_list(needle.name), needle.name.text]
    elif needle.kind == "regex":
        sought = [kind := "regex", checked_regex(needle.name), str(needle.name.place)]
    elif "value" in kinds and (rest or name != "replace"):
        sought = [kind := "value", compile_expression(needle, captures, atoms)]
    else:
        raise misuse
    if kind == "lexicon" and kind not in kinds:
        raise mistake(needle.name.place, f"`{name}` works with a table, and this is a lexicon.")
    if kind not in kinds or len(rest) != (name == "replace" and kind != "table"):
        raise misuse
    values = (compile_expression(operand, captures, atoms) for operand in (text, *rest))
    return ["search", name, sought, *values]
