"""The passes that a user's glossaries add to a program."""

from pretrans.program.model import (
    CAPTURE,
    EDGE,
    FORK,
    INSIDE,
    LOOKUP,
    OPEN,
    TEST,
    Atom,
    Code,
    Fragment,
    Node,
    Pass,
    Program,
    Rule,
    Test,
    spanning,
)

GLOSSARY = "(glossary)"  # the name of their lexicon, which no rule file can write
RULE = "glossary"
LEVEL = "C2"
KEEPING_RULE = "glossary-kept"  # protects terms at C1, where none is translated yet
KEPT = "(kept)"  # as if a column, which is filled where a term is its own translation


def with_glossary(program: Program, longest: int) -> Program:
    """The program with passes that match glossary terms of up to `longest` tokens.

    They come straight after segmentation, and take even tokens that it kept.
    """
    atom, tests = len(program.atoms), list(program.tests)
    atoms = [Atom("lexicon", [GLOSSARY]), Atom("rows", [GLOSSARY, [KEPT, False, []]])]
    output: Code = ["variable", "term", "value"]

    nodes, body = _any_term(atom, longest, tests)
    rule = Rule(RULE, "rule", LEVEL, RULE, None, [body], [], [], output, [])
    translating = Pass(RULE, LEVEL, nodes, [rule])

    nodes, body = _any_term(atom + 1, longest, tests)
    rule = rule._replace(name=KEEPING_RULE, level="C1", until="C1", bodies=[body])
    keeping = Pass(KEEPING_RULE, "C1", nodes, [rule])

    passes = list(program.passes)
    after_segmentation = sum(pass_.level == "C0" for pass_ in passes)
    passes[after_segmentation:after_segmentation] = [keeping, translating]
    return program._replace(atoms=[*program.atoms, *atoms], tests=tests, passes=passes)


def _any_term(atom: int, longest: int, tests: list[Test]) -> tuple[list[Node], Fragment]:
    """The nodes of the pattern `term:@list`. Their tests are added to `tests`."""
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
    return nodes, Fragment(len(nodes) - 1, 0, len(nodes))
