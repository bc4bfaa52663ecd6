"""Whether every token that passes one test passes another. "No" may mean "cannot tell"."""

from collections.abc import Collection, Hashable, Iterable, Sequence
from fractions import Fraction
from functools import cache
from itertools import chain, islice

import regex

from pretrans.pack.pack import Pack
from pretrans.program.model import EDGE, STRIDE, Atom

MAX_WORDS = 1000  # a longer list is compared only with itself
REGEX_SECONDS = 1
ANY_TEST: Hashable = "any"  # the trait that every test has


class Entailment:
    """Answers for the tests of one pack, each known by its index."""

    def __init__(self, pack: Pack) -> None:
        self._pack, self._program = pack, pack.program
        self.candidates, self.entails = cache(self._candidates), cache(self._test)
        self._regex, self._few_words = cache(regex.compile), cache(self._all_words)
        self._implies, self._traits = cache(self._atom), cache(self._traits_of)
        self._needs = cache(self._traits_needed)
        # Each test is filed under traits of which a test that entails it must have one. Without
        # this, every test would have to be compared with every other.
        self._filed: dict[Hashable, list[int]] = {}
        for index, test in enumerate(self._program.tests):
            for trait in self._most_telling(test.need):
                self._filed.setdefault(trait, []).append(index)

    def _candidates(self, given: int) -> set[int]:
        """Return some tests, among which are all those that the test `given` entails."""
        traits = {ANY_TEST}.union(*map(self._traits, self._program.tests[given].need))
        return set().union(*(self._filed.get(trait, ()) for trait in traits))

    def _crowding(self, traits: list[Hashable]) -> int:
        return sum(len(self._filed.get(trait, ())) for trait in traits)

    def _traits_needed(self, index: int) -> list[Hashable]:
        (kind, values, _), length = self._program.atoms[index % STRIDE], index // STRIDE
        if kind in ("literal", "text"):
            return [(length, "text", value) for value in values]
        if self._pack.analyser.has_feature(kind):
            return [(length, kind, value) for value in values]
        if kind in ("regex", "table", "lexicon"):
            return [index, (length, "words")]
        if kind == "class":  # a token must be in one of its alternatives
            options = [self._most_telling(need) for need, _ in values]
            return [] if [ANY_TEST] in options else [index, *chain.from_iterable(options)]
        return [] if kind in ("len", "value") else [index]

    def _most_telling(self, need: Iterable[int]) -> list[Hashable]:
        """Return the traits of whichever of these atoms leads to the fewest tests."""
        return min(filter(None, map(self._needs, need)), key=self._crowding, default=[ANY_TEST])

    def _traits_of(self, index: int) -> frozenset[Hashable]:
        atom, length = self._program.atoms[index % STRIDE], index // STRIDE
        traits: set[Hashable] = {index}
        if atom.kind == "class":
            traits.update(*(self._traits(part) for need, _ in atom.values[:1] for part in need))
        elif self._pack.analyser.has_feature(atom.kind):
            tested = self._pack.analyser.tested_values(atom.kind, atom.values[0])
            traits.update((length, atom.kind, value) for value in tested)
        for word in self._few_words(index % STRIDE)[:1]:
            traits.update([(length, "text", word), (length, "words")])
        return frozenset(traits)

    def _test(self, given: int, wanted: int) -> bool:
        """Whether every token that passes the test `given` passes the test `wanted`."""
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
        if one.kind == other.kind and self._pack.analyser.has_feature(one.kind):
            tested = self._pack.analyser.tested_values
            return all(not {*other.values}.isdisjoint(tested(one.kind, v)) for v in one.values)
        if one.kind == other.kind and one.kind in ("len", "value"):
            return all(any(_within(a, b) for b in other.values) for a in one.values)
        if not (words := self._few_words(given % STRIDE)):
            return False
        if other.kind == "regex":
            try:
                return all(
                    self._regex(other.values[0]).fullmatch(word, timeout=REGEX_SECONDS)
                    for word in words
                )
            except TimeoutError:
                return False
        return all(word in self._words(other) for word in words)

    def _all_words(self, index: int) -> list[str]:
        """Return every text of which an atom is true, or nothing if they are many or unknown."""
        atom = self._program.atoms[index]
        if atom.kind in ("table", "lexicon") and self._program.looseness.get(atom.values[0]):
            return []  # it matches other forms than those that it lists
        words = list(islice(self._words(atom), MAX_WORDS + 1))
        return words if len(words) <= MAX_WORDS else []

    def _words(self, atom: Atom) -> Collection[str]:
        match atom.kind:
            case "literal" | "text":
                return atom.values
            case "table":
                return self._program.tables[atom.values[0]]
            case "lexicon":
                return self._pack.lexicons[atom.values[0]].rows
        return ()


def _within(inner: list[str | None], outer: list[str | None]) -> bool:
    (low, high), (floor, ceiling) = inner, outer
    return (floor is None or (low is not None and Fraction(floor) <= Fraction(low))) and (
        ceiling is None or (high is not None and Fraction(high) <= Fraction(ceiling))
    )
