"""From the tokens of a line to the symbols that the automata read."""

from typing import final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from pretrans.engine.symbols.alphabet import Alphabet
from pretrans.engine.symbols.terms import INSIDE_A_TERM, NO_LIST, Prefix, TermIndex
from pretrans.engine.tokens import Token


@final
@mypyc_attr(acyclic=True)
class Line:
    """A line between two passes."""

    __slots__ = ("gate", "symbols", "tokens")

    def __init__(self, tokens: list[Token], symbols: vec[i64], gate: i64) -> None:
        self.tokens = tokens
        # The number of each token's own symbol, with the terms of several tokens added.
        self.symbols = symbols
        self.gate = gate  # bits of the passes in which a match may start somewhere in the line

    def copy(self) -> "Line":
        """A line that passes can change without changing this one."""
        return Line(self.tokens[:], self.symbols[:], self.gate)


@final
class Scanner:
    """Finds the terms that span several tokens."""

    def __init__(self, alphabet: Alphabet, terms: TermIndex) -> None:
        self._alphabet, self._terms = alphabet, terms

    def scan(self, tokens: list[Token]) -> Line:
        """The line of these tokens, ready for a pass."""
        line = Line(tokens, vec[i64]([token.symbol_number for token in tokens]), 0)
        follow: i64 = 0
        index: i64 = 0
        for token in tokens:
            if follow & token.initial:
                self._find_terms(line, index - 1)
            follow = token.follow
            index += 1  # noqa: SIM113 (enumerate is slower)
        gates = self._alphabet.gates
        for symbol in line.symbols:
            line.gate |= gates[symbol]
        return line

    def _find_terms(self, line: Line, start: i64) -> None:
        first = line.tokens[start]
        self._go_on(line, start, start + 1, first.prefix, 0)
        for variant in first.variants:
            self._go_on(line, start, start + 1, variant.prefix, variant.looseness)

    def _go_on(
        self, line: Line, start: i64, end: i64, prefix: Prefix | None, looseness: int
    ) -> None:
        """Note the longer terms that start with `prefix`, a spelling of the tokens up to `end`."""
        tokens = line.tokens
        while prefix is not None and end < len(tokens):
            token = tokens[end]
            end += 1
            for variant in token.variants:
                other = prefix.extended(" " + variant.text if token.gap else variant.text)
                if other is not None:
                    self._note(line, start, end, other, looseness | variant.looseness)
                    self._go_on(line, start, end, other, looseness | variant.looseness)
            prefix = prefix.extended(token.key)
            if prefix is not None:
                self._note(line, start, end, prefix, looseness)

    def _note(self, line: Line, start: i64, end: i64, prefix: Prefix, looseness: int) -> None:
        """If `prefix` is a whole term, say so in the span's symbols."""
        lists = self._terms.holding(prefix, looseness)
        if lists is not NO_LIST:
            symbols, alphabet = line.symbols, self._alphabet
            symbols[start] = alphabet.plus(symbols[start], lists, end - start)
            for index in range(start + 1, end):
                symbols[index] = alphabet.plus(symbols[index], INSIDE_A_TERM, end - index)
