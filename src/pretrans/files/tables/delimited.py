"""Reading TSV and CSV as people save them.

The `csv` module cannot do this job. It does not say how a cell was written, so the other cells
could not be copied unchanged; it drops the quotes of `"Weird Al" Yankovic`; and it lets a quote
that is never closed swallow the rows after it.
"""

import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from pretrans.errors import PretransError
from pretrans.files.access import FilePath
from pretrans.files.lines import MAX_LINE, decode

Record = tuple[int, list[str]]  # a line number, and the cells that start on that line

SEPARATORS = "\t;,|"
SAMPLE_LINES = 500  # from which the separator and the quoting are judged
MAX_CELL_LINES = 1000  # of one quoted cell
HINT = re.compile(r'"?sep=([^"\r\n])"?[\t;,]*\r?\n', re.IGNORECASE)  # as Excel reads it
INSIDE_QUOTES = r'[^"]*+(?:""[^"]*+)*+'
QUOTED = re.compile(rf'\s*+"({INSIDE_QUOTES})"\s*+')


class WrittenRow(NamedTuple):
    """A row as it stands in the file: the cells with their quotes, and the line end after them."""

    line: int
    cells: list[str]
    end: str


class Dialect(NamedTuple):
    """How a file writes its cells."""

    separator: str
    # False for the TSV of corpora, in which quotation marks are text. None where the first lines
    # do not tell: a cell is then taken as quoted if only a spreadsheet can have written it so.
    quoting: bool | None
    width: int = 0  # the usual number of cells in a row, where `quoting` is None

    def is_quoted(self, cell: str) -> bool:
        """Return whether the quotation marks around a written cell are no part of its text."""
        found = self.quoting is not False and '"' in cell and QUOTED.fullmatch(cell)
        return bool(found and (self.quoting or re.search('["\t\n]', found[1])))

    def texts(self, cells: Iterable[str]) -> list[str]:
        """Return the text of each written cell."""
        return [
            cell.strip()[1:-1].replace('""', '"') if '"' in cell and self.is_quoted(cell) else cell
            for cell in cells
        ]

    def written(self, text: str, before: str) -> str:
        """Return `text` as a cell that takes the place of the written cell `before`."""
        special = self.quoting and any(sign in text for sign in f'"\r\n{self.separator}')
        return '"' + text.replace('"', '""') + '"' if special or self.is_quoted(before) else text


def one_cell(text: str) -> str:
    """Return `text` with a space for each tab and line end, which unquoted TSV cannot hold."""
    return re.sub(r"\r?\n|\t", " ", text)


def read_records(data: bytes, path: FilePath, encoding: str | None = None) -> Iterator[Record]:
    """Return the rows of a whole TSV or CSV file whose cells are quoted as a spreadsheet does."""
    text = decode(data, path, encoding).replace("\r\n", "\n").replace("\r", "\n")
    lines = [line + "\n" for line in text.removesuffix("\n").split("\n")]
    separator = find_separator(lines[:SAMPLE_LINES], ".csv" in Path(path).name.lower())
    if HINT.match(lines[0]):
        lines[0] = "\n"
    dialect = Dialect(separator, quoting=True)
    return ((row.line, dialect.texts(row.cells)) for row in split_rows(lines, dialect, path))


def find_separator(sample: Sequence[str], is_csv: bool) -> str:
    """Return the separator of a file, given its first lines and whether its name says CSV."""
    if sample and (hint := HINT.match(sample[0])):
        return hint[1]
    text = "".join(line[:10_000] for line in sample)
    unquoted = re.sub(rf'(?:^|(?<=[{SEPARATORS}])) *+"{INSIDE_QUOTES}"', "x", text, flags=re.M)
    lines = [line for line in unquoted.split("\n") if line.strip() and line[0] != "#"]
    if not is_csv and 2 * sum("\t" in line.strip() for line in lines) >= len(lines):
        return "\t"
    firsts = [found[0] for line in lines if (found := re.search(f"[{SEPARATORS}]", line.strip()))]
    counts = {sign: [n for line in lines if (n := line.strip().count(sign))] for sign in SEPARATORS}

    def merit(sign: str) -> tuple[int, bool, int]:
        """The lines that have it, and those that have it equally often, count alike."""
        steady = max(Counter(counts[sign]).values(), default=0)
        return len(counts[sign]) + steady, sign == "\t", firsts.count(sign)

    best = max(SEPARATORS, key=merit)
    if counts[best] and ((is_csv and best != "|") or 2 * len(counts[best]) >= len(lines)):
        return best
    return "," if is_csv and "\t" not in text else "\t"


def find_dialect(sample: Sequence[str], separator: str) -> Dialect:
    """Return the dialect of a table of sentences, given its first lines.

    Quotation marks in TSV are text, unless the first row or a whole column is quoted, or a cell
    holds a doubled quote and no cell holds a lone one.
    """
    if separator != "\t":
        return Dialect(separator, quoting=True)
    quoting = Dialect(separator, quoting=True)
    rows = [row.cells for row in split_rows(sample, quoting, "") if "".join(row.cells).strip()]
    widths = Counter(map(len, rows))
    plain = Dialect(separator, None, max(widths, key=lambda n: (widths[n], n), default=0))
    full = [cells for cells in rows if len(cells) == plain.width]
    marked = [cell for cells in rows for cell in cells if '"' in cell]
    if not marked:
        return plain
    even_as_text = len({line.count(separator) for line in sample if line.strip()}) < len(widths)
    if even_as_text or not all(map(quoting.is_quoted, marked)):
        has_quoted_header = full and all(re.fullmatch(r'"[-\w]*"', cell) for cell in full[0])
        return quoting if has_quoted_header else Dialect(separator, quoting=False)
    columns = zip(*full, strict=True)
    whole = any(all('"' in cell for cell in cells) for cells in chain(full[:1], columns))
    return quoting if whole or any(map(plain.is_quoted, marked)) else plain


def split_rows(lines: Iterable[str], dialect: Dialect, path: FilePath) -> Iterator[WrittenRow]:
    """Yield the rows in `lines`, which have their line ends. "" gives a row without cells."""
    source, ahead = iter(lines), deque[str]()
    separator, number = dialect.separator, 1
    quoted = _QuotedRows(dialect, source, ahead)
    while (line := ahead.popleft() if ahead else next(source, None)) is not None:
        if not line:
            yield WrittenRow(number, [], "")
            continue
        body = line.rstrip("\r\n")
        row, more = WrittenRow(number, body.split(separator), line[len(body) :]), 0
        if dialect.quoting is not False and '"' in body:
            try:
                cells, end, taken = quoted.split(line)
            except ValueError as error:
                raise PretransError(str(error), path, number) from None
            if dialect.quoting or len(cells) == dialect.width:
                row = WrittenRow(number, cells, end)
                more = sum(bool(ahead.popleft()) for _ in range(taken))
        yield row
        number += 1 + more


class _QuotedRows:
    """Splits a row that has quotation marks, looking at the next lines while a cell is open."""

    def __init__(self, dialect: Dialect, source: Iterator[str], ahead: deque[str]) -> None:
        self._separator, self._source, self._ahead = dialect.separator, source, ahead
        sign = re.escape(dialect.separator)
        padding = rf"[^\S\r\n{sign}]*+"
        self._quoted = re.compile(rf'{padding}"{INSIDE_QUOTES}"{padding}(?={sign}|\r*\n?\Z)')
        self._open = re.compile(rf'{padding}"{INSIDE_QUOTES}\Z')
        self._plain = re.compile(rf"[^{sign}]*?(?={sign}|(?<!\r)\r*+\n?\Z)")

    def split(self, text: str) -> tuple[list[str], str, int]:
        """The cells, the line end, and how many of the lines ahead belong to the row."""
        cells: list[str] = []
        at = taken = 0
        while True:
            cell = self._quoted.match(text, at)
            if not cell and self._open.match(text, at):
                more = self._rest_of_cell(taken)
                cell = self._quoted.match(longer := text + "".join(more), at)
                if cell and self._separator == "\t" and "\t" in cell[0]:
                    cell = None  # more likely two rows, each with one quotation mark
                if cell:
                    text, taken = longer, taken + len(more)
                elif self._separator != "\t":
                    raise ValueError('a cell opens with a " that is not closed.')
            cell = cell or self._plain.match(text, at)
            assert cell
            cells.append(cell[0])
            if not text.startswith(self._separator, cell.end()):
                return cells, text[cell.end() :], taken
            at = cell.end() + 1

    def _rest_of_cell(self, skip: int) -> list[str]:
        """The lines ahead, up to the first that could close a quotation."""
        lines: list[str] = []
        size = 0
        while skip + len(lines) < MAX_CELL_LINES and size < MAX_LINE:
            if skip + len(lines) == len(self._ahead):
                if (line := next(self._source, None)) is None:
                    break
                self._ahead.append(line)
            lines.append(line := self._ahead[skip + len(lines)])
            size += len(line)
            if '"' in line.replace('""', "") or (self._separator == "\t" and "\t" in line):
                break
        return lines
