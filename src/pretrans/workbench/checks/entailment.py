"""Whether every token that passes one test passes another. "No" may mean "cannot tell"."""

from collections.abc import Collection, Hashable, Iterable, Sequence
from fractions import Fraction
from functools import cache
from itertools import islice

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
        self.entailed_by = cache(self._entailed_by)
        self._implies, self._traits = cache(self._atom), cache(self._traits_of)
        # Each test is filed under traits of which a test that entails it must have one. Without
        # this, every test would have to be compared with every other.
        self._filed: dict[Hashable, list[int]] = {}
        for index, test in enumerate(self._program.tests):
            choices = [traits for atom in test.need if (traits := self._traits_needed(atom))]
            emptiest = min(choices, key=self._crowding, default=[ANY_TEST])
            for trait in emptiest:
                self._filed.setdefault(trait, []).append(index)

    def _entailed_by(self, given: int) -> list[int]:
        """Return the tests that every token passes if it passes the test `given`."""
        traits = {ANY_TEST}.union(*map(self._traits, self._program.tests[given].need))
        candidates = {index for trait in traits for index in self._filed.get(trait, ())}
        return [index for index in candidates if self._test(given, index)]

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
        return [] if kind in ("class", "len", "value") else [index]

    def _traits_of(self, index: int) -> frozenset[Hashable]:
        atom, length = self._program.atoms[index % STRIDE], index // STRIDE
        traits: set[Hashable] = {index}
        if atom.kind == "class":
            traits.update(*(self._traits(part) for need, _ in atom.values[:1] for part in need))
        elif self._pack.analyser.has_feature(atom.kind):
            tested = self._pack.analyser.tested_values(atom.kind, atom.values[0])
            traits.update((length, atom.kind, value) for value in tested)
        for word in islice(self._words(atom), 1):
            traits.update([(length, "text", word), (length, "words")])
        return frozenset(traits)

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
        if one.kind == other.kind and self._pack.analyser.has_feature(one.kind):
            tested = self._pack.analyser.tested_values
            return all(not {*other.values}.isdisjoint(tested(one.kind, v)) for v in one.values)
        if one.kind == other.kind and one.kind in ("len", "value"):
            return all(any(_within(a, b) for b in other.values) for a in one.values)
        if not (words := self._words(one)) or len(words) > MAX_WORDS:
            return False
        if one.kind in ("table", "lexicon") and self._program.looseness.get(one.values[0]):
            return False  # it matches other forms than those that it lists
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


def _within(inner: list[str | None], outer: list[str | None]) -> bool:
    (low, high), (floor, ceiling) = inner, outer
    return (floor is None or (low is not None and Fraction(floor) <= Fraction(low))) and (
        ceiling is None or (high is not None and Fraction(high) <= Fraction(ceiling))
    )
