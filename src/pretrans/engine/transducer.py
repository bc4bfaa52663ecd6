"""A compiled pack at work: a cascade of bimachines over the tokens of a line."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from pretrans.analysis.normalise import fold
from pretrans.analysis.word import Analyser
from pretrans.engine.actions import Action, Outcome, Workshop
from pretrans.engine.alphabet import GATE_UNION, Alphabet, Symbol, gate_bit
from pretrans.engine.bimachine import MAX_STATES, Bimachine
from pretrans.engine.fused import CONFLICT, Fused, sees_locks
from pretrans.engine.graph import Graph
from pretrans.engine.phrases import NO_FOLLOW, Phrases
from pretrans.engine.tokens import Token, Vocabulary
from pretrans.engine.values import NoValue, Value, number
from pretrans.lexicon.store import Lexicon
from pretrans.program import INSIDE, Pass, Program, Rule, spanning

FUSED_FROM = "C2"
MAX_REMEMBERED = 90_000  # tokens and prefixes; past it all are worked out afresh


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


class Plan(NamedTuple):
    """The passes of a level: those that run in turn, then those that are first tried together."""

    head: list[Bimachine[Action]]
    tail: list[Bimachine[Action]]
    fused: Fused | None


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
        self._plans: dict[str, Plan] = {}
        atoms = list(enumerate(program.atoms))
        self._phrases = Phrases(
            {n: atom.values for n, atom in atoms if atom.kind == "literal"}
            | {n: program.tables[atom.values[0]] for n, atom in atoms if atom.kind == "table"},
            {n: lexicons[atom.values[0]].rows for n, atom in atoms if atom.kind == "lexicon"},
        )
        self.alphabet = Alphabet(program, [machine.starts for machine in self._machines])
        self._vocabulary = Vocabulary(analyser, self.alphabet, self._phrases)
        self._shop = Workshop(self._vocabulary, self.alphabet, self._look_up)

    def run(self, lines: list[str], level: str | None) -> list[list[Token]]:
        """Each stage goes through all the lines before the next starts, which keeps its tables in
        the processor's cache and doubles the speed. Without a level, no rule applies."""
        if self._vocabulary.weight > MAX_REMEMBERED:
            self._forget()
        tokens = self._vocabulary.tokens(lines)
        if level is None:
            return tokens
        head, tail, fused = self._plans.get(level) or self._plan(level)
        scans = list(map(self._scan, tokens))
        self._cascade(head, range(len(lines)), tokens, scans)
        if fused:
            edge = self.alphabet.edge
            found = [fused.matches(symbols, edge) for symbols, _ in scans]
            conflicts = [
                n for n, matches in enumerate(found) if not self._finish(matches, tokens, scans, n)
            ]
            self._cascade(tail, conflicts, tokens, scans)
        return tokens

    def _plan(self, level: str) -> Plan:
        passes = self.program.passes
        head = [machine for machine in self._machines if passes[machine.index].level <= level]
        tail: list[Bimachine[Action]] = []
        while head and (last := passes[head[-1].index]).level >= FUSED_FROM:
            if sees_locks(self.program, last):
                break
            tail.insert(0, head.pop())
        self._plans[level] = Plan(head, tail, Fused(tail) if tail else None)
        return self._plans[level]

    def _cascade(
        self,
        machines: list[Bimachine[Action]],
        lines: Sequence[int],
        tokens: list[list[Token]],
        scans: list[tuple[list[Symbol], int]],
    ) -> None:
        edge, gates = self.alphabet.edge, sum({gate_bit(machine.index) for machine in machines})
        lines = [n for n in lines if scans[n][1] & gates]
        for machine in machines if lines else ():
            bit = gate_bit(machine.index)
            found = [(n, machine.matches(scans[n][0], edge)) for n in lines if scans[n][1] & bit]
            for n, matches in found:
                if matches and (reshaped := self._apply(matches, tokens[n], scans[n][0])):
                    tokens[n], scans[n] = reshaped, self._scan(reshaped)

    def steps(self, line: str, level: str) -> Iterator[Step]:
        """`run`, one pass at a time, for tools that explain it."""
        [tokens] = self.run([line], None)
        plan = self._plans.get(level) or self._plan(level)
        symbols, gate = self._scan(tokens)
        for machine in (*plan.head, *plan.tail):
            is_open = gate & gate_bit(machine.index)
            matches = machine.matches(symbols, self.alphabet.edge) if is_open else []
            firings = []
            for start, end, action in matches:
                if (key := tuple(tokens[start:end])) not in action.outcomes:
                    action.outcomes[key] = action.perform([*key], symbols[start:end], self._shop)
                firings.append(Firing(start, end, action.rule, action.outcomes[key]))
            yield Step(self.program.passes[machine.index], machine, tokens, symbols, firings)
            tokens, symbols = tokens[:], symbols[:]
            if reshaped := self._apply(matches, tokens, symbols):
                tokens, (symbols, gate) = reshaped, self._scan(reshaped)

    def _scan(self, tokens: list[Token]) -> tuple[list[Symbol], int]:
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
            try:
                replacement = action.replacements[key]
            except KeyError:
                replacement = self._perform(action, key, symbols[start:end])
            if action.reshapes:
                reshaped += tokens[copied:start]
                reshaped += replacement
                copied = end
            else:
                for token in replacement:
                    tokens[start] = token
                    symbols[start] = symbols[start].taken or self.alphabet.take(symbols[start])
                    start += 1
        return reshaped + tokens[copied:] if copied else None

    def _finish(
        self,
        matches: list[tuple[int, int, Action]],
        lines: list[list[Token]],
        scans: list[tuple[list[Symbol], int]],
        n: int,
    ) -> bool:
        """`_apply` for the fused passes, after which no symbol is read. False on a conflict."""
        tokens = lines[n][:]
        for start, end, action in matches:
            key = tokens[start] if end - start == 1 else tuple(tokens[start:end])
            try:
                tokens[start:end] = action.replacements[key]
            except KeyError:
                if action is CONFLICT:
                    return False
                tokens[start:end] = self._perform(action, key, scans[n][0][start:end])
        lines[n] = tokens
        return True

    def _perform(
        self, action: Action, key: Token | tuple[Token, ...], symbols: list[Symbol]
    ) -> list[Token]:
        tokens = list(key) if isinstance(key, tuple) else [key]
        replacement = action.replacements[key] = action.perform(tokens, symbols, self._shop).tokens
        self._vocabulary.weight += len(tokens) // 16
        return replacement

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
            action.replacements.clear()
            action.outcomes.clear()
        crowded = len(self.alphabet.symbols) > MAX_STATES
        for machine in (*self._machines, *filter(None, (p.fused for p in self._plans.values()))):
            if crowded or machine.graph.remembered > 4 * MAX_STATES:
                machine.forget()
        if crowded:
            self.alphabet.forget()
