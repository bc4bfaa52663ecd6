"""Whether every token that passes one test passes another. "No" may mean "cannot tell"."""

from collections.abc import Collection, Iterable, Sequence
from fractions import Fraction
from functools import cache

import regex

from pretrans.analysers.word import FEATURES, HIERARCHICAL
from pretrans.pack.pack import Pack
from pretrans.program.model import EDGE, STRIDE, Atom

MAX_WORDS = 1000  # a longer list is compared only with itself
REGEX_SECONDS = 1


class Entailment:
    def __init__(self, pack: Pack) -> None:
        self._pack, self._program = pack, pack.program
        self.test = cache(self._test)
        self._implies = cache(self._atom)

    def _test(self, given: int, wanted: int) -> bool:
        (need, forbid, _), goal = self._program.tests[given], self._program.tests[wanted]
        return self._clause(need, forbid, goal.need, goal.forbid)

    def _clause(
        self, need: Sequence[int], forbid: Sequence[int], goals: Iterable[int], bans: Iterable[int]
    ) -> bool:
        return all(self._gives(need, forbid, goal) for goal in goals) and all(
            any(self._implies(ban, atom) for atom in forbid) for ban in bans
        )

    def _gives(self, need: Sequence[int], forbid: Sequence[int], goal: int) -> bool:
        if any(self._implies(atom, goal) for atom in need):
            return True
        kind, values, _ = self._program.atoms[goal % STRIDE]
        return kind == "class" and any(self._clause(need, forbid, *option) for option in values)

    def _atom(self, given: int, wanted: int) -> bool:
        if given == wanted:
            return True
        if given // STRIDE != wanted // STRIDE or EDGE in (given, wanted):
            return False
        one, other = self._program.atoms[given % STRIDE], self._program.atoms[wanted % STRIDE]
        if one.kind == "class":
            return all(self._gives(need, forbid, wanted) for need, forbid in one.values)
        if other.kind == "class":
            return any(self._clause([given], [EDGE], *option) for option in other.values)
        if one.kind == other.kind and one.kind in FEATURES:
            return all(any(_under(a, b, one.kind) for b in other.values) for a in one.values)
        if one.kind == other.kind and one.kind in ("len", "value"):
            return all(any(_within(a, b) for b in other.values) for a in one.values)
        if not (words := self._words(one)) or len(words) > MAX_WORDS:
            return False
        if other.kind == "regex":
            try:
                return all(
                    regex.fullmatch(other.values[0], word, timeout=REGEX_SECONDS) for word in words
                )
            except TimeoutError:
                return False
        return all(word in self._words(other) for word in words)

    def _words(self, atom: Atom) -> Collection[str]:
        match atom.kind:
            case "literal" | "text":
                return atom.values
            case "table":
                return self._program.tables[atom.values[0]]
            case "lexicon":
                return self._pack.lexicons[atom.values[0]].rows
        return ()


def _under(value: str, heading: str, feature: str) -> bool:
    return value == heading or (feature in HIERARCHICAL and value.startswith(f"{heading}-"))


def _within(inner: list[str | None], outer: list[str | None]) -> bool:
    (low, high), (floor, ceiling) = inner, outer
    return (floor is None or (low is not None and Fraction(floor) <= Fraction(low))) and (
        ceiling is None or (high is not None and Fraction(high) <= Fraction(ceiling))
    )
