"""Literals, table keys and lexicon terms, found whichever way the analyser cut them."""

from bisect import bisect_left
from collections.abc import Collection, Mapping
from itertools import chain
from typing import NamedTuple


class Prefix(NamedTuple):
    atoms: tuple[int, ...]  # of the lists that hold this text
    follow: str  # the characters that come next in longer phrases


NOTHING = Prefix((), "")


class Phrases:
    def __init__(self, small: Mapping[int, Collection[str]], large: Mapping[int, Collection[str]]):
        """Both map an atom to its phrases. Small lists are merged; large ones are used in place."""
        self._small: dict[str, tuple[int, ...]] = {}
        for atom, phrases in small.items():
            for phrase in phrases:
                self._small[phrase] = (*self._small.get(phrase, ()), atom)
        self._large = list(large.items())
        self._sorted = sorted(chain(self._small, *large.values()))
        self.known: dict[str, Prefix] = {}

    def prefix(self, text: str) -> Prefix:
        phrases = self._sorted
        first = bisect_left(phrases, text)
        if first == len(phrases) or not phrases[first].startswith(text):
            return NOTHING
        atoms: tuple[int, ...] = ()
        if phrases[first] == text:
            atoms = (*self._small.get(text, ()), *[a for a, terms in self._large if text in terms])
        size = len(text)
        longer = phrases[first : bisect_left(phrases, text + "\U0010ffff", first)]
        return Prefix(atoms, "".join({phrase[size : size + 1] for phrase in longer}))
