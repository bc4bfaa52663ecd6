"""From the tokens of a line to the symbols that the automata read."""

from pretrans.engine.alphabet import GATE_UNION, Alphabet, Symbol
from pretrans.engine.memory import Memory
from pretrans.engine.phrases import NO_FOLLOW, Phrases, Prefix
from pretrans.engine.tokens import Token
from pretrans.program.model import INSIDE, spanning

Scan = tuple[list[Symbol], int]


class Scanner:
    def __init__(self, alphabet: Alphabet, phrases: Phrases, memory: Memory) -> None:
        self._alphabet, self._phrases, self._memory = alphabet, phrases, memory
        self._prefixes: dict[str, Prefix] = memory.holding({})

    def scan(self, tokens: list[Token]) -> Scan:
        """The symbols, with the phrases of several tokens, and the passes that can match."""
        symbols: list[Symbol] = []
        follow, gate, union = NO_FOLLOW, 0, GATE_UNION
        starts = []
        for token in tokens:
            if token.initial in follow:
                starts.append(len(symbols) - 1)
            follow, gate = token.follow, union[gate][token.gate]
            symbols.append(token.symbol)
        for start in starts:
            self._find_phrases(tokens, symbols, start)
            gate = union[gate][symbols[start].gate]
        return symbols, gate

    def _find_phrases(self, tokens: list[Token], symbols: list[Symbol], start: int) -> None:
        known, plus = self._prefixes, self._alphabet.plus
        text, follow, end = tokens[start].text, tokens[start].follow, start + 1
        while end < len(tokens) and tokens[end].initial in follow:
            text += tokens[end].key
            end += 1
            if (prefix := known.get(text)) is None:
                prefix = known[text] = self._phrases.prefix(text)
                self._memory.weight += 1
            atoms, follow = prefix
            if atoms:
                for atom in atoms:
                    atom, symbol = spanning(atom, end - start), symbols[start]
                    symbols[start] = symbol.plus.get(atom) or plus(symbol, atom)
                for index in range(start + 1, end):
                    atom, symbol = spanning(INSIDE, end - index), symbols[index]
                    symbols[index] = symbol.plus.get(atom) or plus(symbol, atom)
