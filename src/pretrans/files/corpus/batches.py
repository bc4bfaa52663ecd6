"""The texts in plain lines, a TSV column or a JSONL field, and what surrounds them."""

import json
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from pretrans.errors import PretransError
from pretrans.files.access import FilePath, content_suffix, display_name
from pretrans.files.lines import read_batches

HEADER_WITHIN = 20  # lines; those above the header are a title, and pass through
SEPARATORS = re.compile(r"[ \t\r\n]*[,:]?[ \t\r\n]*")

# What stands before a line's text, the text (None if it has none), and what stands after it.
Parts = tuple[str, str | None, str]


class Batch(NamedTuple):
    texts: list[str]
    # What goes before, between and after the texts, unchanged. None: each text is a line.
    frames: list[str] | None = None
    escape: Callable[[str], str] = str


def line_batches(path: FilePath | None, encoding: str) -> Iterator[Batch]:
    suffix = content_suffix(path) if path else ""
    if suffix in (".jsonl", ".ndjson"):
        raise PretransError("say which field holds the source text, with --field NAME", path)
    for lines in read_batches(path, encoding):
        if suffix == ".tsv" and any("\t" in line for line in lines):
            raise PretransError("say which column holds the source text, with --column", path)
        yield Batch(lines)


def column_batches(path: FilePath | None, encoding: str, column: str) -> Iterator[Batch]:
    """`column` is a number from 1, or a name in the header. Its cells are quoted if that is."""
    index = int(column[:9]) - 1 if column.isascii() and column.isdigit() else None
    if index == -1:
        raise PretransError("columns are numbered from 1")
    held: list[Batch] = []  # nothing is written until the header is found
    above = width = 0
    quoted = False

    def split(line: str) -> Parts:
        nonlocal index, above, width, quoted
        cells = line.split("\t")
        if index is None:
            names = [cell.strip().strip('"').casefold() for cell in cells]
            if names.count(column.casefold()) > 1:
                raise ValueError(f"two columns are named '{column}'. Give the number of one")
            if column.casefold() in names:
                index, width = names.index(column.casefold()), len(cells)
                quoted = cells[index].lstrip().startswith('"')
            elif (above := above + 1) >= HEADER_WITHIN:
                raise missing
            return line, None, ""
        if not line.strip():
            return line, None, ""
        if index >= len(cells):
            raise ValueError(f"this row has {len(cells)} tab-separated column(s), not {index + 1}")
        width = width or len(cells)
        if len(cells) != width and any(c.startswith('"') and c.count('"') % 2 for c in cells):
            raise ValueError("a quoted cell holds a tab or a line break, which is not supported")
        text = _unquote(cells[index]) if quoted else cells[index]
        if quoted and not text:
            return line, None, ""
        return "\t".join([*cells[:index], ""]), text, "\t".join(["", *cells[index + 1 :]])

    missing = PretransError(
        f"no header of tab-separated columns has one named '{column}'", display_name(path), 1
    )
    for batch in _framed(path, encoding, split, str):
        held.append(batch._replace(escape=_quote) if quoted else batch)
        if index is not None:
            yield from held
            held.clear()
    if held:
        raise missing


def _unquote(cell: str) -> str:
    if not (bare := cell.strip()).startswith('"'):
        return cell
    if len(bare) < 2 or not bare.endswith('"') or '"' in bare[1:-1].replace('""', ""):
        raise ValueError('the header is quoted, so this cell must end with " and have "" for "')
    return bare[1:-1].replace('""', '"')


def _quote(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def field_batches(path: FilePath | None, encoding: str, field: str) -> Iterator[Batch]:
    """`field` is a key, or keys joined by dots for one inside another."""

    def split(line: str) -> Parts:
        if not line.strip():
            return line, None, ""
        try:
            _DECODER.decode(line)
            start, end, value = _locate(line, len(line) - len(line.lstrip()), field)
        except json.JSONDecodeError as error:
            raise ValueError(f"this is not JSON: {error.msg} at column {error.colno}") from None
        except RecursionError:
            raise ValueError("this JSON is nested too deeply") from None
        except KeyError:
            raise ValueError(f"this record has no field '{field}'") from None
        if value is None:
            return line, None, ""
        if not isinstance(value, str):
            raise ValueError(f"the field '{field}' is not text")
        return line[:start], value, line[end:]

    return _framed(path, encoding, split, _json_string)


_DECODER = json.JSONDecoder(parse_int=float)  # numbers are only skipped, however long


def _json_string(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _locate(line: str, at: int, field: str) -> tuple[int, int, object]:
    """Where a field's value is written in the valid JSON object that starts at `at`."""

    def skip(position: int) -> int:
        gap = SEPARATORS.match(line, position)
        return gap.end() if gap else position

    if line[at] != "{":
        raise KeyError(field)
    members = {}
    while line[at := skip(at + (line[at] == "{"))] != "}":
        key, at = _DECODER.raw_decode(line, at)
        value, end = _DECODER.raw_decode(line, start := skip(at))
        members[key], at = (start, end, value), end
    if field in members or "." not in field:
        return members[field]
    outer, _, inner = field.partition(".")
    return _locate(line, members[outer][0], inner)


def _framed(
    path: FilePath | None,
    encoding: str,
    split: Callable[[str], Parts],
    escape: Callable[[str], str],
) -> Iterator[Batch]:
    number = 0
    for lines in read_batches(path, encoding):
        texts, frames, frame = [], [], []
        for line in lines:
            number += 1
            try:
                before, text, after = split(line)
            except ValueError as error:
                raise PretransError(str(error), display_name(path), number) from None
            frame.append(before)
            if text is not None:
                texts.append(text)
                frames.append("".join(frame))
                frame = []
            frame += (after, "\n")
        yield Batch(texts, [*frames, "".join(frame)], escape)
