"""Which tests and atoms a set of rules depends on, so that the engine can leave out the rest."""

from collections.abc import Iterable, Iterator

from pretrans.program.model import (
    STRIDE,
    TEST,
    Context,
    Fragment,
    Pass,
    Program,
    Rule,
)


def _sides_of(contexts: Iterable[Context]) -> list[Fragment]:
    return [side for each in contexts for side in (each.left, each.right) if side is not None]


def tested_nodes(pass_: Pass, rules: Iterable[Rule]) -> dict[int, int]:
    """For each test that these rules of a pass make, the bits of the nodes that make it."""
    tested: dict[int, int] = {}
    for rule in rules:
        for fragment in (*rule.bodies, *_sides_of(rule.contexts)):
            for node in range(fragment.exit, fragment.stop):
                operation, test, _ = pass_.nodes[node]
                if operation == TEST:
                    tested[test] = tested.get(test, 0) | 1 << node
    return tested


def tests_outside_passes(program: Program) -> Iterator[int]:
    """The tests of senses and of spelling."""
    for nodes, _ in program.senses.values():
        yield from (test for operation, test, _ in nodes if operation == TEST)
    for row in program.spelling:
        yield from (test for test in (row.previous, row.following) if test is not None)


def atoms_behind(program: Program, tests: Iterable[int]) -> set[int]:
    """The atoms that these tests ask about, directly or through classes."""
    atoms = {a % STRIDE for n in tests for a in (*program.tests[n].need, *program.tests[n].forbid)}
    for index in range(len(program.atoms) - 1, -1, -1):  # a class comes after its parts
        kind, values, _ = program.atoms[index]
        if index in atoms and kind in ("class", "head", "dependent"):
            atoms.update([part for need, forbid in values for part in (*need, *forbid)])
    return atoms
