"""The automata's alphabet: tokens that no rule can tell apart are one symbol."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import accumulate

from pretrans.analysers.normalise import fold
from pretrans.analysers.word import FEATURES, Word
from pretrans.engine.memory import Memory
from pretrans.engine.regexes import Regexes
from pretrans.program.model import EDGE, SPACED, TAKEN, TEST, UNKNOWN, Program
from pretrans.program.values import NoValue, Value, number

Range = tuple[Fraction | None, Fraction | None]


# A gate has a bit for each pass, the late ones sharing the last. Looking up the union of two gates
# is several times faster than `|`, which is done for every token.
GATE_BITS = 8
GATE_UNION = [[a | b for b in range(2**GATE_BITS)] for a in range(2**GATE_BITS)]


def gate_bit(pass_index: int) -> int:
    return 1 << min(pass_index, GATE_BITS - 1)


class Symbol:
    __slots__ = ("accepts", "atoms", "columns", "facts", "gate", "plus", "taken")

    def __init__(self, facts: frozenset[int], atoms: set[int], accepts: list[int], gate: int):
        self.facts = facts
        self.atoms = atoms  # the facts, and the classes that follow from them
        self.accepts = accepts  # for each pass, the bits of the nodes whose test this passes
        self.gate = gate  # the bits of the passes in which a match can start here
        # For each automaton, a number shared with the symbols that it treats alike; 0 until known.
        self.columns = [0] * (2 * len(accepts))
        self.taken: Symbol | None = None
        self.plus: dict[int, Symbol] = {}


class Alphabet:
    def __init__(self, program: Program, starts: Sequence[int], memory: Memory) -> None:
        """`starts` has, for each pass, the bits of the nodes that can begin a match."""
        self._starts = starts
        self._by_value: dict[str, dict[str, list[int]]] = {
            kind: {} for kind in ("text", "mark", *FEATURES)
        }
        self._regexes = Regexes(program.atoms, memory)
        self._ranges: dict[str, list[tuple[int, list[Range]]]] = {"len": [], "value": []}
        self._classes: list[tuple[int, frozenset[int], frozenset[int]]] = []
        for index, (kind, values, _) in enumerate(program.atoms):
            if kind in self._by_value:
                for value in values:
                    self._by_value[kind].setdefault(value, []).append(index)
            elif kind in self._ranges:
                bounds = [(low and Fraction(low), high and Fraction(high)) for low, high in values]
                self._ranges[kind].append((index, bounds))
            elif kind == "class":
                self._classes += [(index, frozenset(n), frozenset(f)) for n, f in values]
        self._index_tests(program)
        self._shapes: dict[tuple[str, str, str, bool, int], list[int]] = memory.holding({})
        self.symbols: dict[frozenset[int], Symbol] = {}
        self.edge = self.symbol([EDGE])

    def _index_tests(self, program: Program) -> None:
        """File each test under one atom that it needs, so that a symbol tries few tests."""
        bits: dict[tuple[int, int], int] = defaultdict(int)
        for pass_index, pass_ in enumerate(program.passes):
            for node, (operation, test, _) in enumerate(pass_.nodes):
                if operation == TEST:
                    bits[pass_index, test] |= 1 << node
        self._tests: dict[int | None, list[tuple[frozenset[int], frozenset[int], int, int]]] = {}
        for (pass_index, test), mask in bits.items():
            need, forbid, _ = program.tests[test]
            entry = (frozenset(need), frozenset(forbid), pass_index, mask)
            self._tests.setdefault(max(need, default=None), []).append(entry)

    def facts(self, text: str, word: Word, spaced: bool) -> list[int]:
        """The atoms of a word, other than those of phrases."""
        by_value = self._by_value
        shape = (word.pos, word.form, word.stratum, word.unknown, len(text))
        if (shared := self._shapes.get(shape)) is None:
            shared = self._shapes[shape] = self._shape_facts(*shape)
        facts = [*shared, SPACED] if spaced else shared[:]
        facts += by_value["text"].get(text, ())
        facts += by_value["lemma"].get(text if word.lemma == text else fold(word.lemma), ())
        facts += by_value["reading"].get(word.reading, ())
        facts += self._regexes.matching(text)
        return facts

    def _shape_facts(
        self, pos: str, form: str, stratum: str, unknown: bool, size: int
    ) -> list[int]:
        facts = [*self._within("len", size), *self._by_value["stratum"].get(stratum, ())]
        for feature, tag in (("pos", pos), ("form", form)):
            for prefix in accumulate(tag.split("-"), "{}-{}".format):
                facts += self._by_value[feature].get(prefix, ())
        return [*facts, UNKNOWN] if unknown else facts

    def mark_facts(self, mark: str, value: Value) -> list[int]:
        facts = self._by_value["mark"].get(mark, [])
        try:
            return [*facts, *self._within("value", number(value))]
        except NoValue:
            return facts

    def _within(self, kind: str, value: int | Fraction) -> list[int]:
        return [
            atom
            for atom, ranges in self._ranges[kind]
            if any((a is None or a <= value) and (b is None or value <= b) for a, b in ranges)
        ]

    def symbol(self, facts: Iterable[int]) -> Symbol:
        key = frozenset(facts)
        if (symbol := self.symbols.get(key)) is not None:
            return symbol
        atoms = set(key)
        for atom, need, forbid in self._classes:  # each depends only on earlier ones
            if need <= atoms and forbid.isdisjoint(atoms):
                atoms.add(atom)
        accepts = [0] * len(self._starts)
        for filed in (None, *atoms):
            for need, forbid, pass_index, mask in self._tests.get(filed, ()):
                if need <= atoms and forbid.isdisjoint(atoms):
                    accepts[pass_index] |= mask
        gate = sum({gate_bit(n) for n, starts in enumerate(self._starts) if accepts[n] & starts})
        symbol = self.symbols[key] = Symbol(key, atoms, accepts, gate)
        return symbol

    def plus(self, symbol: Symbol, atom: int) -> Symbol:
        richer = symbol.plus[atom] = self.symbol([*symbol.facts, atom])
        return richer

    def take(self, symbol: Symbol) -> Symbol:
        symbol.taken = self.plus(symbol, TAKEN)
        return symbol.taken
