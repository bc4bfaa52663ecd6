"""Literals, table keys and lexicon terms, found whichever way the analyser cut them."""

from bisect import bisect_left
from collections.abc import Collection, Container, Mapping
from itertools import chain
from sys import intern
from typing import NamedTuple

LAST = "\U0010ffff"  # sorts after any other character


class Prefix(NamedTuple):
    atoms: tuple[int, ...]  # of the lists that hold this text
    follow: Container[str]  # the characters that come next in longer phrases


NO_FOLLOW: Container[str] = frozenset()
NOTHING = Prefix((), NO_FOLLOW)


class ByInitial(dict[str, list[str]]):
    """The sorted phrases that start with each character."""

    def __init__(self, phrases: list[str]) -> None:
        self._phrases = phrases

    def __missing__(self, initial: str) -> list[str]:
        first, stop = (bisect_left(self._phrases, initial + end) for end in ("", LAST))
        self[initial] = self._phrases[first:stop]
        return self[initial]


class Phrases:
    def __init__(self, small: Mapping[int, Collection[str]], large: Mapping[int, Collection[str]]):
        """Both map an atom to its phrases. Small lists are merged; large ones are used in place."""
        self._small: dict[str, tuple[int, ...]] = {}
        for atom, phrases in small.items():
            for phrase in phrases:
                self._small[phrase] = (*self._small.get(phrase, ()), atom)
        self._large = list(large.items())
        self._by_initial = ByInitial(sorted(chain(self._small, *large.values())))
        self._follows: dict[frozenset[str], frozenset[str]] = {}

    def prefix(self, text: str) -> Prefix:
        phrases = self._by_initial[text[0]]
        first = bisect_left(phrases, text)
        if first == len(phrases) or not phrases[first].startswith(text):
            return NOTHING
        atoms: tuple[int, ...] = ()
        if phrases[first] == text:
            atoms = (*self._small.get(text, ()), *[a for a, terms in self._large if text in terms])
        size = len(text)
        longer = phrases[first : bisect_left(phrases, text + LAST, first)]
        follow = {phrase[size] for phrase in longer if len(phrase) > size}
        # A small set takes as much memory as a whole token, and few of them differ.
        initials = frozenset(map(intern, follow))
        return Prefix(atoms, self._follows.setdefault(initials, initials))
