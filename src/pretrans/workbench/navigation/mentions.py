"""Every place where a rule file defines or uses a name."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import fields, is_dataclass
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from pretrans.compiler import syntax
from pretrans.compiler.parse import parse_file, statement_lines
from pretrans.compiler.problems import Problem
from pretrans.compiler.syntax import Name
from pretrans.errors import PretransError
from pretrans.workbench.navigation.locations import Location, locate, split_lines
from pretrans.workbench.packs.draft import PackDraft

# Names in different namespaces never clash. Classes, marks and patterns are all shapes; tables and
# lexicons are lists. A capture is in a namespace of its own rule, pattern or alternative.
SHAPE, LIST, RULE, PASS, CAPTURE, FILE = "shape", "list", "rule", "pass", "capture", "file"
DEFINED_BY = {
    syntax.Class: (SHAPE, "class"),
    syntax.NamedPattern: (SHAPE, "pattern"),
    syntax.TableStatement: (LIST, "table"),
    syntax.LexiconStatement: (LIST, "lexicon"),
    syntax.PassHeading: (PASS, "pass"),
    syntax.RuleStatement: (RULE, "rule"),
}


class Mention(NamedTuple):
    """A name at one place. `defines` is the kind of thing defined there, or "" for a use."""

    namespace: str
    name: str
    defines: str
    location: Location
    statement: syntax.Statement | None  # None in a lexicon's column `if` or `unless`
    scope: object = None  # what tells a capture from others of its name

    @property
    def symbol(self) -> tuple[str, str, object]:
        """Mentions of the same thing have equal symbols."""
        return self.namespace, self.name, self.scope


class ParsedFile(NamedTuple):
    """A rule file. `statements` lacks those that cannot be read, for which there are `problems`."""

    lines: list[str]
    statements: list[syntax.Statement]
    problems: list[Problem]
    mentions: list[Mention]
    ends: dict[int, int]  # from the first line of each statement to the line before the next

    def extent(self, statement: syntax.Statement) -> tuple[int, int]:
        """Return a statement's first and last line, without the blanks and comments after it."""
        assert statement.start
        first, last = statement.start.line, self.ends[statement.start.line]
        while self.lines[last - 1].strip()[:1] in ("", "#"):
            last -= 1
        return first, last


def parsed_file(draft: PackDraft, file: str | Path) -> ParsedFile:
    """Return what a rule file says, leaving out statements with mistakes."""
    text = ""
    with suppress(PretransError, OSError):
        text = draft.text(file)
    return _parsed(text, str(file))


@lru_cache(maxsize=100)
def _parsed(text: str, file: str) -> ParsedFile:
    lines, problems = split_lines(text), list[Problem]()
    statements = parse_file(text, file, problems, set())
    mentions = {}
    for statement in statements:
        for namespace, name, defines, scope in _names_in(statement):
            location = locate(name.place, lines[name.place.line - 1])
            if name.place.source.startswith("@", name.place.column - 1):
                location = location._replace(column=location.column + 1)
            scope = scope if namespace == CAPTURE else None
            mention = Mention(namespace, name.text, defines, location, statement, scope)
            mentions[namespace, location] = mention
    in_order = sorted(mentions.values(), key=lambda mention: mention.location)
    ends = {first + 1: last for first, last in statement_lines(lines)}
    return ParsedFile(lines, statements, problems, in_order, ends)


def _names_in(statement: syntax.Statement) -> Iterator[tuple[str, Name, str, object]]:
    scope: object = statement.start
    change = statement.change and statement.change.text
    if isinstance(statement, syntax.RuleStatement) and change != "replace":
        scope = statement.name.text  # `extend rule` uses the captures of the rule that it extends
    for namespace, name, defines in _heading_names(statement):
        yield namespace, name, defines, scope
    waiting: list[tuple[object, object]] = [(statement, scope)]
    while waiting:
        node, scope = waiting.pop()
        match node:
            case syntax.Option(_, value) if value:
                scope = value.name.place
            case syntax.Reference(name) | syntax.TokenTest("class", name):
                yield SHAPE, name, "", scope
            case syntax.TokenTest("member", name) | syntax.Expression("index" | "list", name):
                yield LIST, name, "", scope
            case syntax.Lookup(name, filters):
                yield LIST, name, "", scope
                node = tuple(tests for which, tests in filters if which != "where")  # no columns
            case syntax.Capture(name):
                yield CAPTURE, name, "capture", scope
            case syntax.Expression("variable", name):
                yield CAPTURE, name, "", scope
        if is_dataclass(node):
            waiting += [(getattr(node, field.name), scope) for field in fields(node)]
        elif type(node) is tuple:
            waiting += [(child, scope) for child in node]


def _heading_names(statement: syntax.Statement) -> Iterator[tuple[str, Name, str]]:
    if type(statement) in DEFINED_BY:
        namespace, kind = DEFINED_BY[type(statement)]
        yield namespace, statement.name, kind  # type: ignore[union-attr]
    match statement:
        case syntax.RuleStatement(mark=mark, head=head):
            yield from [(SHAPE, mark, "mark")] if mark else []
            yield from [(CAPTURE, head, "")] if head else []
        case syntax.PassHeading(neighbour=neighbour) if neighbour:
            yield PASS, neighbour, ""
        case syntax.LexiconStatement(paths=paths):
            yield from ((FILE, path, "") for path in paths)
        case syntax.Directive("without", name):
            yield RULE, name, ""
        case syntax.Directive("include" | "extends" | "glossary" | "dictionary", name):
            yield FILE, name, ""
