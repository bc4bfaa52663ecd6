"""A compiled pack at work: a cascade of bimachines over the tokens of a line."""

from collections.abc import Iterator, Mapping
from typing import Final, NamedTuple

from pretrans.analysers.base import Analyser
from pretrans.engine.actions import Action
from pretrans.engine.automata.bimachine import Bimachine
from pretrans.engine.automata.fused import Fused
from pretrans.engine.cascade import Applier, Firing
from pretrans.engine.graph import Graph
from pretrans.engine.lists import Lists
from pretrans.engine.memory import Memory
from pretrans.engine.needs import atoms_behind, sees_rewrites, tested_nodes, tests_outside_passes
from pretrans.engine.rewriting import spelling
from pretrans.engine.rewriting.resources import Resources
from pretrans.engine.symbols.alphabet import Alphabet, Symbol, gate_bit
from pretrans.engine.symbols.scan import Line, Scanner
from pretrans.engine.symbols.terms import TermIndex
from pretrans.engine.tokens import Token
from pretrans.engine.vocabulary import Vocabulary
from pretrans.program.levels import rank
from pretrans.program.model import Pass, Program
from pretrans.terms.lexicon import Lexicon

__all__ = ["Firing", "Step", "Transducer"]

FUSED_FROM: Final = 2  # passes of lower levels touch few lines, and often move token boundaries
MAX_ROUNDS: Final = 32  # of a pass that repeats
MAX_SYMBOLS = 80_000


class Step(NamedTuple):
    """What one round of a pass read and did. Spelling comes last, as a pass without rules."""

    pass_: Pass
    tokens: list[Token]
    symbols: list[Symbol]
    firings: list[Firing]  # with the matches that gave way, whose effect is "declined"


class Route(NamedTuple):
    """The passes of a level: those that run in turn, then those that are first tried together."""

    head: list[Bimachine]
    tail: list[Bimachine]
    fused: Fused | None
    speller: spelling.Speller | None


class Transducer:
    """Applies the levels up to `reach`. Not for sharing between threads, as it keeps memos."""

    def __init__(
        self, program: Program, lexicons: Mapping[str, Lexicon], analyser: Analyser, reach: str
    ) -> None:
        self.program, self.reach = program, rank(reach)
        self._memory = memory = Memory()
        passes = program.passes
        rules = [[rule for rule in p.rules if rank(rule.level) <= self.reach] for p in passes]
        self._graphs = [Graph(p.nodes if own else []) for p, own in zip(passes, rules, strict=True)]
        tested = [tested_nodes(pass_, own) for pass_, own in zip(passes, rules, strict=True)]
        starts = [
            graph.first([body.entry for rule in own for body in rule.bodies])
            for graph, own in zip(self._graphs, rules, strict=True)
        ]
        tests = [*[test for each in tested for test in each], *tests_outside_passes(program)]
        lists = Lists(program, lexicons)
        needed = atoms_behind(program, tests)
        terms = TermIndex(program.atoms, needed, lists)
        self.alphabet = Alphabet(program, needed, tested, starts, analyser, memory)
        self._vocabulary = Vocabulary(analyser, self.alphabet, terms, memory)
        self._scanner = Scanner(self.alphabet, terms, memory)
        self._applier = Applier(self.alphabet, self._scanner)
        self._resources = resources = Resources(program, lists, self._vocabulary)
        self._actions = [
            [Action(rule, n, passes[n].repeats, self._graphs[n], resources) for rule in own]
            for n, own in enumerate(rules)
        ]
        self._machines: dict[tuple[object, ...], Bimachine] = {}
        self._routes: dict[str, Route] = {}

    def record_events(self) -> None:
        """From now on, let tokens carry every match that made them. That takes time and memory."""
        if not self._resources.records:
            self._resources.records = True
            self._memory.clear()

    def run(self, texts: list[str], level: str | None) -> list[list[Token]]:
        """The tokens of each line after a level. Without a level, no rule applies.

        Each stage goes through all the lines before the next starts, which keeps its tables in the
        processor's cache and doubles the speed.
        """
        self._bound_memory()
        tokens = self._vocabulary.tokens(texts)
        if level is None:
            return tokens
        head, tail, fused, speller = self._route(level)
        lines = [self._scanner.scan(each) for each in tokens]
        self._cascade(head, lines)
        if fused is not None:
            self._cascade(tail, [line for line in lines if not self._applier.apply(fused, line)])
        if speller is not None:
            for line in lines:
                speller.apply(line.tokens)
        return [line.tokens for line in lines]

    def _cascade(self, machines: list[Bimachine], lines: list[Line]) -> None:
        for machine in machines:
            bit, rounds = gate_bit(machine.index), self._rounds(machine)
            for line in lines:
                if line.gate & bit:
                    for _ in range(rounds):
                        before = line.tokens
                        self._applier.apply(machine, line)
                        if rounds > 1 and line.tokens == before:
                            break

    def _rounds(self, machine: Bimachine) -> int:
        return MAX_ROUNDS if self.program.passes[machine.index].repeats else 1

    def steps(self, text: str, level: str) -> Iterator[Step]:
        """`run` for one line, one round of a pass at a time, for tools that explain it."""
        line = self._scanner.scan(self.run([text], None)[0])
        head, tail, _, speller = self._route(level)
        machines = {machine.index: machine for machine in (*head, *tail)}
        for index, pass_ in enumerate(self.program.passes):
            if (machine := machines.get(index)) is None:
                if rank(pass_.level) <= rank(level):
                    yield Step(pass_, line.tokens, line.symbols, [])
                continue
            for _ in range(self._rounds(machine)):
                step = Step(pass_, line.tokens, line.symbols, [])
                if line.gate & gate_bit(index):
                    self._applier.apply(machine, line, step.firings)
                step.firings.sort(key=lambda firing: firing.start)
                yield step
                if line.tokens == step.tokens:
                    break
        if speller is not None:
            changes = speller.apply(line.tokens[:])
            firings = [Firing(start, end, e.rule, e.outcome) for start, end, e in changes]
            yield Step(Pass(spelling.RULE, level, [], []), line.tokens, line.symbols, firings)

    def _route(self, level: str) -> Route:
        if level not in self._routes:
            program, head = self.program, []
            for index, actions in enumerate(self._actions):
                if applying := [action for action in actions if action.rule.applies_at(level)]:
                    head.append(self._machine(index, applying))
            tail: list[Bimachine] = []
            while head and self._can_fuse(head[-1]):
                tail.insert(0, head.pop())
            rows = [row for row in program.spelling if rank(row.level) <= rank(level)]
            speller = spelling.Speller(rows, program.tests, self._vocabulary) if rows else None
            self._routes[level] = Route(head, tail, self._fused(tail) if tail else None, speller)
        return self._routes[level]

    def _can_fuse(self, machine: Bimachine) -> bool:
        pass_, rules = self.program.passes[machine.index], [rule for rule, _ in machine.rules]
        if pass_.repeats or rank(pass_.level) < FUSED_FROM:
            return False
        return not sees_rewrites(self.program, pass_, rules)

    def _machine(self, index: int, actions: list[Action]) -> Bimachine:
        """Levels share a machine as long as the same rules of its pass apply."""
        if (key := tuple(actions)) not in self._machines:
            rules, slot = [(action.rule, action) for action in actions], len(self._machines)
            graph, edge = self._graphs[index], self.alphabet.edge
            self._machines[key] = Bimachine(index, slot, graph, rules, edge)
        return self._machines[key]

    def _fused(self, machines: list[Bimachine]) -> Fused:
        if not isinstance(fused := self._machines.get(key := tuple(machines)), Fused):
            fused = self._machines[key] = Fused(len(self._machines), machines)
        return fused

    def _bound_memory(self) -> None:
        self._memory.trim()
        if self.alphabet.size > MAX_SYMBOLS:
            self._memory.clear()
            self.alphabet.forget()
            for machine in self._machines.values():
                machine.forget()
