"""From the text of a rule file to its statements."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any

from lark import Lark, Token, Tree, UnexpectedInput
from lark.exceptions import VisitError
from lark.visitors import Transformer_NonRecursive, v_args

from pretrans.compiler import syntax
from pretrans.compiler.explanations import CLAUSES, STATEMENTS, explain_syntax_error
from pretrans.compiler.problems import Place, Problem, RuleError, mistake
from pretrans.compiler.syntax import Expression, Name
from pretrans.files.shipped import GRAMMAR

MAX_DEPTH = 150  # of one statement's tree: 45 nested brackets, or a sum of 140 terms
FIRST_WORD = re.compile(r"(\s*)(\w[\w-]*)?(\s+[^\s|()\"\[@/])?")
NOT_CODE = re.compile(r'"(?:\\.|[^"\\])*"|#.*')
PLAIN_NUMBER = re.compile(r"-?(0|[1-9][0-9_]{0,99})(\.[0-9]{1,99})?")


def parse_file(
    text: str, file: str, problems: list[Problem], unread: set[str]
) -> list[syntax.Statement]:
    """The statements that parse. The others add to `problems`, and their names to `unread`."""
    statements, faults, names = _parse_file(text, file)
    problems += faults
    unread |= names
    return statements[:]


@lru_cache(maxsize=100)  # an editor compiles after each keystroke, and few files have changed
def _parse_file(text: str, file: str) -> tuple[list[syntax.Statement], list[Problem], set[str]]:
    lines = re.split(r"\r\n?|\n", unicodedata.normalize("NFC", text))
    statements = []
    problems: list[Problem] = []
    unread: set[str] = set()
    for first, last in _statement_lines(lines):
        reader = _Reader(Place(file, first + 1, 1, lines[first]), lines[first:last])
        try:
            statements.append(reader.read("statement"))
        except RuleError as error:
            problems.extend(error.problems)
            unread.update(re.findall(r"[\w-]+", re.split(r'[:={"]', lines[first])[0])[1:])
    return statements, problems, unread


def _statement_lines(lines: list[str]) -> Iterator[tuple[int, int]]:
    """A statement runs to the next keyword, or to the next word in the margin."""
    first, in_table = None, False
    for number, line in enumerate(lines):
        code = NOT_CODE.sub('""', line) if '"' in line or "#" in line else line
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        head = FIRST_WORD.match(line)
        assert head
        indent, word, argument = head.groups()
        if in_table:  # its rows may start with any word; only a plain heading ends an open one
            opens = word in STATEMENTS and not indent and re.search(r"[:={]", code) is not None
        else:
            opens = bool(word in STATEMENTS and argument) or bool(
                word and word not in CLAUSES and not indent
            )
            opens |= word in ("include", "extends", "dictionary") and '"' in line
        if opens or first is None:
            if first is not None:
                yield first, number
            first, in_table = number, word == "table"
        in_table &= "}" not in code
    if first is not None:
        yield first, len(lines)


@cache
def _parser() -> Lark:
    return Lark(
        (GRAMMAR / "rules.lark").read_text(encoding="utf-8"),
        parser="lalr",
        start=["statement", "expression"],
        propagate_positions=True,
    )


@v_args(inline=True)
class _Reader(Transformer_NonRecursive[Token, Any]):
    """Parses some lines that start at `origin`, and builds their tree."""

    def __init__(self, origin: Place, lines: list[str]) -> None:
        super().__init__()
        self._origin, self._lines, self._text = origin, lines, "\n".join(lines)

    def read(self, start: str) -> Any:
        try:
            tree = _parser().parse(self._text, start)
        except UnexpectedInput as error:
            line, column, message = explain_syntax_error(error, self._text, start)
            raise mistake(self._place(line, column), message) from None
        level: list[Tree[Token]] = [tree]
        for _ in range(MAX_DEPTH):
            level = [child for node in level for child in node.children if isinstance(child, Tree)]
        if level:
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
        elif token.type in ("QUOTED", "REGEX"):
            text = text[1:-1]
        elif token.type == "LOOKUP":
            text = text[1:]
        return Name(text, self._place(token.line or 1, token.column or 1).spanning(len(token)))

    def _written(self, meta: Any) -> Name:
        text = self._text[meta.start_pos : meta.end_pos]
        place = self._place(meta.line, meta.column).spanning(len(text.partition("\n")[0]))
        return Name(" ".join(text.split()), place)

    def __default__(self, data: str, children: list[Any], meta: Any) -> syntax.Directive:
        return syntax.Directive(str(data), self._name(children[0]))

    def level(self, name: Token, title: Token | None) -> syntax.Directive:
        return syntax.Directive("level", self._name(name), self._name(title) if title else None)

    def pass_(self, name: Token, side: Token | None, other: Token | None) -> syntax.PassHeading:
        neighbour = self._name(other) if other else None
        return syntax.PassHeading(self._name(name), side and side.value, neighbour)

    def class_(self, name: Token, body: syntax.Choice) -> syntax.Class:
        return syntax.Class(self._name(name), body)

    def pattern(self, name: Token, body: syntax.Choice) -> syntax.NamedPattern:
        return syntax.NamedPattern(self._name(name), body)

    def table(self, name: Token, *rows: tuple[Name, Expression]) -> syntax.Table:
        return syntax.Table(self._name(name), rows)

    def row(self, key: Token, value: Token | None) -> tuple[Name, Expression]:
        value = key if value is None else value
        kind = "number" if PLAIN_NUMBER.fullmatch(value) else "text"
        return self._name(key), Expression(kind, self._name(value))

    def lexicon(self, name: Token, *paths: Token) -> syntax.Lexicon:
        return syntax.Lexicon(self._name(name), tuple(map(self._name, paths)))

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
    ) -> syntax.Rule:
        if verb == "mark":
            mark = mark or name
        return syntax.Rule(
            self._name(name),
            verb,
            self._name(mark) if mark else None,
            body,
            self._template(output) if output else None,
            tuple(c for c in clauses if isinstance(c, syntax.Context)),
            tuple(c for c in clauses if isinstance(c, Expression)),
            tuple(c for c in clauses if isinstance(c, syntax.Example)),
        )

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
            _Reader(place, [text]).read("expression")
            if braced
            else Expression("text", Name(_unescape(text), place))
            for text, braced, place in self._braced(string)
        )
        return Expression("template", self._name(string), parts)

    @v_args(meta=True)
    def context(self, meta: Any, children: list[Any]) -> syntax.Context:
        keyword, left, right = children
        if left is None and right is None:
            raise mistake(self._written(meta).place, "say what stands before or after the _.")
        return syntax.Context(keyword == "unless", left, right, self._written(meta))

    @v_args(meta=True)
    def require(self, meta: Any, children: list[Expression]) -> Expression:
        return Expression("require", self._written(meta), tuple(children))

    def example(
        self, todo: Token | None, keyword: Token, string: Token, output: Token | None
    ) -> syntax.Example:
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
        return syntax.Example(text, span, expected, keyword == "never", bool(todo), place)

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
    def brackets(self, meta: Any, tests: list[syntax.Test]) -> syntax.Brackets:
        return syntax.Brackets(tuple(tests), self._written(meta))

    @v_args(meta=True)
    def lookup(self, meta: Any, children: list[Any]) -> syntax.Lookup:
        return syntax.Lookup(self._name(children[0]), tuple(children[1:]), self._written(meta))

    @v_args(meta=True)
    def filter(self, meta: Any, children: list[Any]) -> tuple[str, syntax.Brackets]:
        return str(children[0] or "every"), syntax.Brackets(
            tuple(children[1:]), self._written(meta)
        )

    def test(self, negation: Token | None, subject: Token) -> syntax.Test:
        kind = {"NAME": "class", "REGEX": "regex", "LOOKUP": "member"}[subject.type]
        return syntax.Test(kind, self._name(subject), bool(negation))

    def feature(self, negation: Token | None, key: Token, *values: Token) -> syntax.Test:
        return syntax.Test(
            "feature", self._name(key), bool(negation), tuple(map(self._name, values))
        )

    def operation(self, left: Expression, operator: Token, right: Expression) -> Expression:
        return Expression("call", self._name(operator), (left, right))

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

    def index(self, table: Token, key: Expression) -> Expression:
        return Expression("index", self._name(table), (key,))

    def call(self, function: Token, *operands: Expression) -> Expression:
        return Expression("call", self._name(function), operands)


def _unescape(text: str) -> str:
    return re.sub(r'\\(["\\{}])', r"\1", text)
