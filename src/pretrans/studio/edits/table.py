"""Putting one row into the text of a lexicon, in the layout that the file already has."""

import csv
import io
from pathlib import Path
from typing import NamedTuple

from pretrans.analysers.normalise import fold
from pretrans.errors import PretransError
from pretrans.files.glossary.reader import read_rows
from pretrans.files.glossary.rows import Row, Unused, checked, tidy
from pretrans.files.languages import Languages
from pretrans.files.tables.delimited import SAMPLE_LINES, find_separator, read_records
from pretrans.files.tables.formulas import guarded, unguarded
from pretrans.studio.storage.merge import split_lines
from pretrans.terms.lexicon import condition_of

HEADER = "term\ttranslation\n"


class UnknownLayout(PretransError):
    """The row cannot be put into this file without a risk to what is there."""


class NewRow(NamedTuple):
    """A row to write. `context` and `exception` are its cells `if` and `unless`."""

    term: str
    translation: str
    context: str = ""
    exception: str = ""

    @property
    def cells(self) -> dict[str, str]:
        return {"if": self.context, "unless": self.exception}


def with_row(text: str, path: Path, languages: Languages, new: NewRow) -> str:
    """Return a lexicon's text with the row added, or the term's row for that context changed.

    Every other line stays as it is, but for a header that gains a column. Raises UnknownLayout.
    """
    if isinstance(verdict := checked(Row(new.term, new.translation, "", 0)), Unused):
        raise PretransError(f"The row was not written: {verdict.reason}.")
    text = (text.removesuffix("\n") + "\n") if text.strip() else HEADER
    rows, lines = _rows(text, path, languages), split_lines(text)
    separator = find_separator(lines[:SAMPLE_LINES], path.suffix.lower() == ".csv")
    records = dict(read_records(text.encode(), path))
    header_line, term_at, translation_at = _layout(records, rows, path)
    header = [cell.strip().lower() for cell in records.get(header_line, [])]
    values = {term_at: new.term, translation_at: new.translation}
    for name, value in new.cells.items():
        if value and name not in header:
            if not header:
                raise UnknownLayout("a sense needs a header in its file.", path)
            width = max(len(cells) for cells in records.values())
            padding = separator * (max(width, len(header)) - len(header) + 1)
            lines[header_line - 1] = f"{lines[header_line - 1][:-1]}{padding}{name}\n"
            header += [""] * (len(padding) - 1) + [name]
        if value:
            values[header.index(name)] = value
    key = fold(new.term), condition_of(new.cells)
    if same := [row.line for row in rows if _key(row) == key]:
        for line in same:
            lines[line - 1] = _line(records[line], {translation_at: new.translation}, separator)
    else:
        lines.append(_line([], values, separator))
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
    cells = cells + [""] * (max(values) + 1 - len(cells))
    for index, value in values.items():
        cells[index] = guarded(value)
    csv.writer(line := io.StringIO(), delimiter=separator, lineterminator="\n").writerow(cells)
    return line.getvalue()
