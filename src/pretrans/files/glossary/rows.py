"""What the readers of lexicons and glossaries give: rows to use, and rows set aside."""

import re
import unicodedata
from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

INVISIBLE = re.compile("[\ufeff\u200b\u00ad]")
CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\ufffd]")
SPREADSHEET_ERROR = re.compile(r"#(N/A|[A-Z/0]{3,8}[!?])|Err:\d{3}")
FORBIDDEN = re.compile(
    r"(forbidden|deprecated|superseded|obsol[eè]te|not\W?recommended|rejected|banned|prohibited"
    r"|do not use|interdit|déconseillé|proscrit|禁止|使用禁止|非推奨)",
    re.IGNORECASE,
)


class Row(NamedTuple):
    term: str
    translation: str  # the term itself where it is to be left alone
    origin: str
    line: int
    sheet: str = ""  # named only where a workbook has several
    # Every other cell of the row, empty ones too, by `column_name` of its heading.
    columns: Mapping[str, str] = MappingProxyType({})


class Unused(NamedTuple):
    """A row that gives no entry. A `fault` is a mistake, which stops a file from loading."""

    row: Row
    reason: str
    fault: bool = False


def tidy(text: str) -> str:
    """On one line, composed, without padding."""
    return " ".join(unicodedata.normalize("NFC", INVISIBLE.sub("", text)).split())


def column_name(heading: str, index: int) -> str:
    """Return the name by which rules read a column: `semantic-class` for "Semantic class".

    A column without a heading is named by its place, counted from 1: `column-3`.
    """
    return "-".join(re.findall(r"\w+", heading.lower())) or f"column-{index + 1}"


def checked(row: Row) -> Row | Unused:
    if not row.term:
        return Unused(row, "there is no term")
    if not row.translation:
        return Unused(row, "there is no translation")
    for text in (row.term, row.translation):
        if found := CONTROL.search(text):
            code = f"U+{ord(found[0]):04X}"
            return Unused(row, f"{text[:40]!r} holds the stray character {code}. Retype it", True)
        if SPREADSHEET_ERROR.fullmatch(text):
            reason = f"a cell holds {text}, not text. Format it as text, and retype it"
            return Unused(row, reason, True)
    if len(row.term) > 1 and not row.term.strip("?") and row.translation[0].isalpha():
        reason = "the term was saved as question marks. Save the original as CSV UTF-8 or .xlsx"
        return Unused(row, reason, True)
    return row
