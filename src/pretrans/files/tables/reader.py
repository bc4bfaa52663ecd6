"""Streaming a table whose columns have names: TSV, CSV or a sheet of a workbook."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice

from pretrans.errors import PretransError
from pretrans.files.access import FilePath, content_suffix, display_name, read_bytes
from pretrans.files.lines import BOM, read_text, split_lines
from pretrans.files.tables.delimited import (
    SAMPLE_LINES,
    SEPARATORS,
    Record,
    find_dialect,
    split_rows,
)

HEADER_WITHIN = 20  # rows; those above the header are a title


def column_name(cell: str) -> str:
    """Return a heading in the form in which names are compared."""
    return cell.strip().casefold()


def read_table(
    path: FilePath, required: Sequence[str], encoding: str | None = None
) -> tuple[list[str], Iterator[Record]]:
    """Return the header that has all the `required` names, and the rows under it.

    The header may stand under a title. Blank rows are left out, and the others are as wide as
    the header. Raises PretransError if there is no such header, or if a row does not fit it.
    """

    def is_header(cells: Iterable[str]) -> bool:
        return set(map(column_name, required)) <= set(map(column_name, cells))

    is_workbook = content_suffix(path) == ".xlsx"
    records = _sheet(path, is_header) if is_workbook else _delimited(path, encoding, is_header)
    for line, cells in islice(records, HEADER_WITHIN):
        if is_header(cells):
            header = checked_header(cells, path, line)
            return header, fitted_rows(records, header, path, pad=is_workbook)
    raise PretransError(
        f"no header found: the first line must name the columns, among them {', '.join(required)},"
        " with tabs between them",
        path,
        1,
    )


def checked_header(cells: list[str], path: FilePath, line: int) -> list[str]:
    """Return a header without the empty cells at its end. Refuses a name that stands twice."""
    header = cells[:]
    while header and not header[-1].strip():
        header.pop()
    seen = set()
    for name in filter(None, map(column_name, header)):
        if name in seen:
            raise PretransError(f"the header names the column {name} twice", path, line)
        seen.add(name)
    return header


def fitted_rows(
    records: Iterable[Record], header: Sequence[str], path: FilePath, pad: bool = False
) -> Iterator[Record]:
    """Yield the rows that are not blank, as wide as `header`. A short one needs `pad`."""
    width = len(header)
    for line, cells in records:
        if not any(map(str.strip, cells)):
            continue
        if len(cells) == width:
            yield line, cells
            continue
        if len(cells) < width and not pad:
            message = f"this row has {len(cells)} of the {width} columns ({', '.join(header)})"
            raise PretransError(message, path, line)
        refuse_extra_cells(cells, width, path, line)
        yield line, cells[:width] + [""] * (width - len(cells))


def refuse_extra_cells(cells: list[str], width: int, path: FilePath, line: int) -> None:
    """Raise PretransError if a row has text beyond the table's `width`."""
    if any(map(str.strip, cells[width:])):
        raise PretransError(
            f"this row has {len(cells)} columns but the table has {width};"
            " is there a separator inside a sentence?",
            path,
            line,
        )


def lines_with_ends(path: FilePath | None, encoding: str | None) -> tuple[str, Iterator[str]]:
    """Return a file's byte order mark, if any, and its lines, each ending in LF or CRLF.

    An empty string among the lines says that a pipe has paused.
    """
    pieces = read_text(path, encoding, keep_bom=True)
    first = next(filter(None, pieces), "")
    batches = split_lines(chain([first.removeprefix(BOM)], pieces), display_name(path))
    lines = chain.from_iterable([line + "\n" for line in batch] or [""] for batch in batches)
    return BOM if first.startswith(BOM) else "", lines


def _delimited(
    path: FilePath, encoding: str | None, is_header: Callable[[list[str]], bool]
) -> Iterator[Record]:
    lines = filter(None, lines_with_ends(path, encoding)[1])
    sample = list(islice(lines, SAMPLE_LINES))
    for index, line in enumerate(sample[:HEADER_WITHIN]):
        for separator in SEPARATORS:
            if is_header(line.replace('"', "").split(separator)):
                dialect = find_dialect(sample[index:], separator)
                rows = split_rows(chain(["\n"] * index, sample[index:], lines), dialect, path)
                return ((row.line, dialect.texts(row.cells)) for row in rows)
    return iter(())


def _sheet(path: FilePath, is_header: Callable[[list[str]], bool]) -> Iterator[Record]:
    from pretrans.files.tables.workbook import MAX_FILE, read_workbook

    for sheet in read_workbook(read_bytes(path, MAX_FILE), path):
        if any(is_header(cells) for _, cells in sheet.records[:HEADER_WITHIN]):
            return iter(sheet.records)
    return iter(())
