"""What a rule file says, as a tree."""

from dataclasses import dataclass
from typing import NamedTuple

from pretrans.compiler.problems import Place


class Name(NamedTuple):
    """A name or a string, and where it was written."""

    text: str
    place: Place


@dataclass(frozen=True)
class Expression:
    """`kind` is number, text, variable, index, call, template or require; an operator is a call."""

    kind: str
    name: Name
    operands: tuple["Expression", ...] = ()
    field: Name | None = None


@dataclass(frozen=True)
class Test:
    """One condition on a token. `kind` is class, regex, member or feature."""

    kind: str
    name: Name
    negated: bool = False
    values: tuple[Name, ...] = ()


@dataclass(frozen=True)
class Brackets:
    tests: tuple[Test, ...]
    written: Name


@dataclass(frozen=True)
class Literal:
    text: Name


@dataclass(frozen=True)
class Reference:
    name: Name


@dataclass(frozen=True)
class Lookup:
    name: Name
    filters: tuple[
        tuple[str, Brackets], ...
    ]  # each applies to the first, last, every or some token
    written: Name


@dataclass(frozen=True)
class Repeat:
    body: "Pattern"
    least: int
    most: int | None
    place: Place


@dataclass(frozen=True)
class Capture:
    name: Name
    body: "Pattern"


@dataclass(frozen=True)
class Sequence:
    items: tuple["Pattern", ...]


@dataclass(frozen=True)
class Option:
    body: Sequence
    value: Expression | None


@dataclass(frozen=True)
class Choice:
    options: tuple[Option, ...]


Pattern = Brackets | Literal | Reference | Lookup | Repeat | Capture | Sequence | Choice


@dataclass(frozen=True)
class Context:
    negated: bool
    left: Sequence | None
    right: Sequence | None
    written: Name


@dataclass(frozen=True)
class Example:
    text: str
    span: tuple[int, int] | None
    output: str | None
    never: bool
    todo: bool
    place: Place


@dataclass(frozen=True)
class Rule:
    name: Name
    verb: str  # rule, keep, keep whole, mark, join or split
    mark: Name | None
    body: Choice
    output: Expression | None
    contexts: tuple[Context, ...]
    requirements: tuple[Expression, ...]
    examples: tuple[Example, ...]


@dataclass(frozen=True)
class Class:
    name: Name
    body: Choice


@dataclass(frozen=True)
class NamedPattern:
    name: Name
    body: Choice


@dataclass(frozen=True)
class Table:
    name: Name
    rows: tuple[tuple[Name, Expression], ...]


@dataclass(frozen=True)
class Lexicon:
    name: Name
    paths: tuple[Name, ...]


@dataclass(frozen=True)
class PassHeading:
    name: Name
    side: str | None  # before or after
    neighbour: Name | None


@dataclass(frozen=True)
class Directive:
    """pack, extends, analyser, dictionary, include, without or level, with its argument."""

    keyword: str
    argument: Name
    title: Name | None = None  # of a level


Definition = Class | NamedPattern | Table | Lexicon
Statement = Rule | Definition | PassHeading | Directive
