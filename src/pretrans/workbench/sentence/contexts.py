"""In plain words, how a rule's `if` or `unless` line stands in the way of a match."""

from collections.abc import Callable, Sequence, Set

from pretrans.engine.tokens import Token
from pretrans.program.model import Context, Fragment, Program, Test
from pretrans.workbench.sentence.reasons import Failure, failures
from pretrans.workbench.sentence.walk import Walker, edge_atoms, holds

GAP = "..."  # how the test on the tokens that a context passes over is written
EDGE_WORDS = "the edge of the line"


class ContextReader:
    """Reads contexts in the line that a pass sees.

    Its own positions count the start of the line as a token, so they are one more than those of
    `tokens`. `quote` gives the source words from one of the tokens up to another.
    """

    def __init__(
        self,
        program: Program,
        walker: Walker,
        tokens: list[Token],
        atoms: Sequence[Set[int]],
        quote: Callable[[int, int], str],
    ) -> None:
        self._program, self._walker, self._tokens, self._quote = program, walker, tokens, quote
        edge = edge_atoms(program)
        self._edged = [edge, *atoms, edge]

    def obstacle(self, context: Context, start: int, end: int) -> str | None:
        """Say how a context blocks a match of the tokens from `start` up to `end`, if it does."""
        sides: dict[str, str | None] = {}
        if context.left:
            sides["before"] = self._words_before(context.left, start + 1)
        if context.right:
            sides["after"] = self._words_after(context.right, end + 1)
        found = any(sides.values()) if context.either else all(sides.values())
        if found != context.negated:
            return None
        if context.negated:
            seen = [f"{words} stands {side} it" for side, words in sides.items() if words]
            return f"`{context.written}` forbids it: {' and '.join(seen)}"
        if context.either:
            account = "no such word is within reach on either side"
        elif context.right and not sides["after"]:
            account = self._lack_after(context.right, end + 1)
        else:
            assert context.left
            account = self._lack_before(context.left, start + 1)
        return f"`{context.written}` does not hold: {account}"

    def _words_before(self, side: Fragment, stop: int) -> str | None:
        before, starts = self._edged[:stop], range(stop)
        if _is_gap(self._walker.last_tests(side)):
            starts = starts[::-1]  # the nearest is the one that counts
        matching = (n for n in starts if stop in self._walker.walk(side, before, n).ends)
        return next((self._words(start, stop) for start in matching), None)

    def _words_after(self, side: Fragment, start: int) -> str | None:
        ends = self._walker.walk(side, self._edged, start).ends
        nearest = _is_gap(self._walker.first_tests(side))
        return self._words(start, ends[0 if nearest else -1]) if ends else None

    def _lack_after(self, side: Fragment, start: int) -> str:
        walk = self._walker.walk(side, self._edged, start)
        if _is_gap(self._walker.first_tests(side)):
            return f"no such words follow, as far as {self._words(walk.stop, walk.stop + 1)}"
        seen = f"{self._words(start, walk.stop + 1)} stands after it"
        return seen + self._reason(walk.waiting, walk.stop)

    def _lack_before(self, side: Fragment, stop: int) -> str:
        tests = self._walker.last_tests(side)
        if _is_gap(tests):
            return "no such words are within reach before it"
        seen = f"{self._words(stop - 1, stop)} stands before it"
        if any(holds(test.need, test.forbid, self._edged[stop - 1]) for test in tests):
            return seen
        return seen + self._reason(tests, stop - 1)

    def _reason(self, tests: list[Test], at: int) -> str:
        failed: list[Failure] = []
        if 1 <= at <= len(self._tokens):
            failed = failures(self._program, tests, self._tokens[at - 1], self._edged[at])
        return f", and {failed[0].reason}" if len(failed) == 1 and failed[0].reason else ""

    def _words(self, start: int, end: int) -> str:
        first, last = max(start - 1, 0), min(end - 1, len(self._tokens))
        return self._quote(first, last) if first < last else EDGE_WORDS


def _is_gap(tests: list[Test]) -> bool:
    return any(test.written.startswith(GAP) for test in tests)
