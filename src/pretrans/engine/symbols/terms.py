"""Literals, table keys and lexicon terms, found whichever way the analyser cut them."""

from bisect import bisect_left
from collections.abc import Set
from typing import Final

from pretrans.engine.lists import Lists
from pretrans.program.model import BY_LEMMA, IGNORING_CASE, Atom, ColumnTest
from pretrans.terms.rows import Rows

LAST: Final = "\U0010ffff"  # sorts after any other character
ANY_INITIAL: Final = "\0"  # the initial of a token whose spellings start with different characters
NO_FOLLOW: Final[frozenset[str]] = frozenset()


class Prefix:
    """What is known of a text with which terms may start."""

    __slots__ = ("atoms", "follow")

    def __init__(self, atoms: list[int], follow: frozenset[str]) -> None:
        self.atoms = atoms  # of the lists that hold this very text
        self.follow = follow  # the characters that come next in longer terms


NOTHING: Final = Prefix([], NO_FOLLOW)


class TermIndex:
    """All the terms that rules look for, sorted one initial at a time as the text needs them."""

    def __init__(self, atoms: list[Atom], needed: Set[int], lists: Lists) -> None:
        """Of the lexicons, only those whose atoms are `needed` are indexed."""
        self._lists = lists
        self._small: dict[str, dict[str, list[int]]] = {}  # by initial and term: its atoms
        self._lexicons: list[tuple[int, str, Rows, list[ColumnTest]]] = []
        self._looseness: dict[int, int] = {}  # by atom
        self.looseness = 0  # of all the lists together
        for index, (kind, values, _) in enumerate(atoms):
            if kind in ("lexicon", "rows") and index in needed:
                rows = Rows.of(lists.lexicon(values[0]).rows)
                self._lexicons.append((index, values[0], rows, values[1:]))
            elif kind in ("literal", "words", "table"):
                for term in lists.tables[values[0]] if kind == "table" else values:
                    self._small.setdefault(term[0], {}).setdefault(term, []).append(index)
            else:
                continue
            loose = 0 if kind == "literal" else lists.looseness.get(values[0], 0)
            self._looseness[index] = BY_LEMMA | IGNORING_CASE if kind == "words" else loose
            self.looseness |= self._looseness[index]
        self._by_initial: dict[str, list[str]] = {}
        self._follows: dict[frozenset[str], frozenset[str]] = {}

    def _sorted_terms(self, initial: str) -> list[str]:
        terms = list(self._small.get(initial, ()))
        for rows in {name: rows for _, name, rows, _ in self._lexicons}.values():
            terms += rows.starting_with(initial)
        terms.sort()
        self._by_initial[initial] = terms
        return terms

    def prefix(self, text: str) -> Prefix:
        """Which lists hold `text`, and how longer terms go on from it."""
        initial = text[0]
        terms = self._by_initial.get(initial)
        if terms is None:
            terms = self._sorted_terms(initial)
        first = bisect_left(terms, text)
        if first == len(terms) or not terms[first].startswith(text):
            return NOTHING
        atoms = self._atoms(text, initial) if terms[first] == text else []
        size = len(text)
        longer = terms[first : bisect_left(terms, text + LAST, first)]
        follow = {term[size] for term in longer if len(term) > size}
        if follow and self.looseness:
            follow.add(ANY_INITIAL)
        return Prefix(atoms, self.shared(frozenset(follow)))

    def _atoms(self, term: str, initial: str) -> list[int]:
        small = self._small.get(initial)
        atoms = small[term][:] if small is not None and term in small else []
        for atom, name, rows, tests in self._lexicons:
            is_listed = term in rows.starting_with(initial)
            if is_listed and (not tests or self._lists.senses(name, term, tests)):
                atoms.append(atom)
        return atoms

    def shared(self, initials: frozenset[str]) -> frozenset[str]:
        """One object for equal sets: even a small one is as large as a token, and few differ."""
        return self._follows.setdefault(initials, initials)

    def allowing(self, atoms: list[int], looseness: int) -> list[int]:
        """Those of the atoms whose lists match at least this loosely."""
        return [atom for atom in atoms if self._looseness[atom] & looseness == looseness]
