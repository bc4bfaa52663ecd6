"""The automata's alphabet: tokens that no rule can tell apart are one symbol."""

from collections.abc import Sequence
from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64, mypyc_attr

from pretrans.analysers.base import Analyser
from pretrans.analysers.normalise import fold
from pretrans.analysers.word import FIELDS, Word
from pretrans.engine.graph import bits
from pretrans.engine.memory import Memory
from pretrans.engine.pairs import MISSING, PairTable
from pretrans.engine.symbols.regexes import Regexes
from pretrans.engine.symbols.terms import AtomSet
from pretrans.program.model import EDGE, INSIDE, SPACED, STRIDE, TAKEN, UNKNOWN, Program, spanning
from pretrans.program.values import NoValue, Number, Value, fields_of, number, show

Range = tuple[Number | None, Number | None]

GATE_BITS: Final = 60  # a gate has a bit for each pass, and any later passes share the last
# These features have about as many values as there are words. The others have few, so what
# follows from them is worked out once for each combination.
SPELLINGS: Final = ("lemma", "base", "reading", "kana", "pronunciation")
NO_TERMS: Final[list[int]] = []
EDGE_SYMBOL: Final = 0  # the number of the symbol that stands before and after a line
BLANK: Final = 0  # the number of the column that passes no test


def gate_bit(pass_index: int) -> i64:
    """The bit that stands for a pass in a gate."""
    return 1 << min(pass_index, GATE_BITS - 1)


@final
class Columns:
    """What one pass can know of each symbol. Symbols that it treats alike share one column."""

    def __init__(self, gate: i64, starts: int) -> None:
        """`starts` has the bits of the nodes that can begin a match, and `gate` the pass's bit."""
        self._gate, self._starts = gate, starts
        self.of_symbol = vec[i64]()  # the number of each symbol's column
        self.accepts = [0]  # by column: the bits of the nodes whose test it passes
        self._gates = vec[i64]([0])  # by column: the pass's bit if a match can start there
        self._numbers = {0: BLANK}  # by `accepts`

    def add_symbol(self, like: i64, more: int) -> i64:
        """Add a symbol that passes what the symbol `like` does, if any, and `more`.

        Returns the pass's bit if a match can start at it, and else 0.
        """
        column: i64 = BLANK if like == MISSING else self.of_symbol[like]
        if more:
            accepts = self.accepts[column] | more
            column = self._numbers.setdefault(accepts, len(self.accepts))
            if column == len(self.accepts):
                self.accepts.append(accepts)
                self._gates = append(self._gates, self._gate if accepts & self._starts else 0)
        self.of_symbol = append(self.of_symbol, column)
        return self._gates[column]

    def passed_by(self, symbol: i64) -> int:
        """The bits of the nodes whose test a symbol passes."""
        return self.accepts[self.of_symbol[symbol]]

    def forget(self) -> None:
        """Drop every symbol and column."""
        self.of_symbol, self._gates = vec[i64](), vec[i64]([0])
        self.accepts, self._numbers = [0], {0: BLANK}


@final
@mypyc_attr(acyclic=True)
class Symbol:
    """All that rules can know of a token in its place. Lines and automata hold its number."""

    __slots__ = ("_atoms", "facts", "flags", "number", "taken", "terms")

    def __init__(self, number: i64, facts: tuple[int, ...], flags: bytes, terms: list[int]) -> None:
        self.number = number
        self.facts = facts  # of the token alone
        self.flags = flags  # a bit for each of those, and for each class that follows from them
        self.terms = terms  # the atoms of the longer terms that the token is part of
        self.taken: Symbol | None = None  # what `Alphabet.take` has given
        self._atoms: set[int] | None = None

    @property
    def atoms(self) -> set[int]:
        """All that is true of it, for tools. The engine itself reads `flags` and `terms`."""
        if self._atoms is None:
            self._atoms = {*bits(int.from_bytes(self.flags, "little")), *self.terms}
        return self._atoms


@final
@mypyc_attr(acyclic=True)
class Clause:
    """Atoms that are needed, atoms that are forbidden, and what follows where that holds."""

    __slots__ = ("_wanted", "bits", "index", "term")

    def __init__(self, need: list[int], forbid: list[int], index: int, bits: int = 0) -> None:
        self.term = -1  # the atom of a longer term that it needs
        wanted = [2 * atom for atom in forbid]
        for atom in need:
            if atom == INSIDE or atom >= STRIDE:
                self.term = max(self.term, atom)
            else:
                wanted.append(2 * atom + 1)
        self._wanted = vec[i64](wanted)  # twice each atom, plus the flag that it must have
        self.index = index  # of an atom that is then true, or of a pass
        self.bits = bits  # of that pass's nodes which are then passed

    def fits(self, flags: bytes) -> bool:
        """Whether it holds of a token with these flags, leaving aside any longer term."""
        for wanted in self._wanted:
            byte: i64 = flags[wanted >> 4]
            if (byte >> (wanted >> 1 & 7) ^ wanted) & 1:
                return False
        return True

    def holds(self, symbol: Symbol) -> bool:
        """Whether it holds of a token that has this symbol."""
        return self.fits(symbol.flags) and (self.term < 0 or self.term in symbol.terms)


@final
class Alphabet:
    """Works out the facts of words, and gives one symbol for each set of facts."""

    def __init__(
        self,
        program: Program,
        needed: set[int],
        tested: Sequence[dict[int, int]],
        starts: list[int],
        analyser: Analyser,
        memory: Memory,
    ) -> None:
        """Only the `needed` atoms are worked out.

        For each pass, `tested` maps the index of a test to the bits of the nodes that make it,
        and `starts` has the bits of the nodes that can begin a match.
        """
        self._analyser = analyser
        self._regexes = Regexes({n: program.atoms[n] for n in needed}, memory)
        by_value: dict[str, dict[str, list[int]]] = {}
        self._ranges: dict[str, list[tuple[int, list[Range]]]] = {"len": [], "value": []}
        clauses: dict[str, list[Clause]] = {"class": [], "head": [], "dependent": []}
        for index in sorted(needed):
            kind, values, _ = program.atoms[index]
            if kind in self._ranges:
                bounds = [(_bound(low), _bound(high)) for low, high in values]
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
        self._tag_fields = [Word._fields.index(name) for name in by_value if name in FIELDS]
        self._other_tags = {name for name in by_value if name not in FIELDS}
        # Each test is filed under one atom that it needs, or -1, so that a symbol tries few.
        self._tests: dict[int, list[Clause]] = {}
        for pass_index, nodes in enumerate(tested):
            for test, mask in nodes.items():
                need, forbid, _ = program.tests[test]
                clause = Clause(need, forbid, pass_index, mask)
                filed = clause.term if clause.term >= 0 else max(need, default=-1)
                self._tests.setdefault(filed, []).append(clause)
        self._shapes: dict[tuple[object, ...], list[int]] = memory.register({})
        self._flag_bytes = len(program.atoms) // 8 + 1
        self.columns = [Columns(gate_bit(index), first) for index, first in enumerate(starts)]
        self.symbols: list[Symbol] = []  # by number
        self.gates = vec[
            i64
        ]()  # by symbol: the bits of the passes in which a match can start there
        self._by_facts: dict[tuple[int, ...], Symbol] = {}
        self._plus, self._in_place = PairTable(), PairTable()  # what those two methods have given
        self.symbol([EDGE])

    def facts(self, text: str, word: Word, spaced: bool) -> list[int]:
        """The atoms of a word, other than those of terms and of its relatives."""
        parts: list[object] = [word.unknown, len(text)]
        for index in self._tag_fields:
            parts.append(word[index])
        if self._other_tags:
            parts += [pair for pair in word.features if pair[0] in self._other_tags]
        shape = tuple(parts)
        shared = self._shapes.get(shape)
        if shared is None:
            shared = self._shapes[shape] = self._shape_facts(word, len(text))
        facts = shared + self._regexes.matching(text)
        if spaced:
            facts.append(SPACED)
        if text in self._texts:
            facts += self._texts[text]
        for name, by_value in self._spellings:
            value = word.lemma if name == "lemma" else word.get(name)
            atoms = by_value.get(text if value == text else fold(value))
            if atoms is not None:
                facts += atoms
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

    def _within(self, kind: str, value: Number) -> list[int]:
        atoms = []
        for atom, ranges in self._ranges[kind]:
            for low, high in ranges:
                if (low is None or low <= value) and (high is None or value <= high):
                    atoms.append(atom)
        return atoms

    def symbol(self, facts: list[int]) -> Symbol:
        """The symbol of tokens that have these facts, and are in no longer term."""
        key = tuple(facts)  # equal facts mostly come in the same order, and sorting costs more
        symbol = self._by_facts.get(key)
        if symbol is None:
            atoms, own = [-1], bytearray(self._flag_bytes)
            for atom in facts:
                atoms.append(atom)
                own[atom >> 3] |= 1 << (atom & 7)
            flags = bytes(own)
            for clause in self._classes:  # each depends only on earlier ones
                if clause.fits(flags):
                    atoms.append(atom := clause.index)
                    own[atom >> 3] |= 1 << (atom & 7)
                    flags = bytes(own)
            symbol = self._by_facts[key] = Symbol(len(self.symbols), key, flags, NO_TERMS)
            self._add(symbol, MISSING, atoms)
        return symbol

    def _add(self, symbol: Symbol, like: i64, atoms: list[int]) -> None:
        """Enter a new symbol, which has these atoms more than the symbol `like`, if any."""
        flags, passed = symbol.flags, [0] * len(self.columns)
        for filed in atoms:
            clauses = self._tests.get(filed)
            if clauses is not None:
                for clause in clauses:
                    if clause.fits(flags):
                        passed[clause.index] |= clause.bits
        gate: i64 = 0
        for index, columns in enumerate(self.columns):
            gate |= columns.add_symbol(like, passed[index])
        self.symbols.append(symbol)
        self.gates = append(self.gates, gate)

    def plus(self, symbol: i64, lists: AtomSet, tokens: i64) -> i64:
        """The symbol of the same token, where it also starts `tokens` tokens of a longer term."""
        key = lists.number << 16 | tokens
        richer = self._plus.get(symbol, key)
        if richer == MISSING:
            richer = self._in_terms(symbol, [spanning(atom, tokens) for atom in lists.atoms])
            self._plus.put(symbol, key, richer)
        return richer

    def in_place_of(self, old: i64, own: i64) -> i64:
        """The symbol of a new token, whose `own` it is, in the longer terms where `old` stood."""
        new = self._in_place.get(old, own)
        if new == MISSING:
            new = self._in_terms(own, self.symbols[old].terms)
            self._in_place.put(old, own, new)
        return new

    def _in_terms(self, number: i64, atoms: list[int]) -> i64:
        """No class or test forbids the atom of a longer term, nor needs two, so little changes."""
        symbol = self.symbols[number]
        new = [atom for atom in atoms if atom not in symbol.terms]
        if not new:
            return number
        richer = Symbol(len(self.symbols), symbol.facts, symbol.flags, symbol.terms + new)
        self._add(richer, number, new)
        return richer.number

    def take(self, symbol: Symbol) -> Symbol:
        """The symbol of the same token, in no longer term, once a rule has taken it."""
        taken = symbol.taken
        if taken is None:
            taken = symbol.taken = self.symbol([*symbol.facts, TAKEN])
        return taken

    def forget(self) -> None:
        """Drop every symbol, to free memory. No token that has one may be used again."""
        self._by_facts.clear()
        for columns in self.columns:
            columns.forget()
        self.symbols, self.gates = [], vec[i64]()
        self._plus, self._in_place = PairTable(), PairTable()
        self.symbol([EDGE])


def _bound(text: str | None) -> Number | None:
    return None if text is None else number(text)
