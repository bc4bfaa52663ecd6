"""From the tokens of a line to the symbols that the automata read."""

from pretrans.engine.memory import SMALL, Memory
from pretrans.engine.symbols.alphabet import Alphabet, Symbol
from pretrans.engine.symbols.terms import Prefix, TermIndex
from pretrans.engine.tokens import Token
from pretrans.program.model import INSIDE, STRIDE


class Line:
    """A line between two passes."""

    __slots__ = ("gate", "symbols", "tokens")

    def __init__(self, tokens: list[Token], symbols: list[Symbol], gate: int) -> None:
        self.tokens = tokens
        self.symbols = symbols  # each token's own, with the terms of several tokens added
        self.gate = gate  # bits of the passes in which a match may start somewhere in the line

    def copy(self) -> "Line":
        """A line that passes can change without changing this one."""
        return Line(self.tokens[:], self.symbols[:], self.gate)


class Scanner:
    """Finds the terms that span several tokens."""

    def __init__(self, alphabet: Alphabet, terms: TermIndex, memory: Memory) -> None:
        self._alphabet, self._terms, self._memory = alphabet, terms, memory
        self._prefixes: dict[str, Prefix] = memory.register({})

    def scan(self, tokens: list[Token]) -> Line:
        """The line of these tokens, ready for a pass."""
        symbols = [token.symbol for token in tokens]
        follow, gate = "", 0
        starts: list[int] = []
        for index, token in enumerate(tokens):
            if follow and token.initial in follow:
                starts.append(index - 1)
            follow = token.follow
            gate |= token.gate
        line = Line(tokens, symbols, gate)
        for start in starts:
            first = tokens[start]
            self._go_on(line, start, start + 1, first.text, first.follow, 0)
            for text, looseness in first.variants:
                self._go_on(line, start, start + 1, text, first.follow, looseness)
            line.gate |= symbols[start].gate
        return line

    def _go_on(
        self, line: Line, start: int, end: int, text: str, follow: str, looseness: int
    ) -> None:
        """Note the longer terms that start with `text`, a spelling of the tokens up to `end`."""
        tokens = line.tokens
        while end < len(tokens):
            token = tokens[end]
            if token.initial not in follow:
                return
            end += 1
            for variant, loose in token.variants:
                other = text + " " + variant if token.gap else text + variant
                if further := self._note(line, start, end, other, looseness | loose):
                    self._go_on(line, start, end, other, further, looseness | loose)
            text += token.key
            follow = self._note(line, start, end, text, looseness)

    def _note(self, line: Line, start: int, end: int, text: str, looseness: int) -> str:
        """If `text` is a term, say so in the span's symbols. Returns what may follow it."""
        prefix = self._prefixes.get(text)
        if prefix is None:
            prefix = self._prefixes[text] = self._terms.prefix(text)
            self._memory.weight += SMALL
        atoms = prefix.atoms
        if atoms and looseness:
            atoms = self._terms.allowing(atoms, looseness)
        if atoms:
            symbols, alphabet = line.symbols, self._alphabet
            for atom in atoms:  # as `spanning` has it
                symbols[start] = alphabet.plus(symbols[start], atom + STRIDE * (end - start - 1))
            for index in range(start + 1, end):
                symbols[index] = alphabet.plus(symbols[index], INSIDE + STRIDE * (end - index - 1))
        return prefix.follow
