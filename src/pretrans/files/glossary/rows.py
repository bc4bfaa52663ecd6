"""What the readers of lexicons and glossaries give: rows to use, and rows passed over."""

import re
import unicodedata
from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from pretrans.files.glossary.marks import KEEP_IN_WORDS

INVISIBLE = re.compile("[\ufeff\u200b\u00ad]")
CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffd]")
SPREADSHEET_ERROR = re.compile(r"#(N/A|[A-Z/0]{3,8}[!?])|Err:\d{3}")
# What people type while they have no translation. Words of other languages, such as the
# Spanish "todo", count only in capitals.
PLACEHOLDER = re.compile(
    r"[\[(<（]?(?:(?i:t\.?b\.?[acd]\.?|n/a|n\.a\.|to be (?:translated|determined|confirmed|defined)"
    r"|[àa] traduire|à définir|à confirmer)|TO ?DO|FIXME|NULL|NaN|X{3,}|未訳|未翻訳|未定|要確認)"
    r"[\])>）]?|[-‐‑–—―−－ー_?？. …]+"
)
NO_COLUMNS: Mapping[str, str] = MappingProxyType({})
NO_TERM, NO_TRANSLATION = "there is no term", "there is no translation"
FORBIDDEN_ROW = "it is marked as forbidden"


class Row(NamedTuple):
    """One entry of a glossary or a lexicon, and where it stands in its file."""

    term: str
    translation: str  # the term itself where it is to be left alone
    origin: str
    line: int
    sheet: str = ""  # named only where a workbook has several
    # Every other cell of the row, empty ones too, by `column_name` of its heading.
    columns: Mapping[str, str] = NO_COLUMNS


class Unused(NamedTuple):
    """A row that gives no entry. A `fault` is a mistake, which stops its file from loading."""

    row: Row
    reason: str
    fault: bool = False


def tidy(text: str) -> str:
    """Return `text` on one line, composed (NFC), without padding or invisible characters."""
    if not text.isprintable():
        text = INVISIBLE.sub("", text)
    return " ".join(unicodedata.normalize("NFC", text).split())


def column_name(heading: str, index: int) -> str:
    """Return the name by which rules read a column: `semantic-class` for "Semantic class".

    A column without a heading is named by its place, counted from 1: `column-3`.
    """
    return "-".join(re.findall(r"\w+", heading.lower())) or f"column-{index + 1}"


def in_sheet(sheet: str) -> str:
    """Return the start of a message about a row of `sheet`."""
    return f"in the sheet '{sheet}', " if sheet else ""


def checked(row: Row) -> Row | Unused:
    """Return the row if it gives an entry, or else the reason why it does not."""
    term, translation = row.term, row.translation
    if not term:
        return Unused(row, NO_TERM)
    if not translation:
        return Unused(row, NO_TRANSLATION)
    for text in (term, translation):
        if not text.isprintable() or text[0] in "#E" or "\ufffd" in text:
            if found := CONTROL.search(text):
                stray = f"holds the stray character U+{ord(found[0]):04X}"
                return Unused(row, f"{text[:40]!r} {stray}. Retype it", True)
            if SPREADSHEET_ERROR.fullmatch(text):
                reason = f"a cell holds {text}, not text. Format it as text, and retype it"
                return Unused(row, reason, True)
    if term[0] == "?" and len(term) > 1 and not term.strip("?") and translation[0].isalpha():
        reason = "the term was saved as question marks. Save the original as CSV UTF-8 or .xlsx"
        return Unused(row, reason, True)
    if translation != term:
        if PLACEHOLDER.fullmatch(translation) and re.search(r"[^\Wー]", term):  # ？ may become ?
            return Unused(row, f"'{translation}' is not a translation")
        if KEEP_IN_WORDS.fullmatch(translation):
            return row._replace(translation=term)
    return row
