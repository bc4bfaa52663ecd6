"""The automata's alphabet: tokens that no rule can tell apart are one symbol."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Final

from pretrans.analysers.base import Analyser
from pretrans.analysers.normalise import fold
from pretrans.analysers.word import Word
from pretrans.engine.memory import Memory
from pretrans.engine.symbols.regexes import Regexes
from pretrans.program.model import EDGE, INSIDE, SPACED, STRIDE, UNKNOWN, Program
from pretrans.program.values import NoValue, Value, fields_of, number, show

Range = tuple[Fraction | None, Fraction | None]

GATE_BITS: Final = 60  # a gate has a bit for each pass, and any later passes share the last
# These features have about as many values as there are words. The others have few, so what
# follows from them is worked out once for each combination.
SPELLINGS: Final = ("lemma", "base", "reading", "kana", "pronunciation")


def gate_bit(pass_index: int) -> int:
    """The bit that stands for a pass in a gate."""
    return 1 << min(pass_index, GATE_BITS - 1)


class Symbol:
    """All that rules can know of a token in its place."""

    __slots__ = ("accepts", "atoms", "becomes", "columns", "facts", "gate", "plus")

    def __init__(self, facts: frozenset[int], atoms: set[int], accepts: list[int], gate: int):
        self.facts = facts
        self.atoms = atoms  # the facts, and the classes that follow from them
        self.accepts = accepts  # for each pass, the bits of the nodes whose test this passes
        self.gate = gate  # the bits of the passes in which a match can start here
        # For each automaton, a number shared with the symbols that it treats alike; 0 until known.
        self.columns: list[int] = []
        self.plus: dict[int, Symbol] = {}  # what `Alphabet.plus` has given
        self.becomes: dict[Symbol, Symbol] = {}  # what `Alphabet.in_place_of` has given


class Clause:
    """Atoms that are needed, atoms that are forbidden, and what follows where that holds."""

    __slots__ = ("bits", "forbid", "index", "need")

    def __init__(self, need: Iterable[int], forbid: Iterable[int], index: int, bits: int = 0):
        self.need, self.forbid = frozenset(need), frozenset(forbid)
        self.index = index  # of an atom that is then true, or of a pass
        self.bits = bits  # of that pass's nodes which are then passed

    def holds(self, atoms: set[int]) -> bool:
        return self.need <= atoms and self.forbid.isdisjoint(atoms)


class Alphabet:
    """Works out the facts of words, and gives one symbol for each set of facts."""

    def __init__(
        self,
        program: Program,
        tested: Sequence[dict[int, int]],
        starts: Sequence[int],
        analyser: Analyser,
        memory: Memory,
    ) -> None:
        """For each pass, `tested` maps the index of a test to the bits of the nodes that make it,
        and `starts` has the bits of the nodes that can begin a match."""
        self._starts, self._analyser = starts, analyser
        self._regexes = Regexes(program.atoms, memory)
        by_value: dict[str, dict[str, list[int]]] = {}
        self._ranges: dict[str, list[tuple[int, list[Range]]]] = {"len": [], "value": []}
        clauses: dict[str, list[Clause]] = {"class": [], "head": [], "dependent": []}
        for index, (kind, values, _) in enumerate(program.atoms):
            if kind in self._ranges:
                bounds = [(low and Fraction(low), high and Fraction(high)) for low, high in values]
                self._ranges[kind].append((index, bounds))
            elif kind in clauses:
                clauses[kind] += [Clause(need, forbid, index) for need, forbid in values]
            elif kind in ("text", "mark", "field") or analyser.has_feature(kind):
                for value in values:
                    by_value.setdefault(kind, {}).setdefault(value, []).append(index)
        self._classes = clauses["class"]
        self.on_heads, self.on_dependents = clauses["head"], clauses["dependent"]
        self._texts, self._marks = by_value.pop("text", {}), by_value.pop("mark", {})
        self._fields = by_value.pop("field", {})
        self._spellings = [(name, by_value.pop(name)) for name in SPELLINGS if name in by_value]
        self._tags = by_value
        # Each test is filed under one atom that it needs, or -1, so that a symbol tries few.
        self._tests: dict[int, list[Clause]] = {}
        for pass_index, nodes in enumerate(tested):
            for test, bits in nodes.items():
                need, forbid, _ = program.tests[test]
                clause = Clause(need, forbid, pass_index, bits)
                self._tests.setdefault(max(need, default=-1), []).append(clause)
        self._shapes: dict[tuple[object, ...], list[int]] = memory.holding({})
        self.symbols: dict[frozenset[int], Symbol] = {}
        self.edge = self.symbol([EDGE])

    def facts(self, text: str, word: Word, spaced: bool) -> list[int]:
        """The atoms of a word, other than those of terms and of its relatives."""
        shape = (word.unknown, len(text), *[word.get(name) for name in self._tags])
        shared = self._shapes.get(shape)
        if shared is None:
            shared = self._shapes[shape] = self._shape_facts(word, len(text))
        facts = shared + self._regexes.matching(text)
        if spaced:
            facts.append(SPACED)
        if text in self._texts:
            facts += self._texts[text]
        for name, by_value in self._spellings:
            value = word.get(name)
            facts += by_value.get(text if value == text else fold(value), ())
        return facts

    def _shape_facts(self, word: Word, size: int) -> list[int]:
        facts = self._within("len", size)
        for name, by_value in self._tags.items():
            for value in self._analyser.tested_values(name, fold(word.get(name))):
                facts += by_value.get(value, ())
        return [*facts, UNKNOWN] if word.unknown else facts

    def class_facts(self, name: str, value: Value) -> list[int]:
        """The atoms of a mark or a phrase that has this class and this value."""
        facts = list(self._marks.get(name, ()))
        for field, content in fields_of(value).items():
            facts += self._fields.get(f"{field}={fold(show(content))}", ())
        try:
            return facts + self._within("value", number(value))
        except NoValue:
            return facts

    def _within(self, kind: str, value: int | Fraction) -> list[int]:
        return [
            atom
            for atom, ranges in self._ranges[kind]
            if any((a is None or a <= value) and (b is None or value <= b) for a, b in ranges)
        ]

    def symbol(self, facts: Iterable[int]) -> Symbol:
        """The one symbol that has these facts."""
        key = frozenset(facts)
        symbol = self.symbols.get(key)
        if symbol is not None:
            return symbol
        atoms = set(key)
        for clause in self._classes:  # each depends only on earlier ones
            if clause.holds(atoms):
                atoms.add(clause.index)
        accepts = [0] * len(self._starts)
        for filed in (-1, *atoms):
            for clause in self._tests.get(filed, ()):
                if clause.holds(atoms):
                    accepts[clause.index] |= clause.bits
        gate = sum({gate_bit(n) for n, starts in enumerate(self._starts) if accepts[n] & starts})
        symbol = self.symbols[key] = Symbol(key, atoms, accepts, gate)
        return symbol

    def plus(self, symbol: Symbol, atom: int) -> Symbol:
        """The symbol that has one more fact."""
        richer = symbol.plus.get(atom)
        if richer is None:
            richer = symbol.plus[atom] = self.symbol([*symbol.facts, atom])
        return richer

    def in_place_of(self, old: Symbol, own: Symbol) -> Symbol:
        """The symbol of a new token, whose `own` it is, in the longer terms where `old` stood."""
        new = old.becomes.get(own)
        if new is None:
            terms = [atom for atom in old.facts if atom >= STRIDE or atom == INSIDE]
            new = old.becomes[own] = self.symbol([*own.facts, *terms])
        return new
