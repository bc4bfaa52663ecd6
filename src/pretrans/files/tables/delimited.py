"""Text files of cells: reading TSV and CSV as people save them, and writing TSV."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TextIO

from pretrans.errors import PretransError

Record = tuple[int, list[str]]  # a line number, and the cells that start on that line

SEPARATORS = "\t;,"
SAMPLE = 2**16  # characters from which the separator is chosen
HINT = re.compile(r'"?sep=([^"\n])"?[\t;,]*\n', re.IGNORECASE)  # as Excel reads it
# A spreadsheet would run these as formulas or turn them into other numbers, and a reader would
# take the last for a comment. One apostrophe in front keeps them text.
ACTIVE = r"[=+\-@＝＋－＠#]|0\d+$|\d{12,}$|\d+[-/:.,eE][\d\-/:.,]+$"
NEEDS_GUARD, GUARDED = re.compile(rf"'*(?:{ACTIVE})"), re.compile(rf"'+(?:{ACTIVE})")


def write_table(file: TextIO, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    writer = csv.writer(file, dialect="excel-tab", lineterminator="\n")
    writer.writerow(header)
    for row in rows:
        texts = map(str, row)
        writer.writerow(["'" + text if NEEDS_GUARD.match(text) else text for text in texts])


def unguarded(cell: str) -> str:
    return cell[1:] if GUARDED.match(cell) else cell


def read_records(data: bytes, path: Path) -> Iterator[Record]:
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise PretransError(
            "this is not UTF-8 text. In a spreadsheet, save it as 'CSV UTF-8' or as .xlsx;"
            " in a text editor, choose the encoding UTF-8 when saving.",
            path,
            len((error.object[: error.start] + b".").splitlines()),
        ) from None
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if hint := HINT.match(text):
        return _split(text[hint.end() - 1 :], hint[1], path)
    return _split(text, _separator(text[:SAMPLE], ".csv" in path.name.lower()), path)


def _separator(sample: str, is_csv: bool) -> str:
    """The one on most lines; then a tab; then the one that most often comes first."""
    unquoted = re.sub(r'(?:^|(?<=[\t;,])) *"[^"]*+(?:""[^"]*+)*+"', "x", sample, flags=re.M)
    lines = [line for line in map(str.strip, unquoted.split("\n")) if line and line[0] != "#"]
    firsts = [found[0] for line in lines if (found := re.search(f"[{SEPARATORS}]", line))]
    counts = {sign: sum(sign in line for line in lines) for sign in SEPARATORS}
    best = max(SEPARATORS, key=lambda sign: (counts[sign], sign == "\t", firsts.count(sign)))
    if counts[best] and (is_csv or 2 * counts[best] >= len(lines)):
        return best
    return "," if is_csv and "\t" not in sample else "\t"


def _split(text: str, separator: str, path: Path) -> Iterator[Record]:
    """Unlike `csv`, this keeps the quotes of `"Weird Al" Yankovic`, and a quote that is never
    closed cannot swallow the rows after it."""
    sign = re.escape(separator)
    padding = rf"[^\S\n{sign}]*+"
    quoted = re.compile(rf'{padding}"([^"]*+(?:""[^"]*+)*+)"{padding}(?={sign}|\n|\Z)')
    plain = re.compile(rf"[^\n{sign}]*")
    text += "\n"
    at, line = 0, 1
    while at < len(text):
        start, end = at, text.index("\n", at)
        if text.find('"', at, end) < 0:
            cells, at = text[at:end].split(separator), end + 1
        else:
            cells = []
            while not cells or text[at - 1] != "\n":
                cell = quoted.match(text, at)
                if cell and not ("\n" in cell[1] and separator == "\t" and "\t" in cell[1]):
                    cells.append(cell[1].replace('""', '"'))
                elif cell := plain.match(text, at):
                    cells.append(cell[0])
                    if separator != "\t" and cell[0].lstrip()[:1] == '"' and cell[0].count('"') % 2:
                        raise PretransError('a cell opens with a " that is not closed.', path, line)
                assert cell
                at = cell.end() + 1
        yield line, cells
        line += text.count("\n", start, at)
