"""A compiled pack. It is plain data: it can be stored as JSON, and it cannot run code."""

from typing import Any, NamedTuple, Self

from pretrans.files.languages import Languages, named_languages
from pretrans.program.levels import PAPER_LEVELS, rank

LEVELS = PAPER_LEVELS
MAX_TERM_TOKENS = 32  # the longest lexicon entry that can match

# Atoms that every program has, by index.
EDGE, SPACED, TAKEN, UNKNOWN, WIDE, INSIDE = range(6)
BUILT_IN = ("Edge", "Spaced", "Taken", "Unknown", "Wide", "(inside a phrase)")

# A phrase is a literal, a table key or a lexicon term. Where one spans several tokens, the first
# has the atom `spanning(phrase atom, tokens)`, and each other `spanning(INSIDE, tokens left)`.
STRIDE = 1 << 24


def spanning(atom: int, tokens: int) -> int:
    return atom + STRIDE * (tokens - 1)


# Nodes of an automaton, each `[operation, argument, following nodes]`.
TEST = 0  # consume a token that passes the test with this index
FORK = 1  # go on at any following node, the first for preference; with none, accept
OPEN = 2  # a capture or a lookup starts
CAPTURE = 3  # the capture with this name ends
LOOKUP = 4  # the lookup in the table or lexicon with this name ends
ENTER = 5  # a pattern with its own captures starts
YIELD = 6  # that pattern ends, with this expression as its value

Node = tuple[int, Any, list[int]]
Code = list[Any]  # an expression: its kind, its name, then its operands


class Atom(NamedTuple):
    """A fact that is true or false of a token."""

    kind: str  # a feature, or flag, regex, len, value, mark, literal, table, lexicon or class
    values: list[Any]
    origin: str = ""


class Test(NamedTuple):
    need: list[int]
    forbid: list[int]
    written: str


class Fragment(NamedTuple):
    """The nodes of one pattern, which are those from `exit` up to `stop`."""

    entry: int
    exit: int
    stop: int


class Context(NamedTuple):
    negated: bool
    left: Fragment | None
    right: Fragment | None
    written: str


class Example(NamedTuple):
    text: str
    span: tuple[int, int] | None
    output: str | None
    never: bool
    todo: bool
    origin: str


class Rule(NamedTuple):
    name: str
    verb: str
    level: str
    origin: str
    mark: str | None
    # One copy for each way of satisfying the `unless` contexts that have two sides: bit n of the
    # copy's index says that the nth of them fails on the right, not on the left.
    bodies: list[Fragment]
    contexts: list[Context]
    requirements: list[Code]
    output: Code | None
    examples: list[Example]


class Pass(NamedTuple):
    name: str
    level: str
    nodes: list[Node]
    rules: list[Rule]  # in order of precedence


class Program(NamedTuple):
    name: str
    analyser: str
    dictionaries: list[str]
    atoms: list[Atom]
    tests: list[Test]
    tables: dict[str, dict[str, Code]]
    lexicons: dict[str, list[list[str]]]  # each pack's files, the base pack's first
    passes: list[Pass]
    titles: dict[str, str]  # of the levels that the pack names; "" where it gives none
    files: list[str]  # the rule files, starting with the pack's first

    @classmethod
    def from_json(cls, data: list[Any]) -> Self:
        program = cls(*data)
        return program._replace(
            atoms=[Atom(*atom) for atom in program.atoms],
            tests=[Test(*test) for test in program.tests],
            passes=[
                Pass(
                    name,
                    level,
                    [_node(*node) for node in nodes],
                    [_rule(Rule(*rule)) for rule in rules],
                )
                for name, level, nodes, rules in program.passes
            ],
        )

    @property
    def levels(self) -> tuple[str, ...]:
        """C0 to C4 and any higher levels that the pack names, lowest first."""
        return tuple(sorted({*PAPER_LEVELS, *self.titles}, key=rank))

    @property
    def rules(self) -> list[Rule]:
        return [rule for pass_ in self.passes for rule in pass_.rules]

    @property
    def languages(self) -> Languages:
        """The languages in a name such as ja-fr: the pack's own, or that of a folder of rules."""
        return named_languages(self.name, (rule.origin for rule in self.rules))


def _node(operation: int, argument: Any, following: list[int]) -> Node:
    return operation, argument, following


def _rule(rule: Rule) -> Rule:
    return rule._replace(
        bodies=[Fragment(*body) for body in rule.bodies],
        contexts=[
            Context(negated, left and Fragment(*left), right and Fragment(*right), written)
            for negated, left, right, written in rule.contexts
        ],
        examples=[
            Example(*example)._replace(span=example[1] and (example[1][0], example[1][1]))
            for example in rule.examples
        ],
    )
