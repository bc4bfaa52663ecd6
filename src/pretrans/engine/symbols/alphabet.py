"""The automata's alphabet: tokens that no rule can tell apart are one symbol."""

from collections.abc import Sequence
from typing import Final

from pretrans.analysers.base import Analyser
from pretrans.analysers.normalise import fold
from pretrans.analysers.word import FIELDS, Word
from pretrans.engine.graph import bits
from pretrans.engine.memory import Memory
from pretrans.engine.symbols.regexes import Regexes
from pretrans.program.model import EDGE, INSIDE, SPACED, STRIDE, TAKEN, UNKNOWN, Program
from pretrans.program.values import NoValue, Number, Value, fields_of, number, show

Range = tuple[Number | None, Number | None]

GATE_BITS: Final = 60  # a gate has a bit for each pass, and any later passes share the last
# These features have about as many values as there are words. The others have few, so what
# follows from them is worked out once for each combination.
SPELLINGS: Final = ("lemma", "base", "reading", "kana", "pronunciation")
NO_TERMS: Final[list[int]] = []


def gate_bit(pass_index: int) -> int:
    """The bit that stands for a pass in a gate."""
    return 1 << min(pass_index, GATE_BITS - 1)


class Column:
    """What one pass can know of a token. Symbols that the pass treats alike share one."""

    __slots__ = ("accepts", "gate")

    def __init__(self, accepts: int, gate: int) -> None:
        self.accepts = accepts  # the bits of the nodes whose test the token passes
        self.gate = gate  # the pass's bit if a match can start at the token, else 0


class Symbol:
    """All that rules can know of a token in its place."""

    __slots__ = ("_atoms", "columns", "facts", "flags", "gate", "plus", "taken", "terms")

    def __init__(
        self, facts: tuple[int, ...], flags: bytes, terms: list[int], columns: list[Column]
    ) -> None:
        self.facts = facts  # of the token alone
        self.flags = flags  # a bit for each of those, and for each class that follows from them
        self.terms = terms  # the atoms of the longer terms that the token is part of
        self.columns = columns  # by pass
        self.gate = 0  # the bits of the passes in which a match can start here
        self.plus: dict[int, Symbol] = {}  # what `Alphabet.plus` has given
        self.taken: Symbol | None = None  # what `Alphabet.take` has given
        self._atoms: set[int] | None = None

    @property
    def atoms(self) -> set[int]:
        """All that is true of it, for tools. The engine itself reads `flags` and `terms`."""
        if self._atoms is None:
            self._atoms = {*bits(int.from_bytes(self.flags, "little")), *self.terms}
        return self._atoms


class Clause:
    """Atoms that are needed, atoms that are forbidden, and what follows where that holds."""

    __slots__ = ("bits", "forbid", "index", "need", "term")

    def __init__(self, need: list[int], forbid: list[int], index: int, bits: int = 0) -> None:
        self.need = [atom for atom in need if atom != INSIDE and atom < STRIDE]
        self.term = max([atom for atom in need if atom == INSIDE or atom >= STRIDE], default=-1)
        self.forbid = forbid
        self.index = index  # of an atom that is then true, or of a pass
        self.bits = bits  # of that pass's nodes which are then passed

    def fits(self, flags: bytes) -> bool:
        """Whether it holds of a token with these flags, leaving aside any longer term."""
        for atom in self.need:
            if not flags[atom >> 3] >> (atom & 7) & 1:
                return False
        for atom in self.forbid:  # noqa: SIM110 (a loop is faster than `all`)
            if flags[atom >> 3] >> (atom & 7) & 1:
                return False
        return True

    def holds(self, symbol: Symbol) -> bool:
        """Whether it holds of a token that has this symbol."""
        return self.fits(symbol.flags) and (self.term < 0 or self.term in symbol.terms)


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
        self._starts, self._analyser = starts, analyser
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
        self._blank = [Column(0, 0) for _ in starts]
        self._columns: list[dict[int, Column]] = [{} for _ in starts]  # by pass and `accepts`
        self._symbols: dict[tuple[int, ...], Symbol] = {}
        self.size = 0  # the number of symbols, with those in longer terms
        self.edge = self.symbol([EDGE])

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
            value = word.get(name)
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
        symbol = self._symbols.get(key)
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
            symbol = self._symbols[key] = Symbol(key, flags, NO_TERMS, self._blank[:])
            self._try_tests(symbol, atoms)
        return symbol

    def _try_tests(self, symbol: Symbol, atoms: list[int]) -> None:
        """Make a new symbol accept those tests filed under these atoms that it passes."""
        self.size += 1
        columns, flags, passed = symbol.columns, symbol.flags, [0] * len(self._blank)
        for filed in atoms:
            clauses = self._tests.get(filed)
            if clauses is not None:
                for clause in clauses:
                    if clause.fits(flags):
                        passed[clause.index] |= clause.bits
        for index, more in enumerate(passed):
            if more:
                accepts = columns[index].accepts | more
                column = self._columns[index].get(accepts)
                if column is None:
                    gate = gate_bit(index) if accepts & self._starts[index] else 0
                    column = self._columns[index][accepts] = Column(accepts, gate)
                columns[index] = column
            symbol.gate |= columns[index].gate

    def plus(self, symbol: Symbol, atom: int) -> Symbol:
        """The symbol of the same token in one more longer term.

        No class or test forbids such an atom, and no test needs two, so little changes.
        """
        richer = symbol.plus.get(atom)
        if richer is None:
            richer = symbol
            if atom not in symbol.terms:
                terms = [*symbol.terms, atom]
                richer = Symbol(symbol.facts, symbol.flags, terms, symbol.columns[:])
                self._try_tests(richer, [atom])
            symbol.plus[atom] = richer
        return richer

    def take(self, symbol: Symbol) -> Symbol:
        """The symbol of the same token, in no longer term, once a rule has taken it."""
        taken = symbol.taken
        if taken is None:
            taken = symbol.taken = self.symbol([*symbol.facts, TAKEN])
        return taken

    def in_place_of(self, old: Symbol, own: Symbol) -> Symbol:
        """The symbol of a new token, whose `own` it is, in the longer terms where `old` stood."""
        for atom in old.terms:
            own = self.plus(own, atom)
        return own

    def forget(self) -> None:
        """Drop every symbol, to free memory. No token that has one may be used again."""
        self._symbols.clear()
        for columns in self._columns:
            columns.clear()
        self.size = 0


def _bound(text: str | None) -> Number | None:
    return None if text is None else number(text)
