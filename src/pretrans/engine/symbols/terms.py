"""Literals, table keys and lexicon terms, found whichever way the analyser cut them."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from pretrans.engine.lists import Lists
from pretrans.program.model import BY_LEMMA, IGNORING_CASE, INSIDE, Atom, ColumnTest
from pretrans.terms.rows import Rows

END: Final = "\0"  # ends a term in the index. The character after it says which list has the term.
SMALL_LISTS: Final = "a"  # stands for all literals and tables. Later characters are lexicons.


def initial_bit(code: i64) -> i64:
    """One of 61 bits for a character, so that a number can say which characters may come next."""
    one: i64 = 1
    return one << code % 61


@final
@mypyc_attr(acyclic=True)
class AtomSet:
    """The atoms of the lists that hold some term. Equal sets share one object and one number."""

    __slots__ = ("atoms", "number")

    def __init__(self, number: i64, atoms: list[int]) -> None:
        self.number, self.atoms = number, atoms


NO_LIST: Final = AtomSet(0, [])
INSIDE_A_TERM: Final = AtomSet(1, [INSIDE])


@final
@mypyc_attr(acyclic=True)
class Entries:
    """The sorted entries that have one initial. They share a string, which saves much memory."""

    def __init__(self, entries: list[str]) -> None:
        self.text = "".join(entries)
        count: i64 = len(entries)
        self.starts = vec[i64]([0] * (count + 1))
        for index in range(count):
            self.starts[index + 1] = self.starts[index] + len(entries[index])
        self.atom_sets = vec[AtomSet | None]([None] * count)  # at a term's first entry, once known

    def code(self, entry: i64, column: i64) -> i64:
        """The code of an entry's character."""
        return ord(self.text[self.starts[entry] + column])

    def first_from(self, code: i64, column: i64, low: i64, high: i64) -> i64:
        """Of entries that agree before `column`, the first that has at least `code` there."""
        while low < high:
            middle = (low + high) >> 1
            if self.code(middle, column) < code:
                low = middle + 1
            else:
                high = middle
        return low

    def end_of_run(self, column: i64, low: i64, high: i64) -> i64:
        """The first of those entries that differs from `low` at `column`. It is mostly near."""
        code = self.code(low, column)
        stride: i64 = 1
        while low + stride < high and self.code(low + stride, column) == code:
            low, stride = low + stride, 2 * stride
        return self.first_from(code + 1, column, low + 1, min(low + stride, high))


@final
@mypyc_attr(acyclic=True)
class Prefix:
    """A text of `size` characters, as the entries from `low` up to `high` that start with it."""

    __slots__ = ("entries", "high", "low", "size")

    def __init__(self, entries: Entries, low: i64, high: i64, size: i64) -> None:
        self.entries, self.low, self.high, self.size = entries, low, high, size

    def extended(self, more: str, skip: i64 = 0) -> "Prefix | None":
        """This text and `more[skip:]`, or None if no term starts so."""
        entries, low, high, size = self.entries, self.low, self.high, self.size
        length: i64 = len(more)
        for at in range(skip, length):
            code: i64 = ord(more[at])
            low = entries.first_from(code, size, low, high)
            if low == high or entries.code(low, size) != code:
                return None
            high = entries.end_of_run(size, low, high)
            size += 1
        return Prefix(entries, low, high, size)

    def follow(self) -> i64:
        """The `initial_bit` of each character that comes next in a longer term."""
        entries, entry = self.entries, self.low
        bits: i64 = 0
        while entry < self.high:
            code = entries.code(entry, self.size)
            if code:
                bits |= initial_bit(code)
            entry = entries.end_of_run(self.size, entry, self.high)
        return bits


class IndexedLexicon:
    """A lexicon, and the atoms that its terms can have."""

    def __init__(self, name: str, lists: Lists) -> None:
        self._name, self._lists = name, lists
        self.rows = Rows.of(lists.lexicon(name).rows)
        self.plain: list[int] = []  # the atoms that every term has
        self.tested: list[tuple[int, list[ColumnTest]]] = []  # those that depend on its row
        self._by_cells: dict[tuple[bool, str], list[int]] = {}

    def atoms(self, term: str) -> list[int]:
        """The atoms of one of the lexicon's terms."""
        if not self.tested:
            return self.plain
        translation, _, _, cells = (self.rows.get(term) + "\t").split("\t", 3)
        key = (translation == term, cells)
        atoms = self._by_cells.get(key)
        if atoms is None:
            name, lists = self._name, self._lists
            atoms = self.plain + [a for a, tests in self.tested if lists.senses(name, term, tests)]
            if len(self._by_cells) < 1000:  # a column such as gender has few values
                self._by_cells[key] = atoms
        return atoms


@final
class TermIndex:
    """The terms that rules look for, sorted one initial at a time as the text needs them."""

    def __init__(self, atoms: list[Atom], needed: set[int], lists: Lists) -> None:
        """Only the lists whose atoms are `needed` are indexed."""
        self._small: dict[str, dict[str, list[int]]] = {}  # by initial and term: its atoms
        self._looseness: dict[int, int] = {}  # by atom
        self.looseness = 0  # of all the lists together
        lexicons: dict[str, IndexedLexicon] = {}
        for index in sorted(needed):
            kind, values, _ = atoms[index]
            if kind in ("lexicon", "rows"):
                if values[0] not in lexicons:
                    lexicons[values[0]] = IndexedLexicon(values[0], lists)
                if kind == "lexicon":
                    lexicons[values[0]].plain.append(index)
                else:
                    lexicons[values[0]].tested.append((index, values[1:]))
            elif kind in ("literal", "words", "table"):
                for term in lists.tables[values[0]] if kind == "table" else values:
                    self._small.setdefault(term[0], {}).setdefault(term, []).append(index)
            else:
                continue
            loose = 0 if kind in ("literal", "words") else lists.looseness.get(values[0], 0)
            self._looseness[index] = BY_LEMMA | IGNORING_CASE if kind == "words" else loose
            self.looseness |= self._looseness[index]
        signs = range(ord(SMALL_LISTS) + 1, ord(SMALL_LISTS) + 1 + len(lexicons))
        self._lexicons = dict(zip(map(chr, signs), lexicons.values(), strict=True))
        self._by_initial: dict[str, Prefix] = {}
        self._atom_sets = {tuple(each.atoms): each for each in (NO_LIST, INSIDE_A_TERM)}

    def prefix(self, text: str) -> Prefix | None:
        """The terms that start with `text`, or None if there are none."""
        initial = text[0]
        whole = self._by_initial.get(initial)
        if whole is None:
            entries = [term + END + SMALL_LISTS for term in self._small.get(initial, ())]
            for sign, lexicon in self._lexicons.items():
                ending = END + sign
                entries += [term + ending for term in lexicon.rows.terms(initial)]
            entries.sort()
            whole = self._by_initial[initial] = Prefix(Entries(entries), 0, len(entries), 1)
        return whole.extended(text, 1) if whole.high else None

    def holding(self, prefix: Prefix, looseness: int = 0) -> AtomSet:
        """The atoms of the lists that hold this very text, and match at least this loosely."""
        entries = prefix.entries
        if entries.code(prefix.low, prefix.size):
            return NO_LIST
        found = entries.atom_sets[prefix.low]
        if found is None:
            found = entries.atom_sets[prefix.low] = self._atom_set(self._atoms(prefix))
        if not looseness:
            return found
        loose = [atom for atom in found.atoms if self._looseness[atom] & looseness == looseness]
        return self._atom_set(loose)

    def _atoms(self, prefix: Prefix) -> list[int]:
        entries, size = prefix.entries, prefix.size
        start = entries.starts[prefix.low]
        term, atoms = entries.text[start : start + size], []
        for entry in range(prefix.low, entries.end_of_run(size, prefix.low, prefix.high)):
            sign = chr(entries.code(entry, size + 1))
            is_small = sign == SMALL_LISTS
            atoms += self._small[term[0]][term] if is_small else self._lexicons[sign].atoms(term)
        return atoms

    def _atom_set(self, atoms: list[int]) -> AtomSet:
        found = self._atom_sets.get(key := tuple(atoms))
        if found is None:
            found = self._atom_sets[key] = AtomSet(len(self._atom_sets), atoms)
        return found
