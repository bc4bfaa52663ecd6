"""Reading the rows of a lexicon or a glossary: TSV, CSV, XLSX or TBX."""

import re
from collections.abc import Iterator
from pathlib import Path

from pretrans.errors import PretransError
from pretrans.files.access import content_suffix, reading
from pretrans.files.glossary.rows import Row, Unused
from pretrans.files.glossary.tables import in_sheet, read_tables
from pretrans.files.languages import UNKNOWN, Languages
from pretrans.files.tables.delimited import read_records

MAX_FILE = 128 * 2**20  # bytes
ZIP, OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
XML = re.compile(rb"(\xef\xbb\xbf)?\s*<(\?xml|!DOCTYPE|martif|tbx)")


def read_terms(path: Path, languages: Languages = UNKNOWN) -> Iterator[Row]:
    """The entries of a file. The `languages` choose among those of a multilingual one."""
    for row in read_rows(path, languages):
        if isinstance(row, Row):
            yield row
        elif row.fault:
            raise PretransError(f"{in_sheet(row.row.sheet)}{row.reason}.", path, row.row.line)


def read_rows(path: Path, languages: Languages = UNKNOWN) -> Iterator[Row | Unused]:
    """`read_terms`, with the rows that it passes over or stops at."""
    with reading(path) as file:
        data = file.read(MAX_FILE + 1)
    if len(data) > MAX_FILE:
        raise PretransError(f"this is over the limit of {MAX_FILE >> 20} MB. Split it.", path)
    if data.startswith(OLD_OFFICE):
        message = "this is an old .xls file, or has a password. Save it as plain .xlsx or as CSV."
        raise PretransError(message, path)
    if data.startswith(ZIP) or content_suffix(path) == ".xlsx":
        from pretrans.files.tables.workbook import read_sheets

        return read_tables(read_sheets(data, path), languages, path)
    if XML.match(data) or content_suffix(path) in (".tbx", ".xml"):
        from pretrans.files.glossary.tbx import read_tbx

        return read_tbx(data, languages, path)
    return read_tables({"": read_records(data, path)}, languages, path)
