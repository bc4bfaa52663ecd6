"""Where a table's entries start, and which of its columns hold them."""

from collections.abc import Sequence
from typing import NamedTuple

from pretrans.files.languages import JAPANESE, NAMES, Languages
from pretrans.files.tables.delimited import Record
from pretrans.files.tables.headings import ORIGIN, OTHER, SOURCE, STATUS, TERM, TRANSLATION, role_of

MAX_PREAMBLE = 50  # rows above the header
SAMPLE = 500  # rows from which a column's content is judged
ASIDES = (ORIGIN, STATUS, OTHER)
TERM_SIDE = (TERM, SOURCE, "ja")


class Layout(NamedTuple):
    start: int  # the index of the first record after the title and the header
    header: list[str]
    term: int
    translation: int | None  # a list of words has none
    origin: int | None
    status: int | None
    japanese: bool  # the terms are in Japanese script, and the translations are not


class Unclear(Exception):
    """Its arguments are a message and a line."""


class Column(NamedTuple):
    number: int
    role: str | None
    cells: list[str]  # the first that are filled

    @property
    def japanese(self) -> float:
        return sum(bool(JAPANESE.search(cell)) for cell in self.cells) / max(len(self.cells), 1)

    @property
    def worded(self) -> bool:
        """Question marks count: they are what a wrong encoding leaves of words."""
        return any(sign.isalpha() or sign == "?" for cell in self.cells for sign in cell)

    @property
    def repetitive(self) -> bool:
        return len(self.cells) >= 4 and 2 * len(set(self.cells)) <= len(self.cells)


def find_layout(records: Sequence[Record], languages: Languages) -> Layout:
    """`records` has no empty row. Headings decide; where they say nothing, the content does."""
    start, header = _start(records)
    sample = [cells for _, cells in records[start : start + SAMPLE]]
    columns = [
        Column(
            n,
            role_of(header[n]) if n < len(header) else None,
            [cells[n] for cells in sample if n < len(cells) and cells[n]],
        )
        for n in range(len(header) or max(map(len, sample), default=1))
    ]
    line = records[start - bool(header)][0]
    term = _term(columns, languages, line)
    others = [column for column in columns if column is not term]
    translation = _translation(others, term, languages, bool(header), line)
    if translation is None and not header:
        start = 0
    japanese = term.japanese > 0.5 and languages.target not in ("ja", "zh")
    rest = {column.role: column.number for column in others if column is not translation}
    return Layout(
        start,
        header,
        term.number,
        translation and translation.number,
        rest.get(ORIGIN, rest.get(SOURCE)),
        rest.get(STATUS),
        japanese,
    )


def _start(records: Sequence[Record]) -> tuple[int, list[str]]:
    filled = [[cell for cell in cells if cell] for _, cells in records[: MAX_PREAMBLE + SAMPLE]]
    first = next((n for n, cells in enumerate(filled) if len(cells) > 1), None)
    for index, cells in enumerate(filled[:MAX_PREAMBLE]):
        if _is_header(cells, leading=index == first):
            return index + 1, records[index][1]
        if len(cells) > 1 and index > (first or 0) + 5:
            break
    if first is not None:
        return (first if first < MAX_PREAMBLE and 2 * first <= len(filled) + 1 else 0), []
    if role_of(filled[0][0]) in TERM_SIDE and " " not in filled[0][0]:  # a list, with a heading
        return 1, records[0][1]
    return 0, []


def _is_header(cells: list[str], leading: bool) -> bool:
    """日本語 and japonais make an entry, but 日本語 and français a header."""
    roles = [role_of(cell) for cell in cells[:100]]
    named = {role for role in roles if role and role not in ASIDES}
    if len({bool(JAPANESE.search(cell)) for cell in cells}) > 1:
        return bool(named.intersection(TERM_SIDE)) and bool(named.difference(TERM_SIDE))
    # One known heading is enough on the first row, but not a code that is also a word, such as IT.
    plain = leading and not named.isdisjoint((*TERM_SIDE, TRANSLATION)) and len(set(roles)) > 1
    return plain or len(named) > 1


def _term(columns: list[Column], languages: Languages, line: int) -> Column:
    codes = [column.role for column in columns if column.role in NAMES]
    source = languages.source_among(codes)
    generic = [c for role in (TERM, SOURCE) for c in columns if c.role == role]
    if source and (languages.source or source == "ja" or len(codes) > 1):
        named = [column for column in columns if column.role == source]
    else:
        named = generic
    free = [column for column in columns if column.role is None and column.cells]
    if languages.source in (None, "ja") and not any(column.japanese for column in named):
        # "Source" may head the French of a glossary that was made for the other direction.
        reverse = [column for column in columns if column.role == TRANSLATION and named]
        if written := [c for c in (*generic, *free, *reverse) if c.japanese >= 0.5]:
            return written[0]
    if found := named or [column for column in free if column.worded] or free:
        return found[0]
    raise Unclear("no column holds the terms. Head that column 'term'.", line)


def _translation(
    columns: list[Column], term: Column, languages: Languages, headed: bool, line: int
) -> Column | None:
    foreign = [c for c in columns if c.role in NAMES and c.role != term.role]
    named = [c for c in foreign if c.role == languages.target]
    named = named or [column for column in columns if column.role == TRANSLATION]
    if not named and foreign and languages.target:
        raise Unclear(
            f"the pack translates into {languages.target}, but no column is headed so."
            " Head the column to use 'translation'.",
            line,
        )
    found = named or foreign
    if not found:
        found = [c for c in columns if c.role in (None, TERM, SOURCE) and c.cells]
        # Readings, row numbers and labels such as "noun" give way to any other column.
        found = [c for c in found if c.japanese <= max(term.japanese - 0.5, 0)] or found
        found = [c for c in found if c.worded] or [c for c in found if c.number > term.number]
        found = [c for c in found if not c.repetitive] or found
        if not headed:
            found = [c for c in found if c.number > term.number][:1] or found[-1:]
    if len(found) > 1:
        numbers = " and ".join(str(column.number + 1) for column in found[:5])
        raise Unclear(
            f"columns {numbers} could each hold the translations."
            " Head only the one to use 'translation'.",
            line,
        )
    return found[0] if found else None
