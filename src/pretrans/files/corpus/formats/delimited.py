"""TSV and CSV: one column is rewritten, and every other cell is copied as it was written."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import chain, islice
from typing import NamedTuple

from pretrans.errors import PretransError
from pretrans.files.corpus.columns import (
    TableLayout,
    column_number,
    find_layout,
    made_up_header,
    table_pairs,
)
from pretrans.files.corpus.options import CorpusFile
from pretrans.files.corpus.passages import PAUSE, Batch, Pairs, Passage, batched, plain_pairs
from pretrans.files.corpus.recognise import is_table
from pretrans.files.lines import MAX_LINE
from pretrans.files.tables.delimited import (
    SAMPLE_LINES,
    Dialect,
    WrittenRow,
    find_dialect,
    find_separator,
    split_rows,
)
from pretrans.files.tables.formulas import guarded_rewrite
from pretrans.files.tables.reader import (
    checked_header,
    fitted_rows,
    lines_with_ends,
    refuse_extra_cells,
)


class OpenTable(NamedTuple):
    bom: str
    dialect: Dialect
    layout: TableLayout | None  # None if the file is blank
    rows: Iterator[WrittenRow]  # all of them, from the title on


def batches(corpus: CorpusFile) -> Iterator[Batch]:
    """Yield the cells of the source column."""
    return batched(_parts(corpus))


def pairs(corpus: CorpusFile) -> Pairs:
    """Return the rows as pairs."""
    _, dialect, layout, rows = _open(corpus, paired=True)
    if layout is None or layout.target is None:
        return plain_pairs([])
    above = list(islice(rows, layout.start))
    header = checked_header(layout.header, corpus.name, above[-1].line if above else 1)
    needed = max(layout.source, layout.target) + 1 if header else layout.width
    header += made_up_header(layout)[len(header) : needed]
    records = ((row.line, dialect.texts(row.cells)) for row in rows)
    body = (record for record in records if record[1] != layout.header)
    return table_pairs(fitted_rows(body, header, corpus.name), header, layout.source, layout.target)


def _open(corpus: CorpusFile, paired: bool) -> OpenTable:
    bom, lines = lines_with_ends(corpus.path, corpus.options.encoding)
    sample = _sample(lines, corpus.options.column)
    if not "".join(sample).strip():
        dialect = Dialect("\t", quoting=False)
        return OpenTable(bom, dialect, None, split_rows(chain(sample, lines), dialect, corpus.name))
    separator = find_separator(sample, corpus.format == "csv")
    if corpus.format != "csv" and separator != "\t":
        # Sentences have commas, so a header or two languages must show that they part columns.
        with suppress(PretransError):
            dialect, layout = _judge(sample, separator, corpus, paired)
            if len(layout.header) > 1 or is_table(sample, separator, corpus.source_language):
                rows = split_rows(chain(sample, lines), dialect, corpus.name)
                return OpenTable(bom, dialect, layout, rows)
        separator = "\t"
    dialect, layout = _judge(sample, separator, corpus, paired)
    rows = split_rows(chain(sample, [PAUSE], lines), dialect, corpus.name)
    return OpenTable(bom, dialect, layout, rows)


def _sample(lines: Iterator[str], column: str | None) -> list[str]:
    """The first lines. A pipe that pauses is not waited for once the chosen column is there."""
    sample: list[str] = []
    size = 0
    for line in lines:
        if line:
            sample.append(line)
            if (size := size + len(line)) > MAX_LINE:
                break
        elif column and (seen := "".join(sample).strip().casefold()):
            if column_number(column) is not None or column.casefold() in seen:
                break
            continue
        if len(sample) >= SAMPLE_LINES and (line.strip() or len(sample) >= 100 * SAMPLE_LINES):
            break
    return sample


def _judge(
    sample: list[str], separator: str, corpus: CorpusFile, paired: bool
) -> tuple[Dialect, TableLayout]:
    dialect, records = find_dialect(sample, separator), []
    try:
        for row in split_rows(sample, dialect, corpus.name):
            records.append((row.line, dialect.texts(row.cells)))
    except PretransError:  # the sample may end inside a cell; a real fault is met again later
        if len(records) < 2:
            raise
    return dialect, find_layout(records, corpus, paired)


def _parts(corpus: CorpusFile) -> Iterator[str | Passage]:
    bom, dialect, layout, rows = _open(corpus, paired=False)
    separator, is_csv = dialect.separator, corpus.format == "csv"
    if bom and is_csv:  # without it, Excel does not read UTF-8
        yield bom
    for index, (line, cells, end) in enumerate(rows):
        if not cells:
            yield PAUSE
            continue
        end = end if is_csv else "\n"
        texts = dialect.texts(cells)
        if (
            not layout
            or index < layout.start
            or texts == layout.header
            or not "".join(texts).strip()
        ):
            yield separator.join(cells) + end
            continue
        if len(cells) != layout.width:
            _check_width(texts, line, layout, dialect, corpus)
        write = partial(_row, dialect, cells, layout.source, texts[layout.source], end)
        yield Passage(line, texts[layout.source], write)


def _check_width(
    texts: list[str], line: int, layout: TableLayout, dialect: Dialect, corpus: CorpusFile
) -> None:
    if layout.source >= len(texts):
        message = f"this row has {len(texts)} column(s), not {layout.source + 1}"
        raise PretransError(message, corpus.name, line)
    if dialect.separator != "\t" or corpus.options.column is None:
        refuse_extra_cells(texts, layout.width, corpus.name, line)
    if dialect.separator == "\t" and any(c.startswith('"') and c.count('"') % 2 for c in texts):
        message = 'a cell opens with a " that is not closed, or holds both a tab and a line break'
        raise PretransError(message, corpus.name, line)


def _row(dialect: Dialect, cells: list[str], column: int, text: str, end: str, new: str) -> str:
    if new != text:
        cells[column] = dialect.written(guarded_rewrite(text, new), cells[column])
    return dialect.separator.join(cells) + end
