"""Tables with named columns: unquoted TSV, and what spreadsheets make of it (CSV and .xlsx)."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from zipfile import BadZipFile

from pretrans.errors import PretransError
from pretrans.files.access import FilePath, content_suffix, reading, writing
from pretrans.files.lines import MAX_LINE, read_lines

Record = tuple[int, list[str]]  # a line number and its cells
HEADER_WITHIN = 20  # lines
BREAKS = re.compile(r"\r?\n|\t")


def one_cell(text: str) -> str:
    """Text with a space for each tab and line feed, which unquoted TSV cannot hold."""
    return BREAKS.sub(" ", text)


def tsv_line(cells: Iterable[str]) -> str:
    return "\t".join(cells) + "\n"


def column_name(cell: str) -> str:
    return cell.strip().casefold()


def read_table(
    path: FilePath, required: Sequence[str], encoding: str = "utf-8"
) -> tuple[list[str], Iterator[Record]]:
    """The header, which may stand under a title, and the rows that are not blank."""
    is_workbook = content_suffix(path) == ".xlsx"
    records = _workbook(path) if is_workbook else _delimited(path, required, encoding)
    for line, cells in islice(records, HEADER_WITHIN):
        if _is_header(cells, required):
            while not cells[-1].strip():
                cells.pop()
            names = [column_name(cell) for cell in cells]
            if twice := [name for name in names if name and names.count(name) > 1]:
                raise PretransError(f"the header names the column {twice[0]} twice", path, line)
            return cells, _rows(records, cells, path, is_workbook)
    raise PretransError(
        f"no header found: the first line must name the columns, among them {', '.join(required)},"
        " with tabs between them",
        path,
        1,
    )


def _is_header(cells: Sequence[str], required: Sequence[str]) -> bool:
    return set(required) <= set(map(column_name, cells))


def _rows(
    records: Iterator[Record], header: list[str], path: FilePath, ragged: bool
) -> Iterator[Record]:
    width = len(header)
    for line, cells in records:
        if not any(map(str.strip, cells)):
            continue
        if len(cells) < width and not ragged:
            raise PretransError(
                f"this row has {len(cells)} of the {width} columns ({', '.join(header)})",
                path,
                line,
            )
        if any(map(str.strip, cells[width:])):
            raise PretransError(
                f"this row has {len(cells)} columns but the header has {width};"
                " is there a separator inside a sentence?",
                path,
                line,
            )
        yield line, cells[:width] + [""] * (width - len(cells))


def _delimited(path: FilePath, required: Sequence[str], encoding: str) -> Iterator[Record]:
    """Tabs with no quoting, unless the header itself is quoted or has another separator."""
    lines = enumerate(read_lines(path, encoding), 1)
    for number, text in islice(lines, HEADER_WITHIN):
        rest = chain([(number, text)], lines)
        if _is_header(text.split("\t"), required):
            return ((line, row.split("\t")) for line, row in rest)
        for separator in "\t,;|":
            if _is_header(text.replace('"', "").split(separator), required):
                return _quoted((row + "\n" for _, row in rest), separator, number, path)
    return iter(())


def _quoted(lines: Iterator[str], separator: str, first: int, path: FilePath) -> Iterator[Record]:
    csv.field_size_limit(MAX_LINE)
    reader, line = csv.reader(lines, delimiter=separator, strict=True), first
    try:
        for cells in reader:
            yield line, [one_cell(cell) for cell in cells]
            line = first + reader.line_num
    except csv.Error as error:
        raise PretransError(f"this row is not valid CSV: {error}", path, line) from None


def _workbook(path: FilePath) -> Iterator[Record]:
    import openpyxl

    with reading(path) as file:
        try:
            sheet = openpyxl.load_workbook(file, read_only=True, data_only=True).worksheets[0]
        except (BadZipFile, KeyError):
            raise PretransError("this is not an .xlsx workbook", path) from None
        for line, values in enumerate(sheet.iter_rows(values_only=True), 1):
            yield line, ["" if value is None else one_cell(str(value)) for value in values]


def write_sheet(path: FilePath, rows: Sequence[Sequence[str]]) -> None:
    """A table for a spreadsheet, in which no cell can become a formula or open a quotation."""
    with writing(path) as file:
        if content_suffix(path) == ".xlsx":
            import openpyxl
            from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
            from openpyxl.styles import Alignment
            from openpyxl.utils import get_column_letter

            book = openpyxl.Workbook()
            sheet = book.worksheets[0]
            for row in rows:
                sheet.append([ILLEGAL_CHARACTERS_RE.sub(" ", cell) for cell in row])
            for number, column in enumerate(sheet.columns, 1):
                width = max(len(str(cell.value)) for cell in column)
                sheet.column_dimensions[get_column_letter(number)].width = min(width + 2, 70)
                for cell in column:
                    cell.data_type, cell.alignment = "s", Alignment(wrap_text=True, vertical="top")
            book.save(file)
        else:
            for row in rows:
                cells = (cell.replace("\r", " ") for cell in row)
                safe = ("'" + c if c.lstrip().startswith(tuple('=+-@"')) else c for c in cells)
                file.write(tsv_line(safe).encode())
