"""What the readers of corpora give: batches of source texts, and pairs of texts."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

BATCH_TEXTS, BATCH_CHARACTERS = 5000, 2**20
PAUSE = ""  # among the parts of a file: its pipe has paused


class Batch(NamedTuple):
    """Some source texts of a corpus. One without texts says to pass on all that is waiting."""

    texts: list[str]
    lines: Sequence[int]  # where each text starts in its file; in a workbook or Parquet, the row
    # Given a new text for each, returns this part of the file. Call it once a batch, in order.
    render: Callable[[list[str]], bytes]
    plain: list[str] | None = None  # the texts as a reader sees them, if the format has codes

    def as_lines(self) -> "Batch":
        """Return this batch without its format: plain texts, each written as one line."""
        return Batch(self.plain or self.texts, self.lines, as_lines)


class Passage(NamedTuple):
    """A source text, with the function that spells a new text as the file must have it."""

    line: int
    text: str
    write: Callable[[str], str]
    plain: str | None = None  # the text as a reader sees it, if it has codes


class Pair(NamedTuple):
    """A text and its translation. `cells` is its whole row, under the header of its corpus."""

    line: int
    source: str
    target: str
    doc: str
    cells: list[str]


@dataclass(frozen=True)
class Pairs:
    """The pairs of a corpus, which can be read once, and the names of their cells."""

    rows: Iterator[Pair]
    header: list[str]
    source_column: int
    target_column: int
    doc_column: int | None

    def __iter__(self) -> Iterator[Pair]:
        return self.rows


def plain_pairs(rows: Iterable[tuple[int, str, str, str]]) -> Pairs:
    """Return the pairs of a corpus that is no table, from each line, doc, source and target."""
    pairs = (Pair(n, source, target, doc, [doc, source, target]) for n, doc, source, target in rows)
    return Pairs(pairs, ["doc", "source", "target"], 1, 2, 0)


def batched(parts: Iterable[str | Passage]) -> Iterator[Batch]:
    """Gather the parts of a file into batches. The strings among them are copied unchanged."""
    held: list[str | Passage] = []
    passages: list[Passage] = []
    size = 0

    def batch() -> Batch:
        texts, lines = [p.text for p in passages], [p.line for p in passages]
        plain = [p.text if p.plain is None else p.plain for p in passages]
        return Batch(texts, lines, partial(_fill, held), plain)

    for part in parts:
        held.append(part)
        if isinstance(part, str):
            size += len(part)
        else:
            passages.append(part)
            size += len(part.text)
        if part == PAUSE or size >= BATCH_CHARACTERS or len(passages) >= BATCH_TEXTS:
            yield batch()
            must_flush = part == PAUSE and passages
            held, passages, size = [], [], 0
            if must_flush:
                yield Batch([], [], lambda _: b"")
    if held:
        yield batch()


def _fill(parts: list[str | Passage], outputs: list[str]) -> bytes:
    new = iter(outputs)
    return _encoded("".join([p if isinstance(p, str) else p.write(next(new)) for p in parts]))


def as_lines(outputs: list[str]) -> bytes:
    """Return each output on a line of its own."""
    return _encoded("\n".join([*outputs, ""]))


def _encoded(text: str) -> bytes:
    """UTF-8. A lone surrogate comes only from an escape in JSON, and goes back as one."""
    return text.encode(errors="backslashreplace")
