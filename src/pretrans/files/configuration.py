"""Reading YAML into annotated dataclasses, with the line of whatever does not fit.

Values are read as the type that their field asks for, so `target: no` is Norwegian, and `1e-3`,
`10,000` and `50K` are numbers.
"""

import re
from collections.abc import Mapping
from dataclasses import MISSING, dataclass, fields, is_dataclass
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NoReturn, TypeVar, Union, get_args, get_origin
from typing import get_type_hints as type_hints

import yaml
from yaml import MappingNode, Node, ScalarNode, SequenceNode

from pretrans.errors import PretransError, did_you_mean
from pretrans.files.lines import read_lines

T = TypeVar("T")
MAX_BYTES = 2**20
MERGE, MAX_MERGES = "tag:yaml.org,2002:merge", 8  # YAML's `<<: *defaults`
TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
WHOLE = re.compile(r"\d{1,12}|\d{1,3}([,_ ]\d{3}){1,3}")
ROUNDED = re.compile(r"(\d{1,6}(?:\.\d{1,3})?) ?([km])", re.IGNORECASE)


@dataclass(frozen=True)
class Between:
    """The range of a number in a configuration: `Annotated[int, Between(1, 100)]`."""

    least: float
    most: float


Count = Annotated[int, Between(1, 10**9)]
Proportion = Annotated[float, Between(0, 1)]


class YamlFile:
    """A parsed configuration file. Every fault is a PretransError with the file and line.

    A field of a dataclass may be a `str`, a `bool`, a `Literal`, a number annotated with `Between`,
    another dataclass, a tuple or a union of these, or a YAML `Node` that the caller reads later.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        if path.stat().st_size > MAX_BYTES:
            raise PretransError("a configuration may have 1 MB; this is probably not one", path)
        try:
            text = "\n".join(read_lines(path))
        except PretransError as error:
            raise PretransError("this is not UTF-8 text", path, error.line) from None
        try:
            root = yaml.compose(text, yaml.SafeLoader)
        except yaml.MarkedYAMLError as error:
            line = error.problem_mark.line + 1 if error.problem_mark else None
            raise PretransError(f"this is not valid YAML: {error.problem}", path, line) from None
        except (yaml.YAMLError, RecursionError):
            raise PretransError("this is not a YAML configuration", path) from None
        if root is None:
            raise PretransError("this configuration is empty", path)
        self.root: Node = root

    def fail(self, node: Node, message: str) -> NoReturn:
        """Raise `message` as a fault at the line of `node`."""
        raise PretransError(message, self.path, node.start_mark.line + 1)

    def entries(
        self, node: Node, known: list[str] | None = None, depth: int = 0
    ) -> dict[str, Node]:
        """Return the values of a mapping by key. Refuse a repeated key, or one not in `known`."""
        if _is_empty(node):
            return {}
        if not isinstance(node, MappingNode):
            self.fail(node, "expected `key: value` entries here")
        found: dict[str, Node] = {}
        merged: dict[str, Node] = {}
        for key, value in node.value:
            if key.tag == MERGE:
                if depth > MAX_MERGES:
                    self.fail(key, f"`<<` is nested more than {MAX_MERGES} deep")
                for other in value.value if isinstance(value, SequenceNode) else [value]:
                    merged = self.entries(other, known, depth + 1) | merged
                continue
            name = self.value(str, key, "a key")
            if name in found:
                self.fail(key, f"`{name}` is given twice")
            if known is not None and name not in known:
                hint = did_you_mean(name, known) or f" The keys are {', '.join(known)}."
                self.fail(key, f"unknown key `{name}`.{hint}")
            found[name] = value
        return merged | found

    def record(
        self,
        kind: type[T],
        node: Node,
        size: object = None,
        already_read: Mapping[str, Any] | None = None,
        **inherited: Any,
    ) -> T:
        """Read a mapping as the dataclass `kind`, taking what it does not say from `inherited`.

        With a `size`, any value may be a mapping from sizes to values, and that size's is read.
        `already_read` has the values of keys that the caller reads in a way of its own.
        """
        hints, already_read = type_hints(kind, include_extras=True), already_read or {}
        values = {**inherited, **already_read} | {
            name: self.value(hints[name], child, f"`{name}`", size)
            for name, child in self.entries(node, list(hints)).items()
            if name not in already_read
        }
        for field in fields(kind):  # type: ignore[arg-type]
            if field.name not in values and field.default is field.default_factory is MISSING:
                self.fail(node, f"`{field.name}` is missing")
        try:
            return kind(**values)
        except ValueError as error:
            self.fail(node, str(error))

    def value(self, kind: Any, node: Node, name: str, size: object = None) -> Any:
        """Read `node` as the type `kind`. `name` is what a message calls the value."""
        options = get_args(kind) if get_origin(kind) in (Union, UnionType) else (kind,)
        options = tuple(option for option in options if option is not NoneType)
        first = options[0]
        if first is Node:
            return node
        if isinstance(first, type) and is_dataclass(first):
            return self.record(first, node, size)
        if get_origin(first) is tuple:
            items = node.value if isinstance(node, SequenceNode) else [node]
            if any(map(_split_number, items, items[1:])):
                self.fail(node, f"in {name}, write numbers without commas, as in [2500, 10000]")
            values = tuple(self.value(get_args(first)[0], item, name) for item in items)
            if len(set(values)) < len(values):
                self.fail(node, f"{name} lists the same thing twice")
            return values
        if isinstance(node, MappingNode) and size is not None:
            for label, child in self.entries(node).items():
                if (whole_number(label) or label.lower()) == size:
                    return self.value(kind, child, name)
            self.fail(node, f"{name} has no value for the size {size}")
        if isinstance(node, ScalarNode) and not _is_empty(node):
            for option in options:
                if (parsed := _parse(option, node.value)) is not None:
                    return parsed
        given = f", not `{node.value}`" if isinstance(node.value, str) and node.value else ""
        self.fail(node, f"{name} must be {' or '.join(map(_expected, options))}{given}")


def _is_empty(node: Node) -> bool:
    return isinstance(node, ScalarNode) and not node.value


def _split_number(first: Node, second: Node) -> bool:
    """YAML reads [2,500] as two numbers."""
    if not (isinstance(first, ScalarNode) and isinstance(second, ScalarNode)):
        return False
    touching = second.start_mark.index - first.end_mark.index == 1
    return touching and bool(WHOLE.fullmatch(f"{first.value},{second.value}"))


def whole_number(text: str) -> int | None:
    """Return the number that people write as 10000, 10,000 or 10K, or None for other text."""
    if rounded := ROUNDED.fullmatch(text):
        return round(float(rounded[1]) * (1000 if rounded[2] in "kK" else 1000000))
    return int(re.sub(r"\D", "", text)) if WHOLE.fullmatch(text) else None


def _parse(kind: Any, text: str) -> object:
    if get_origin(kind) is Literal:
        return next((word for word in get_args(kind) if word.lower() == text.lower()), None)
    if get_origin(kind) is Annotated:
        base, bounds = get_args(kind)
        number: float | None
        if base is int:
            number = whole_number(text)
        else:
            text = text.removesuffix("%").strip() if bounds.most == 100 else text
            number = float(text) if re.fullmatch(r"\d*\.?\d+([eE][-+]?\d+)?", text) else None
        return number if number is not None and bounds.least <= number <= bounds.most else None
    return TRUTH.get(text.lower()) if kind is bool else text if text.isprintable() else None


def _expected(kind: Any) -> str:
    if get_origin(kind) is Literal:
        return " or ".join(f"`{word}`" for word in get_args(kind))
    if get_origin(kind) is Annotated:
        base, bounds = get_args(kind)
        return f"a {'whole ' * (base is int)}number from {bounds.least:,} to {bounds.most:,}"
    return "true or false" if kind is bool else "text"
