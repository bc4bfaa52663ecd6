"""The cells of an XLSX workbook."""

import datetime
import io
import warnings
import zipfile
from pathlib import Path

import openpyxl
from openpyxl.utils.escape import unescape

from pretrans.errors import PretransError
from pretrans.files.tables.delimited import Record

MAX_UNPACKED = 512 * 2**20  # bytes
MAX_ROWS = 2**20  # of a sheet, as in Excel


def read_sheets(data: bytes, path: Path) -> dict[str, list[Record]]:
    """The rows of each visible sheet. A formula gives the value that was saved with it."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
                raise ValueError(f"unpacked, it is over the limit of {MAX_UNPACKED >> 20} MB")
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions
            return _sheets(data)
    except Exception as error:  # openpyxl lets through whatever a damaged part raises
        message = f"this cannot be read as an .xlsx workbook ({error}). Save it as .xlsx or CSV."
        raise PretransError(message, path) from None


def _sheets(data: bytes) -> dict[str, list[Record]]:
    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    sheets: dict[str, list[Record]] = {}
    for sheet in book.worksheets:
        if sheet.sheet_state == "visible":
            sheet.reset_dimensions()  # some programs misstate them
            records = sheets[sheet.title] = []
            for line, values in enumerate(sheet.iter_rows(values_only=True), 1):
                if line > MAX_ROWS:
                    raise ValueError(f"a sheet has more than {MAX_ROWS:,} rows")
                if filled := [index for index, value in enumerate(values) if value is not None]:
                    records.append((line, [_text(value) for value in values[: filled[-1] + 1]]))
    return sheets


def _text(value: object) -> str:
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return "#DATE!"  # what was typed is lost, so it is refused like any error value
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else unescape(str(value))
