"""The matches that the bimachine passed over, for when the rule that won gives way."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from pretrans.engine.actions import Action
from pretrans.engine.automata.bimachine import Bimachine

# Once a rule has given way in a line, it is tried only on spans of up to this many tokens.
# Otherwise a rule such as `Any+` with a false `when` would take quadratic time.
MAX_RETRIED: Final = 50


class Alternatives:
    """Every match of a machine in one line, start by start."""

    def __init__(self, machine: Bimachine, symbols: vec[i64]) -> None:
        self._machine = machine
        self._ahead = machine.look_ahead(symbols)
        self._behind = [machine.from_left.at_edge]
        for symbol in symbols:
            self._behind.append(machine.from_left.step(self._behind[-1], symbol))
        self._limited = 0  # the bits of the nodes of the rules that have given way

    def gave_way(self, action: Action) -> None:
        """Note that a rule has given way in this line."""
        self._limited |= self._machine.nodes_of[action]

    def is_too_long(self, action: Action, tokens: int) -> bool:
        """Whether a match of this many tokens is past the limit for its rule."""
        return tokens > MAX_RETRIED and bool(self._limited & self._machine.nodes_of[action])

    def starting_at(self, start: int) -> list[tuple[int, Action]]:
        """The end and the action of each match, in order of precedence."""
        machine, ahead = self._machine, self._ahead
        from_right, end = machine.from_right, start
        active = machine.from_left.allowed(self._behind[start]) & from_right.live[ahead[end] >> 1]
        endings = []
        while active:
            end += 1
            if finished := active & from_right.allowed(ahead[end]):
                endings.append((end, finished))
            active = machine.graph.after(active) & from_right.live[ahead[end] >> 1]
            if end - start >= MAX_RETRIED:
                active &= ~self._limited
        return [
            (stop, action)
            for stop, last_tests in reversed(endings)
            for action in machine.actions_ending(last_tests)
        ]
