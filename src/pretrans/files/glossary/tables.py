"""From the cells of a text file or of a workbook's sheets to rows."""

import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from pretrans.errors import PretransError
from pretrans.files.glossary.layout import Layout, Unclear, find_layout
from pretrans.files.glossary.rows import FORBIDDEN, Row, Unused, checked, column_name, tidy
from pretrans.files.languages import JAPANESE, Languages
from pretrans.files.tables.delimited import Record, unguarded

# A term and its translation in one cell: 法律 loi, 法律=loi, 法律、loi.
UNSEPARATED = re.compile(rf"{JAPANESE.pattern}ー?[ ,;:=>|→，；：＝、-]+[A-Za-zÀ-ž][ -ž’]*$")
ONE_CELL = (
    "the term and its translation are in one cell. Part them with a tab, a comma or a semicolon,"
    " the same on every row"
)
NO_TABLE = "this sheet has no table of terms"


def read_tables(
    sheets: Mapping[str, Iterable[Record]], languages: Languages, path: Path
) -> Iterator[Row | Unused]:
    """Beside a sheet that is plainly a glossary, sheets of notes are passed over."""
    tables: list[tuple[str, list[Record], Layout]] = []
    errors = []
    for name, raw in sheets.items():
        sheet = name if len(sheets) > 1 else ""
        if records := list(_filled(raw)):
            try:
                tables.append((sheet, records, find_layout(records, languages)))
            except Unclear as unclear:
                message, line = unclear.args
                error = PretransError(in_sheet(sheet) + message, path, line)
                if any(JAPANESE.search(cell) for _, cells in records for cell in cells):
                    raise error from None
                errors.append(error)
    plain = [table for table in tables if _is_glossary(table[2])]
    if errors and not plain:
        raise errors[0]
    for sheet, records, layout in tables:
        if plain and not _is_glossary(layout):
            line, cells = records[0]
            yield Unused(Row(cells[layout.term % len(cells)], "", "", line, sheet), NO_TABLE)
        else:
            yield from _rows(records, layout, sheet)


def in_sheet(sheet: str) -> str:
    return f"in the sheet '{sheet}', " if sheet else ""


def _is_glossary(layout: Layout) -> bool:
    return bool(layout.header) or (layout.japanese and layout.translation is not None)


def _filled(records: Iterable[Record]) -> Iterator[Record]:
    for line, raw in records:
        cells = [cell and tidy(cell) for cell in raw]
        if any(cells) and not _is_comment(cells):
            yield line, [unguarded(cell) if cell[:1] == "'" else cell for cell in cells]


def _is_comment(cells: list[str]) -> bool:
    first = cells[0]
    return first.startswith(("# ", "```")) or (first.startswith("#") and not any(cells[1:]))


def _rows(records: list[Record], layout: Layout, sheet: str) -> Iterator[Row | Unused]:
    def cell(cells: list[str], column: int | None) -> str:
        return cells[column] if column is not None and column < len(cells) else ""

    def row_of(line: int, cells: list[str]) -> Row:
        term, translation = cell(cells, layout.term), cell(cells, layout.translation)
        columns = {name: cell(cells, index) for index, name in others.items()}
        return Row(term, translation, cell(cells, layout.origin), line, sheet, columns)

    others = {
        index: column_name(cell(layout.header, index), index)
        for index in range(len(layout.header) or max(len(cells) for _, cells in records))
        if index not in (layout.term, layout.translation, layout.origin)
    }

    if not layout.header:
        for record in records[: layout.start]:
            yield Unused(row_of(*record), "there is no translation")
    body = [record for record in records[layout.start :] if record[1] != layout.header]
    rows = [row_of(*record) for record in body]
    is_list = not any(row.translation for row in rows)
    run_together = not is_list or 2 * sum(bool(UNSEPARATED.search(r.term)) for r in rows) > len(
        rows
    )
    for row, (_, cells) in zip(rows, body, strict=True):
        if not row.translation and run_together and UNSEPARATED.search(row.term):
            yield Unused(row, ONE_CELL, True)
        elif layout.header and any(cells[len(layout.header) :]):
            reason = "this row has more cells than the header. Quote a cell that holds a separator"
            yield Unused(row, reason + ", or head every column", True)
        elif layout.status is not None and FORBIDDEN.match(cell(cells, layout.status)):
            yield Unused(row, "it is marked as forbidden")
        elif layout.japanese and JAPANESE.search(row.translation) and _swapped(row):
            yield Unused(row, "the Japanese is in the translations' column on this row", True)
        else:
            yield checked(row._replace(translation=row.term) if is_list else row)


def _swapped(row: Row) -> bool:
    return bool(row.term) and not JAPANESE.search(row.term)
