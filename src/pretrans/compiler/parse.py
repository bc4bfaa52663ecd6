"""From the text of a rule file to its statements."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from pretrans.compiler import syntax
from pretrans.compiler.explanations import CLAUSES, DEFINITIONS, STATEMENTS
from pretrans.compiler.problems import Place, Problem, RuleError
from pretrans.compiler.trees import TreeBuilder

FIRST_WORD = re.compile(
    rf"(\s*)(?:(?:replace|extend)\s+(?=(?:{'|'.join(DEFINITIONS)})\s))?"
    r"(\w[\w-]*)?(\s+[^\s|()\"\[@/])?"
)
NOT_CODE = re.compile(r'"(?:\\.|[^"\\])*"|#.*')
# These start a statement only in the margin or in this shape, since a pattern may have their name.
UNRESERVED = ("extend", "glossary", "replace", "spelling")
UNMISTAKABLE = re.compile(r'\s*(glossary\s*"[^"]+\.\w+"|spelling\s*\{(?!\s*[0-9]))')


def parse_file(
    text: str, file: str, problems: list[Problem], unread: set[str]
) -> list[syntax.Statement]:
    """The statements that parse. The others add to `problems`, and their names to `unread`."""
    statements, faults, names = _parse_file(text, file)
    problems += faults
    unread |= names
    return statements[:]


def lines_of(text: str) -> list[str]:
    """The lines of a rule file, as places count them."""
    return re.split(r"\r\n?|\n", unicodedata.normalize("NFC", text))


@lru_cache(maxsize=100)  # an editor compiles after each keystroke, and few files have changed
def _parse_file(text: str, file: str) -> tuple[list[syntax.Statement], list[Problem], set[str]]:
    lines = lines_of(text)
    statements = []
    problems: list[Problem] = []
    unread: set[str] = set()
    for first, last in statement_lines(lines):
        origin, own = Place(file, first + 1, 1, lines[first]), lines[first:last]
        try:
            statement = TreeBuilder(origin, own).read("statement")
        except RuleError as error:
            problems.extend(error.problems)
            unread.update(re.findall(r"[\w-]+", re.split(r'[:={"]', lines[first])[0])[1:])
        else:
            start = origin.moved(len(own[0]) - len(own[0].lstrip()))
            statements.append(replace(statement, start=start))
    return statements, problems, unread


def statement_lines(lines: list[str]) -> Iterator[tuple[int, int]]:
    """The index of each statement's first line, and of the line after its last.

    A statement runs to the next keyword, or to the next word in the margin.
    """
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
            opens = bool(word in STATEMENTS and word not in UNRESERVED and argument)
            opens |= bool(word and word not in CLAUSES and not indent)
            opens |= UNMISTAKABLE.match(line) is not None
            opens |= word in ("include", "extends", "dictionary") and '"' in line
        if opens or first is None:
            if first is not None:
                yield first, number
            first, in_table = number, word == "table"
        in_table &= "}" not in code
    if first is not None:
        yield first, len(lines)
