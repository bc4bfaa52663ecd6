"""One pass as a bimachine: two deterministic automata, each of which reads every token once.

The first reads from right to left. Its state at a token holds the tests from which a match can
still be completed, right contexts included. The second reads those states from left to right and
tracks left contexts. It starts a match only where one will end, and extends it only while a longer
one exists, so it never backs up. States are built when the text first needs them and their number
is capped between lines, so no rule can make compiling slow or memory grow.

States are numbered, and a line is read by looking numbers up in two tables. The lowest bit of a
state's number says whether anything can happen there, so most states are never looked at.
"""

from typing import Final, NamedTuple, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from pretrans.engine.actions import Action
from pretrans.engine.graph import Graph
from pretrans.engine.pairs import MISSING, PairTable
from pretrans.engine.symbols.alphabet import BLANK, EDGE_SYMBOL, Columns
from pretrans.engine.tokens import Token
from pretrans.program.model import Fragment, Rule

MAX_STATES = 14_000
MAX_TRANSITIONS: Final = 400_000  # of the two automata together
DEAD: Final = 0  # the first automaton's state where no test is live


@final
@mypyc_attr(acyclic=True)
class Found:
    """A match, and once it is decided its new tokens. Having none means the same ones, taken."""

    __slots__ = ("action", "end", "start", "token", "tokens")

    def __init__(self, start: i64, end: i64, action: Action) -> None:
        self.start, self.end, self.action = start, end, action
        self.tokens: list[Token] | None = None
        self.token: Token | None = None  # may stand for a list of one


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


@final
class Backward:
    """A state of the first automaton, reached on a token.

    Its number is odd if a match starts at the token, given that its left contexts hold.
    """

    __slots__ = ("enabled", "finals", "live")
    live: int  # the tests that the token passed, from which a match can be completed
    finals: int  # the last tests of the bodies whose right contexts hold from the token on
    enabled: int  # the tests that would be live for the token before, if it passed them


@final
class Forward:
    """A state of the second automaton, reached on a token.

    Its number is odd if a match ended before the token or starts at it.
    """

    __slots__ = ("active", "ended", "next_active", "next_left", "starts")
    active: int  # the tests of the match in progress that the token passed
    next_active: int  # the tests with which that match can go on
    next_left: int  # the tests with which a left context can go on or begin
    starts: int  # the first tests of the bodies whose left contexts hold after the token
    ended: Action | None  # the action of the match that ended before it


@final
class Bimachine:
    """Finds the matches of some rules of the pass with this `index`."""

    def __init__(
        self, index: int, graph: Graph, rules: list[tuple[Rule, Action]], columns: Columns
    ) -> None:
        self.index, self.graph, self.rules, self._columns = index, graph, rules, columns
        self._max_states = MAX_STATES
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
        self._openings = 0
        for variant in self._variants:
            self._openings |= variant.first
        self._other_tests = (1 << len(graph.nodes)) - 1 & ~self._left_tests
        # The states, each at half its number. Then their numbers, and the transitions.
        self._backward: list[Backward] = []
        self._forward: list[Forward] = []
        self._backward_numbers: dict[int, int] = {}
        self._forward_numbers: dict[tuple[int, int, Action | None, bool], int] = {}
        self._earlier, self._later = PairTable(), PairTable()
        self._at_end: i64 = MISSING  # the state in which the first starts; the second starts in 0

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

    def matches(self, symbols: vec[i64]) -> list[Found] | None:
        """The leftmost, longest, first-written matches, or None if there are none."""
        ahead = vec[i64]([DEAD] * (len(symbols) + 1))
        if not self._look_ahead(symbols, ahead):
            return None
        found: list[Found] = []
        state: i64 = 0
        start: i64 = 0
        index: i64 = 0
        table = self._later
        for future in ahead:
            later = table.get(state, future)
            state = self._step_forward(state, future) if later == MISSING else later
            if state & 1:
                ended = self._forward[state >> 1].ended
                if ended is not None:
                    found.append(Found(start, index, ended))
                start = index
            index += 1  # noqa: SIM113 (enumerate is slower)
        return found or None

    def _look_ahead(self, symbols: vec[i64], ahead: vec[i64]) -> bool:
        """Fill in the first automaton's state at each token, and at the end of the line.

        Returns whether there may be any match.
        """
        states = max(len(self._backward), len(self._forward))
        if states > self._max_states or self._earlier.size + self._later.size > MAX_TRANSITIONS:
            self.forget()
        if self._at_end == MISSING:
            self._begin()
        index: i64 = len(symbols)
        ahead[index] = state = self._at_end
        seen: i64 = 0
        table, column_of = self._earlier, self._columns.of_symbol
        while index:
            index -= 1
            column = column_of[symbols[index]]
            if column == BLANK:
                state = DEAD
            else:
                earlier = table.get(state, column)
                ahead[index] = state = self._step_back(state, column) if earlier < 0 else earlier
                seen |= state
        return seen & 1 == 1

    def states(self, symbols: vec[i64]) -> tuple[list[Backward], list[int]]:
        """For each position of a line: the first automaton's state, and the first
        tests of the bodies whose left contexts hold there."""
        ahead, starts = vec[i64]([DEAD] * (len(symbols) + 1)), []
        self._look_ahead(symbols, ahead)
        state: i64 = 0
        for future in ahead:
            starts.append(self._forward[state >> 1].starts)
            later = self._later.get(state, future)
            state = self._step_forward(state, future) if later == MISSING else later
        return [self._backward[future >> 1] for future in ahead], starts

    def actions_ending(self, finished: int) -> list[Action]:
        """The actions of the bodies that have any of these last tests, in order of precedence."""
        if finished not in self._endings:
            ending = [variant.action for variant in self._variants if variant.last & finished]
            self._endings[finished] = list(dict.fromkeys(ending))
        return self._endings[finished]

    def forget(self) -> None:
        """Drop every state, to free memory. They are built again as they are needed."""
        self._backward, self._forward = [], []
        for table in (self._backward_numbers, self._forward_numbers, self._endings):
            table.clear()
        self._earlier, self._later, self._at_end = PairTable(), PairTable(), MISSING
        for side in self._sides:
            side.known.clear()
        self.graph.forget()

    def _begin(self) -> None:
        accepts = self._columns.passed_by(EDGE_SYMBOL)
        self._backward_state(0)
        self._at_end = self._backward_state(self._right_last & accepts)
        self._forward_state(self._left_first & accepts, 0, None, False)

    def _backward_state(self, live: int) -> i64:
        number = self._backward_numbers.get(live)
        if number is None:
            number = 2 * len(self._backward) + bool(live & self._openings)
            self._backward_numbers[live] = number
            self._backward.append(state := Backward())
            ahead = live & self._other_tests
            state.live, state.finals = live, self._sides[1].allowing(ahead)
            # Tests of left contexts are always enabled, which hands them to the second automaton.
            state.enabled = self.graph.before(ahead) | state.finals | self._right_last
            state.enabled |= self._left_tests
        return number

    def _step_back(self, state: i64, column: i64) -> i64:
        live = self._backward[state >> 1].enabled & self._columns.accepts[column]
        earlier = self._backward_state(live)
        self._earlier.put(state, column, earlier)
        return earlier

    def _forward_state(self, left: int, active: int, ended: Action | None, event: bool) -> i64:
        """`left` has the tests of left contexts that the token passed."""
        number = self._forward_numbers.get(key := (left, active, ended, event))
        if number is None:
            number = self._forward_numbers[key] = 2 * len(self._forward) + event
            self._forward.append(state := Forward())
            state.active, state.ended, state.starts = active, ended, self._sides[0].allowing(left)
            state.next_active = self.graph.after(active)
            state.next_left = self.graph.after(left) | self._left_first
        return number

    def _step_forward(self, number: i64, future_number: i64) -> i64:
        state, future = self._forward[number >> 1], self._backward[future_number >> 1]
        left, active = state.next_left & future.live, state.next_active & future.live
        if active:
            later = self._forward_state(left, active, None, False)
        else:
            finished, active = state.active & future.finals, state.starts & future.live
            ended = self.actions_ending(finished)[0] if finished else None
            later = self._forward_state(left, active, ended, bool(active or finished))
        self._later.put(number, future_number, later)
        return later
