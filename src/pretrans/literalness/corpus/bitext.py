"""A corpus of pairs that is checked whole before any work starts, and can be read many times."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from pretrans.errors import PretransError
from pretrans.files.access import FilePath
from pretrans.files.corpus.options import NO_OPTIONS, CorpusOptions
from pretrans.files.corpus.reader import read_pairs
from pretrans.files.tables.delimited import one_cell
from pretrans.files.tables.reader import column_name

NOT_TEXT = ("score", "noise", "label")  # never a side, even where the table has no other


class BitextRow(NamedTuple):
    """One pair, with its line in the input file and every cell of its row."""

    line: int
    doc: str
    source: str
    target: str
    cells: list[str]


@dataclass(frozen=True)
class Bitext:
    """The rows of a corpus. Each iteration reads them afresh from a temporary copy."""

    name: str
    header: list[str]
    size: int
    copy: Path
    doc_column: int | None
    source_column: int
    target_column: int

    def __len__(self) -> int:
        return self.size

    def __iter__(self) -> Iterator[BitextRow]:
        doc, source, target = self.doc_column, self.source_column, self.target_column
        with open(self.copy, encoding="utf-8", newline="\n") as file:
            for text in file:
                line, *cells = text[:-1].split("\t")
                name = "" if doc is None else cells[doc].strip()
                yield BitextRow(int(line), name, cells[source], cells[target], cells)

    def pairs(self) -> Iterator[tuple[str, str]]:
        """Yield the source and target of each row."""
        return ((row.source, row.target) for row in self)

    def find_column(self, name: str) -> int | None:
        """Return the position of the column `name`, in any letter case, or None."""
        names = [column_name(cell) for cell in self.header]
        return names.index(column_name(name)) if column_name(name) in names else None

    def require_column(self, name: str, advice: str) -> int:
        """Return the position of the column `name`, or raise an error that ends with `advice`."""
        position = self.find_column(name)
        if position is None:
            message = f"there is no column {name}, only {', '.join(self.header)}. {advice}"
            raise PretransError(message, self.name)
        return position

    def require_pairs(self) -> None:
        """Raise PretransError if the corpus is empty."""
        if not self.size:
            raise PretransError("there are no pairs in this file", self.name)

    def rows_at(self, positions: Iterable[int]) -> dict[int, BitextRow]:
        """Return the rows at `positions`, which count from 0, by position."""
        wanted = set(positions)
        return {at: row for at, row in enumerate(self) if at in wanted}


@contextmanager
def open_bitext(
    path: FilePath, target_path: FilePath | None = None, *, options: CorpusOptions = NO_OPTIONS
) -> Iterator[Bitext]:
    """Read a file of pairs, or two line-aligned files. The rows wait on disk, not in memory.

    Tabs and line breaks inside a cell become spaces, so that every row can be written as TSV.
    """
    pairs = read_pairs(path, target_path, options)
    for column in (pairs.source_column, pairs.target_column):
        if column_name(pairs.header[column]) in NOT_TEXT and not options.target_column:
            message = (
                f"the columns {', '.join(pairs.header)} do not hold both a source and a target"
            )
            raise PretransError(message, path)
    with TemporaryDirectory(prefix="pretrans-") as folder:
        copy, size = Path(folder, "rows"), 0
        with open(copy, "w", encoding="utf-8", newline="\n") as file:
            for pair in pairs:
                file.write(tsv_line([str(pair.line), *map(one_cell, pair.cells)]))
                size += 1
        header = [one_cell(cell) for cell in pairs.header]
        columns = (pairs.doc_column, pairs.source_column, pairs.target_column)
        yield Bitext(str(path), header, size, copy, *columns)


def tsv_line(cells: Iterable[str]) -> str:
    """Return a line of unquoted TSV, which keeps the corpus's text exactly as it is."""
    return "\t".join(cells) + "\n"
