"""Parquet: one column is rewritten, and the others keep their values and types."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

from pretrans.errors import PretransError, require_extra
from pretrans.files.access import COMPRESSORS, is_regular, read_bytes
from pretrans.files.corpus.columns import SAMPLE_ROWS, ColumnChooser, table_pairs
from pretrans.files.corpus.formats.jsonl import as_cell
from pretrans.files.corpus.options import CorpusFile
from pretrans.files.corpus.passages import BATCH_TEXTS, Batch, Pairs

require_extra("parquet", "pyarrow")

import pyarrow as pa  # noqa: E402
import pyarrow.parquet as pq  # noqa: E402

MAX_STREAM = 2**30  # bytes of a pipe or a compressed file, which must be held whole


def batches(corpus: CorpusFile) -> Iterator[Batch]:
    """Yield the texts of the source column, which may be inside a struct. A null is no text."""
    with _reporting_damage(corpus):
        file, names, chooser, tables = _open(corpus)
        source = _text_column(chooser.source(paired=False), names, file, corpus)
        sink = _Sink()
        codec = file.metadata.row_group(0).column(0).compression if file.num_row_groups else "NONE"
        codec = codec.replace("UNCOMPRESSED", "NONE")
        writer = pq.ParquetWriter(sink, file.schema_arrow, compression=codec)

        def render(table: Any, old: list[str | None], outputs: list[str]) -> bytes:
            new = iter(outputs)
            texts = [None if text is None else next(new) for text in old]
            columns = _replaced(list(table.schema), table.columns, source, texts)
            writer.write_table(pa.Table.from_arrays(columns, schema=table.schema))
            return sink.drain()

        def finish(_: list[str]) -> bytes:
            writer.close()
            return sink.drain()

        count = 0
        for table in tables:
            old = _flat(table).column(source).to_pylist()
            lines = [n for n, text in enumerate(old, count + 1) if text is not None]
            yield Batch([t for t in old if t is not None], lines, partial(render, table, old))
            count += len(old)
        yield Batch([], [], finish)


def pairs(corpus: CorpusFile) -> Pairs:
    """Return the rows as pairs."""
    with _reporting_damage(corpus):
        file, names, chooser, tables = _open(corpus)
    source = chooser.source(paired=True)
    target = chooser.target(source)
    for index in (source, target):
        _text_column(index, names, file, corpus)

    def rows() -> Iterator[list[str]]:
        with _reporting_damage(corpus):
            for table in tables:
                yield from map(list, zip(*map(_cells, _flat(table).columns), strict=True))

    return table_pairs(enumerate(rows(), 1), names, source, target)


def _cells(column: Any) -> Iterator[str]:
    """The values of a column as text. Arrow writes the times, as Python has no nanoseconds."""
    values = column.cast(pa.string()) if pa.types.is_temporal(column.type) else column
    return map(as_cell, values.to_pylist())


@contextmanager
def _reporting_damage(corpus: CorpusFile) -> Iterator[None]:
    try:
        yield
    except (pa.ArrowException, OSError, ValueError, OverflowError) as error:
        if getattr(error, "filename", None):
            raise
        raise PretransError(f"this cannot be read as Parquet: {error}", corpus.name) from None


def _open(corpus: CorpusFile) -> tuple[Any, list[str], ColumnChooser, Iterator[Any]]:
    """The file, the names of its columns, their chooser, and its rows as small tables."""
    path = corpus.path
    if path is not None and is_regular(path) and Path(path).suffix.lower() not in COMPRESSORS:
        file = pq.ParquetFile(pa.OSFile(str(path)), buffer_size=2**20, pre_buffer=False)
    else:
        file = pq.ParquetFile(pa.BufferReader(read_bytes(path, MAX_STREAM)))
    groups = (
        file.iter_batches(BATCH_TEXTS, row_groups=[group], use_threads=False)
        for group in range(file.num_row_groups)
    )
    tables = (pa.Table.from_batches([batch]) for batch in chain.from_iterable(groups))
    first = next(tables, file.schema_arrow.empty_table())
    flat = _flat(first.slice(0, SAMPLE_ROWS))
    samples = [
        list(filter(None, column.to_pylist())) if _is_text(column.type) else []
        for column in flat.columns
    ]
    chooser = ColumnChooser(flat.column_names, samples, corpus, "column")
    return file, flat.column_names, chooser, chain([first], tables)


def _flat(table: Any) -> Any:
    """The table with each field of a struct as a column named `outer.inner`."""
    while any(pa.types.is_struct(field.type) for field in table.schema):
        table = table.flatten()
    return table


def _is_text(kind: Any) -> bool:
    kind = kind.value_type if pa.types.is_dictionary(kind) else kind
    return kind in (pa.string(), pa.large_string(), pa.string_view())


def _text_column(index: int, names: list[str], file: Any, corpus: CorpusFile) -> str:
    fields = _flat(file.schema_arrow.empty_table()).schema
    if index >= len(names) or not _is_text(fields[index].type):
        raise PretransError(f"column {index + 1} does not hold text", corpus.name)
    if names.count(names[index]) > 1:
        raise PretransError(f"two columns are named '{names[index]}'", corpus.name)
    return names[index]


def _replaced(fields: list[Any], arrays: list[Any], name: str, texts: list[Any]) -> list[Any]:
    """The arrays of a table or a struct, with `texts` in the one that `name` leads to."""
    new = []
    for field, array in zip(fields, arrays, strict=True):
        if field.name == name:
            array = pa.array(texts, field.type)
        elif name.startswith(f"{field.name}.") and pa.types.is_struct(field.type):
            whole = array.combine_chunks() if isinstance(array, pa.ChunkedArray) else array
            inner, rest = list(field.type), name[len(field.name) + 1 :]
            children = _replaced(inner, [whole.field(n) for n in range(len(inner))], rest, texts)
            array = pa.StructArray.from_arrays(children, fields=inner, mask=whole.is_null())
        new.append(array)
    return new


class _Sink(io.RawIOBase):
    """Takes what the writer writes, until it is handed on."""

    def __init__(self) -> None:
        self._blocks: list[bytes] = []

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self._blocks.append(bytes(data))
        return len(data)

    def drain(self) -> bytes:
        data, self._blocks = b"".join(self._blocks), []
        return data
