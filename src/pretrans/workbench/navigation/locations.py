"""Places in a file as an editor shows it."""

import re
import unicodedata
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from pretrans.compiler.problems import Place
from pretrans.errors import PretransError
from pretrans.workbench.packs.draft import PackDraft


class Location(NamedTuple):
    """The characters of one line from `column` up to, and not including, `end_column`."""

    file: str
    line: int
    column: int
    end_column: int

    def touches(self, line: int, column: int) -> bool:
        """Whether a cursor is in these characters, or just after them."""
        return line == self.line and self.column <= column <= self.end_column

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


@lru_cache(maxsize=64)
def split_lines(text: str) -> list[str]:
    """Return the lines of a text as they are written. The list is shared: do not change it."""
    return re.split(r"\r\n?|\n", text)


def whole_line(file: str, line: int, text: str) -> Location:
    """Return the location of a line whose text is `text`, without the blanks round it."""
    return Location(file, line, len(text) - len(text.lstrip()) + 1, len(text.rstrip()) + 1)


def location_of(place: Place, draft: PackDraft | None = None) -> Location:
    """Return the location of a place that the compiler or `check` reports.

    Given the draft, the columns are right even in a file whose accents are decomposed, and a
    problem that has only a line number covers its whole line.
    """
    written = place.source
    if draft:
        with suppress(PretransError, OSError, IndexError):
            written = split_lines(draft.text(place.file))[place.line - 1]
    if not place.source and written.strip():
        return whole_line(place.file, place.line, written)
    return locate(place, written)


def locate(place: Place, written: str) -> Location:
    """Return the location of a place in `written`, the line of which the compiler saw the NFC."""
    start, end = place.column, place.end
    if written != place.source and place.source:
        start, end = _as_written(written, start), _as_written(written, end)
    return Location(place.file, place.line, start, end)


def _as_written(line: str, column: int) -> int:
    for length in range(min(column, len(line)), len(line) + 1):
        if len(unicodedata.normalize("NFC", line[:length])) >= column:
            return length
    return len(line) + 1
