"""Applying the matches of a pass to a line."""

from typing import NamedTuple, final

from librt.vecs import append, vec
from mypy_extensions import i64

from pretrans.engine.automata.alternatives import Alternatives
from pretrans.engine.automata.bimachine import Bimachine, Found
from pretrans.engine.symbols.alphabet import Alphabet, gate_bit
from pretrans.engine.symbols.scan import Line, Scanner
from pretrans.engine.tokens import Outcome, Token
from pretrans.program.model import Rule


class Firing(NamedTuple):
    """A match, by token index in its pass's input, and what became of it."""

    start: int
    end: int
    rule: Rule
    outcome: Outcome


@final
class Applier:
    """Runs one machine at a time."""

    def __init__(self, alphabet: Alphabet, scanner: Scanner) -> None:
        self._alphabet, self._scanner = alphabet, scanner

    def apply_to_all(self, machine: Bimachine, lines: list[Line]) -> list[Line]:
        """Like `apply` for each line. Returns those in which a rule applied.

        All are searched before any is changed, which keeps the automata in the processor's cache.
        """
        bit = gate_bit(machine.index)
        found = [machine.matches(line.symbols) if line.gate & bit else None for line in lines]
        changed: list[Line] = []
        for line, matches in zip(lines, found):  # noqa: B905 (`strict` is not compiled)
            if matches is not None and self.apply(machine, line, matches):
                changed.append(line)
        return changed

    def apply(
        self, machine: Bimachine, line: Line, matches: list[Found], log: list[Firing] | None = None
    ) -> bool:
        """Change `line` as the machine's matches in it say, and add their firings to `log`.

        Returns whether any rule applied.
        """
        # Every rule sees the line as the pass found it, so all is decided before any is written.
        standing = _decide(machine, line, matches, log)
        reshapes = False
        for match in standing:
            new = match.tokens
            if match.action.reshapes:
                reshapes = True
            elif match.token is not None:
                self._replace(line, match.start, match.token)
            else:
                for at in range(match.start, match.end):
                    if new is None:
                        self._replace(line, at, match.action.taken(line.tokens[at]))
                    else:
                        self._replace(line, at, new[at - match.start])
        if reshapes:
            self._splice(line, [match for match in standing if match.action.reshapes])
        return len(standing) > 0

    def _replace(self, line: Line, at: i64, token: Token) -> None:
        symbol = token.symbol_number
        if line.symbols[at] != line.tokens[at].symbol_number:
            symbol = self._alphabet.in_place_of(line.symbols[at], symbol)
        line.tokens[at], line.symbols[at] = token, symbol
        line.gate |= self._alphabet.gates[symbol]

    def _splice(self, line: Line, reshaped: list[Found]) -> None:
        """Put in the tokens of rules that moved boundaries."""
        tokens: list[Token] = []
        symbols = vec[i64](capacity=len(line.symbols))
        copied: i64 = 0
        terms_moved = False
        for match in reshaped:
            new = match.tokens
            assert new is not None
            # Merging tokens that are in no longer term leaves every term as it was.
            terms_moved = terms_moved or len(new) > 1
            for at in range(match.start, match.end):
                terms_moved = terms_moved or line.symbols[at] != line.tokens[at].symbol_number
            for at in range(copied, match.start):
                tokens.append(line.tokens[at])
                symbols = append(symbols, line.symbols[at])
            tokens += new
            symbols = append(symbols, new[0].symbol_number)
            line.gate |= self._alphabet.gates[new[0].symbol_number]
            copied = match.end
        for at in range(copied, len(line.symbols)):
            tokens.append(line.tokens[at])
            symbols = append(symbols, line.symbols[at])
        line.tokens, line.symbols = tokens, symbols
        if terms_moved:
            scanned = self._scanner.scan(tokens)
            line.symbols, line.gate = scanned.symbols, scanned.gate


def _decide(
    machine: Bimachine, line: Line, matches: list[Found], log: list[Firing] | None
) -> list[Found]:
    """The matches that stand. Where one gives way, those that it hid get their turn."""
    standing: list[Found] = []
    alternatives: Alternatives | None = None
    at: i64 = 0  # the tokens before this are settled
    for match in matches:
        if at <= match.start:
            if _stands(match, line, log):
                standing.append(match)
                at = match.end
                continue
            at = match.start
        if alternatives is None:
            alternatives = Alternatives(machine, line.symbols)
        if at == match.start:
            alternatives.gave_way(match.action)
        while at < match.end:
            first, at = at, at + 1
            for stop, action in alternatives.starting_at(first):
                is_tried = first == match.start and stop == match.end and action is match.action
                if is_tried or alternatives.is_too_long(action, stop - first):
                    continue
                other = Found(first, stop, action)
                if _stands(other, line, log):
                    standing.append(other)
                    at = stop
                    break
                alternatives.gave_way(action)
    return standing


def _stands(match: Found, line: Line, log: list[Firing] | None) -> bool:
    """Give a match its new tokens. Returns False if its rule gives way."""
    action = match.action
    if action.only_takes():
        return True
    if match.end - match.start == 1 and log is None:
        match.token = action.remembered(line.tokens[match.start])
        if match.token is not None:
            return True
    ruling = action.ruling(line, match.start, match.end)
    if log is not None:
        log.append(Firing(match.start, match.end, action.rule, ruling.outcome))
    match.tokens = ruling.tokens
    return len(ruling.tokens) > 0
