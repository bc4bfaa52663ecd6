"""A compiled pack at work: a cascade of bimachines over the tokens of a line."""

from collections.abc import Mapping
from typing import Final, NamedTuple

from pretrans.analysers.base import Analyser
from pretrans.engine.actions import Action
from pretrans.engine.automata.bimachine import Bimachine
from pretrans.engine.cascade import Applier, Firing
from pretrans.engine.graph import Graph
from pretrans.engine.lists import Lists
from pretrans.engine.memory import Memory
from pretrans.engine.needs import (
    atoms_behind,
    tested_nodes,
    tests_outside_passes,
)
from pretrans.engine.rewriting import spelling
from pretrans.engine.rewriting.resources import Resources
from pretrans.engine.symbols.alphabet import Alphabet, Symbol
from pretrans.engine.symbols.scan import Line, Scanner
from pretrans.engine.symbols.terms import TermIndex
from pretrans.engine.tokens import Token
from pretrans.engine.vocabulary import TokenMaker
from pretrans.program.levels import rank
from pretrans.program.model import Pass, Program
from pretrans.terms.lexicon import Lexicon

__all__ = ["Firing", "Step", "Transducer"]

MAX_ROUNDS: Final = 32  # of a pass that repeats
MAX_SYMBOLS = 60_000


class Step(NamedTuple):
    """What one round of a pass read and did. Spelling comes last, as a pass without rules."""

    pass_: Pass
    tokens: list[Token]
    symbols: list[Symbol]
    firings: list[Firing]  # with the matches that gave way, whose effect is "declined"


class Route(NamedTuple):
    """What a line goes through at one level."""

    machines: list[Bimachine]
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
        self._vocabulary = TokenMaker(analyser, self.alphabet, terms, memory)
        self._scanner = Scanner(self.alphabet, terms)
        self._applier = Applier(self.alphabet, self._scanner)
        self._resources = resources = Resources(program, lists, self._vocabulary)
        self._actions = [
            [Action(rule, n, passes[n].repeats, self._graphs[n], resources) for rule in own]
            for n, own in enumerate(rules)
        ]
        self._rounds = [MAX_ROUNDS if pass_.repeats else 1 for pass_ in passes]
        self._machines: dict[tuple[Action, ...], Bimachine] = {}
        self._routes: dict[str, Route] = {}

    def record_events(self) -> None:
        """From now on, let tokens carry every match that made them. That takes time and memory."""
        if not self._resources.records:
            self._resources.records = True
            self._memory.clear()

    def run(self, texts: list[str], level: str | None) -> list[list[Token]]:
        """The tokens of each line after a level. Without a level, no rule applies."""
        if level is not None:
            return self.run_levels(texts, [level])[0]
        self._bound_memory()
        return self._vocabulary.tokens(texts)

    def run_levels(self, texts: list[str], levels: list[str]) -> list[list[list[Token]]]:
        """For each level, the tokens of each line. What the levels share is done once.

        Each stage goes through all the lines before the next starts, which keeps its tables in the
        processor's cache and doubles the speed.
        """
        lines = [self._scanner.scan(tokens) for tokens in self.run(texts, None)]
        routes = [self._route(level) for level in levels]
        shared = routes[0].machines
        for route in routes[1:]:
            while route.machines[: len(shared)] != shared:
                shared = shared[:-1]
        self._cascade(shared, lines)
        results = []
        for number, (machines, speller) in enumerate(routes, 1):
            own = lines if number == len(routes) else [line.copy() for line in lines]
            self._cascade(machines[len(shared) :], own)
            if speller is not None:
                for line in own:
                    speller.apply(line.tokens)
            results.append([line.tokens for line in own])
        return results

    def _cascade(self, machines: list[Bimachine], lines: list[Line]) -> None:
        for machine in machines:
            changed, rounds = lines, self._rounds[machine.index]
            while changed and rounds:
                changed, rounds = self._applier.apply_to_all(machine, changed), rounds - 1

    def steps(self, text: str, level: str) -> list[Step]:
        """`run` for one line, one round of a pass at a time, for tools that explain it."""
        self.record_events()
        line = self._scanner.scan(self.run([text], None)[0])
        route, steps = self._route(level), []
        machines = {machine.index: machine for machine in route.machines}
        for index, pass_ in enumerate(self.program.passes):
            machine = machines.get(index)
            for _ in range(self._rounds[index] if rank(pass_.level) <= rank(level) else 0):
                steps.append(step := Step(pass_, line.tokens[:], self._symbols_of(line), []))
                if machine is None or (matches := machine.matches(line.symbols)) is None:
                    break
                if not self._applier.apply(machine, line, matches, step.firings):
                    break
        if route.speller is not None:
            changes = route.speller.apply(line.tokens[:])
            firings = [Firing(start, end, e.rule, e.outcome) for start, end, e in changes]
            pass_ = Pass(spelling.RULE, level, [], [])
            steps.append(Step(pass_, line.tokens, self._symbols_of(line), firings))
        return steps

    def _symbols_of(self, line: Line) -> list[Symbol]:
        return [self.alphabet.symbols[number] for number in line.symbols]

    def _route(self, level: str) -> Route:
        if level not in self._routes:
            program, machines = self.program, []
            for index, actions in enumerate(self._actions):
                if applying := [action for action in actions if action.rule.applies_at(level)]:
                    machines.append(self._machine(index, applying))
            rows = [row for row in program.spelling if rank(row.level) <= rank(level)]
            speller = spelling.Speller(rows, program.tests, self._vocabulary) if rows else None
            self._routes[level] = Route(machines, speller)
        return self._routes[level]

    def _machine(self, index: int, actions: list[Action]) -> Bimachine:
        """Levels share a machine as long as the same rules of its pass apply."""
        if (key := tuple(actions)) not in self._machines:
            rules = [(action.rule, action) for action in actions]
            columns = self.alphabet.columns[index]
            self._machines[key] = Bimachine(index, self._graphs[index], rules, columns)
        return self._machines[key]

    def _bound_memory(self) -> None:
        self._memory.trim()
        if len(self.alphabet.symbols) > MAX_SYMBOLS:
            self._memory.clear()
            self.alphabet.forget()
            for machine in self._machines.values():
                machine.forget()
