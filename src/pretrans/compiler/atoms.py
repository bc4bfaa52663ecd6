"""Compiling tests on one token into the atoms that it must and must not have."""

import re
from collections.abc import Mapping
from copy import copy
from functools import lru_cache
from typing import Any, NamedTuple

import regex

from pretrans.analysers.normalise import fold
from pretrans.analysers.registry import make_analyser
from pretrans.compiler import syntax
from pretrans.compiler.grammar import Grammar
from pretrans.compiler.problems import mistake
from pretrans.compiler.syntax import Name
from pretrans.errors import did_you_mean
from pretrans.program.model import BUILT_IN, EDGE, MAX_TERM_TOKENS, Atom, ColumnTest, Node, Test
from pretrans.terms.lexicon import Lexicon

MAX_CLASS_NESTING = 50
MAX_REGEX_SIZE = 100_000  # its length times its repeat counts, which the library writes out
BUILT_IN_CLASSES = {name: atom for atom, name in enumerate(BUILT_IN) if name.isalpha()}
ANY = "Any"
BOUND = r"(-?[0-9]{1,50}(?:\.[0-9]{1,50})?)"

Clause = tuple[frozenset[int], frozenset[int]]  # the atoms needed, and those forbidden
ALWAYS: Clause = (frozenset(), frozenset())


class Built(NamedTuple):
    """Nodes that started at index `start` of a pass, were entered at `entry` and led to `then`."""

    nodes: list[Node]
    start: int
    entry: int
    then: int
    depth: int  # of parts within parts


@lru_cache(maxsize=100_000)  # an editor compiles after each keystroke, with the same clauses
def both(*clauses: Clause) -> Clause:
    """The clause that holds where all of these do."""
    return ALWAYS[0].union(*(c[0] for c in clauses)), ALWAYS[1].union(*(c[1] for c in clauses))


@lru_cache(maxsize=100_000)
def having(atom: int, negated: bool = False) -> Clause:
    """The clause that a token has this atom or, if `negated`, lacks it."""
    return (ALWAYS[0], frozenset([atom])) if negated else (frozenset([atom]), ALWAYS[1])


@lru_cache(maxsize=100_000)
def _as_test(clause: Clause, written: str) -> Test:
    return Test(sorted(clause[0]), sorted(clause[1]), written)


class Atoms:
    """Numbers the atoms and the tests of a program, giving equal ones the same index."""

    def __init__(self, grammar: Grammar, lexicons: Mapping[str, Lexicon]) -> None:
        """`lexicons` lacks those that could not be read."""
        self.atoms = [Atom("flag", [name]) for name in BUILT_IN]
        self.tests: list[Test] = []
        self.built: dict[tuple[object, ...], Built] = {}  # named patterns, to copy
        self.analyser = make_analyser(grammar.analyser_choice)
        rules = [*grammar.rules, *grammar.removed]
        self.marks = {rule.mark.text for rule in rules if rule.mark}
        self.fields = {name.text for rule in rules for name, _ in rule.fields}
        self.fields.update(column for each in lexicons.values() for column in each.columns)
        self._phrase_classes = {r.mark.text for r in rules if r.mark and r.verb == "rule"}
        self._token_classes = {r.mark.text for r in rules if r.mark and r.verb != "rule"}
        self._grammar, self._lexicons = grammar, lexicons
        self._phrase_atoms: dict[int, int | None] = {}
        self._atom_index: dict[str, int] = {}
        self._test_index: dict[tuple[Clause, str], int] = {}
        self._classes: dict[str, int] = dict(BUILT_IN_CLASSES)
        self._longest: dict[str, int] = {}
        self._open: list[str] = []
        self._consulted: set[str] = set()  # the names on whose definitions all this depends

    def copy(self) -> "Atoms":
        """The same numbers, to which later atoms and tests of this one are not added."""
        new = copy(self)
        new.go_on_from(self)
        return new

    def can_go_on_from(self, earlier: "Atoms") -> bool:
        """Whether all that `earlier` looked at in its grammar is the same in this one."""
        return self._setting() == earlier._setting() and all(
            self._definition(name) == earlier._definition(name) for name in earlier._consulted
        )

    def go_on_from(self, earlier: "Atoms") -> None:
        """Take the atoms and tests of `earlier`, with their numbers, in place of those here."""
        self.atoms, self.tests, self.built = earlier.atoms[:], earlier.tests[:], {**earlier.built}
        self._atom_index, self._test_index = {**earlier._atom_index}, {**earlier._test_index}
        self._classes, self._longest = {**earlier._classes}, {**earlier._longest}
        self._phrase_atoms, self._consulted = {**earlier._phrase_atoms}, {*earlier._consulted}

    def _setting(self) -> object:
        grammar = self._grammar
        lexicons = {n: (x.columns, x.conditions, bool(x.rows)) for n, x in self._lexicons.items()}
        return grammar.analyser_choice, grammar.hidden, list(grammar.lexicons), lexicons

    def _definition(self, name: str) -> object:
        roles = (name in self._phrase_classes, name in self._token_classes, name in self.fields)
        return self._grammar.shapes.get(name), self._grammar.tables.get(name), roles

    def shape(self, name: str) -> syntax.Class | syntax.NamedPattern | None:
        """The class or the pattern that a statement defines under this name."""
        self._consulted.add(name)
        return self._grammar.shapes.get(name)

    def atom(self, kind: str, values: list[Any], name: Name | None) -> int:
        """The index of an atom, which `name` is the first to ask for."""
        index = self._atom_index.setdefault(repr((kind, values)), len(self.atoms))
        if index == len(self.atoms):
            self.atoms.append(Atom(kind, values, str(name.place) if name else ""))
        return index

    def test(self, clause: Clause, written: str) -> int:
        """The index of a test. `written` is how the rule file spells it."""
        index = self._test_index.setdefault((clause, written), len(self.tests))
        if index == len(self.tests):
            self.tests.append(_as_test(clause, written))
        return index

    def literal(self, name: Name) -> int:
        """The atom of a text in quotes."""
        if not fold(name.text):
            raise mistake(name.place, "there is nothing between these quotes to match.")
        return self.atom("literal", [fold(name.text)], name)

    def any_of(self, words: tuple[Name, ...]) -> int:
        """The atom of words in a lexicon's cell, which match loosely."""
        return self.atom("words", sorted({fold(w.text).lower() for w in words} - {""}), words[0])

    def kind_of_list(self, name: Name) -> str:
        """Whether a name is a "table" or a "lexicon". Raises RuleError if it is neither."""
        self._consulted.add(name.text)
        tables, lexicons = self._grammar.tables, self._grammar.lexicons
        if name.text not in tables and name.text not in lexicons:
            hint = did_you_mean(name.text, [*tables, *lexicons])
            raise mistake(name.place, f"there is no table or lexicon '{name.text}'.{hint}")
        return "table" if name.text in tables else "lexicon"

    def list_(self, name: Name, columns: list[ColumnTest] | None = None) -> int:
        """The atom of a table's keys, or of the terms of a lexicon's rows that pass `columns`."""
        kind = self.kind_of_list(name)
        return self.atom("rows" if columns else kind, [name.text, *(columns or ())], name)

    def longest_key(self, name: str) -> int:
        """The most tokens that a key of this table, or a term of this lexicon, can have."""
        if name not in self._longest:
            keys = (key for table in self._grammar.tables.get(name, ()) for key, _ in table.rows)
            self._longest[name] = max((len(fold(k.text)) for k in keys), default=MAX_TERM_TOKENS)
        return self._longest[name]

    def is_shape(self, name: str) -> bool:
        """Whether there is a class or a pattern of this name."""
        return bool(self.shape(name)) or name in self.marks or name in (*BUILT_IN_CLASSES, ANY)

    def is_field(self, name: str) -> bool:
        """Whether a row or a phrase can have this field.

        Any might, while a lexicon is unreadable or has no rows yet.
        """
        self._consulted.add(name)
        readable = sum(bool(lexicon.rows) for lexicon in self._lexicons.values())
        return name in self.fields or readable < len(self._grammar.lexicons)

    def check_column(self, lexicon: Name, column: Name) -> None:
        """Raise RuleError unless the lexicon has that column."""
        if self.kind_of_list(lexicon) == "table":
            message = f"'{lexicon.text}' is a table, which has no columns. Make it a lexicon."
            raise mistake(column.place, message)
        loaded = self._lexicons.get(lexicon.text)
        if loaded and loaded.rows and column.text not in loaded.columns:
            hint = did_you_mean(column.text, loaded.columns)
            hint = hint or " Name the columns in a first row: term, translation, and the others."
            message = f"the lexicon '{lexicon.text}' has no column '{column.text}'.{hint}"
            raise mistake(column.place, message)

    def column_tests(self, lookup: syntax.Lookup) -> list[ColumnTest]:
        """What a lookup's `[where …]` asks of a row."""
        tests = [t for scope, each in lookup.filters if scope == "where" for t in each.tests]
        for test in tests:
            if test.kind not in ("feature", "class"):
                raise mistake(test.name.place, "`where` tests columns, as in [where gender=f].")
            self.check_column(lookup.name, test.name)
        return [[t.name.text, t.negated, [fold(value.text) for value in t.values]] for t in tests]

    def brackets(self, brackets: syntax.Brackets) -> Clause:
        """The edge of the line passes only a test that names it."""
        clause = self._clause(brackets.tests)
        if any(test.kind == "class" and not test.negated for test in brackets.tests):
            return clause
        return both(clause, having(EDGE, negated=True))

    def _clause(self, tests: tuple[syntax.TokenTest, ...]) -> Clause:
        atoms = [self._test(test) for test in tests]
        for test, atom in zip(tests, atoms, strict=True):
            if self.atoms[atom].kind == "field" and not any(t.kind == "class" for t in tests):
                name = test.name.text
                raise mistake(
                    test.name.place,
                    f"'{name}' is a field of rows and phrases, not of words."
                    f" Write @lexicon[where {name}=…], or [Phrase {name}=…].",
                )
        return both(*(having(atom, t.negated) for t, atom in zip(tests, atoms, strict=True)))

    def for_phrases(self, clause: Clause) -> Clause | None:
        """What the head of a phrase must pass, or None if the clause names no class of phrases."""
        narrowed = {self._for_phrases(atom) for atom in sorted(clause[0])}
        if not (needed := frozenset(atom for atom in narrowed if atom is not None)):
            return None
        return clause[0] | needed, clause[1]

    def _for_phrases(self, atom: int) -> int | None:
        """For a class, only those of its alternatives that name a class of phrases."""
        if self._phrase_classes and atom not in self._phrase_atoms:
            kind, values, _ = self.atoms[atom]
            narrowed = atom if kind == "mark" and values[0] in self._phrase_classes else None
            if kind == "class":
                clauses = [self.for_phrases((frozenset(n), frozenset(f))) for n, f in values]
                if any(clauses):
                    narrowed = self._union([clause for clause in clauses if clause], None)
            self._phrase_atoms[atom] = narrowed
        return self._phrase_atoms.get(atom)

    def only_phrases(self, clause: Clause) -> bool:
        """Whether a clause names a class that nothing but a phrase can have."""
        marks = {self.atoms[a].values[0] for a in clause[0] if self.atoms[a].kind == "mark"}
        return bool(marks - self._token_classes)

    def one_token(self, pattern: syntax.Pattern, owner: Name, complaint: str) -> int:
        """The atom of a pattern that must be a test on one token."""
        match pattern:
            case syntax.Choice(options) if all(len(o.body.items) == 1 for o in options):
                if not any(option.value for option in options):
                    parts = (self._one_clause(o.body.items[0], owner, complaint) for o in options)
                    return self._union(list(parts), owner)
            case syntax.Choice():
                pass
            case _:
                return self._union([self._one_clause(pattern, owner, complaint)], owner)
        raise mistake(owner.place, complaint)

    def _one_clause(self, pattern: syntax.Pattern, owner: Name, complaint: str) -> Clause:
        match pattern:
            case syntax.Brackets():
                return self.brackets(pattern)
            case syntax.Reference(name):
                return having(self.class_(name))
            case syntax.Literal(text):
                return having(self.literal(text))
            case syntax.AnyOf(words):
                return having(self.any_of(words))
            case syntax.Lookup(name, filters) if all(scope == "where" for scope, _ in filters):
                return having(self.list_(name, self.column_tests(pattern)))
            case syntax.Choice():
                return having(self.one_token(pattern, owner, complaint))
        raise mistake(owner.place, complaint)

    def _union(self, clauses: list[Clause], name: Name | None) -> int:
        return self.atom("class", [[sorted(need), sorted(bar)] for need, bar in clauses], name)

    def class_(self, name: Name) -> int:
        """The atom of a class. Raises RuleError if there is no such class."""
        if name.text not in self._classes:
            self._classes[name.text] = self._class(name)
        return self._classes[name.text]

    def _class(self, name: Name) -> int:
        shape = self.shape(name.text)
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
            complaint = "a class describes one token. For several, write a pattern."
            return self.one_token(shape.body, shape.name, complaint)
        finally:
            self._open.pop()

    def _unknown(self, name: str) -> str:
        grammar = self._grammar
        if name in grammar.tables or name in grammar.lexicons:
            return f"'{name}' is a list of words. Write @{name} to match one of them."
        if name in ("within", "barrier"):
            return f"there is no class or pattern '{name}'. To stop a search, write: not past Class"
        hint = did_you_mean(name, [*grammar.shapes, *self.marks, *BUILT_IN_CLASSES, ANY])
        if not hint:
            hint = f' To match the word itself, write "{name}".'
        return f"there is no class or pattern '{name}'.{hint}"

    def _test(self, test: syntax.TokenTest) -> int:
        name = test.name
        if test.kind == "class":
            return self.class_(name)
        if test.kind == "member":
            return self.list_(name)
        if test.kind == "regex":
            return self.atom("regex", [checked_regex(name)], name)
        if test.kind == "relative":
            return self._relative(test)
        if name.text in ("len", "value"):
            return self.atom(name.text, [_range(value) for value in test.values], name)
        values = sorted({fold(value.text) for value in test.values})
        if name.text == "text" or self.analyser.has_feature(name.text):
            return self.atom(name.text, values, name)
        if self.is_field(name.text):
            return self.atom("field", [f"{name.text}={value}" for value in values], name)
        keys = ["text", *self.analyser.features, "len", "value"]
        hint = did_you_mean(name.text, [*keys, *self.fields])
        hint = hint or f" The features are {', '.join(keys)}."
        if name.text.startswith(("head", "dependent")):
            hint = " Put the tests on a related word in brackets: [head[pos=VERB]]."
        raise mistake(name.place, f"a token has no feature '{name.text}'.{hint}")

    def _relative(self, test: syntax.TokenTest) -> int:
        if not self.analyser.has_dependencies:
            raise mistake(
                test.name.place,
                f"the analyser {self._grammar.analyser} finds no dependencies, so no word has a"
                f" {test.name.text}. The analysers conllu and spacy do.",
            )
        for inner in test.tests:
            if inner.kind == "relative":
                raise mistake(inner.name.place, "a test reaches only one step from the word.")
        need, forbid = self._clause(test.tests)
        return self.atom(test.name.text, [[sorted(need), sorted(forbid)]], test.name)


def _range(value: Name) -> list[str | None]:
    if exact := re.fullmatch(BOUND, value.text):
        return [exact[1], exact[1]]
    bounds = re.fullmatch(rf"{BOUND}?\.\.{BOUND}?", value.text)
    if not bounds:
        raise mistake(value.place, "a number or a range is needed here, such as 3, 1..12 or 100..")
    if bounds[1] and bounds[2] and float(bounds[1]) > float(bounds[2]):
        raise mistake(value.place, "this range is empty: the smaller number comes first.")
    return [bounds[1], bounds[2]]


def checked_regex(name: Name) -> str:
    """The text of a regular expression. Raises RuleError if it is not valid or is too large."""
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
