"""The nodes of a pass as a graph, in which a set of token tests is an integer with their bits."""

from collections.abc import Iterable, Iterator
from typing import Any

from pretrans.program.model import FORK, TEST, Fragment, Node

MAX_ROUTES = 50_000
STRETCH = 1024  # nodes. Large sets of them are rarely equal, but mostly agree on each stretch.

Move = tuple[int, Any, int]  # a node's operation and argument, and how many tokens came before it


def bits(mask: int) -> Iterator[int]:
    """The positions of the bits that are set, lowest first."""
    digits = bin(mask)
    top = len(digits) - 1
    at = digits.rfind("1")
    while at > 0:
        yield top - at
        at = digits.rfind("1", 0, at)


class Graph:
    """Answers, and remembers, which tests can come before or after which."""

    def __init__(self, nodes: list[Node]) -> None:
        self.nodes = nodes
        self._targets = [following for _, _, following in nodes]
        self._sources: list[list[int]] = [[] for _ in nodes]
        for node, following in enumerate(self._targets):
            for target in following:
                self._sources[target].append(node)
        self._before_stretch: dict[tuple[int, int], int] = {}
        self._after: dict[int, int] = {}
        self._routes: dict[tuple[int, int], tuple[list[Node], int]] = {}

    def forget(self) -> None:
        """Drop the answers, to free memory."""
        self._before_stretch.clear()
        self._after.clear()
        self._routes.clear()

    def _reach(self, stack: list[int], edges: list[list[int]]) -> int:
        """The first tests met on every way from these nodes."""
        nodes, mask, seen = self.nodes, 0, set()
        while stack:
            if (node := stack.pop()) not in seen:
                seen.add(node)
                if nodes[node][0] == TEST:
                    mask |= 1 << node
                else:
                    stack += edges[node]
        return mask

    def first(self, entries: Iterable[int]) -> int:
        """The tests that the next token meets, from these nodes."""
        return self._reach(list(entries), self._targets)

    def after(self, tests: int) -> int:
        """The tests that can follow any of these."""
        if (mask := self._after.get(tests)) is None:
            mask = self._after[tests] = self.first(self._targets[n][0] for n in bits(tests))
        return mask

    def before(self, targets: int) -> int:
        """The tests that any of these nodes can follow."""
        mask, stretch = 0, (1 << STRETCH) - 1
        for start in range(0, targets.bit_length(), STRETCH):
            if some := targets >> start & stretch:
                mask |= self._before_some(start, some)
        return mask

    def _before_some(self, start: int, targets: int) -> int:
        if (mask := self._before_stretch.get((start, targets))) is None:
            nearest = [source for n in bits(targets) for source in self._sources[start + n]]
            mask = self._before_stretch[start, targets] = self._reach(nearest, self._sources)
        return mask

    def reading(self, body: Fragment, accepts: list[int]) -> list[Move]:
        """The preferred way through a pattern, given the tests that each matched token passes."""
        goals = [1 << body.exit]
        for passed in reversed(accepts):
            goals.append(self.before(goals[-1]) & passed)
        node, moves = body.entry, []
        for at, goal in enumerate(reversed(goals)):
            steps, node = self._route(node, goal)
            moves += [(operation, argument, at) for operation, argument, _ in steps]
            if node != body.exit:
                node = self.nodes[node][2][0]
        return moves

    def _route(self, start: int, goals: int) -> tuple[list[Node], int]:
        """The preferred way to one of `goals` that takes no token: its steps, and the goal."""
        if route := self._routes.get((start, goals)):
            return route
        if len(self._routes) > MAX_ROUTES:
            self.forget()
        came_from: dict[int, int] = {}
        stack = [(start, -1)]
        while True:
            node, previous = stack.pop()
            if goals >> node & 1:
                break
            if node not in came_from and self.nodes[node][0] != TEST:
                came_from[node] = previous
                stack += [(following, node) for following in reversed(self.nodes[node][2])]
        steps = []
        while previous >= 0:
            if self.nodes[previous][0] != FORK:
                steps.append(self.nodes[previous])
            previous = came_from[previous]
        route = self._routes[start, goals] = (steps[::-1], node)
        return route
