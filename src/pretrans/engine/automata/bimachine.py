"""One pass as a bimachine: two deterministic automata, each of which reads every token once.

The first reads from right to left. Its state at a token holds the tests from which a match can
still be completed, right contexts included. The second reads those states from left to right and
tracks left contexts. It starts a match only where one will end, and extends it only while a longer
one exists, so it never backs up. States are built when the text first needs them and their number
is capped, so no rule can make compiling slow or memory grow.
"""

from typing import NamedTuple

from pretrans.engine.actions import Action
from pretrans.engine.graph import Graph
from pretrans.engine.symbols.alphabet import Column, Symbol
from pretrans.program.model import Fragment, Rule

MAX_STATES = 14_000
MAX_TRANSITIONS = 400_000  # of the two automata together

Found = tuple[int, int, Action]  # the start and the end of a match, and what its rule does


class Variant(NamedTuple):
    """One body of a rule, and the tests that show its contexts on each side to hold or fail."""

    action: Action
    first: int
    last: int
    needed: tuple[list[int], list[int]]  # left, right
    barred: tuple[int, int]


class ContextSide:
    """The contexts of a pass on the left (0) or the right (1)."""

    def __init__(self, variants: list[Variant], side: int) -> None:
        self._always = self._tests = 0
        self._conditional: list[tuple[int, list[int], int]] = []
        self.known: dict[int, int] = {}
        for variant in variants:
            end = variant.last if side else variant.first
            needed, barred = variant.needed[side], variant.barred[side]
            if needed or barred:
                self._conditional.append((end, needed, barred))
            else:
                self._always |= end
            for tests in (barred, *needed):
                self._tests |= tests

    def allowing(self, tests: int) -> int:
        """The first (left) or last (right) tests of the bodies whose contexts these satisfy."""
        tests &= self._tests
        if (mask := self.known.get(tests)) is None:
            mask = self._always
            for end, needed, barred in self._conditional:
                if not tests & barred and all(tests & each for each in needed):
                    mask |= end
            self.known[tests] = mask
        return mask


class Backward:
    """A state of the first automaton, reached on a token."""

    __slots__ = ("enabled", "finals", "live", "next", "opens")
    next: dict[Column, "Backward"]
    opens: bool  # whether a match starts at the token, if its left contexts hold
    live: int  # the tests that the token passed, from which a match can be completed
    finals: int  # the last tests of the bodies whose right contexts hold from the token on
    enabled: int  # the tests that would be live for the token before, if it passed them


class Forward:
    """A state of the second automaton, reached on a token."""

    __slots__ = ("active", "ended", "event", "left", "next", "starts")
    next: dict[Backward, "Forward"]
    left: int  # the tests of left contexts that the token passed
    active: int  # the tests of the match in progress that it passed
    starts: int  # the first tests of the bodies whose left contexts hold after it
    ended: Action | None  # the action of the match that ended before it
    event: bool  # whether a match ended before it or starts at it


class Bimachine:
    """Finds the matches of some rules of the pass with this `index`.

    `edge` is the symbol that stands before and after a line.
    """

    def __init__(
        self, index: int, graph: Graph, rules: list[tuple[Rule, Action]], edge: Symbol
    ) -> None:
        self.index, self.graph, self.rules, self.edge = index, graph, rules, edge
        self.nodes_of = {
            action: (1 << rule.bodies[-1].stop) - (1 << rule.bodies[0].exit)
            for rule, action in rules
        }
        self._left_tests = self._left_first = self._right_last = 0
        self._variants = [
            self._variant(rule, copy, action)
            for rule, action in rules
            for copy in range(len(rule.bodies))
        ]
        self._sides = [ContextSide(self._variants, side) for side in (0, 1)]
        self._endings: dict[int, list[Action]] = {}
        self._transitions = self._openings = 0
        for variant in self._variants:
            self._openings |= variant.first
        self._backward: dict[int, Backward] = {}
        self._forward: dict[tuple[int, int, Action | None, bool], Forward] = {}
        self._origins: tuple[Backward, Forward] | None = None

    def _variant(self, rule: Rule, copy: int, action: Action) -> Variant:
        graph, body = self.graph, rule.bodies[copy]
        needed: tuple[list[int], list[int]] = ([], [])
        barred = [0, 0]
        for context in rule.contexts:
            sides = {n: part for n, part in enumerate((context.left, context.right)) if part}
            if context.has_two_ways:
                del sides[1 - copy % 2]
                copy //= 2
            for side, fragment in sides.items():
                tests = self._right(fragment) if side else self._left(fragment)
                if context.negated:
                    barred[side] |= tests
                else:
                    needed[side].append(tests)
        first, last = graph.first([body.entry]), graph.before(1 << body.exit)
        return Variant(action, first, last, needed, (barred[0], barred[1]))

    def _left(self, fragment: Fragment) -> int:
        self._left_tests |= (1 << fragment.stop) - (1 << fragment.exit)
        self._left_first |= self.graph.first([fragment.entry])
        return self.graph.before(1 << fragment.exit)

    def _right(self, fragment: Fragment) -> int:
        self._right_last |= self.graph.before(1 << fragment.exit)
        return self.graph.first([fragment.entry])

    def matches(self, symbols: list[Symbol]) -> list[Found]:
        """The leftmost, longest, first-written matches."""
        at_end, state = self._origins or self._begin()
        ahead = [at_end]
        found: list[Found] = []
        if not self._look_ahead(symbols, ahead):
            return found
        start = index = 0
        for future in reversed(ahead):
            later = state.next.get(future)
            state = self._step_forward(state, future) if later is None else later
            if state.event:
                if state.ended is not None:
                    found.append((start, index, state.ended))
                start = index
            index += 1  # noqa: SIM113 (enumerate is slower)
        return found

    def _look_ahead(self, symbols: list[Symbol], ahead: list[Backward]) -> bool:
        """Add the first automaton's states to the one at the end of the line, from right to left.

        Returns whether there may be any match.
        """
        future, index, opens = ahead[0], self.index, False
        for symbol in reversed(symbols):
            column = symbol.columns[index]
            earlier = future.next.get(column)
            future = self._step_back(future, column) if earlier is None else earlier
            ahead.append(future)
            opens = opens or future.opens
        return opens

    def states(self, symbols: list[Symbol]) -> tuple[list[Backward], list[int]]:
        """For each position of a line: the first automaton's state, and the first
        tests of the bodies whose left contexts hold there."""
        at_end, state = self._origins or self._begin()
        ahead, starts = [at_end], []
        self._look_ahead(symbols, ahead)
        ahead.reverse()
        for future in ahead:
            starts.append(state.starts)
            state = state.next.get(future) or self._step_forward(state, future)
        return ahead, starts

    def actions_ending(self, finished: int) -> list[Action]:
        """The actions of the bodies that have any of these last tests, in order of precedence."""
        if finished not in self._endings:
            ending = [variant.action for variant in self._variants if variant.last & finished]
            self._endings[finished] = list(dict.fromkeys(ending))
        return self._endings[finished]

    def forget(self) -> None:
        """Drop every state, to free memory. They are built again as they are needed."""
        for backward in self._backward.values():
            backward.next.clear()
        for forward in self._forward.values():
            forward.next.clear()
        for table in (self._backward, self._forward, self._endings):
            table.clear()
        for side in self._sides:
            side.known.clear()
        self.graph.forget()
        self._origins, self._transitions = None, 0

    def _begin(self) -> tuple[Backward, Forward]:
        accepts = self.edge.columns[self.index].accepts
        at_end = self._backward_state(self._right_last & accepts)
        self._origins = at_end, self._forward_state(self._left_first & accepts, 0, None, False)
        return self._origins

    def _backward_state(self, live: int) -> Backward:
        if len(self._backward) >= MAX_STATES or self._transitions > MAX_TRANSITIONS:
            self.forget()
        if (state := self._backward.get(live)) is None:
            state = self._backward[live] = Backward()
            ahead = live & ~self._left_tests
            state.next, state.live, state.finals = {}, live, self._sides[1].allowing(ahead)
            state.opens = bool(live & self._openings)
            # Tests of left contexts are always enabled, which hands them to the second automaton.
            state.enabled = self.graph.before(ahead) | state.finals | self._right_last
            state.enabled |= self._left_tests
        return state

    def _step_back(self, state: Backward, column: Column) -> Backward:
        self._transitions += 1
        earlier = state.next[column] = self._backward_state(state.enabled & column.accepts)
        return earlier

    def _forward_state(self, left: int, active: int, ended: Action | None, event: bool) -> Forward:
        if (state := self._forward.get(key := (left, active, ended, event))) is None:
            if len(self._forward) >= MAX_STATES:
                self.forget()
            state = self._forward[key] = Forward()
            state.next, state.starts = {}, self._sides[0].allowing(left)
            state.left, state.active, state.ended, state.event = key
        return state

    def _step_forward(self, state: Forward, future: Backward) -> Forward:
        self._transitions += 1
        left = (self.graph.after(state.left) | self._left_first) & future.live
        later = state.next[future] = self._forward_state(left, *self._decide(state, future))
        return later

    def _decide(self, state: Forward, future: Backward) -> tuple[int, Action | None, bool]:
        """The `active`, `ended` and `event` of the next state."""
        if active := state.active and self.graph.after(state.active) & future.live:
            return active, None, False
        finished = state.active & future.finals
        active = state.starts & future.live
        ended = self.actions_ending(finished)[0] if finished else None
        return active, ended, bool(active or finished)
