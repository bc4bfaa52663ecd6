"""Compiling tests on one token into the atoms that it must and must not have."""

import re
from typing import Any

import regex

from pretrans.analysers.normalise import fold
from pretrans.analysers.word import FEATURES
from pretrans.compiler import syntax
from pretrans.compiler.assemble import Grammar
from pretrans.compiler.problems import mistake
from pretrans.compiler.syntax import Name
from pretrans.errors import did_you_mean
from pretrans.program.model import BUILT_IN, EDGE, Atom, Test

MAX_CLASS_NESTING = 50
MAX_REGEX_SIZE = 100_000  # its length times its repeat counts, which the library writes out
BUILT_IN_CLASSES = {name: atom for atom, name in enumerate(BUILT_IN) if name.isalpha()}
ANY = "Any"
KEYS = ("text", *FEATURES, "len", "value")
BOUND = r"(-?[0-9]{1,50}(?:\.[0-9]{1,50})?)"

Clause = tuple[frozenset[int], frozenset[int]]  # the atoms needed, and those forbidden
ALWAYS: Clause = (frozenset(), frozenset())


def both(*clauses: Clause) -> Clause:
    return ALWAYS[0].union(*(c[0] for c in clauses)), ALWAYS[1].union(*(c[1] for c in clauses))


def having(atom: int, negated: bool = False) -> Clause:
    return (ALWAYS[0], frozenset([atom])) if negated else (frozenset([atom]), ALWAYS[1])


class Atoms:
    def __init__(self, grammar: Grammar) -> None:
        self.atoms = [Atom("flag", [name]) for name in BUILT_IN]
        self.tests: list[Test] = []
        self.marks = {rule.mark.text for rule in grammar.rules if rule.mark}
        self._grammar = grammar
        self._atom_index: dict[str, int] = {}
        self._test_index: dict[tuple[Clause, str], int] = {}
        self._classes: dict[str, int] = dict(BUILT_IN_CLASSES)
        self._open: list[str] = []

    def atom(self, kind: str, values: list[Any], name: Name) -> int:
        index = self._atom_index.setdefault(repr((kind, values)), len(self.atoms))
        if index == len(self.atoms):
            self.atoms.append(Atom(kind, values, str(name.place)))
        return index

    def test(self, clause: Clause, written: str) -> int:
        index = self._test_index.setdefault((clause, written), len(self.tests))
        if index == len(self.tests):
            self.tests.append(Test(sorted(clause[0]), sorted(clause[1]), written))
        return index

    def literal(self, name: Name) -> int:
        if not fold(name.text):
            raise mistake(name.place, "there is nothing between these quotes to match.")
        return self.atom("literal", [fold(name.text)], name)

    def list_(self, name: Name) -> int:
        """The atom of a table's keys or of a lexicon's terms."""
        tables, lexicons = self._grammar.tables, self._grammar.lexicons
        if name.text not in tables and name.text not in lexicons:
            hint = did_you_mean(name.text, [*tables, *lexicons])
            raise mistake(name.place, f"there is no table or lexicon '{name.text}'.{hint}")
        return self.atom("table" if name.text in tables else "lexicon", [name.text], name)

    def brackets(self, brackets: syntax.Brackets) -> Clause:
        """The edge of the line passes only a test that names it."""
        tests = brackets.tests
        clause = both(*(having(self._test(test), test.negated) for test in tests))
        if any(test.kind == "class" and not test.negated for test in tests):
            return clause
        return both(clause, having(EDGE, negated=True))

    def class_(self, name: Name) -> int:
        if name.text not in self._classes:
            self._classes[name.text] = self._class(name)
        return self._classes[name.text]

    def _class(self, name: Name) -> int:
        shape = self._grammar.shapes.get(name.text)
        if name.text == ANY:
            return self.atom("class", [[[], [EDGE]]], name)
        if name.text in self.marks:
            return self.atom("mark", [name.text], name)
        if shape is None:
            raise mistake(name.place, self._unknown(name.text))
        if isinstance(shape, syntax.NamedPattern):
            raise mistake(name.place, f"'{name.text}' is a pattern; only a class can stand here.")
        if name.text in self._open:
            raise mistake(name.place, f"the class '{name.text}' is defined by itself.")
        if len(self._open) >= MAX_CLASS_NESTING:
            raise mistake(name.place, f"classes are nested more than {MAX_CLASS_NESTING} deep.")
        self._open.append(name.text)
        try:
            clauses = [self._class_option(option, shape.name) for option in shape.body.options]
        finally:
            self._open.pop()
        return self.atom("class", [[sorted(need), sorted(bar)] for need, bar in clauses], name)

    def _unknown(self, name: str) -> str:
        grammar = self._grammar
        if name in grammar.tables or name in grammar.lexicons:
            return f"'{name}' is a list of words. Write @{name} to match one of them."
        hint = did_you_mean(name, [*grammar.shapes, *self.marks, *BUILT_IN_CLASSES, ANY])
        if not hint:
            hint = f' To match the word itself, write "{name}".'
        return f"there is no class or pattern '{name}'.{hint}"

    def _class_option(self, option: syntax.Option, owner: Name) -> Clause:
        match option.body.items, option.value:
            case (syntax.Brackets() as brackets,), None:
                return self.brackets(brackets)
            case (syntax.Reference(name),), None:
                return having(self.class_(name))
            case (syntax.Literal(text),), None:
                return having(self.literal(text))
            case (syntax.Lookup(name, ()),), None:
                return having(self.list_(name))
        raise mistake(owner.place, "a class describes one token. For several, write a pattern.")

    def _test(self, test: syntax.Test) -> int:
        name = test.name
        if test.kind == "class":
            return self.class_(name)
        if test.kind == "member":
            return self.list_(name)
        if test.kind == "regex":
            return self.atom("regex", [_checked_regex(name)], name)
        if name.text in ("len", "value"):
            return self.atom(name.text, [_range(value) for value in test.values], name)
        if name.text not in KEYS:
            hint = did_you_mean(name.text, KEYS) or f" The features are {', '.join(KEYS)}."
            raise mistake(name.place, f"a token has no feature '{name.text}'.{hint}")
        return self.atom(name.text, sorted({fold(value.text) for value in test.values}), name)


def _range(value: Name) -> list[str | None]:
    if exact := re.fullmatch(BOUND, value.text):
        return [exact[1], exact[1]]
    bounds = re.fullmatch(rf"{BOUND}?\.\.{BOUND}?", value.text)
    if not bounds:
        raise mistake(value.place, "a number or a range is needed here, such as 3, 1..12 or 100..")
    if bounds[1] and bounds[2] and float(bounds[1]) > float(bounds[2]):
        raise mistake(value.place, "this range is empty: the smaller number comes first.")
    return [bounds[1], bounds[2]]


def _checked_regex(name: Name) -> str:
    size = len(name.text)
    counts = re.findall(r"(\)?)\s*(?<!\\)\{\s*([0-9]+)", name.text)
    for group, count in counts:
        size = size * max(int(count[:9]), 1) if group else size + int(count[:9])
    if size > MAX_REGEX_SIZE or name.text.count("(") > 100:
        raise mistake(name.place, "this regular expression is too large.")
    try:
        regex.compile(name.text)
    except Exception as error:  # the library's parser also raises KeyError, ValueError and others
        place = name.place.moved(1 + (getattr(error, "pos", 0) or 0))
        reason = getattr(error, "msg", "it cannot be read")
        raise mistake(place, f"this is not a valid regular expression: {reason}.") from None
    return name.text
