"""A deterministic automaton that reads a line in one direction, for the contexts on one side."""

from typing import Final, NamedTuple, final

from librt.vecs import append, vec
from mypy_extensions import i64

from pretrans.engine.actions import Action
from pretrans.engine.graph import Graph
from pretrans.engine.pairs import MISSING, PairTable
from pretrans.engine.symbols.alphabet import BLANK, EDGE_SYMBOL, Columns

LEFT: Final = 0
RIGHT: Final = 1
DEAD: Final = 0  # the state in which no test is live


class RuleBody(NamedTuple):
    """One body of a rule, and the tests that show its contexts on each side to hold or fail."""

    action: Action
    first: int
    last: int
    needed: tuple[list[int], list[int]]  # left, right
    barred: tuple[int, int]


@final
class ContextSide:
    """The contexts of a pass on the LEFT or the RIGHT."""

    def __init__(self, bodies: list[RuleBody], side: int, tests: int, outermost: int) -> None:
        """The side's reader follows `tests`, of which `outermost` may be passed anywhere."""
        self.side, self.tests, self.outermost = side, tests, outermost
        self.openings = self.deciding = self._always = 0
        self._conditional: list[tuple[int, list[int], int]] = []
        for body in bodies:
            self.openings |= body.first
            end = body.last if side == RIGHT else body.first
            needed, barred = body.needed[side], body.barred[side]
            if needed or barred:
                self._conditional.append((end, needed, barred))
            else:
                self._always |= end
            for each in (barred, *needed):
                self.deciding |= each

    def allowing(self, tests: int) -> int:
        """The first (left) or last (right) tests of the bodies whose contexts these satisfy."""
        mask = self._always
        for end, needed, barred in self._conditional:
            if not tests & barred and all(tests & each for each in needed):
                mask |= end
        return mask


@final
class Reader:
    """Reads towards a match from one side. Its states are built as the text needs them.

    From the left it follows left contexts. From the right it follows right contexts and then the
    bodies that they allow, so a test is live only if a match can be completed from it.

    States are numbers. An odd one says that a match starts at the token, if its left contexts hold.
    """

    def __init__(self, contexts: ContextSide, graph: Graph, columns: Columns) -> None:
        self._contexts, self._graph, self._columns = contexts, graph, columns
        # Columns that agree on this side's tests are one letter.
        self._letter_of = vec[i64]()  # by column
        self._letters = {0: BLANK}  # by the tests passed
        self._passed = [0]  # by letter
        # By half the number of a state:
        self.live: list[int] = []  # the tests that the token passed
        self._enabled: list[int] = []  # those that would be live for the next, if it passed them
        self.verdict_of = vec[i64]()  # an index into `verdicts`
        self.verdicts: list[int] = []  # what `ContextSide.allowing` has given
        self._verdict_numbers: dict[int, int] = {}  # by the live tests that decide them
        self._numbers: dict[int, int] = {}  # by `live`
        self.transitions = PairTable()
        self._state(0)
        self.at_edge = self._state(contexts.outermost & columns.passed_by(EDGE_SYMBOL))

    def allowed(self, state: i64) -> int:
        """The first (left) or last (right) tests of the bodies whose contexts hold in a state."""
        return self.verdicts[self.verdict_of[state >> 1]]

    def step(self, state: i64, symbol: i64) -> i64:
        """The state after one more symbol."""
        column = self._columns.of_symbol[symbol]
        if column >= len(self._letter_of):
            self._add_letters()
        letter = self._letter_of[column]
        if letter == BLANK:
            return DEAD
        reached = self.transitions.get(state, letter)
        return self._add_transition(state, letter) if reached == MISSING else reached

    def _add_letters(self) -> None:
        for accepts in self._columns.accepts[len(self._letter_of) :]:
            passed = accepts & self._contexts.tests
            letter = self._letters.setdefault(passed, len(self._passed))
            if letter == len(self._passed):
                self._passed.append(passed)
            self._letter_of = append(self._letter_of, letter)

    def _add_transition(self, state: i64, letter: i64) -> i64:
        reached = self._state(self._enabled[state >> 1] & self._passed[letter])
        self.transitions.put(state, letter, reached)
        return reached

    def _state(self, live: int) -> i64:
        number = self._numbers.get(live)
        if number is None:
            contexts = self._contexts
            number = self._numbers[live] = 2 * len(self.live) + bool(live & contexts.openings)
            deciding = live & contexts.deciding
            verdict = self._verdict_numbers.setdefault(deciding, len(self.verdicts))
            if verdict == len(self.verdicts):
                self.verdicts.append(contexts.allowing(deciding))
            if contexts.side == RIGHT:
                following = self._graph.before(live) | self.verdicts[verdict]
            else:
                following = self._graph.after(live)
            self.live.append(live)
            self._enabled.append(following | contexts.outermost)
            self.verdict_of = append(self.verdict_of, verdict)
        return number
