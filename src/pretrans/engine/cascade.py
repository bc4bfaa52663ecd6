"""Applying the matches of a pass to a line."""

from typing import NamedTuple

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


class Applier:
    """Runs one machine over one line at a time."""

    def __init__(self, alphabet: Alphabet, scanner: Scanner) -> None:
        self._alphabet, self._scanner = alphabet, scanner

    def apply(self, machine: Bimachine, line: Line, log: list[Firing] | None = None) -> bool:
        """Give `line` the tokens that the machine's rules make of it, and add the firings to `log`.

        A fused machine is the last to read a line, and leaves the symbols as they were. It returns
        False, having changed nothing, if its passes interfere in this line.
        """
        matches = machine.matches(line.symbols)
        if not matches:
            return matches is not None
        is_fused, alphabet = machine.index < 0, self._alphabet
        tokens, gate = line.tokens[:], line.gate
        symbols = line.symbols if is_fused else line.symbols[:]
        reshaped: list[tuple[int, int, list[Token]]] = []
        done = 0
        while done < len(matches):
            start, end, action = matches[done]
            if log is None and action.only_takes():
                new = [action.taken(tokens[index]) for index in range(start, end)]
            else:
                ruling = action.ruling(line, start, end)
                new = ruling.tokens
                if not new:
                    matches, done = self._without_declined(machine, line, matches[done:], log), 0
                    if matches is None:
                        return False
                    continue
                if log is not None:
                    log.append(Firing(start, end, action.rule, ruling.outcome))
            done += 1
            if action.reshapes:
                if is_fused:
                    return False
                reshaped.append((start, end, new))
                continue
            for token in new:
                tokens[start] = token
                if not is_fused:
                    symbols[start] = alphabet.in_place_of(symbols[start], token.symbol)
                    gate |= token.gate
                start += 1
        line.tokens, line.symbols, line.gate = tokens, symbols, gate
        if reshaped:
            self._splice(line, reshaped)
        return True

    def _without_declined(
        self, machine: Bimachine, line: Line, matches: list[Found], log: list[Firing] | None
    ) -> list[Found] | None:
        """The matches that stand, given that some give way. None for a conflict between passes."""
        alternatives, standing, at = Alternatives(machine, line.symbols), [], 0
        for start, end, action in matches:
            if at <= start and (action.only_takes() or action.ruling(line, start, end).tokens):
                standing.append((start, end, action))
                at = end
            at = max(at, start)
            while at < end:
                stop = at + 1
                for longest, other, tier in alternatives.starting_at(at):
                    if alternatives.is_too_long(other, longest - at):
                        continue
                    ruling = other.ruling(line, at, longest)
                    if ruling.tokens:
                        if alternatives.earlier_tier_starts(tier, at, longest):
                            return None
                        standing.append((at, stop := longest, other))
                        break
                    alternatives.gave_way(other)
                    if log is not None:
                        log.append(Firing(at, longest, other.rule, ruling.outcome))
                at = stop
        return standing

    def _splice(self, line: Line, reshaped: list[tuple[int, int, list[Token]]]) -> None:
        """Put in the tokens of rules that moved boundaries."""
        tokens: list[Token] = []
        symbols: list[Symbol] = []
        copied, terms_moved = 0, False
        for start, end, new in reshaped:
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
