"""What a rule file says, as a tree."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from pretrans.compiler.problems import Place

Tree = TypeVar("Tree")


class Name(NamedTuple):
    """A name or a string, and where it was written."""

    text: str
    place: Place


@dataclass(frozen=True)
class Expression:
    """A value to compute. An operator is a call, named by its sign.

    `kind` is number, text, variable, index, call, if, list (`@name`), regex, template, require or
    when. A variable and an index may have a `field`.
    """

    kind: str
    name: Name
    operands: tuple["Expression", ...] = ()
    field: Name | None = None


@dataclass(frozen=True)
class TokenTest:
    """One condition on a token. `kind` is class, regex, member, feature or relative."""

    kind: str
    name: Name  # for a relative: head or dependent
    negated: bool = False
    values: tuple[Name, ...] = ()  # of a feature
    tests: tuple["TokenTest", ...] = ()  # of a relative


@dataclass(frozen=True)
class Brackets:
    """`[…]`: one token that passes all the tests."""

    tests: tuple[TokenTest, ...]
    written: Name


@dataclass(frozen=True)
class Literal:
    """`"text"`, in one token or several."""

    text: Name


@dataclass(frozen=True)
class AnyOf:
    """Words in a lexicon's cell. Any of them matches, in any case and by lemma too."""

    words: tuple[Name, ...]


@dataclass(frozen=True)
class Reference:
    """The name of a class or of a pattern."""

    name: Name


@dataclass(frozen=True)
class Lookup:
    """`@name`: a term of a table or lexicon."""

    name: Name
    # Each is on the first, last, every or some token, or for `where` on the lexicon's row.
    filters: tuple[tuple[str, Brackets], ...]
    written: Name


@dataclass(frozen=True)
class Repeat:
    """A part with `?`, `*`, `+` or a count."""

    body: "Pattern"
    least: int
    most: int | None
    place: Place


@dataclass(frozen=True)
class Capture:
    """`name:part`."""

    name: Name
    body: "Pattern"


@dataclass(frozen=True)
class Sequence:
    """Parts that follow one another."""

    items: tuple["Pattern", ...]


@dataclass(frozen=True)
class Option:
    """One alternative, with the value after its `=>`."""

    body: Sequence
    value: Expression | None


@dataclass(frozen=True)
class Choice:
    """Alternatives, parted by `|`."""

    options: tuple[Option, ...]


Pattern = Brackets | Literal | AnyOf | Reference | Lookup | Repeat | Capture | Sequence | Choice


@dataclass(frozen=True)
class ContextLine:
    """An `if` or `unless` line. `near X` is read as `X ... _ ... X` where `either` side will do."""

    negated: bool
    left: Sequence | None
    right: Sequence | None
    written: Name
    gaps: tuple[bool, bool] = (False, False)  # whether `...` stands before and after the `_`
    either: bool = False
    within: int | None = None
    barrier: Choice | None = None


@dataclass(frozen=True)
class ExampleLine:
    """An `example` or `never` line. `span` is what stood in braces, by character offset."""

    text: str
    span: tuple[int, int] | None
    output: str | None
    never: bool
    todo: bool
    place: Place


@dataclass(frozen=True, kw_only=True)
class BaseStatement:
    """What every statement knows of how it was written."""

    change: Name | None = None  # the word `replace` or `extend` before it
    start: Place | None = field(default=None, compare=False, repr=False)  # of its first word


@dataclass(frozen=True)
class RuleStatement(BaseStatement):
    """A rule of any kind, with the lines under it. After `extend`, its body has no options."""

    name: Name
    verb: str  # rule, keep, keep whole, mark, join or split
    mark: Name | None  # the class after `as`
    body: Choice
    output: Expression | None
    contexts: tuple[ContextLine, ...]
    requirements: tuple[Expression, ...]
    examples: tuple[ExampleLine, ...]
    conditions: tuple[Expression, ...] = ()  # `when`
    head: Name | None = None
    fields: tuple[tuple[Name, Expression], ...] = ()  # `set`
    since: Name | None = None  # the level after `from`
    until: Name | None = None


@dataclass(frozen=True)
class Class(BaseStatement):
    """`class NAME = …`. Only `extend class NAME` may lack the alternatives."""

    name: Name
    body: Choice


@dataclass(frozen=True)
class NamedPattern(BaseStatement):
    """`pattern NAME = …`."""

    name: Name
    body: Choice


@dataclass(frozen=True)
class TableStatement(BaseStatement):
    """`table NAME { … }`."""

    name: Name
    rows: tuple[tuple[Name, Expression], ...]
    looseness: int = 0  # BY_LEMMA and IGNORING_CASE


@dataclass(frozen=True)
class LexiconStatement(BaseStatement):
    """`lexicon NAME "path" …`."""

    name: Name
    paths: tuple[Name, ...]
    looseness: int = 0


@dataclass(frozen=True)
class PassHeading(BaseStatement):
    """`pass NAME`, with where it goes."""

    name: Name
    side: str | None  # before, after, first or last
    neighbour: Name | None
    repeats: bool = False


@dataclass(frozen=True)
class SpellingRow:
    """`"old" before FOLLOWING after PREVIOUS -> "new"`."""

    old: Name
    new: Name
    previous: Pattern | None
    following: Pattern | None


@dataclass(frozen=True)
class Spelling(BaseStatement):
    """`spelling { … }`."""

    rows: tuple[SpellingRow, ...]


@dataclass(frozen=True)
class Directive(BaseStatement):
    """pack, extends, analyser, dictionary, glossary, include, without or level."""

    keyword: str
    argument: Name
    title: Name | None = None  # of a level
    more: tuple[Name, ...] = ()  # the further arguments of analyser


Definition = Class | NamedPattern | TableStatement | LexiconStatement
Statement = RuleStatement | Definition | PassHeading | Spelling | Directive


def transformed(tree: Tree, change: Callable[[Any], Any]) -> Tree:
    """A copy of a tree in which `change` has been applied to every node, from the leaves up."""
    result: Any = tree
    if type(tree) is tuple:
        result = tuple([transformed(item, change) for item in result])
    elif hasattr(tree, "__dataclass_fields__"):
        parts = {name: transformed(part, change) for name, part in vars(tree).items()}
        result = change(type(tree)(**parts))
    return result  # type: ignore[no-any-return]
