"""Applying the matches of a pass to a line."""

from typing import NamedTuple

from pretrans.engine.actions import Action
from pretrans.engine.automata.alternatives import Alternatives
from pretrans.engine.automata.bimachine import Bimachine, Found
from pretrans.engine.symbols.alphabet import Alphabet, Symbol
from pretrans.engine.symbols.scan import Line, Scanner
from pretrans.engine.tokens import Outcome, Token
from pretrans.program.model import Rule


class Firing(NamedTuple):
    """A match, by token index in its pass's input, and what became of it."""

    start: int
    end: int
    rule: Rule
    outcome: Outcome


class Decision:
    """A match that stands, and its new tokens. None means the same ones, taken."""

    __slots__ = ("action", "end", "start", "tokens")

    def __init__(self, start: int, end: int, action: Action, tokens: list[Token] | None) -> None:
        self.start, self.end, self.action, self.tokens = start, end, action, tokens


class Applier:
    """Runs one machine over one line at a time."""

    def __init__(self, alphabet: Alphabet, scanner: Scanner) -> None:
        self._alphabet, self._scanner = alphabet, scanner

    def apply(self, machine: Bimachine, line: Line, log: list[Firing] | None = None) -> bool:
        """Change `line` as the machine's rules say, and add their firings to `log`.

        Returns whether any rule applied.
        """
        matches = machine.matches(line.symbols)
        if not matches:
            return False
        # Every rule sees the line as the pass found it, so all is decided before any is written.
        changes = self._decide(machine, line, matches, log)
        tokens, symbols = line.tokens, line.symbols
        reshaped: list[Decision] = []
        for change in changes:
            if change.action.reshapes:
                reshaped.append(change)
                continue
            new = change.tokens
            for at in range(change.start, change.end):
                token = change.action.taken(tokens[at]) if new is None else new[at - change.start]
                tokens[at] = token
                symbols[at] = self._alphabet.in_place_of(symbols[at], token.symbol)
                line.gate |= token.gate
        if reshaped:
            self._splice(line, reshaped)
        return len(changes) > 0

    def _decide(
        self, machine: Bimachine, line: Line, matches: list[Found], log: list[Firing] | None
    ) -> list[Decision]:
        """What the matches come to. Where one gives way, those that it hid get their turn."""
        changes: list[Decision] = []
        alternatives: Alternatives | None = None
        at = 0  # the tokens before this are settled
        for start, end, action in matches:
            if at <= start:
                change = _attempt(action, line, start, end, log)
                if change is not None:
                    changes.append(change)
                    at = end
                    continue
                at = start
            if alternatives is None:
                alternatives = Alternatives(machine, line.symbols)
            if at == start:
                alternatives.gave_way(action)
            while at < end:
                first, at = at, at + 1
                for stop, other in alternatives.starting_at(first):
                    is_tried = first == start and stop == end and other is action
                    if is_tried or alternatives.is_too_long(other, stop - first):
                        continue
                    change = _attempt(other, line, first, stop, log)
                    if change is not None:
                        changes.append(change)
                        at = stop
                        break
                    alternatives.gave_way(other)
        return changes

    def _splice(self, line: Line, reshaped: list[Decision]) -> None:
        """Put in the tokens of rules that moved boundaries."""
        tokens: list[Token] = []
        symbols: list[Symbol] = []
        copied, terms_moved = 0, False
        for change in reshaped:
            start, end, new = change.start, change.end, change.tokens or []
            # Merging tokens that are in no longer term leaves every term as it was.
            terms_moved = terms_moved or len(new) > 1
            for index in range(start, end):
                terms_moved = terms_moved or line.symbols[index] is not line.tokens[index].symbol
            tokens += line.tokens[copied:start]
            tokens += new
            symbols += line.symbols[copied:start]
            symbols.append(new[0].symbol)
            line.gate |= new[0].gate
            copied = end
        tokens += line.tokens[copied:]
        if terms_moved:
            scanned = self._scanner.scan(tokens)
            line.tokens, line.symbols, line.gate = tokens, scanned.symbols, scanned.gate
        else:
            line.tokens, line.symbols = tokens, symbols + line.symbols[copied:]


def _attempt(
    action: Action, line: Line, start: int, end: int, log: list[Firing] | None
) -> Decision | None:
    """What a match comes to, or None if its rule gives way."""
    if action.only_takes():
        return Decision(start, end, action, None)
    ruling = action.ruling(line, start, end)
    if log is not None:
        log.append(Firing(start, end, action.rule, ruling.outcome))
    return Decision(start, end, action, ruling.tokens) if ruling.tokens else None
