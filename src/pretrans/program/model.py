"""A compiled pack. It is plain data: it can be stored as JSON, and it cannot run code."""

from typing import Any, Final, NamedTuple, Self

from pretrans.analysers.base import AnalyserChoice
from pretrans.files.languages import Languages
from pretrans.program.levels import HIGHEST_LEVEL, PAPER_LEVELS, rank

MAX_TERM_TOKENS = 32  # the longest lexicon entry that can match

# Atoms that every program has, by index. A phrase is the span of a rewrite that has a class; the
# last four atoms say where in one a token stands.
EDGE: Final = 0
SPACED: Final = 1
TAKEN: Final = 2
UNKNOWN: Final = 3
WIDE: Final = 4
INSIDE: Final = 5
IN_PHRASE: Final = 6
FIRST: Final = 7
HEAD: Final = 8
LAST: Final = 9
BUILT_IN = (
    *("Edge", "Spaced", "Taken", "Unknown", "Wide", "(inside a term)"),
    *("(in a phrase)", "(first of a phrase)", "(head of a phrase)", "(last of a phrase)"),
)

# A term is a literal, a table's key or a lexicon's term. Where one spans several tokens, the first
# has the atom `spanning(term's atom, tokens)`, and each other `spanning(INSIDE, tokens left)`.
STRIDE: Final = 1 << 24


def spanning(atom: int, tokens: int) -> int:
    """The atom that says that a term of this many tokens, from the list `atom`, starts here."""
    return atom + STRIDE * (tokens - 1)


# Bits that say how loosely the terms of a table or lexicon match.
BY_LEMMA: Final = 1
IGNORING_CASE: Final = 2

# Nodes of an automaton, each `[operation, argument, following nodes]`.
TEST: Final = 0  # consume a token that passes the test with this index
FORK: Final = 1  # go on at any following node, the first for preference; with none, accept
OPEN: Final = 2  # a capture, a lookup or a phrase starts
CAPTURE: Final = 3  # the capture with this name ends
LOOKUP: Final = 4  # the lookup in the table or lexicon with this name ends
ENTER: Final = 5  # a pattern with its own captures starts
YIELD: Final = 6  # that pattern ends, with this expression as its value
PHRASE: Final = 7  # a phrase ends
WHERE: Final = 8  # the lookup that ends next may use only rows that pass these column tests

Node = tuple[int, Any, list[int]]
Code = list[Any]  # an expression: its kind, its name, then its operands
# A column, whether the test is negated, and the values allowed; none means any but the empty one.
ColumnTest = list[Any]


class Atom(NamedTuple):
    """A fact that is true or false of a token. What its `values` are depends on its `kind`:

    - flag: its name in BUILT_IN
    - text, or a feature of the analyser: the texts allowed
    - len, value: ranges, as [lowest, highest]
    - regex: the expression
    - mark: a class that `as` gives
    - field: the texts `name=value`, of which a phrase or a mark must have one
    - literal: the text; words: texts that also match by lemma
    - table, lexicon: its name; rows: a lexicon's name, then column tests
    - class: alternatives, each as [atoms needed, atoms forbidden]
    - head, dependent: one such pair, which a neighbour in the dependency tree must satisfy
    """

    kind: str
    values: list[Any]
    origin: str = ""


class Test(NamedTuple):
    """A condition on one token: the atoms that it needs and forbids, and how it was written."""

    need: list[int]
    forbid: list[int]
    written: str


class Fragment(NamedTuple):
    """The nodes of one pattern, which are those from `exit` up to `stop`."""

    entry: int
    exit: int
    stop: int


class Search(NamedTuple):
    """One side of a context, divided for finding the words that satisfy it."""

    words: Fragment  # without the `...` that parts them from the rule's own
    gap: int | None  # the index of the test that tokens in that gap pass; None if there is none
    widest: int | None  # the most tokens in the gap


class Context(NamedTuple):
    """An `if` or `unless` line."""

    negated: bool
    left: Fragment | None
    right: Fragment | None
    written: str
    either: bool = False  # one side is enough, as with `near`
    # The left and the right side again, if the context captures or chooses a sense.
    searches: tuple[Search | None, Search | None] | None = None

    @property
    def has_two_ways(self) -> bool:
        """Whether each of its two sides is enough to let the rule apply."""
        return self.left is not None and self.right is not None and self.negated != self.either


class Example(NamedTuple):
    """An `example` or `never` line. `span` is what stood in braces, by character offset."""

    text: str
    span: tuple[int, int] | None
    output: str | None
    never: bool
    todo: bool
    origin: str


class Rule(NamedTuple):
    """A compiled rule. Its fragments index the nodes of its pass."""

    name: str
    verb: str  # rule, keep, keep whole, mark, join or split
    level: str  # the lowest at which it applies
    origin: str
    mark: str | None  # the class after `as`
    # One copy for each way of satisfying the contexts that have two ways: bit n of the copy's
    # index says that the nth of them is satisfied on the right, not on the left.
    bodies: list[Fragment]
    contexts: list[Context]
    requirements: list[Code]
    output: Code | None
    examples: list[Example]
    conditions: tuple[Code, ...] = ()  # its `when` lines
    head: str | None = None  # the capture whose fields its phrase takes
    fields: tuple[tuple[str, Code], ...] = ()  # its `set` lines
    until: str = HIGHEST_LEVEL  # the highest level at which it applies

    def applies_at(self, level: str) -> bool:
        """Whether the rule runs when `level` is asked for."""
        return rank(self.level) <= rank(level) <= rank(self.until)


class Pass(NamedTuple):
    """Rules that compete for the tokens in one reading of the line."""

    name: str
    level: str
    nodes: list[Node]
    rules: list[Rule]  # in order of precedence
    repeats: bool = False


class Respelling(NamedTuple):
    """A row of a `spelling` block."""

    old: str
    new: str
    previous: int | None  # the index of the test on the word before `old`
    following: int | None  # and on the word after it
    level: str
    origin: str


class SenseContexts(NamedTuple):
    """The contexts that a lexicon row gives in its columns `if` and `unless`."""

    nodes: list[Node]
    contexts: list[Context]


class Program(NamedTuple):
    """All that the engine needs of a pack, but for the rows of its lexicons."""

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
    languages: Languages
    analyser_arguments: list[str]
    analyser_folder: str
    looseness: dict[str, int]  # BY_LEMMA and IGNORING_CASE, for each table and lexicon
    glossaries: list[list[str]]  # the files of each `glossary` statement
    spelling: list[Respelling]
    senses: dict[str, SenseContexts]  # by the `condition` of a lexicon's sense
    outlines: dict[str, list[list[str]]]  # what each lexicon's `outline` was when compiling

    @classmethod
    def from_json(cls, data: list[Any]) -> Self:
        """The program that was stored as `data`."""
        program = cls(*data)
        return program._replace(
            atoms=[Atom(*atom) for atom in program.atoms],
            tests=[Test(*test) for test in program.tests],
            passes=[
                Pass(name, level, _nodes(nodes), [_rule(Rule(*rule)) for rule in rules], repeats)
                for name, level, nodes, rules, repeats in program.passes
            ],
            languages=Languages(*program.languages),
            spelling=[Respelling(*row) for row in program.spelling],
            senses={
                condition: SenseContexts(_nodes(nodes), [_context(Context(*c)) for c in contexts])
                for condition, (nodes, contexts) in program.senses.items()
            },
        )

    @property
    def levels(self) -> tuple[str, ...]:
        """C0 to C4 and any higher levels that the pack names, lowest first."""
        return tuple(sorted({*PAPER_LEVELS, *self.titles}, key=rank))

    @property
    def rules(self) -> list[Rule]:
        """The rules of all passes, in the order in which they run."""
        return [rule for pass_ in self.passes for rule in pass_.rules]

    def analyser_choice(self, replacement: str | None = None) -> AnalyserChoice:
        """The analyser that the pack asks for, with the dictionary that a user gives in place."""
        return AnalyserChoice(
            self.analyser,
            tuple(self.analyser_arguments),
            self.analyser_folder,
            tuple(self.dictionaries),
            replacement,
        )


def _nodes(nodes: list[Any]) -> list[Node]:
    return list(map(tuple, nodes))


def _rule(rule: Rule) -> Rule:
    return rule._replace(
        bodies=[Fragment(*body) for body in rule.bodies],
        contexts=[_context(Context(*context)) for context in rule.contexts],
        examples=[
            Example(*example)._replace(span=example[1] and (example[1][0], example[1][1]))
            for example in rule.examples
        ],
        conditions=tuple(rule.conditions),
        fields=tuple((name, code) for name, code in rule.fields),
    )


def _context(context: Context) -> Context:
    sides = context.searches
    return context._replace(
        left=context.left and Fragment(*context.left),
        right=context.right and Fragment(*context.right),
        searches=sides and (_search(sides[0]), _search(sides[1])),
    )


def _search(search: Search | None) -> Search | None:
    return search and Search(Fragment(*search[0]), search[1], search[2])
