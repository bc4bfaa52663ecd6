"""One pass as a bimachine: deterministic automata, none of which reads a token twice.

One reads from right to left, and finds at each token the tests from which a match can still be
completed, right contexts included. Another reads left contexts. A third starts a match only where
one will end, and extends it only while a longer one exists, so it never backs up. States are built
when the text first needs them and their number is capped between lines, so no rule can make
compiling slow or memory grow.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from pretrans.engine.actions import Action
from pretrans.engine.automata.reader import DEAD, LEFT, RIGHT, ContextSide, Reader, RuleBody
from pretrans.engine.graph import Graph
from pretrans.engine.pairs import MISSING, PairTable
from pretrans.engine.symbols.alphabet import Columns
from pretrans.engine.tokens import Token
from pretrans.program.model import Fragment, Rule

MAX_STATES = 14_000  # of each automaton
MAX_TRANSITIONS: Final = 400_000  # of all together
NO_MATCH: Final = 0  # a state of the third automaton


@final
@mypyc_attr(acyclic=True)
class Found:
    """A match, and once it is decided its new tokens. Having none means the same ones, taken."""

    __slots__ = ("action", "end", "start", "token", "tokens")

    def __init__(self, start: i64, end: i64, action: Action) -> None:
        self.start, self.end, self.action = start, end, action
        self.tokens: list[Token] | None = None
        self.token: Token | None = None  # may stand for a list of one


@final
class Bimachine:
    """Finds the matches of some rules of the pass with this `index`."""

    def __init__(
        self, index: int, graph: Graph, rules: list[tuple[Rule, Action]], columns: Columns
    ) -> None:
        self.index, self.graph, self._columns = index, graph, columns
        self._actions = [action for _, action in rules]
        self._action_numbers = {action: number for number, action in enumerate(self._actions)}
        self._max_states = MAX_STATES
        self.nodes_of = {
            action: (1 << rule.bodies[-1].stop) - (1 << rule.bodies[0].exit)
            for rule, action in rules
        }
        self._left_tests = self._left_first = self._right_last = 0
        self._bodies = [
            self._body(rule, copy, action)
            for rule, action in rules
            for copy in range(len(rule.bodies))
        ]
        other_tests = (1 << len(graph.nodes)) - 1 & ~self._left_tests
        self._left_side = ContextSide(self._bodies, LEFT, self._left_tests, self._left_first)
        self._right_side = ContextSide(self._bodies, RIGHT, other_tests, self._right_last)
        self.forget()

    def forget(self) -> None:
        """Drop every state, to free memory. They are built again as they are needed."""
        self.graph.forget()
        self.from_left = Reader(self._left_side, self.graph, self._columns)
        self.from_right = Reader(self._right_side, self.graph, self._columns)
        # An even state of the third automaton is a match in progress, and stands for the tests that
        # its last token passed. An odd one is a match that has ended, and stands for an action.
        self._active, self._numbers = [0], {0: NO_MATCH}
        self._starting, self._going_on = PairTable(), PairTable()
        self._endings: dict[int, list[Action]] = {}

    def _body(self, rule: Rule, copy: int, action: Action) -> RuleBody:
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
        return RuleBody(action, first, last, needed, (barred[0], barred[1]))

    def _left(self, fragment: Fragment) -> int:
        self._left_tests |= (1 << fragment.stop) - (1 << fragment.exit)
        self._left_first |= self.graph.first([fragment.entry])
        return self.graph.before(1 << fragment.exit)

    def _right(self, fragment: Fragment) -> int:
        self._right_last |= self.graph.before(1 << fragment.exit)
        return self.graph.first([fragment.entry])

    def matches(self, symbols: vec[i64]) -> list[Found] | None:
        """The leftmost, longest, first-written matches, or None if there are none."""
        ahead = self.look_ahead(symbols)
        from_left = self.from_left
        found: list[Found] | None = None
        behind = from_left.at_edge
        read: i64 = 0  # the number of tokens that `behind` has read
        at: i64 = 0
        while at < len(symbols):
            start, at = at, at + 1
            if ahead[start] & 1:
                while read < start:
                    behind = from_left.step(behind, symbols[read])
                    read += 1
                state = self._start(from_left.verdict_of[behind >> 1], ahead[start])
                if state != NO_MATCH:
                    while not (state := self._go_on(state, ahead[at])) & 1:
                        at += 1
                    if found is None:
                        found = []
                    found.append(Found(start, at, self._actions[state >> 1]))
        return found

    def look_ahead(self, symbols: vec[i64]) -> vec[i64]:
        """The state of `from_right` at each token, and at the end of the line.

        States that were given earlier may be forgotten.
        """
        if self._is_full():
            self.forget()
        at: i64 = len(symbols)
        ahead, from_right = vec[i64]([DEAD] * (at + 1)), self.from_right
        ahead[at] = state = from_right.at_edge
        while at:
            at -= 1
            ahead[at] = state = from_right.step(state, symbols[at])
        return ahead

    def actions_ending(self, finished: int) -> list[Action]:
        """The actions of the bodies that have any of these last tests, in order of precedence."""
        actions = self._endings.get(finished)
        if actions is None:
            ending = [body.action for body in self._bodies if body.last & finished]
            actions = self._endings[finished] = list(dict.fromkeys(ending))
        return actions

    def _is_full(self) -> bool:
        left, right = self.from_left, self.from_right
        transitions = left.transitions.size + right.transitions.size
        if transitions + self._starting.size + self._going_on.size > MAX_TRANSITIONS:
            return True
        return max(len(left.live), max(len(right.live), len(self._active))) > self._max_states

    def _start(self, verdict: i64, ahead: i64) -> i64:
        """The state after a match's first token, given what the left contexts allow there."""
        state = self._starting.get(verdict, ahead)
        if state == MISSING:
            state = self._state(self.from_left.verdicts[verdict] & self.from_right.live[ahead >> 1])
            self._starting.put(verdict, ahead, state)
        return state

    def _go_on(self, state: i64, ahead: i64) -> i64:
        """The state after one more token, which is odd if the match ended before that token."""
        later = self._going_on.get(state, ahead)
        if later == MISSING:
            active = self._active[state >> 1]
            later = self._state(self.graph.after(active) & self.from_right.live[ahead >> 1])
            if later == NO_MATCH:
                action = self.actions_ending(active & self.from_right.allowed(ahead))[0]
                later = 2 * self._action_numbers[action] + 1
            self._going_on.put(state, ahead, later)
        return later

    def _state(self, active: int) -> i64:
        number = self._numbers.setdefault(active, 2 * len(self._active))
        if number == 2 * len(self._active):
            self._active.append(active)
        return number
