"""A compiled pack at work: a cascade of bimachines over the tokens of a line."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from pretrans.analysis.normalise import fold
from pretrans.analysis.word import Analyser
from pretrans.engine.actions import Action, Outcome, Workshop
from pretrans.engine.alphabet import Alphabet, Symbol
from pretrans.engine.bimachine import MAX_STATES, Bimachine
from pretrans.engine.graph import Graph
from pretrans.engine.phrases import Phrases
from pretrans.engine.tokens import Token, Vocabulary
from pretrans.engine.values import NoValue, Value, number
from pretrans.lexicon.store import Lexicon
from pretrans.program import INSIDE, LEVELS, Pass, Program, Rule, spanning

MAX_REMEMBERED = 250_000  # tokens, outcomes and prefixes; past it all are worked out afresh


class Firing(NamedTuple):
    """A match, by token index in its pass's input, and what became of it."""

    start: int
    end: int
    rule: Rule
    outcome: Outcome


class Step(NamedTuple):
    """What one pass read, and what it did."""

    pass_: Pass
    machine: Bimachine[Action]
    tokens: list[Token]
    symbols: list[Symbol]
    firings: list[Firing]


class Transducer:
    """Not for sharing between threads: it remembers what it has worked out."""

    def __init__(self, program: Program, lexicons: Mapping[str, Lexicon], analyser: Analyser):
        self.program, self._lexicons = program, lexicons
        self._actions: list[Action] = []
        self._machines: list[Bimachine[Action]] = []
        for index, pass_ in enumerate(program.passes):
            graph = Graph(pass_.nodes)
            rules = [(rule, Action(rule, index, graph)) for rule in pass_.rules]
            self._actions += [action for _, action in rules]
            self._machines.append(Bimachine(index, graph, rules))
        self._cascades = {
            level: [
                (1 << m.index, m) for m in self._machines if program.passes[m.index].level <= level
            ]
            for level in LEVELS
        }
        atoms = list(enumerate(program.atoms))
        self._phrases = Phrases(
            {n: atom.values for n, atom in atoms if atom.kind == "literal"}
            | {n: program.tables[atom.values[0]] for n, atom in atoms if atom.kind == "table"},
            {n: lexicons[atom.values[0]].rows for n, atom in atoms if atom.kind == "lexicon"},
        )
        self.alphabet = Alphabet(program, [machine.starts for machine in self._machines])
        self._vocabulary = Vocabulary(analyser, self.alphabet, self._phrases)
        self._shop = Workshop(self._vocabulary, self.alphabet, self._look_up)

    def run(self, line: str, level: str) -> list[Token]:
        if self._vocabulary.weight > MAX_REMEMBERED:
            self._forget()
        tokens = self._vocabulary.tokens(line)
        symbols, gate = self._scan(tokens)
        edge = self.alphabet.edge
        for bit, machine in self._cascades[level]:
            matches = machine.matches(symbols, edge) if gate & bit else None
            if matches and (reshaped := self._apply(matches, tokens, symbols)):
                tokens = reshaped
                symbols, gate = self._scan(tokens)
        return tokens

    def steps(self, line: str, level: str) -> Iterator[Step]:
        """`run`, one pass at a time, for tools that explain it."""
        if self._vocabulary.weight > MAX_REMEMBERED:
            self._forget()
        tokens = self._vocabulary.tokens(line)
        for _, machine in self._cascades[level]:
            symbols, gate = self._scan(tokens)
            matches = (
                machine.matches(symbols, self.alphabet.edge) if gate >> machine.index & 1 else []
            )
            after = tokens[:]
            after = self._apply(matches, after, symbols[:]) or after
            firings = [
                Firing(
                    a, b, action.rule, action.known[tokens[a] if b - a == 1 else (*tokens[a:b],)]
                )
                for a, b, action in matches
            ]
            yield Step(self.program.passes[machine.index], machine, tokens, symbols, firings)
            tokens = after

    def analyse(self, line: str) -> list[Token]:
        """The analyser's tokens, before any rule."""
        if self._vocabulary.weight > MAX_REMEMBERED:
            self._forget()
        return self._vocabulary.tokens(line)

    def _scan(self, tokens: list[Token]) -> tuple[list[Symbol], int]:
        """The symbols, with the phrases of several tokens, and the passes that can match."""
        symbols = [token.symbol for token in tokens]
        follow, gate = "", 0
        for index, token in enumerate(tokens):
            if token.initial in follow:
                self._find_phrases(tokens, symbols, index - 1)
                gate |= symbols[index - 1].gate
            follow = token.follow
            gate |= token.symbol.gate
        return symbols, gate

    def _find_phrases(self, tokens: list[Token], symbols: list[Symbol], start: int) -> None:
        known, plus = self._phrases.known, self.alphabet.plus
        text, follow, end = tokens[start].text, tokens[start].follow, start + 1
        while end < len(tokens) and tokens[end].initial in follow:
            text += tokens[end].key
            end += 1
            if (prefix := known.get(text)) is None:
                prefix = known[text] = self._phrases.prefix(text)
                self._vocabulary.weight += 1
            atoms, follow = prefix
            if atoms:
                for atom in atoms:
                    atom, symbol = spanning(atom, end - start), symbols[start]
                    symbols[start] = symbol.plus.get(atom) or plus(symbol, atom)
                for index in range(start + 1, end):
                    atom, symbol = spanning(INSIDE, end - index), symbols[index]
                    symbols[index] = symbol.plus.get(atom) or plus(symbol, atom)

    def _apply(
        self, matches: list[tuple[int, int, Action]], tokens: list[Token], symbols: list[Symbol]
    ) -> list[Token] | None:
        """Changes both lists in place, or returns new tokens where their boundaries moved."""
        reshaped: list[Token] = []
        copied = 0
        for start, end, action in matches:
            key = tokens[start] if end - start == 1 else tuple(tokens[start:end])
            if (outcome := action.known.get(key)) is None:
                outcome = action.perform(tokens[start:end], symbols[start:end], self._shop)
                action.known[key] = outcome
                self._vocabulary.weight += 1 + (end - start) // 16
            if action.reshapes:
                reshaped += tokens[copied:start]
                reshaped += outcome.tokens
                copied = end
            else:
                for token in outcome.tokens:
                    tokens[start], symbol = token, symbols[start]
                    symbols[start] = symbol.taken or self.alphabet.take(symbol)
                    start += 1
        return reshaped + tokens[copied:] if copied else None

    def _look_up(self, name: str, key: str) -> tuple[Value, str | None]:
        if name in self._lexicons:
            if row := self._lexicons[name].find(fold(key)):
                return row
        elif cell := self.program.tables[name].get(fold(key)):
            return number(cell[1].replace("_", "")) if cell[0] == "number" else cell[1], None
        raise NoValue(f"'{name}' has no row for '{key[:30]}'")

    def _forget(self) -> None:
        self._vocabulary.clear()
        self._phrases.known.clear()
        for action in self._actions:
            action.known.clear()
        crowded = len(self.alphabet.symbols) > MAX_STATES
        for machine in self._machines:
            if crowded or machine.graph.remembered > 4 * MAX_STATES:
                machine.forget()
        if crowded:
            self.alphabet.forget()
