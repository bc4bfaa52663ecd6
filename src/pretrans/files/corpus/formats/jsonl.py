"""JSON Lines: one field is rewritten, and the rest of each record is copied as it was written."""

import json
import re
from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import Any

from pretrans.errors import PretransError
from pretrans.files.corpus.columns import SAMPLE_ROWS, ColumnChooser, table_pairs
from pretrans.files.corpus.options import CorpusFile
from pretrans.files.corpus.passages import PAUSE, Batch, Pairs, Passage, batched, plain_pairs
from pretrans.files.lines import read_batches

GAP = re.compile(r"[ \t\r\n]*[,:]?[ \t\r\n]*")  # between keys and values
MAX_FIELDS = 10_000
NumberedLine = tuple[int, str | None]  # None: the pipe has paused


class JsonNumber(str):
    """A number as it was written, which however long is never converted."""


_DECODER = json.JSONDecoder(parse_int=JsonNumber, parse_float=JsonNumber)


def batches(corpus: CorpusFile) -> Iterator[Batch]:
    """Yield the texts of the source field. A null is no text."""
    return batched(_parts(corpus))


def pairs(corpus: CorpusFile) -> Pairs:
    """Return the records as pairs, whose cells are the fields that the first records have."""
    names, chooser, lines = _survey(_lines(corpus), corpus)
    if not names:
        return plain_pairs([])
    source = chooser.source(paired=True)
    target = chooser.target(source)

    def cells(number: int, line: str) -> list[str]:
        fields = _fields(number, line, corpus)
        for name in (names[source], names[target]):
            _check_text(fields, name, number, corpus)
        return [as_cell(fields.get(name)) for name in names]

    records = ((number, cells(number, line)) for number, line in lines if line and line.strip())
    return table_pairs(records, names, source, target)


def flattened(record: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    """Return a record's values by name, with `outer.inner` for a field inside another."""
    fields: dict[str, Any] = {}
    for key, value in record.items():
        if isinstance(value, dict):
            fields |= flattened(value, f"{prefix}{key}.")
        else:
            fields[prefix + key] = value
    return fields


def as_cell(value: object) -> str:
    """Return any value of a record as the text of a table's cell."""
    if value is None or isinstance(value, str):
        return str(value or "")
    return json.dumps(value, ensure_ascii=False, default=str)


def _lines(corpus: CorpusFile) -> Iterator[NumberedLine]:
    count = 0
    for lines in read_batches(corpus.path, corpus.options.encoding):
        yield from enumerate(lines, count + 1) if lines else [(count, None)]
        count += len(lines)


def _survey(
    lines: Iterator[NumberedLine], corpus: CorpusFile
) -> tuple[list[str], ColumnChooser, Iterator[NumberedLine]]:
    """The names of the fields in the first records, their chooser, and all the lines again."""
    read, records = [], []
    for number, line in lines:
        read.append((number, line))
        if line and line.strip():
            records.append(_fields(number, line, corpus))
            if len(records) >= SAMPLE_ROWS:
                break
    samples: dict[str, list[str]] = {}
    for fields in records:
        for name, value in fields.items():
            samples.setdefault(name, []).extend([value] if type(value) is str else [])
    if len(samples) > MAX_FIELDS or (records and not samples):
        message = f"the records must have between 1 and {MAX_FIELDS:,} fields"
        raise PretransError(message, corpus.name, 1)
    names = list(samples)
    return names, ColumnChooser(names, list(samples.values()), corpus, "field"), chain(read, lines)


def _parts(corpus: CorpusFile) -> Iterator[str | Passage]:
    lines, field = _lines(corpus), corpus.options.field or corpus.options.column or ""
    if not field:
        names, chooser, lines = _survey(lines, corpus)
        field = names[chooser.source(paired=False)] if names else ""
    for number, line in lines:
        if line is None:
            yield PAUSE
        elif line.strip() and _check_text(_fields(number, line, corpus), field, number, corpus):
            found = _locate(line, len(line) - len(line.lstrip()), field)
            assert found, "the field was just read"
            yield Passage(number, found[2], partial(_record, line, *found))
        else:
            yield line + "\n"


def _record(line: str, start: int, end: int, text: str, new: str) -> str:
    value = line[start:end] if new == text else json.dumps(new, ensure_ascii=False)
    return f"{line[:start]}{value}{line[end:]}\n"


def _fields(number: int, line: str, corpus: CorpusFile) -> dict[str, Any]:
    try:
        record = _DECODER.decode(line)
        if isinstance(record, dict):
            return flattened(record)
        message = "this line is JSON, but no record: it has no fields in { }"
    except json.JSONDecodeError as error:
        message = (
            f"this is not JSON: {error.msg} at column {error.colno}."
            " Each line must hold one whole record"
        )
    except RecursionError:
        message = "this JSON is nested too deeply"
    raise PretransError(message, corpus.name, number)


def _check_text(fields: dict[str, Any], name: str, number: int, corpus: CorpusFile) -> bool:
    """Return whether a field is text and not null. Raises PretransError if it is neither."""
    if name not in fields:
        if any(name.startswith(f"{outer}.") and fields[outer] is None for outer in fields):
            return False
        inner = ", ".join(key for key in fields if key.startswith(f"{name}."))
        hint = f" that is text. It has {inner}" if inner else ""
        raise PretransError(f"this record has no field '{name}'{hint}", corpus.name, number)
    if fields[name] is not None and type(fields[name]) is not str:
        raise PretransError(f"the field '{name}' is not text", corpus.name, number)
    return fields[name] is not None


def _locate(line: str, at: int, field: str) -> tuple[int, int, str] | None:
    """Where a field's text is written in the valid JSON object that starts at `at`."""

    def skip(position: int) -> int:
        gap = GAP.match(line, position)
        return gap.end() if gap else position

    found, at = None, at + 1
    while line[at := skip(at)] != "}":
        key, at = _DECODER.raw_decode(line, at)
        value, at = _DECODER.raw_decode(line, start := skip(at))
        if key == field and type(value) is str:
            found = start, at, value
        elif field.startswith(f"{key}.") and isinstance(value, dict):
            found = _locate(line, start, field[len(key) + 1 :]) or found
    return found
