"""A corpus of pairs, checked whole before any work starts, that can be read many times over."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple, TypeVar

from pretrans.errors import PretransError
from pretrans.files.access import FilePath, content_suffix
from pretrans.files.lines import read_lines, read_parallel
from pretrans.literalness.table import Record, column_name, one_cell, read_table, tsv_line

T = TypeVar("T")


class Row(NamedTuple):
    line: int
    doc: str
    source: str
    target: str
    cells: list[str]


@dataclass(frozen=True)
class Bitext:
    name: str
    header: list[str]
    size: int
    copy: Path

    def __len__(self) -> int:
        return self.size

    def __iter__(self) -> Iterator[Row]:
        doc, source, target = self.find("doc"), self.column("source"), self.column("target")
        with open(self.copy, encoding="utf-8", newline="\n") as file:
            for text in file:
                line, *cells = text[:-1].split("\t")
                name = "" if doc is None else cells[doc].strip()
                yield Row(int(line), name, cells[source], cells[target], cells)

    def find(self, name: str) -> int | None:
        names = [column_name(cell) for cell in self.header]
        return names.index(column_name(name)) if column_name(name) in names else None

    def column(self, name: str, advice: str = "") -> int:
        position = self.find(name)
        if position is None:
            message = f"there is no column {name}, only {', '.join(self.header)}. {advice}"
            raise PretransError(message.strip(), self.name)
        return position

    def pick(self, positions: Iterable[int]) -> dict[int, Row]:
        wanted = set(positions)
        return {at: row for at, row in enumerate(self) if at in wanted}


@contextmanager
def open_bitext(
    path: FilePath,
    target_path: FilePath | None = None,
    *,
    encoding: str = "utf-8",
    source_lang: str | None = None,
    target_lang: str | None = None,
) -> Iterator[Bitext]:
    """A table, a TMX file, or two line-aligned files. The rows wait on disk, not in memory."""
    header = ["doc", "source", "target"]
    records: Iterable[Record]
    if target_path is not None:
        pairs = read_parallel(path, target_path, encoding)
        records = enumerate((["", *map(one_cell, pair)] for pair in pairs), 1)
    elif content_suffix(path) == ".tmx":
        from pretrans.literalness.tmx import read_tmx

        records = enumerate(read_tmx(path, source_lang, target_lang), 1)
    else:
        header, records = read_table(path, ("source", "target"), encoding)
    with TemporaryDirectory(prefix="pretrans-") as folder:
        copy, size = Path(folder, "rows"), 0
        with open(copy, "w", encoding="utf-8", newline="\n") as file:
            for line, cells in records:
                file.write(tsv_line([str(line), *cells]))
                size += 1
        yield Bitext(str(path), header, size, copy)


def read_pairs(path: FilePath) -> list[tuple[str, str]]:
    with open_bitext(path) as bitext:
        return [(row.source, row.target) for row in bitext]


def read_sources(path: FilePath | None, encoding: str) -> Iterator[str]:
    """The source column of a table, or the lines of any other file."""
    if path is None or content_suffix(path) not in (".tsv", ".csv", ".xlsx"):
        return read_lines(path, encoding)
    header, records = read_table(path, ["source"], encoding)
    column = [column_name(cell) for cell in header].index("source")
    return (cells[column] for _, cells in records)


def chunks(items: Iterable[T], size: int) -> Iterator[list[T]]:
    stream = iter(items)
    while chunk := list(islice(stream, size)):
        yield chunk
