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
from pretrans.engine.needs import (
    atoms_behind,
    sees_rewrites,
    takes_again,
    tested_nodes,
    tests_outside_passes,
)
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
FUSED_AFTER = 200  # lines, before which fusing costs more than it saves
MAX_ROUNDS: Final = 32  # of a pass that repeats
MAX_SYMBOLS = 80_000


class Step(NamedTuple):
    """What one round of a pass read and did. Spelling comes last, as a pass without rules."""

    pass_: Pass
    tokens: list[Token]
    symbols: list[Symbol]
    firings: list[Firing]  # with the matches that gave way, whose effect is "declined"


class Route:
    """The machines of a level. Those from `first_fused` up to `stop_fused` are tried together."""

    def __init__(self, machines: list[Bimachine], speller: spelling.Speller | None) -> None:
        self.machines, self.speller = machines, speller
        self.lines = 0  # how many it has read
        self.fused: Fused | None = None
        self.first_fused = self.stop_fused = len(machines)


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
        routes = [self._route(level, len(texts)) for level in levels]
        first = routes[0]
        shared = min([route.first_fused for route in routes])
        while any(route.machines[:shared] != first.machines[:shared] for route in routes):
            shared -= 1
        self._cascade(first.machines[:shared], lines)
        results = []
        for route in routes[:-1]:
            copies = [Line(line.tokens[:], line.symbols, line.gate) for line in lines]
            results.append(self._finish(route, shared, copies))
        return [*results, self._finish(routes[-1], shared, lines)]

    def _finish(self, route: Route, done: int, lines: list[Line]) -> list[list[Token]]:
        machines, fused = route.machines, route.fused
        self._cascade(machines[done : route.first_fused], lines)
        if fused is not None:
            conflicts = [line for line in lines if not self._applier.apply(fused, line)]
            self._cascade(machines[route.first_fused : route.stop_fused], conflicts)
            self._cascade(machines[route.stop_fused :], lines)
        if route.speller is not None:
            for line in lines:
                route.speller.apply(line.tokens)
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
        self.record_events()
        line = self._scanner.scan(self.run([text], None)[0])
        route = self._route(level, 0)
        machines, speller = {machine.index: machine for machine in route.machines}, route.speller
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

    def _route(self, level: str, lines: int) -> Route:
        """The route of a level, which is about to read this many lines."""
        route = self._routes.get(level)
        if route is None:
            program, machines = self.program, []
            for index, actions in enumerate(self._actions):
                if applying := [action for action in actions if action.rule.applies_at(level)]:
                    machines.append(self._machine(index, applying))
            rows = [row for row in program.spelling if rank(row.level) <= rank(level)]
            speller = spelling.Speller(rows, program.tests, self._vocabulary) if rows else None
            route = self._routes[level] = Route(machines, speller)
        if route.lines <= FUSED_AFTER < route.lines + lines:
            self._fuse(route)
        route.lines += lines
        return route

    def _fuse(self, route: Route) -> None:
        """Fuse as many of a route's last passes as cannot tell that they are fused."""
        program, machines = self.program, route.machines
        first = stop = len(machines)
        while first:
            machine = machines[first - 1]
            pass_, rules = program.passes[machine.index], [rule for rule, _ in machine.rules]
            if pass_.repeats or sees_rewrites(program, pass_, rules):
                break
            if takes_again(program, pass_, rules):
                if first < len(machines):
                    break
                stop -= 1  # a search through the result can run afterwards
            elif rank(pass_.level) < FUSED_FROM:
                break
            first -= 1
        if first < stop:
            route.fused = self._fused(machines[first:stop])
            route.first_fused, route.stop_fused = first, stop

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
