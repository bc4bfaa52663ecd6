"""XLSX: one column of each sheet is rewritten, and the rest of the archive is copied.

openpyxl finds the columns. It does not write the result, since it would drop charts, images and
the saved values of formulas.
"""

import io
import re
import zipfile
from collections.abc import Iterator
from functools import partial
from xml.sax.saxutils import quoteattr

from openpyxl.utils.cell import column_index_from_string
from openpyxl.utils.escape import unescape

from pretrans.errors import PretransError
from pretrans.files.access import read_bytes
from pretrans.files.corpus.codes import InlineCode, coded_passage
from pretrans.files.corpus.columns import (
    NoSuchColumn,
    TableLayout,
    find_layout,
    made_up_header,
    table_pairs,
)
from pretrans.files.corpus.formats.elements import TextRun, XmlElement, XmlUnit, escape, split_units
from pretrans.files.corpus.options import CorpusFile
from pretrans.files.corpus.passages import Batch, Pairs, Passage, batched, plain_pairs
from pretrans.files.lines import BLOCK
from pretrans.files.tables.delimited import Record
from pretrans.files.tables.reader import checked_header, column_name
from pretrans.files.tables.workbook import MAX_FILE, Sheet, read_workbook, reporting_damage
from pretrans.files.xml import decode_xml_blocks

FIRST_ROWS = 1000  # of a sheet, from which its layout is judged
MAX_CELL = 32_767  # characters, as in Excel
# A piece of a cell's text, with the XML of its font; "" if the cell has only one.
FontRun = tuple[str, str]


def batches(corpus: CorpusFile) -> Iterator[Batch]:
    """Yield the text cells of each sheet's source column. Formulas and numbers are no texts."""
    data = read_bytes(corpus.path, MAX_FILE)
    tables = _tables(read_workbook(data, corpus.name, first=FIRST_ROWS), corpus, paired=False)
    archive = zipfile.ZipFile(io.BytesIO(data))
    rewritten: dict[str, list[bytes]] = {}

    def keep(member: str, batch: Batch, outputs: list[str]) -> bytes:
        rewritten.setdefault(member, []).append(batch.render(outputs))
        return b""

    def finish(_: list[str]) -> bytes:
        with reporting_damage(corpus.name), zipfile.ZipFile(file := io.BytesIO(), "w") as new:
            for name in dict.fromkeys(archive.namelist()):
                content = b"".join(rewritten.pop(name)) if name in rewritten else archive.read(name)
                new.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
        return file.getvalue()

    with reporting_damage(corpus.name):
        shared = [
            _font_runs(unit.element)
            for name in archive.namelist()
            if name.lower().endswith("sharedstrings.xml")
            for unit in _units(archive, name, "sst", "si", corpus)
            if not isinstance(unit, str)
        ]
        for sheet, layout in tables:
            units = _units(archive, sheet.member, "worksheet", "c", corpus)
            for batch in batched(_parts(units, sheet, layout, shared)):
                yield batch._replace(render=partial(keep, sheet.member, batch))
    yield Batch([], [], finish)


def pairs(corpus: CorpusFile) -> Pairs:
    """Return the rows of every sheet as pairs, under the header of the first."""
    sheets = read_workbook(read_bytes(corpus.path, MAX_FILE), corpus.name)
    if not (tables := _tables(sheets, corpus, paired=True)):
        return plain_pairs([])
    first = tables[0][1]
    assert first.target is not None
    header = first.header or made_up_header(first)
    checked_header(header, corpus.name, 1)

    def records() -> Iterator[Record]:
        for sheet, layout in tables:
            places = {column_name(name): n for n, name in enumerate(layout.header) if name.strip()}
            order = [places.get(column_name(name)) for name in header]
            order = list(range(len(header))) if layout.header == first.header else order
            order[first.source], order[first.target or 0] = layout.source, layout.target
            for line, cells in sheet.records[layout.start :]:
                if any(map(str.strip, cells)) and cells != layout.header:
                    yield (
                        line,
                        [cells[n] if n is not None and n < len(cells) else "" for n in order],
                    )

    return table_pairs(records(), header, first.source, first.target)


def _tables(
    sheets: list[Sheet], corpus: CorpusFile, paired: bool
) -> list[tuple[Sheet, TableLayout]]:
    """The sheets that hold texts. Beside a table with a header, sheets of notes are left out."""
    tables, missing = [], []
    for sheet in sheets:
        if not sheet.records:
            continue
        top = sheet.records[:FIRST_ROWS]
        width = max(len(cells) for _, cells in top)
        padded = [(line, cells + [""] * (width - len(cells))) for line, cells in top]
        try:
            tables.append((sheet, find_layout(padded, corpus, paired)))
        except PretransError as error:
            named = f"in the sheet '{sheet.name}', {error.message}"
            missing.append(PretransError(named, error.path, error.line))
            if not isinstance(error, NoSuchColumn):
                raise missing[-1] from None
    if missing and not tables:
        raise missing[0]
    if any(len(layout.header) > 1 for _, layout in tables):
        return [(sheet, layout) for sheet, layout in tables if layout.header or layout.width > 1]
    return tables


def _units(
    archive: zipfile.ZipFile, member: str, root: str, tag: str, corpus: CorpusFile
) -> Iterator[str | XmlUnit]:
    with archive.open(member) as file:
        blocks = iter(partial(file.read, BLOCK), b"")
        yield from split_units(decode_xml_blocks(blocks, corpus.name), corpus.name, root, [tag])


def _parts(
    units: Iterator[str | XmlUnit], sheet: Sheet, layout: TableLayout, shared: list[list[FontRun]]
) -> Iterator[str | Passage]:
    above = sheet.records[layout.start - 1][0] if layout.start else 0
    row, line, column = None, 0, 0
    for unit in units:
        if isinstance(unit, str):
            yield unit
            continue
        cell = unit.element
        if cell.parent is not row and cell.parent is not None:  # positions may be left unsaid
            row, line, column = cell.parent, int(cell.parent.attributes.get("r", line + 1)), 0
        letters = cell.attributes.get("r", "").rstrip("0123456789")
        column = column_index_from_string(letters) if letters else column + 1
        runs: list[FontRun] = []
        if line > above and column == layout.source + 1 and not cell.find("f"):
            if cell.attributes.get("t") == "s":
                runs = [run for v in cell.find("v") if v.text() for run in shared[int(v.text())]]
            else:
                runs = [run for inline in cell.find("is") for run in _font_runs(inline)]
        yield _passage(unit, line, runs) if runs else unit.written()


def _font_runs(string: XmlElement) -> list[FontRun]:
    """The text of an <si> or an <is>, without the readings that Excel keeps beside Japanese."""
    runs = [("", text.text()) for text in string.find("t")]
    for run in string.find("r"):
        font = "".join(map(_as_xml, run.find("rPr")))
        runs.append((font, "".join(text.text() for text in run.find("t"))))
    return [(font, unescape(text)) for font, text in runs if text]


def _as_xml(element: XmlElement) -> str:
    inner = "".join(_as_xml(child) for child in element.children if not isinstance(child, TextRun))
    return f"<{element.tag}{_attributes(element.attributes)}>{inner}</{element.tag}>"


def _attributes(attributes: dict[str, str]) -> str:
    return "".join(f" {name}={quoteattr(value)}" for name, value in attributes.items())


def _passage(unit: XmlUnit, line: int, runs: list[FontRun]) -> Passage:
    """A change of font is an inline tag. The new cell is typed as text, so it is no formula."""
    cell, plain = unit.element, len(runs) == 1 and not runs[0][0]
    openings = [f'{"" if plain else "<r>"}{font}<t xml:space="preserve">' for font, _ in runs]
    closing = "</t>" if plain else "</t></r>"
    parts: list[str | InlineCode] = [runs[0][1]]
    for opening, (_, text) in zip(openings[1:], runs[1:], strict=True):
        parts += (InlineCode(closing + opening), text)
    passage = coded_passage(line, "", parts, _escape)

    def write(output: str) -> str:
        inner = output != passage.text and passage.write(output)
        if not inner or len(output) > MAX_CELL:
            return unit.written()
        prefix = cell.name.removesuffix("c")
        string = re.sub("(</?)", rf"\1{prefix}", f"<is>{openings[0]}{inner}{closing}</is>")
        attributes = _attributes(cell.attributes | {"t": "inlineStr"})
        return f"<{cell.name}{attributes}>{string}</{cell.name}>"

    return passage._replace(write=write)


def _escape(text: str) -> str:
    """Excel spells as _x0001_ what XML cannot hold, and an underscore that would read so."""
    illegal = r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)"
    return escape(re.sub(illegal, lambda found: f"_x{ord(found[0]):04X}_", text))
