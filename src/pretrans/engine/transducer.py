"""A compiled pack at work: a cascade of bimachines over the tokens of a line."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from pretrans.analysers.normalise import fold
from pretrans.analysers.word import Analyser
from pretrans.engine.actions import Action, Outcome, Workshop
from pretrans.engine.alphabet import Alphabet, Symbol, gate_bit
from pretrans.engine.bimachine import MAX_STATES, Bimachine
from pretrans.engine.fused import CONFLICT, Fused, sees_locks
from pretrans.engine.graph import Graph
from pretrans.engine.memory import Memory
from pretrans.engine.phrases import Phrases
from pretrans.engine.scan import Scan, Scanner
from pretrans.engine.tokens import Token, Vocabulary
from pretrans.program.levels import rank
from pretrans.program.model import Pass, Program, Rule
from pretrans.program.values import NoValue, Value, number
from pretrans.terms.store import Lexicon

FUSED_FROM = 2  # earlier levels touch few lines, and often move token boundaries

Found = tuple[int, int, Action]
Line = tuple[list[Token], Scan]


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
        self._memory = memory = Memory()
        self._machines: list[Bimachine[Action]] = []
        for index, pass_ in enumerate(program.passes):
            graph = Graph(pass_.nodes)
            rules = [(rule, Action(rule, index, graph)) for rule in pass_.rules]
            for _, action in rules:
                memory.holding(action.replacements)
                memory.holding(action.outcomes)
            self._machines.append(Bimachine(index, graph, rules))
        self._plans: dict[str, Plan] = {}
        atoms = list(enumerate(program.atoms))
        phrases = Phrases(
            {n: atom.values for n, atom in atoms if atom.kind == "literal"}
            | {n: program.tables[atom.values[0]] for n, atom in atoms if atom.kind == "table"},
            {n: lexicons[atom.values[0]].rows for n, atom in atoms if atom.kind == "lexicon"},
        )
        self.alphabet = Alphabet(program, [machine.starts for machine in self._machines], memory)
        self._vocabulary = Vocabulary(analyser, self.alphabet, phrases, memory)
        self._scan = Scanner(self.alphabet, phrases, memory).scan
        self._shop = Workshop(self._vocabulary, self.alphabet, self._look_up)

    def run(self, lines: list[str], level: str | None) -> list[list[Token]]:
        """Each stage goes through all the lines before the next starts, which keeps its tables in
        the processor's cache and doubles the speed. Without a level, no rule applies."""
        self._bound_memory()
        tokens = self._vocabulary.tokens(lines)
        if level is None:
            return tokens
        head, tail, fused = self._plans.get(level) or self._plan(level)
        scans = list(map(self._scan, tokens))
        self._cascade(head, range(len(lines)), tokens, scans)
        if fused:
            self._cascade(tail, self._run_fused(fused, tokens, scans), tokens, scans)
        return tokens

    def _plan(self, level: str) -> Plan:
        passes = self.program.passes
        head = [m for m in self._machines if rank(passes[m.index].level) <= rank(level)]
        tail: list[Bimachine[Action]] = []
        while head and rank((last := passes[head[-1].index]).level) >= FUSED_FROM:
            if sees_locks(self.program, last):
                break
            tail.insert(0, head.pop())
        fused = Fused(len(passes) + tail[-1].index, tail) if tail else None
        alike = (plan for plan in self._plans.values() if (plan.head, plan.tail) == (head, tail))
        self._plans[level] = next(alike, Plan(head, tail, fused))
        return self._plans[level]

    def _cascade(
        self,
        machines: list[Bimachine[Action]],
        lines: Sequence[int],
        tokens: list[list[Token]],
        scans: list[Scan],
    ) -> None:
        edge, gates = self.alphabet.edge, sum({gate_bit(machine.index) for machine in machines})
        lines = [n for n in lines if scans[n][1] & gates]
        for machine in machines if lines else ():
            bit = gate_bit(machine.index)
            found = [(n, machine.matches(scans[n][0], edge)) for n in lines if scans[n][1] & bit]
            for n, matches in found:
                if matches:
                    tokens[n], scans[n] = self._apply(matches, tokens[n], scans[n])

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
            tokens, (symbols, gate) = self._apply(matches, tokens[:], (symbols[:], gate))

    def _apply(self, matches: list[Found], tokens: list[Token], scan: Scan) -> Line:
        """The line after a pass. The lists given may have been changed."""
        symbols, gate = scan
        new_tokens: list[Token] = []
        new_symbols: list[Symbol] = []
        copied, phrases_moved = 0, False
        for start, end, action in matches:
            key = tokens[start] if end - start == 1 else tuple(tokens[start:end])
            try:
                replacement = action.replacements[key]
            except KeyError:
                replacement = self._perform(action, key, symbols[start:end])
            if not action.reshapes:
                for token in replacement:
                    tokens[start] = token
                    symbols[start] = symbols[start].taken or self.alphabet.take(symbols[start])
                    start += 1
                continue
            # Merging tokens that are in no longer phrase leaves every phrase as it was.
            plain = [token.symbol for token in tokens[start:end]]
            phrases_moved = phrases_moved or len(replacement) > 1 or plain != symbols[start:end]
            new_tokens += tokens[copied:start] + replacement
            new_symbols += [*symbols[copied:start], replacement[0].symbol]
            copied, gate = end, gate | replacement[0].gate
        if not copied:
            return tokens, scan
        new_tokens += tokens[copied:]
        if phrases_moved:
            return new_tokens, self._scan(new_tokens)
        return new_tokens, (new_symbols + symbols[copied:], gate)

    def _run_fused(self, fused: Fused, lines: list[list[Token]], scans: list[Scan]) -> list[int]:
        """Rewrites the lines without a conflict, and returns the numbers of the others."""
        edge, conflicts = self.alphabet.edge, []
        for n, matches in enumerate([fused.matches(symbols, edge) for symbols, _ in scans]):
            tokens = lines[n][:]
            for start, end, action in matches:
                try:
                    if end - start == 1:
                        tokens[start] = action.replacements[tokens[start]][0]
                    else:
                        tokens[start:end] = action.replacements[tuple(tokens[start:end])]
                except KeyError:
                    if action is CONFLICT:
                        conflicts.append(n)
                        break
                    key = tokens[start] if end - start == 1 else tuple(tokens[start:end])
                    tokens[start:end] = self._perform(action, key, scans[n][0][start:end])
            else:
                lines[n] = tokens
        return conflicts

    def _perform(
        self, action: Action, key: Token | tuple[Token, ...], symbols: list[Symbol]
    ) -> list[Token]:
        tokens = list(key) if isinstance(key, tuple) else [key]
        replacement = action.replacements[key] = action.perform(tokens, symbols, self._shop).tokens
        self._memory.weight += len(tokens) // 16
        return replacement

    def _look_up(self, name: str, key: str) -> tuple[Value, str | None]:
        if name in self._lexicons:
            if row := self._lexicons[name].find(fold(key)):
                return row
        elif cell := self.program.tables[name].get(fold(key)):
            return number(cell[1].replace("_", "")) if cell[0] == "number" else cell[1], None
        raise NoValue(f"'{name}' has no row for '{key[:30]}'")

    def _bound_memory(self) -> None:
        self._memory.trim()
        if len(self.alphabet.symbols) > MAX_STATES:
            self._memory.clear()
            self.alphabet.symbols.clear()
            for machine in (*self._machines, *(plan.fused for plan in self._plans.values())):
                if machine:
                    machine.forget()
