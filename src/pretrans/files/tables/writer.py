"""Writing tables that are safe to open in a spreadsheet."""

import csv
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import BinaryIO, TextIO

from pretrans.files.access import FilePath, content_suffix, writing, writing_text
from pretrans.files.tables.formulas import guarded

MAX_COLUMN_WIDTH = 70  # characters


def write_table(
    file: TextIO, header: Sequence[str], rows: Iterable[Sequence[object]], separator: str = "\t"
) -> None:
    """Write a header and rows as delimited text in which no cell can become a formula."""
    writer = csv.writer(file, delimiter=separator, lineterminator="\n")
    for row in chain([header], rows):
        # Before Python 3.13 the writer does not quote a CR, at which readers end the row.
        writer.writerow([guarded(str(cell).replace("\r", " ")) for cell in row])


def save_table(
    path: FilePath | None, header: Sequence[str], rows: Iterable[Sequence[object]]
) -> None:
    """Write a table as XLSX, CSV or else TSV, by the suffix of `path`; None is standard output."""
    suffix = "" if path is None else content_suffix(path)
    if suffix == ".xlsx":
        with writing(path) as file:
            _write_workbook(file, chain([header], rows))
    else:
        with writing_text(path) as text:
            write_table(text, header, rows, "," if suffix == ".csv" else "\t")


def _write_workbook(file: BinaryIO, rows: Iterable[Sequence[object]]) -> None:
    import openpyxl
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
    from openpyxl.styles import Alignment
    from openpyxl.utils import get_column_letter

    book = openpyxl.Workbook()
    sheet, wrapped = book.worksheets[0], Alignment(wrap_text=True, vertical="top")
    for row in rows:
        sheet.append([ILLEGAL_CHARACTERS_RE.sub(" ", str(cell)) for cell in row])
    for number, column in enumerate(sheet.columns, 1):
        width = max(len(str(cell.value)) for cell in column) + 2
        sheet.column_dimensions[get_column_letter(number)].width = min(width, MAX_COLUMN_WIDTH)
        for cell in column:
            cell.data_type, cell.alignment = "s", wrapped
    book.save(file)
