"""Which tests and atoms a set of rules depends on, so that the engine can leave out the rest."""

from collections.abc import Iterable, Iterator

from pretrans.program.model import (
    IN_PHRASE,
    STRIDE,
    TAKEN,
    TEST,
    Context,
    Fragment,
    Pass,
    Program,
    Rule,
)


def sides_of(contexts: Iterable[Context]) -> list[Fragment]:
    """The fragments of these contexts."""
    return [side for each in contexts for side in (each.left, each.right) if side is not None]


def tested_nodes(pass_: Pass, rules: Iterable[Rule]) -> dict[int, int]:
    """For each test that these rules of a pass make, the bits of the nodes that make it."""
    tested: dict[int, int] = {}
    for rule in rules:
        for fragment in (*rule.bodies, *sides_of(rule.contexts)):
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


def takes_again(program: Program, pass_: Pass, rules: list[Rule]) -> bool:
    """Whether these rules match tokens that are taken, as a glossary's and a search's do."""
    bodies = tested_nodes(pass_, [rule._replace(contexts=[]) for rule in rules])
    return any(TAKEN not in program.tests[test].forbid for test in bodies)


def sees_rewrites(program: Program, pass_: Pass, rules: list[Rule]) -> bool:
    """Whether these rules can tell what earlier passes rewrote, other than by not taking it again.

    If so, they cannot be fused with those passes.
    """
    contexts = [rule._replace(bodies=[]) for rule in rules]
    bodies = tested_nodes(pass_, [rule._replace(contexts=[]) for rule in rules])
    looking = atoms_behind(
        program, [*tested_nodes(pass_, contexts), *tests_outside_passes(program)]
    )
    in_classes = {
        part
        for index in atoms_behind(program, bodies)
        if program.atoms[index].kind == "class"
        for need, forbid in program.atoms[index].values
        for part in (*need, *forbid)
    }
    if TAKEN in looking | in_classes or any(IN_PHRASE in program.tests[n].need for n in bodies):
        return True
    classes = {rule.mark for rule in program.rules if rule.verb == "rule"}
    atoms = [program.atoms[index] for index in looking]
    return any(atom.kind == "mark" and atom.values[0] in classes for atom in atoms) or (
        len(classes - {None}) > 0 and any(atom.kind in ("field", "value") for atom in atoms)
    )
