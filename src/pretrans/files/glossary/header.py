"""Finding a table's header, under any title, and the row on which its entries start."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, zip_longest
from typing import NamedTuple

from pretrans.files.glossary.marks import is_flag
from pretrans.files.languages import JAPANESE, NAMES, code_of
from pretrans.files.tables.delimited import Record
from pretrans.files.tables.headings import ORIGIN, OTHER, SOURCE, STATUS, TERM, TRANSLATION, role_of

MAX_PREAMBLE = 50  # rows above the header
SAMPLE = 500  # rows from which a column's content is judged
MAX_HEADINGS = 100  # looked at in a row
ASIDES = (ORIGIN, STATUS, OTHER)
TERM_SIDE = (TERM, SOURCE, "ja")
LANGUAGE_TAG = re.compile(r"[A-Za-z]{2,10}(?:[-_][A-Za-z0-9]{2,4})?")


class Header(NamedTuple):
    start: int  # the index of the first record after the title and the header
    headings: list[str]  # empty if the table has no header


def glossary_role(heading: str) -> str | None:
    """Return `role_of(heading)`, except that "Translation needed" and the like are a status."""
    return STATUS if is_flag(heading) else role_of(heading)


def language_named(cell: str) -> str | None:
    """Return the language of a cell such as ja, fr-CA or French; in capitals, of any code."""
    tag = unicodedata.normalize("NFKC", cell[:30]).rstrip(".")
    if not LANGUAGE_TAG.fullmatch(tag):
        return None
    code = code_of(tag)
    return code if code in NAMES or (tag.isupper() and len(code) == 2) else None


def names_languages(cells: Sequence[str]) -> bool:
    """Return whether a column's cells are the names or codes of languages, bar a few mistakes."""
    named = Counter(filter(None, map(language_named, cells)))
    # A list of languages, as terms or translations, has each of them once.
    return 2 * named.total() > len(cells) and (len(cells) < 4 or len(named) < named.total())


def find_header(records: Sequence[Record], named: Sequence[str] = ()) -> Header:
    """Return the header of `records`, none of which is empty.

    `named` are headings that the user gave, which make the row that has them the header.
    """
    filled = [[cell for cell in cells if cell] for _, cells in records[: MAX_PREAMBLE + SAMPLE]]
    first = next((n for n, cells in enumerate(filled) if len(cells) > 1), None)
    wanted = {heading.casefold() for heading in named}
    for index, cells in enumerate(filled[:MAX_PREAMBLE]):
        if wanted and len(cells) > 1 and wanted <= {cell.casefold() for cell in cells}:
            return Header(index + 1, records[index][1])
        if is_header(cells, leading=index == first) and not _names_its_languages(records, index):
            return _with_subheadings(records, index)
        if len(cells) > 1 and index > (first or 0) + 5:
            break
    if first is not None:
        return Header(first if first < MAX_PREAMBLE and 2 * first <= len(filled) + 1 else 0, [])
    if role_of(filled[0][0]) in TERM_SIDE and " " not in filled[0][0]:  # a list, with a heading
        return Header(1, records[0][1])
    return Header(0, [])


def is_header(cells: list[str], leading: bool) -> bool:
    """Return whether the filled `cells` of a row are headings. `leading` is for the first row.

    日本語 and japonais make an entry, but 日本語 and français a header.
    """
    roles = [glossary_role(cell) for cell in cells[:MAX_HEADINGS]]
    named = {role for role in roles if role and role not in ASIDES}
    if len({bool(JAPANESE.search(cell)) for cell in cells}) > 1:
        return bool(named.intersection(TERM_SIDE)) and bool(named.difference(TERM_SIDE))
    # One known heading is enough on the first row, but not a code that is also a word, such as IT.
    plain = leading and not named.isdisjoint((*TERM_SIDE, TRANSLATION)) and len(set(roles)) > 1
    return plain or len(named) > 1


def _names_its_languages(records: Sequence[Record], index: int) -> bool:
    """Return whether a row is an entry with its own language codes, as in DeepL's layout."""
    first, *below = (cells for _, cells in records[index : index + 10])
    tagged = [n for n, cell in enumerate(first) if language_named(cell)]
    if len(first) - len(tagged) < 2:
        return False
    if not below:
        return len(tagged) == 2
    return any(names_languages([row[n] for row in below if n < len(row)]) for n in tagged)


def _with_subheadings(records: Sequence[Record], index: int) -> Header:
    """Join a header of two rows, in which "French" is merged across "Term" and "Gender"."""
    top = records[index][1]
    below = records[index + 1][1] if index + 1 < len(records) else []
    pairs = list(zip_longest(top, below, fillvalue=""))
    own = [sub for over, sub in pairs if sub and sub != over]
    is_merged = any(sub and not over for over, sub in pairs)
    if not (is_merged and len(own) > 1 and all(map(glossary_role, own))):
        return Header(index + 1, top)
    tops = [over for over, _ in pairs]
    spread: Iterator[str] = accumulate(tops, lambda left, over: over or left)
    subs = (sub * (sub != over) for over, sub in pairs)
    return Header(index + 2, [f"{a} {b}".strip() for a, b in zip(spread, subs, strict=True)])
