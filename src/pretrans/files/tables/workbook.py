"""The cells of an XLSX workbook."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from openpyxl.reader.excel import ExcelReader
from openpyxl.utils.cell import range_boundaries
from openpyxl.utils.escape import unescape

from pretrans.errors import PretransError
from pretrans.files.access import FilePath
from pretrans.files.tables.delimited import Record

MAX_FILE = 128 * 2**20  # bytes
MAX_UNPACKED = 512 * 2**20  # bytes
MAX_ROWS = 2**20  # of a sheet, as in Excel
MAX_CELLS = 2**25  # of a workbook, the empty ones among the others included
MERGED = re.compile(rb"""<(?:\w+:)?mergeCell\s+ref=["']([A-Z]+\d+:[A-Z]+\d+)""")
OLD_OFFICE = b"\xd0\xcf\x11\xe0"


class Sheet(NamedTuple):
    """One sheet of a workbook, without its empty rows."""

    name: str
    visible: bool
    member: str  # its file inside the workbook's zip archive
    records: list[Record]


def read_sheets(data: bytes, path: FilePath) -> dict[str, list[Record]]:
    """Return the rows of each visible sheet, by its name, for a table of terms.

    A term that a spreadsheet took for a date is lost, so it reads as the error value #DATE!.
    """
    sheets = read_workbook(data, path, date="#DATE!")
    return {sheet.name: sheet.records for sheet in sheets if sheet.visible}


def read_workbook(
    data: bytes, path: FilePath, date: str | None = None, first: int = MAX_ROWS + 1
) -> list[Sheet]:
    """Return every sheet of a workbook, with each cell as text; `date` replaces any date.

    A formula gives the value that was saved with it. A cell that is merged downwards gives its
    text on each of its rows. Only the `first` filled rows of each sheet are read.
    """
    if data.startswith(OLD_OFFICE):
        message = "this is an old .xls file, or has a password. Save it as plain .xlsx or as CSV."
        raise PretransError(message, path)
    with reporting_damage(path), warnings.catch_warnings(action="ignore"):  # about styles
        archive = zipfile.ZipFile(io.BytesIO(data))
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
            raise ValueError(f"unpacked, it is over the limit of {MAX_UNPACKED >> 20} MB")
        reader: Any = ExcelReader(io.BytesIO(data), read_only=True, data_only=True)
        reader.read()
        members = {sheet.name: link.target for sheet, link in reader.parser.find_sheets()}
        sheets, room = list[Sheet](), MAX_CELLS
        for sheet in reader.wb.worksheets:
            sheet.reset_dimensions()  # some programs misstate them
            rows = {}
            for line, values in enumerate(sheet.iter_rows(values_only=True), 1):
                if line > MAX_ROWS or (room := room - len(values)) < 0:
                    raise ValueError(f"it has over {MAX_ROWS:,} rows or {MAX_CELLS:,} cells")
                if filled := [index for index, value in enumerate(values) if value is not None]:
                    rows[line] = [_text(value, date) for value in values[: filled[-1] + 1]]
                    if len(rows) == first:
                        break
            if (member := members[sheet.title]) in (each.member for each in sheets):
                raise ValueError(f"two of its sheets are both {member}")
            _fill_merged(rows, MERGED.findall(archive.read(member)), room)
            visible = sheet.sheet_state == "visible"
            sheets.append(Sheet(sheet.title, visible, member, list(rows.items())))
        return sheets


@contextmanager
def reporting_damage(path: FilePath) -> Iterator[None]:
    """Turn whatever a damaged workbook raises into a PretransError."""
    try:
        yield
    except PretransError:
        raise
    except Exception as error:  # openpyxl and zipfile let through errors of every kind
        message = f"this cannot be read as an .xlsx workbook ({error}). Save it as .xlsx or CSV."
        raise PretransError(message, path) from None


def _fill_merged(rows: dict[int, list[str]], ranges: list[bytes], room: int) -> None:
    last = max(rows, default=0)
    for reference in ranges:
        column, top, _, bottom = (n or 0 for n in range_boundaries(reference.decode()))
        text = rows.get(top, [])[column - 1 : column]
        below = range(top + 1, min(bottom, last) + 1) if text else range(0)
        if (room := room - column * len(below)) < 0:
            raise ValueError(f"it has over {MAX_CELLS:,} cells")
        for line in below:
            if cells := rows.get(line):
                cells += [""] * (column - len(cells))
                cells[column - 1] = text[0]


def _text(value: object, date: str | None) -> str:
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return date or str(value).removesuffix(" 00:00:00")
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else unescape(str(value))
