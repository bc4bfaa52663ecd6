"""Mistakes in rule files, shown with a caret under the place."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from wcwidth import wcwidth

from pretrans.errors import PretransError

MAX_SHOWN = 50
EXCERPT = 100  # characters shown on each side of the caret


class Place(NamedTuple):
    """A stretch of one line of a rule file."""

    file: str
    line: int
    column: int  # in characters, from 1
    source: str  # the whole line
    length: int = 1  # in characters

    @property
    def end(self) -> int:
        """The column after the last character."""
        return self.column + self.length

    def moved(self, columns: int) -> "Place":
        """The single character that stands this many columns further right."""
        return self._replace(column=self.column + columns, length=1)

    def spanning(self, length: int) -> "Place":
        """The stretch of this many characters that starts here."""
        return self._replace(length=length)

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


class Problem(NamedTuple):
    """A mistake or a warning at a place. It prints with its line and a caret."""

    place: Place
    message: str
    severity: str = "error"

    def __str__(self) -> str:
        at = self.place.column - 1
        source = self.place.source
        before = _printable(source[max(0, at - EXCERPT) : at])
        indent = " " * sum(max(wcwidth(character), 0) for character in before)
        return (
            f"{self.place}:{self.place.column}: {self.severity}: {self.message}\n"
            f"    {before}{_printable(source[at : at + EXCERPT])}\n"
            f"    {indent}^"
        )


class RuleError(PretransError):
    """Every mistake found in a pack."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = sorted(set(problems))
        first = self.problems[0]
        super().__init__(first.message, first.place.file, first.place.line)
        self.args = (self.problems,)

    def __str__(self) -> str:
        shown = [str(problem) for problem in self.problems[:MAX_SHOWN]]
        if len(self.problems) > MAX_SHOWN:
            shown.append(f"and {len(self.problems) - MAX_SHOWN} more")
        return "\n".join(shown)


def mistake(place: Place, message: str) -> RuleError:
    """The error to raise for one mistake."""
    return RuleError([Problem(place, message)])


@contextmanager
def collecting(problems: list[Problem]) -> Iterator[None]:
    """Note the mistakes of one statement and go on to the next."""
    try:
        yield
    except RuleError as error:
        problems.extend(error.problems)


def _printable(text: str) -> str:
    return "".join(" " if wcwidth(character) < 0 else character for character in text)
