"""From the cells of a table, or of a workbook's sheets, to the rows of a glossary."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from pretrans.errors import PretransError
from pretrans.files.glossary.header import language_named
from pretrans.files.glossary.layout import Layout, Unclear, find_layout
from pretrans.files.glossary.marks import FORBIDDEN, KEEP, is_flag, mark_of
from pretrans.files.glossary.options import FOR_LEXICONS, GlossaryOptions
from pretrans.files.glossary.rows import (
    FORBIDDEN_ROW,
    NO_COLUMNS,
    NO_TRANSLATION,
    Row,
    Unused,
    checked,
    column_name,
    in_sheet,
    tidy,
)
from pretrans.files.languages import JAPANESE, Languages
from pretrans.files.tables.delimited import Record
from pretrans.files.tables.formulas import unguarded

# A term and its translation in one cell: 法律 loi, 法律=loi, 法律、loi.
UNSEPARATED = re.compile(rf"{JAPANESE.pattern}ー?[ \t,;:=>|→，；：＝、-]+[A-Za-zÀ-ž][ -ž’]*$")
ONE_CELL = (
    "the term and its translation are in one cell. Part them with a tab, a comma or a semicolon,"
    " the same on every row"
)
TOO_WIDE = (
    "this row has more cells than {}. Put quotes around a cell that holds a separator,"
    " or give every column a heading"
)
NO_TABLE = "this sheet has no table of terms"


def read_tables(
    sheets: Mapping[str, Iterable[Record]],
    languages: Languages,
    path: Path,
    options: GlossaryOptions = FOR_LEXICONS,
    separator: str = "",
) -> Iterator[Row | Unused]:
    """Yield the rows of each sheet. Beside a glossary, a sheet of notes is passed over.

    `separator` is the one that parted the cells, if they come from a text file.
    """
    tables, errors = [], []
    for name, raw in sheets.items():
        sheet = name if len(sheets) > 1 else ""
        if records := list(_filled(raw)):
            try:
                layout = find_layout(records, languages, options)
            except Unclear as unclear:
                error = PretransError(in_sheet(sheet) + str(unclear), path, unclear.line)
                if any(JAPANESE.search(cell) for _, cells in records for cell in cells):
                    raise error from None
                errors.append(error)
            else:
                tables.append(_Table(records, layout, sheet, options.is_lexicon))
    any_plain = any(table.is_plainly_glossary for table in tables)
    if errors and not any_plain:
        raise errors[0]
    for table in tables:
        if any_plain and not table.is_plainly_glossary:
            yield Unused(table.row_of(*table.records[0])._replace(translation=""), NO_TABLE)
        else:
            yield from table.rows(languages, separator)


def _filled(records: Iterable[Record]) -> Iterator[Record]:
    for line, raw in records:
        whole = "|" + "|".join(raw) + "|"  # one look at the row spares most of those at its cells
        is_tidy = tidy(whole) == whole and " |" not in whole and "| " not in whole
        cells = raw if is_tidy else [tidy(cell) for cell in raw]
        if any(cells) and not _is_comment(cells):
            yield line, cells if is_tidy and "|'" not in whole else list(map(unguarded, cells))


def _is_comment(cells: list[str]) -> bool:
    if not (first := cells[0]).startswith(("#", "```")):
        return False
    return first.startswith(("# ", "```")) or not any(cells[1:])


class _Table:
    """One table whose layout is known."""

    def __init__(self, records: list[Record], layout: Layout, sheet: str, is_lexicon: bool) -> None:
        self.records, self._layout, self._sheet = records, layout, sheet
        self._is_lexicon = is_lexicon
        self._headings = layout.header or [""] * layout.width
        self._sheet_mark = None if is_lexicon else mark_of("status", sheet)
        self._others: dict[str, int] = {}
        for index, heading in enumerate(self._headings):
            if index not in (layout.term, layout.translation, layout.origin):
                name = column_name(heading, index)
                self._others[f"{name}-{index + 1}" if name in self._others else name] = index

    @property
    def is_plainly_glossary(self) -> bool:
        layout = self._layout
        translates = layout.japanese and layout.translation is not None
        return bool(layout.header or translates or self._sheet_mark)

    def row_of(self, line: int, cells: list[str]) -> Row:
        layout = self._layout
        if len(cells) < layout.width:
            cells = cells + [""] * (layout.width - len(cells))
        return Row(
            cells[layout.term],
            "" if layout.translation is None else cells[layout.translation],
            "" if layout.origin is None else cells[layout.origin],
            line,
            self._sheet,
            {name: cells[n] for name, n in self._others.items()} if self._others else NO_COLUMNS,
        )

    def rows(self, languages: Languages, separator: str) -> Iterator[Row | Unused]:
        layout = self._layout
        if not layout.header:
            for record in self.records[: layout.start]:
                yield Unused(self.row_of(*record), NO_TRANSLATION)
        body = [record for record in self.records[layout.start :] if record[1] != layout.header]
        rows = [self.row_of(*record) for record in body]
        untranslated = not any(row.translation for row in rows)
        is_list = untranslated and (self._is_lexicon or layout.width == 1)
        # In a list, a name such as ソニー Music is a term, unless most rows look like that.
        run_together = not untranslated or (
            2 * sum(bool(UNSEPARATED.search(row.term)) for row in rows) > len(rows)
        )
        width, is_steady = self._full_width(body, separator)
        for row, (_, cells) in zip(rows, body, strict=True):
            marks = self._marks(row, cells) if layout.marks or self._sheet_mark else ()
            if len(cells) > width and (any(cells[width:]) or (is_steady and self._moved(cells))):
                others = "the header" if layout.header else "the others"
                yield Unused(row, TOO_WIDE.format(others), True)
            elif layout.languages and (reason := self._other_languages(cells, languages)):
                yield Unused(row, reason)
            elif FORBIDDEN in marks:
                yield Unused(row, FORBIDDEN_ROW)
            elif KEEP in marks:
                yield checked(row._replace(translation=row.term))
            elif not row.translation and run_together and UNSEPARATED.search(row.term):
                yield Unused(row, ONE_CELL, True)
            elif layout.japanese and _is_swapped(row):
                yield Unused(row, "the Japanese is in the translations' column on this row", True)
            else:
                yield checked(row._replace(translation=row.term) if is_list else row)

    def _full_width(self, body: list[Record], separator: str) -> tuple[int, bool]:
        """Return how many cells a row may have, and whether most rows have just that many.

        A comma or a semicolon that is typed inside a cell gives its row one cell too many, and
        moves the later cells to the right.
        """
        layout = self._layout
        if self._is_lexicon or separator not in (",", ";"):
            return layout.width, False
        widths = Counter(len(cells) for _, cells in body if len(cells) > 1)
        usual = min(widths, key=lambda width: (-widths[width], width), default=layout.width)
        return (
            layout.width if layout.header else usual
        ), usual == layout.width or not layout.header

    def _moved(self, cells: list[str]) -> bool:
        """Return whether a row that ends in a spare empty cell may have had a cell cut in two."""
        after = max(self._layout.term, self._layout.translation or 0) + 1
        return any(cells[after : after + 1])

    def _marks(self, row: Row, cells: list[str]) -> set[str | None]:
        marks = {self._sheet_mark}
        for index in self._layout.marks:
            if index < len(cells) and (cell := cells[index]):
                heading = self._headings[index]
                # A column headed "Forbidden" may list words in place of saying yes or no.
                listed = is_flag(heading) and row.translation in re.split(r" ?[,;、] ?", cell)
                if (mark := mark_of(heading, "yes" if listed else cell)) != KEEP or not listed:
                    marks.add(mark)
        return marks

    def _other_languages(self, cells: list[str], languages: Languages) -> str | None:
        """Return why a row is passed over if it names languages that are not the pack's."""
        written = ("".join(cells[index : index + 1]) for index in self._layout.languages)
        own = [language_named(cell) or cell for cell in written]
        if own[1:] == ["ja"] and JAPANESE.search("".join(cells[self._layout.term :][:1])):
            own.reverse()  # the table was made for the other direction, and is read backwards
        if len(own) == 1:
            suits = not (own[0] and languages.target) or own[0] in languages
        else:
            suits = all(not (a and b) or a == b for a, b in zip(own, languages, strict=True))
        return None if suits else f"it is for {' to '.join(own)}"


def _is_swapped(row: Row) -> bool:
    return bool(JAPANESE.search(row.translation) and row.term and not JAPANESE.search(row.term))
