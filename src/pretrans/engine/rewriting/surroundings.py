"""Looking round a match for the words that a context captures, or that choose a sense.

The automata know only that a context holds. These questions are asked of the few matches whose
outcome depends on more than their own tokens, and the answers become part of the memo's key.
"""

from collections.abc import Hashable
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from pretrans.engine.graph import Graph
from pretrans.engine.memory import Memory
from pretrans.engine.symbols.alphabet import EDGE_SYMBOL, Alphabet, Clause
from pretrans.engine.symbols.scan import Line
from pretrans.program.model import FORK, TEST, Context, Fragment, Node, Search, Test

MAX_REACH: Final = 200  # tokens looked at on each side, which keeps time linear in the line


class SideFinder:
    """Finds the words of one side of a context: the nearest, and of those the most.

    Positions count tokens. The edges of the line stand at -1 and at its length.
    """

    def __init__(
        self,
        search: Search,
        nodes: list[Node],
        tests: list[Test],
        alphabet: Alphabet,
        memory: Memory,
    ) -> None:
        entry, first, stop = search.words
        own = [(op, it, [n - first for n in then]) for op, it, then in nodes[first + 1 : stop]]
        self.graph = Graph([(FORK, None, []), *own])
        self.words = Fragment(entry - first, 0, stop - first)
        self._first, self._last = self.graph.first([entry - first]), self.graph.before(1)
        self._clauses = [
            Clause(tests[test].need, tests[test].forbid, 0, 1 << node)
            for node, (operation, test, _) in enumerate(self.graph.nodes)
            if operation == TEST
        ]
        gap = None if search.gap is None else tests[search.gap]
        self._gap = None if gap is None else Clause(gap.need, gap.forbid, 0)
        self._widest = MAX_REACH if search.widest is None else search.widest
        self._alphabet = alphabet
        self._accepts: dict[int, int] = memory.register({})

    def accepts(self, symbols: vec[i64], at: int) -> int:
        """The bits of the tests that are passed at a position."""
        if at < -1 or at > len(symbols):
            return 0
        number = symbols[at] if 0 <= at < len(symbols) else EDGE_SYMBOL
        passed = self._accepts.get(number)
        if passed is None:
            symbol = self._alphabet.symbols[number]
            passed = sum([clause.bits for clause in self._clauses if clause.holds(symbol)])
            self._accepts[number] = passed
        return passed

    def find(self, symbols: vec[i64], beside: int, step: int) -> tuple[int, int] | None:
        """Where the words start and end, searching from the position `beside` by steps of ±1."""
        opening, closing = (self._first, self._last) if step > 0 else (self._last, self._first)
        limit = beside + step * MAX_REACH
        near = beside
        while True:
            far, at = None, near
            live = opening & self.accepts(symbols, at)
            while live and at != limit:
                if live & closing:
                    far = at
                at += step
                live = self.graph.after(live) if step > 0 else self.graph.before(live)
                live &= self.accepts(symbols, at)
            if far is not None:
                return min(near, far), max(near, far) + 1
            gap = self._gap
            if gap is None or abs(near - beside) >= self._widest or not 0 <= near < len(symbols):
                return None
            if not gap.holds(self._alphabet.symbols[symbols[near]]):
                return None
            near += step


class ContextFinder:
    """Finds the words of a context that was compiled with its `searches`."""

    def __init__(
        self,
        context: Context,
        nodes: list[Node],
        tests: list[Test],
        alphabet: Alphabet,
        memory: Memory,
    ) -> None:
        self._negated, self._either = context.negated, context.either
        self._sides = [
            (SideFinder(search, nodes, tests, alphabet, memory), 1 if is_right else -1)
            for is_right, search in enumerate(context.searches or ())
            if search is not None
        ]

    def find(self, symbols: vec[i64], start: int, end: int) -> list[tuple[SideFinder, int, int]]:
        """The words on each side of a span, or none unless all are there.

        For `near`, those on the nearer side, or on the left if both are as near.
        """
        found = []
        for side, step in self._sides:
            span = side.find(symbols, end if step > 0 else start - 1, step)
            if span is not None:
                found.append((side, span[0], span[1]))
            elif not self._either:
                return []
        if self._either and len(found) == 2:
            del found[1 if start - found[0][2] <= found[1][1] - end else 0]
        return found

    def allows(self, symbols: vec[i64], start: int, end: int) -> bool:
        """Whether the context lets a span be."""
        return bool(self.find(symbols, start, end)) != self._negated


class Question:
    """Something about the surroundings of a match that starts at the token `start`."""

    def answer(self, line: Line, start: int) -> Hashable:
        """The answer in this line. Equal answers lead to the same outcome."""
        raise NotImplementedError


class WhichSense(Question):
    """The index of the first sense whose contexts hold, or -1, for a term within a match."""

    def __init__(self, senses: list[list[ContextFinder]], first: int, stop: int) -> None:
        self._senses, self._first, self._stop = senses, first, stop

    def answer(self, line: Line, start: int) -> int:
        first, stop = start + self._first, start + self._stop
        for index, contexts in enumerate(self._senses):
            if all(context.allows(line.symbols, first, stop) for context in contexts):
                return index
        return -1


class WhichWords(Question):
    """The tokens that satisfy a context of a match of `length` tokens, and where they are."""

    def __init__(self, context: ContextFinder, length: int) -> None:
        self._context, self._length = context, length

    def answer(self, line: Line, start: int) -> Hashable:
        found = self._context.find(line.symbols, start, start + self._length)
        return tuple([(a - start, b - start, *line.tokens[max(a, 0) : b]) for _, a, b in found])
