"""Parsing the text of one statement, and building its syntax tree."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

from lark import Lark, Token, Tree, UnexpectedInput
from lark.exceptions import VisitError
from lark.visitors import Transformer_NonRecursive, v_args

from pretrans.compiler import syntax
from pretrans.compiler.explanations import explain_syntax_error
from pretrans.compiler.problems import Place, mistake
from pretrans.compiler.syntax import Expression, Name
from pretrans.files.shipped import GRAMMAR
from pretrans.program.model import BY_LEMMA, IGNORING_CASE

MAX_DEPTH = 150  # of one statement's tree: 45 nested brackets, or a sum of 140 terms
MAX_DISTANCE = 100  # after `within`
PLAIN_NUMBER = re.compile(r"-?(0|[1-9][0-9_]{0,99})(\.[0-9]{1,99})?")


class Setting(NamedTuple):
    """A line under a rule or a limit of a context, of which there may be only one."""

    keyword: str
    value: Any
    place: Place


@cache
def _parser() -> Lark:
    return Lark(
        (GRAMMAR / "rules.lark").read_text(encoding="utf-8"),
        parser="lalr",
        start=["statement", "expression", "context"],
        propagate_positions=True,
    )


@v_args(inline=True)
class TreeBuilder(Transformer_NonRecursive[Token, Any]):
    """Parses some lines that start at `origin`, and builds their tree."""

    def __init__(self, origin: Place, lines: list[str]) -> None:
        super().__init__()
        self._origin, self._lines, self._text = origin, lines, "\n".join(lines)

    def read(self, start: str) -> Any:
        """The tree of a statement, an expression or a context. Raises RuleError."""
        try:
            tree = _parser().parse(self._text, start)
        except UnexpectedInput as error:
            line, column, message = explain_syntax_error(error, self._text, start)
            raise mistake(self._place(line, column), message) from None
        level: list[Tree[Token]] = [tree]
        for _ in range(MAX_DEPTH):
            level = [child for node in level for child in node.children if isinstance(child, Tree)]
            if not level:
                break
        else:
            raise mistake(self._origin, "this is nested too deeply. Give its parts names.")
        try:
            return self.transform(tree)
        except VisitError as error:
            raise error.orig_exc from None

    def _place(self, line: int, column: int) -> Place:
        if line == 1:
            return self._origin.moved(column - 1)
        return Place(self._origin.file, self._origin.line + line - 1, column, self._lines[line - 1])

    def _name(self, token: Token) -> Name:
        text = str(token)
        if token.type == "STRING":
            text = _unescape(text[1:-1])
        elif token.type == "QUOTED":
            text = re.sub(r"\\'|''", "'", text[1:-1])
        elif token.type == "ESCAPED":
            text = _unescape(text[2:-2])
        elif token.type == "REGEX":
            text = text[1:-1]
        elif token.type == "LOOKUP":
            text = text[1:]
        return Name(text, self._place(token.line or 1, token.column or 1).spanning(len(token)))

    def _written(self, meta: Any) -> Name:
        text = self._text[meta.start_pos : meta.end_pos]
        place = self._place(meta.line, meta.column).spanning(len(text.partition("\n")[0]))
        return Name(" ".join(text.split()), place)

    def __default__(self, data: str, children: list[Any], meta: Any) -> syntax.Directive:
        first, *more = map(self._name, children)
        return syntax.Directive(str(data), first, more=tuple(more))

    def change(self, word: Token, definition: syntax.BaseStatement) -> syntax.BaseStatement:
        return replace(definition, change=self._name(word))

    def level(self, name: Token, title: Token | None) -> syntax.Directive:
        return syntax.Directive("level", self._name(name), self._name(title) if title else None)

    def pass_(self, name: Token, placement: Any, repeat: Token | None) -> syntax.PassHeading:
        side, neighbour = placement or (None, None)
        return syntax.PassHeading(self._name(name), side, neighbour, bool(repeat))

    def placement(self, side: Token, other: Token | None = None) -> tuple[str, Name | None]:
        return str(side), self._name(other) if other else None

    def class_(self, name: Token, body: syntax.Choice | None) -> syntax.Class:
        return syntax.Class(self._name(name), body or syntax.Choice(()))

    def pattern(self, name: Token, body: syntax.Choice) -> syntax.NamedPattern:
        return syntax.NamedPattern(self._name(name), body)

    def looseness(self, *words: Token) -> int:
        return sum({BY_LEMMA if word.type == "BY_LEMMA" else IGNORING_CASE for word in words})

    def table(
        self, name: Token, looseness: int, *rows: tuple[Name, Expression]
    ) -> syntax.TableStatement:
        return syntax.TableStatement(self._name(name), rows, looseness)

    def spelling(self, *rows: syntax.SpellingRow) -> syntax.Spelling:
        return syntax.Spelling(rows)

    def respelling(self, old: Token, *rest: Any) -> syntax.SpellingRow:
        sides = _once_each(rest[:-1])
        return syntax.SpellingRow(
            self._name(old), self._name(rest[-1]), sides.get("after"), sides.get("before")
        )

    def neighbour(self, side: Token, test: syntax.Pattern) -> Setting:
        return Setting(str(side), test, self._name(side).place)

    def row(self, key: Token, value: Token | None) -> tuple[Name, Expression]:
        value = key if value is None else value
        kind = "number" if PLAIN_NUMBER.fullmatch(value) else "text"
        return self._name(key), Expression(kind, self._name(value))

    def lexicon(self, name: Token, *rest: Any) -> syntax.LexiconStatement:
        return syntax.LexiconStatement(
            self._name(name), tuple(map(self._name, rest[:-1])), rest[-1]
        )

    def verb(self, *words: Token) -> str:
        return " ".join(words)

    def rule(
        self,
        verb: str,
        name: Token,
        mark: Token | None,
        body: syntax.Choice,
        output: Token | None,
        *clauses: Any,
    ) -> syntax.RuleStatement:
        if verb == "mark":
            mark = mark or name
        settings = _once_each(clauses)
        expressions = [clause for clause in clauses if isinstance(clause, Expression)]
        return syntax.RuleStatement(
            self._name(name),
            verb,
            self._name(mark) if mark else None,
            body,
            self._template(output) if output else None,
            tuple(c for c in clauses if isinstance(c, syntax.ContextLine)),
            tuple(e for e in expressions if e.kind == "require"),
            tuple(c for c in clauses if isinstance(c, syntax.ExampleLine)),
            tuple(e for e in expressions if e.kind == "when"),
            settings.get("head"),
            tuple(value for keyword, value in settings.items() if keyword.startswith("set ")),
            settings.get("from"),
            settings.get("until"),
        )

    def addition(
        self, verb: str, name: Token, mark: Token | None, *clauses: Any
    ) -> syntax.RuleStatement:
        """What follows `extend`: a rule without a pattern."""
        rule: syntax.RuleStatement = self.rule(verb, name, mark, syntax.Choice(()), None, *clauses)
        return rule

    def _braced(self, string: Token) -> Iterator[tuple[str, bool, Place]]:
        """The stretches of a string, each with whether it stood in braces."""
        place = self._name(string).place
        for part in re.finditer(r"\{((?:\\.|[^\\{}])*)\}|(?:\\.|[^\\{}])+|(.)", string[1:-1]):
            at = place.moved(part.start() + 1)
            if part[2]:
                raise mistake(
                    at, f"this {part[2]} has no partner. For the sign itself, write \\{part[2]}."
                )
            yield (part[0], False, at) if part[1] is None else (part[1], True, at.moved(1))

    def _template(self, string: Token) -> Expression:
        parts = tuple(
            TreeBuilder(place, [text]).read("expression")
            if braced
            else Expression("text", Name(_unescape(text), place))
            for text, braced, place in self._braced(string)
        )
        return Expression("template", self._name(string), parts)

    @v_args(meta=True)
    def context(self, meta: Any, children: list[Any]) -> syntax.ContextLine:
        keyword, left, left_gap, right_gap, right, *limits = children
        written = self._written(meta)
        if left is None and right is None:
            raise mistake(written.place, "say what stands before or after the _.")
        for gap, side in ((left_gap, left), (right_gap, right)):
            if gap and side is None:
                message = "say what to look for beyond the ..., as in: if _ ... Verb"
                raise mistake(self._name(gap).place, message)
        if limits and not (left_gap or right_gap):
            message = f"`{limits[0].keyword}` limits a search. Put ... beside the _, or use near."
            raise mistake(limits[0].place, message)
        gaps = (bool(left_gap), bool(right_gap))
        return _limited(syntax.ContextLine(keyword == "unless", left, right, written, gaps), limits)

    @v_args(meta=True)
    def near(self, meta: Any, children: list[Any]) -> syntax.ContextLine:
        keyword, words, *limits = children
        side, written = syntax.Sequence((words,)), self._written(meta)
        context = syntax.ContextLine(keyword == "unless", side, side, written, (True, True), True)
        return _limited(context, limits)

    def within(self, digits: Token) -> Setting:
        place = self._name(digits).place
        if not digits.isdigit() or not 1 <= int(digits) <= MAX_DISTANCE:
            raise mistake(place, f"`within` takes a number of tokens from 1 to {MAX_DISTANCE}.")
        return Setting("within", int(digits), place)

    @v_args(meta=True)
    def barrier(self, meta: Any, children: list[syntax.Choice]) -> Setting:
        return Setting("not past", children[0], self._written(meta).place)

    @v_args(meta=True)
    def when(self, meta: Any, children: list[Expression]) -> Expression:
        return Expression("when", self._written(meta), tuple(children))

    def head(self, capture: Token) -> Setting:
        return Setting("head", name := self._name(capture), name.place)

    def set_(self, field: Token, value: Expression) -> Setting:
        return Setting(f"set {field}", (name := self._name(field), value), name.place)

    def bound(self, keyword: Token, level: Token) -> Setting:
        return Setting(str(keyword), name := self._name(level), name.place)

    @v_args(meta=True)
    def require(self, meta: Any, children: list[Expression]) -> Expression:
        return Expression("require", self._written(meta), tuple(children))

    def example(
        self, todo: Token | None, keyword: Token, string: Token, output: Token | None
    ) -> syntax.ExampleLine:
        text, span = "", None
        for part, braced, place in self._braced(string):
            if braced and span:
                raise mistake(
                    place, "an example has one pair of braces, round what the rule takes."
                )
            start, text = len(text), text + _unescape(part)
            span = (start, len(text)) if braced else span
        if output and keyword == "never":
            raise mistake(self._name(output).place, "'never' takes no output: the rule stays out.")
        expected = self._name(output).text if output else None
        place = self._name(keyword).place
        return syntax.ExampleLine(text, span, expected, keyword == "never", bool(todo), place)

    def choice(self, *options: syntax.Option) -> syntax.Choice:
        return syntax.Choice(options)

    def option(self, body: syntax.Sequence, value: Expression | None) -> syntax.Option:
        return syntax.Option(body, value)

    def sequence(self, *items: syntax.Pattern) -> syntax.Sequence:
        return syntax.Sequence(items)

    def capture(self, name: Token, body: syntax.Pattern) -> syntax.Capture:
        return syntax.Capture(self._name(name), body)

    def repeat(self, body: syntax.Pattern, times: Token) -> syntax.Repeat:
        bounds = {"?": "0,1", "*": "0,", "+": "1,"}.get(times, times[1:-1]).split(",")
        most = int(bounds[-1]) if bounds[-1].strip() else None
        return syntax.Repeat(body, int(bounds[0]), most, self._name(times).place)

    def literal(self, string: Token) -> syntax.Literal:
        return syntax.Literal(self._name(string))

    def reference(self, name: Token) -> syntax.Reference:
        return syntax.Reference(self._name(name))

    def characters(self, regex: Token) -> syntax.Brackets:
        return syntax.Brackets((self.test(None, regex),), Name(str(regex), self._name(regex).place))

    @v_args(meta=True)
    def brackets(self, meta: Any, tests: list[syntax.TokenTest]) -> syntax.Brackets:
        return syntax.Brackets(tuple(tests), self._written(meta))

    @v_args(meta=True)
    def lookup(self, meta: Any, children: list[Any]) -> syntax.Lookup:
        return syntax.Lookup(self._name(children[0]), tuple(children[1:]), self._written(meta))

    @v_args(meta=True)
    def filter(self, meta: Any, children: list[Any]) -> tuple[str, syntax.Brackets]:
        return str(children[0] or "every"), syntax.Brackets(
            tuple(children[1:]), self._written(meta)
        )

    def test(self, negation: Token | None, subject: Token) -> syntax.TokenTest:
        kind = {"NAME": "class", "REGEX": "regex", "LOOKUP": "member"}[subject.type]
        return syntax.TokenTest(kind, self._name(subject), bool(negation))

    def feature(self, negation: Token | None, key: Token, *values: Token) -> syntax.TokenTest:
        return syntax.TokenTest(
            "feature", self._name(key), bool(negation), tuple(map(self._name, values))
        )

    def relative(
        self, negation: Token | None, opening: Token, *tests: syntax.TokenTest
    ) -> syntax.TokenTest:
        name = Name(opening[:-1], self._name(opening).place.spanning(len(opening) - 1))
        return syntax.TokenTest("relative", name, bool(negation), tests=tests)

    def conditional(self, keyword: Token, *operands: Expression | None) -> Expression:
        return Expression("if", self._name(keyword), tuple(filter(None, operands)))

    def operation(self, left: Expression, operator: Token, right: Expression) -> Expression:
        sign = Name(" ".join(operator.split()), self._name(operator).place)
        return Expression("call", sign, (left, right))

    def not_(self, operand: Expression) -> Expression:
        return Expression("call", Name("not", operand.name.place), (operand,))

    def negative(self, sign: Token, operand: Expression) -> Expression:
        zero = Expression("number", Name("0", operand.name.place))
        return self.operation(zero, sign, operand)

    def number(self, digits: Token) -> Expression:
        return Expression("number", self._name(digits))

    def text(self, string: Token) -> Expression:
        return Expression("text", self._name(string))

    def variable(self, name: Token, field: Token | None) -> Expression:
        return Expression("variable", self._name(name), field=self._name(field) if field else None)

    def index(self, table: Token, key: Expression, field: Token | None) -> Expression:
        return Expression("index", self._name(table), (key,), self._name(field) if field else None)

    def list_(self, lookup: Token) -> Expression:
        return Expression("list", self._name(lookup))

    def regex(self, expression: Token) -> Expression:
        return Expression("regex", self._name(expression))

    def call(self, function: Token, *operands: Expression) -> Expression:
        return Expression("call", self._name(function), operands)


def _once_each(parts: Any) -> dict[str, Any]:
    """The values of the settings among `parts`, by keyword."""
    values = {}
    for part in parts:
        if isinstance(part, Setting):
            if part.keyword in values:
                raise mistake(part.place, f"`{part.keyword}` is given twice. Keep one.")
            values[part.keyword] = part.value
    return values


def _limited(context: syntax.ContextLine, limits: list[Setting]) -> syntax.ContextLine:
    values = _once_each(limits)
    return replace(context, within=values.get("within"), barrier=values.get("not past"))


def _unescape(text: str) -> str:
    return re.sub(r'\\(["\\{}])', r"\1", text)
