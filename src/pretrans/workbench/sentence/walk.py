"""Following one pattern through the tokens, slowly, to see where it stops."""

from collections.abc import Iterable, Sequence, Set
from typing import NamedTuple

from pretrans.engine.graph import Graph, bits
from pretrans.program.model import EDGE, STRIDE, TAKEN, Fragment, Pass, Program, Test


class Walk(NamedTuple):
    """How far a pattern got from one starting token."""

    ends: list[int]  # the positions after each complete match, in ascending order
    stop: int  # the position of the token that no test let through, or the end of the tokens
    waiting: list[Test]  # the tests that this token met


def edge_atoms(program: Program) -> set[int]:
    """Return the atoms that are true of the edge of a line."""
    atoms = {EDGE}
    for index, atom in enumerate(program.atoms):
        if atom.kind == "class" and any(holds(need, bar, atoms) for need, bar in atom.values):
            atoms.add(index)
    return atoms


def holds(need: Iterable[int], forbid: Iterable[int], atoms: Set[int]) -> bool:
    """Whether a token with these atoms has all that a test needs, and nothing that it forbids."""
    return all(atom in atoms for atom in need) and atoms.isdisjoint(forbid)


def ignoring_taken(test: Test) -> Test:
    """Return the same test, but open to tokens that an earlier pass took."""
    return test._replace(forbid=[atom for atom in test.forbid if atom != TAKEN])


def marks_tested(program: Program, tests: Iterable[Test]) -> set[str]:
    """Return the marks that these tests ask about, or all marks if they only ask for a value."""
    asked = {atom % STRIDE for test in tests for atom in (*test.need, *test.forbid)}
    marks, by_value = set(), False
    for index, atom in reversed(list(enumerate(program.atoms))):  # a class follows its parts
        if index in asked and atom.kind == "class":
            asked.update(part for need, forbid in atom.values for part in (*need, *forbid))
        elif index in asked and atom.kind == "mark":
            marks.add(atom.values[0])
        by_value |= index in asked and atom.kind == "value"
    return marks or {rule.mark for rule in program.rules if rule.mark and by_value}


class Walker:
    """Follows the patterns of one pass."""

    def __init__(self, program: Program, pass_: Pass) -> None:
        self._tests, self._graph = program.tests, Graph(pass_.nodes)

    def first_tests(self, fragment: Fragment) -> list[Test]:
        return self._tests_at(self._graph.first([fragment.entry]))

    def last_tests(self, fragment: Fragment) -> list[Test]:
        return self._tests_at(self._graph.before(1 << fragment.exit))

    def _tests_at(self, nodes: int) -> list[Test]:
        return [self._tests[self._graph.nodes[node][1]] for node in bits(nodes)]

    def walk(
        self, fragment: Fragment, tokens: Sequence[Set[int]], start: int, over_taken: bool = False
    ) -> Walk:
        """Follow a pattern from the token at `start`. `tokens` has the atoms of each token.

        With `over_taken`, it also matches tokens that earlier passes took.
        """
        graph, at = self._graph, start
        ends: list[int] = []
        live, last = graph.first([fragment.entry]), graph.before(1 << fragment.exit)
        while True:
            tests = {node: self._tests[graph.nodes[node][1]] for node in bits(live)}
            if over_taken:
                tests = {node: ignoring_taken(test) for node, test in tests.items()}
            passed = sum(
                1 << node
                for node, test in tests.items()
                if at < len(tokens) and holds(test.need, test.forbid, tokens[at])
            )
            if not passed:
                return Walk(ends, at, list(tests.values()))
            at += 1
            if passed & last:
                ends.append(at)
            live = graph.after(passed)
