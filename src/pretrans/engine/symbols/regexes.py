"""A pack's tests on the characters of a token, run once for each shape of word."""

import re
from collections.abc import Iterable, Mapping

import regex

from pretrans.engine.memory import Memory
from pretrans.errors import PretransError
from pretrans.program.model import Atom

SECONDS = 2.0
# A plain expression is made of tests on one character, groups, alternatives and repeats. It cannot
# tell apart two characters that pass the same of those tests: most kanji are alike to it.
ESCAPE = r"\\[pP]\{[\w=]+\}|\\[dDwWsS]|\\[^\w\s]"
PIECE = re.compile(
    rf"(?P<set>\[\^?(?:{ESCAPE}|[^\]\[\\])+\]|{ESCAPE}|\.)"
    r"|\((?![?*])|[)|?*+]|\{[0-9]+(?:,[0-9]*)?\}|(?P<literal>[^\\\[\](){}^$])|(?P<other>.)",
    re.DOTALL,
)

# Timing a match costs more than the match. These cannot be slow on a short word: they have at most
# four repeats or alternatives, and repeat no group.
RISKY = re.compile(r"\)[*+{]|(?:[|*+?{][^|*+?{]*){5}")
SHORT_WORD = 30

Test = tuple[int, regex.Pattern[str], bool, str]


class Shapes(dict[int, int]):
    """For `str.translate`: from a character to the first one seen that behaves like it."""

    def __init__(self, sets: Iterable[str], literals: set[str]) -> None:
        self._literals = literals
        self._sets = regex.compile("".join(f"(?:(?={each})()|)" for each in sets))
        self._first: dict[tuple[str | None, ...], int] = {}

    def __missing__(self, code: int) -> int:
        passed = None if chr(code) in self._literals else self._sets.match(chr(code))
        self[code] = self._first.setdefault(passed.groups(), code) if passed else code
        return self[code]


class Regexes:
    """The regular expressions among these atoms, which are given by index."""

    def __init__(self, atoms: Mapping[int, Atom], memory: Memory) -> None:
        self._plain: list[Test] = []
        self._others: list[Test] = []
        sets, literals = set(), set()
        for index, (kind, values, origin) in atoms.items():
            if kind == "regex":
                pieces = list(PIECE.finditer(values[0]))
                plain = not any(piece["other"] for piece in pieces)
                tests = self._plain if plain else self._others
                risky = not plain or bool(RISKY.search(values[0]))
                tests.append((index, regex.compile(values[0]), risky, origin))
                sets |= {piece["set"] for piece in pieces if plain and piece["set"]}
                literals |= {piece["literal"] for piece in pieces if plain}
        self._shapes = Shapes(sets, literals)
        self._by_initial: dict[str, list[Test]] = memory.register({})
        self._known: dict[str, list[int]] = memory.register({})

    def matching(self, text: str) -> list[int]:
        """The atoms of the expressions that match the whole of `text`."""
        shape = text.translate(self._shapes)
        if (atoms := self._known.get(shape)) is None:
            atoms = self._known[shape] = _matching(self._starting_with(shape[:1]), text)
        return atoms + _matching(self._others, text) if self._others else atoms

    def _starting_with(self, initial: str) -> list[Test]:
        """The plain expressions that can match a text with this first character."""
        tests = self._by_initial.get(initial)
        if tests is None:
            tests = [t for t in self._plain if t[2] or t[1].fullmatch(initial, partial=True)]
            self._by_initial[initial] = tests
        return tests


def _matching(tests: list[Test], text: str) -> list[int]:
    atoms = []
    for atom, pattern, risky, origin in tests:
        try:
            if pattern.fullmatch(
                text, timeout=SECONDS if risky or len(text) > SHORT_WORD else None
            ):
                atoms.append(atom)
        except TimeoutError:
            message = f"/{pattern.pattern}/ takes too long on '{text[:40]}'. Simplify it."
            raise PretransError(message, origin) from None
    return atoms
