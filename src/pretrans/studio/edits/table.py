"""Putting one row into the text of a lexicon, in the layout that the file already has."""

import csv
import io
from pathlib import Path

from pretrans.analysers.normalise import fold
from pretrans.errors import PretransError
from pretrans.files.glossary.reader import read_rows
from pretrans.files.glossary.rows import Row, Unused, checked, column_name, tidy
from pretrans.files.languages import Languages
from pretrans.files.tables.delimited import SAMPLE_LINES, find_separator, read_records
from pretrans.files.tables.formulas import guarded, unguarded
from pretrans.studio.storage.merge import split_lines
from pretrans.terms.lexicon import condition_of

HEADER = "term\ttranslation\n"


class UnknownLayout(PretransError):
    """The row cannot be put into this file without a risk to what is there."""


def with_row(text: str, path: Path, languages: Languages, new: Row) -> str:
    """Return a lexicon's text with the row added, or the term's row for that context changed.

    Every other line stays as it is, but for a header that gains columns. Raises UnknownLayout.
    """
    if isinstance(verdict := checked(new), Unused):
        raise PretransError(f"The row was not written: {verdict.reason}.")
    text = (text.removesuffix("\n") + "\n") if text.strip() else HEADER
    rows, lines = _rows(text, path, languages), split_lines(text)
    separator = find_separator(lines[:SAMPLE_LINES], path.suffix.lower() == ".csv")
    records = dict(read_records(text.encode(), path))
    header_line, term_at, translation_at = _layout(records, rows, path)
    header = [column_name(cell, n) for n, cell in enumerate(records.get(header_line, []))]
    if not header and condition_of(new.columns):
        raise UnknownLayout("a sense needs a header in its file.", path)
    if header and (
        added := [name for name, cell in new.columns.items() if cell and name not in header]
    ):
        width = max(map(len, records.values()))
        added = [""] * (width - len(header)) + added
        lines[header_line - 1] = separator.join([lines[header_line - 1][:-1], *added]) + "\n"
        header += added
    values = {header.index(name): cell for name, cell in new.columns.items() if name in header}
    values[translation_at], key = new.translation, _key(new)
    if same := [row.line for row in rows if _key(row) == key]:
        for line in same:
            lines[line - 1] = _line(records[line], values, separator)
    else:
        lines.append(_line([], values | {term_at: new.term}, separator))
    result = "".join(lines)
    wanted = {_key(row): row.translation for row in rows} | {key: new.translation}
    if {_key(row): row.translation for row in _rows(result, path, languages)} != wanted:
        raise UnknownLayout(f"'{new.translation}' would not be read back as it was typed.", path)
    return result


def _rows(text: str, path: Path, languages: Languages) -> list[Row]:
    """Return the entries, and the rows that still wait for a translation."""
    found = read_rows(path, languages, data=text.encode())
    rows = [row.row if isinstance(row, Unused) else row for row in found]
    return [row for row in rows if row.term]


def _key(row: Row) -> tuple[str, str]:
    return fold(row.term), condition_of(row.columns)


def _layout(records: dict[int, list[str]], rows: list[Row], path: Path) -> tuple[int, int, int]:
    """Return the header's line, or 0, and the columns of the term and of the translation."""
    first = rows[0].line if rows else float("inf")
    above = {
        line: [cell.strip().lower() for cell in cells]
        for line, cells in records.items()
        if line < first and sum(map(bool, cells)) > 1 and not cells[0].startswith("#")
    }
    for line, names in above.items():
        if "term" in names and "translation" in names:
            return line, names.index("term"), names.index("translation")
    for row in rows:
        cells = [tidy(unguarded(cell)) for cell in records.get(row.line, [])]
        is_clear = cells.count(row.term) == cells.count(row.translation) == 1
        if is_clear and row.translation not in ("", row.term):
            return max(above, default=0), cells.index(row.term), cells.index(row.translation)
    raise UnknownLayout("its columns of terms and translations cannot be told.", path)


def _line(cells: list[str], values: dict[int, str], separator: str) -> str:
    width = max(index + 1 for index, value in values.items() if value)
    padded = cells + [""] * (width - len(cells))
    cells = [guarded(values[n]) if n in values else cell for n, cell in enumerate(padded)]
    csv.writer(line := io.StringIO(), delimiter=separator, lineterminator="\n").writerow(cells)
    return line.getvalue()
