"""Phrases and spelling rows that compile, but cannot do what their author meant."""

from collections.abc import Iterator

from pretrans.compiler import syntax
from pretrans.compiler.expressions import captured
from pretrans.compiler.grammar import Grammar
from pretrans.workbench.checks.tree import Caution, parts
from pretrans.workbench.packs.draft import PackDraft

OF_THE_TEXT = ("text", "len", "lemma", "base")  # all that is known of a word that a rule wrote


def classes_used_too_early(draft: PackDraft) -> Iterator[Caution]:
    """Yield a warning where a rule's pattern names a class that only later rules give."""
    pass_of: dict[str, int] = {}  # by the name of a rule
    seen_from: dict[str, int] = {}  # by class: the first pass that can match it
    for index, pass_ in enumerate(draft.program.passes):
        for rule in pass_.rules:
            pass_of[rule.name] = index
            if rule.mark:
                seen_from.setdefault(rule.mark, index + (not pass_.repeats))
    for statement in draft.grammar.rules:
        for name in _classes_in(statement.body) if statement.name.text in pass_of else ():
            if seen_from.get(name.text, 0) > pass_of[statement.name.text]:
                yield (
                    name.place,
                    f"nothing is a {name.text} yet in this pass. Put this rule in a later pass"
                    " than the rule that gives that class, or make their pass `repeat`.",
                )


def phrases_without_head(draft: PackDraft) -> Iterator[Caution]:
    """Yield a warning for each rule whose phrase lacks a field that a later rule reads."""
    rules = draft.grammar.rules
    fields = {column for each in draft.pack.lexicons.values() for column in each.columns}
    headless = [
        r for r in rules if r.verb == "rule" and r.mark and not r.head and len(captured(r.body)) > 1
    ]
    read = {pair for rule in rules for pair in _fields_read(rule)} if headless else set()
    for rule in headless:
        assert rule.mark
        lacking = fields.difference(name.text for name, _ in rule.fields)
        if wanted := sorted(field for field in lacking if (rule.mark.text, field) in read):
            names = " or ".join(f"`head {name}`" for name in sorted(captured(rule.body)))
            yield (
                rule.name.place,
                f"rules read the {wanted[0]} of a {rule.mark.text}, and this one has none."
                f" Say which part it comes from: add {names}.",
            )


def idle_spelling_rows(draft: PackDraft) -> Iterator[Caution]:
    """Yield a warning for each part of a spelling row that asks for more than written text has."""
    for _, row in draft.grammar.spelling:
        if "{" in row.new.text:
            yield row.new.place, "a spelling row writes its text as it stands, braces and all."
        for test in filter(None, (row.previous, row.following)):
            if isinstance(test, syntax.Literal) and len(test.text.text.split()) > 1:
                yield test.text.place, "`before` and `after` test one word, and this is several."
            elif tag := next(_tags_in(test, draft.grammar), None):
                yield (
                    row.old.place,
                    f"this row tests '{tag}', but the words that rules wrote have only their text."
                    " Use a text, a regular expression or a table.",
                )


def _classes_in(pattern: object) -> Iterator[syntax.Name]:
    for part in parts(pattern):
        match part:
            case syntax.Reference(name) | syntax.TokenTest("class", name, False):
                yield name


def _fields_read(rule: syntax.RuleStatement) -> Iterator[tuple[str, str]]:
    """Yield the class and the field wherever a rule has `n:Class` with `n.field`, or a test."""
    own = list(parts(rule))
    classes = {p.name.text: [*_classes_in(p.body)] for p in own if isinstance(p, syntax.Capture)}
    for part in own:
        match part:
            case syntax.Expression("variable", name, _, syntax.Name(field)):
                yield from ((each.text, field) for each in classes.get(name.text, ()))
            case syntax.Brackets(tests):
                yield from ((each.text, t.name.text) for each in _classes_in(tests) for t in tests)


def _tags_in(pattern: syntax.Pattern, grammar: Grammar) -> Iterator[str]:
    """Yield the features and marks that a test on one token asks for, through its classes."""
    for part in parts(pattern):
        if isinstance(part, syntax.Brackets):
            features = (test for test in part.tests if test.kind in ("feature", "relative"))
            yield from (test.name.text for test in features if test.name.text not in OF_THE_TEXT)
    for name in _classes_in(pattern):
        if shape := grammar.shapes.get(name.text):
            yield from _tags_in(shape.body, grammar)
        elif any(rule.mark and rule.mark.text == name.text for rule in grammar.rules):
            yield name.text
