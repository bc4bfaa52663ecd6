"""Literals, table keys and lexicon terms, found whichever way the analyser cut them."""

from bisect import bisect_left
from typing import Final

from pretrans.engine.lists import Lists
from pretrans.program.model import BY_LEMMA, IGNORING_CASE, Atom, ColumnTest
from pretrans.terms.rows import Rows

LAST: Final = "\U0010ffff"  # sorts after any other character
END: Final = "\0"  # ends a term in the index. The character after it says which list has the term.
ANY_INITIAL: Final = "\1"  # the initial of a token whose spellings start with different characters
PAGE: Final = 8  # entries that share one string, since a string for each takes far more memory
NO_ATOMS: Final[list[int]] = []
SMALL_LISTS: Final = "a"  # stands for all literals and tables. Later characters are lexicons.


class Prefix:
    """What is known of a text with which terms may start."""

    __slots__ = ("atoms", "follow")

    def __init__(self, atoms: list[int], follow: str) -> None:
        self.atoms = atoms  # of the lists that hold this very text
        self.follow = follow  # the characters that come next in longer terms


NOTHING: Final = Prefix(NO_ATOMS, "")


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
        translation, _, _, cells = (self.rows[term] + "\t").split("\t", 3)
        key = (translation == term, cells)
        atoms = self._by_cells.get(key)
        if atoms is None:
            name, lists = self._name, self._lists
            atoms = self.plain + [a for a, tests in self.tested if lists.senses(name, term, tests)]
            if len(self._by_cells) < 1000:  # a column such as gender has few values
                self._by_cells[key] = atoms
        return atoms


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
        self._by_initial: dict[str, list[str]] = {}

    def _pages(self, initial: str) -> list[str]:
        """The sorted entries with this initial. A page sorts as its first entry does."""
        entries = [term + END + SMALL_LISTS for term in self._small.get(initial, ())]
        for sign, lexicon in self._lexicons.items():
            ending = END + sign
            entries += [term + ending for term in lexicon.rows.terms(initial)]
        entries.sort()
        pages = ["\n".join(entries[at : at + PAGE]) for at in range(0, len(entries), PAGE)]
        self._by_initial[initial] = pages
        return pages

    def prefix(self, text: str) -> Prefix:
        """Which lists hold `text`, and how longer terms go on from it."""
        initial, size = text[0], len(text)
        pages = self._by_initial.get(initial)
        if pages is None:
            pages = self._pages(initial)
        first: int = bisect_left(pages, text)
        last: int = bisect_left(pages, text + LAST, first)
        entries = "\n".join(pages[max(first - 1, 0) : last]).split("\n")
        at: int = bisect_left(entries, text)
        if at == len(entries) or not entries[at].startswith(text):
            return NOTHING
        stop: int = bisect_left(entries, text + LAST, at)
        atoms, previous = NO_ATOMS, 0
        follow: list[str] = []
        for index in range(at, stop):
            entry = entries[index]
            code = ord(entry[size])
            if not code:
                sign = entry[-1]
                is_small = sign == SMALL_LISTS
                more = self._small[initial][text] if is_small else self._lexicons[sign].atoms(text)
                atoms = atoms + more if atoms else more
            elif code != previous:
                follow.append(entry[size])
                previous = code
        if follow and self.looseness:
            follow.append(ANY_INITIAL)
        return Prefix(atoms, "".join(follow))

    def allowing(self, atoms: list[int], looseness: int) -> list[int]:
        """Those of the atoms whose lists match at least this loosely."""
        return [atom for atom in atoms if self._looseness[atom] & looseness == looseness]
