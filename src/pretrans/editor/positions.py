"""Converting between the workbench's places and the protocol's.

The workbench counts lines and code points from 1. The protocol counts from 0, in the units agreed
with the editor: usually UTF-16, in which 𠮷 is two.
"""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from lsprotocol import types
from pygls.workspace import PositionCodec

from pretrans.errors import PretransError
from pretrans.workbench.navigation.locations import Location, split_lines


class PositionConverter:
    """Converts places in the texts that `read` gives. Make a new one whenever a text changes."""

    def __init__(self, codec: PositionCodec, read: Callable[[Path], str]) -> None:
        self._codec, self._read = codec, read
        self._lines: dict[str, list[str]] = {}

    def _line(self, file: str, line: int) -> str:
        if file not in self._lines:
            self._lines[file] = []
            with suppress(PretransError, OSError):  # a workbook or a folder has no lines
                self._lines[file] = split_lines(self._read(Path(file)))
        return "".join(self._lines[file][line - 1 : line])

    def line_and_column(self, file: Path, position: types.Position) -> tuple[int, int]:
        """Return the workbench's line and column for a position that the editor sent."""
        line, units = position.line + 1, 0
        text = self._line(str(file), line)
        for column, character in enumerate(text, 1):
            units += self._codec.client_num_units(character)
            if units > position.character:
                return line, column
        return line, len(text) + 1

    def position(self, file: str, line: int, column: int | None) -> types.Position:
        """Return the editor's position for a column, or for the end of the line if it is None."""
        before = self._line(file, line)[: None if column is None else column - 1]
        return types.Position(line - 1, self._codec.client_num_units(before))

    def range(self, location: Location) -> types.Range:
        file, line, column, end_column = location
        return types.Range(self.position(file, line, column), self.position(file, line, end_column))
