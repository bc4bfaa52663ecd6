"""The pass that a user's glossaries add to a program."""

from pretrans.program.model import (
    CAPTURE,
    EDGE,
    FORK,
    INSIDE,
    LOOKUP,
    OPEN,
    TEST,
    Atom,
    Fragment,
    Node,
    Pass,
    Program,
    Rule,
    Test,
    spanning,
)

GLOSSARY = "(glossary)"  # no rule file can write this name
RULE = "glossary"
LEVEL = "C2"


def with_glossary(program: Program, longest: int) -> Program:
    """Terms of up to `longest` tokens match straight after segmentation, even on kept tokens."""
    atom, tests = len(program.atoms), list(program.tests)
    nodes: list[Node] = [(FORK, None, []), (CAPTURE, "term", [0]), (LOOKUP, GLOSSARY, [1])]
    entries = []
    for left in range(1, longest + 1):
        rest = len(nodes) - 1
        entries.append(len(nodes))
        for need in (atom, INSIDE):
            nodes.append((TEST, len(tests), [rest]))
            tests.append(Test([spanning(need, left)], [EDGE], "a glossary term"))
    fork = len(nodes)
    nodes += [(FORK, None, entries), (OPEN, None, [fork]), (OPEN, None, [fork + 1])]
    body = Fragment(len(nodes) - 1, 0, len(nodes))
    rule = Rule(RULE, "rule", LEVEL, RULE, None, [body], [], [], ["variable", "term", "value"], [])
    passes = list(program.passes)
    passes.insert(sum(p.level == "C0" for p in passes), Pass(RULE, LEVEL, nodes, [rule]))
    atoms = [*program.atoms, Atom("lexicon", [GLOSSARY])]
    return program._replace(atoms=atoms, tests=tests, passes=passes)
