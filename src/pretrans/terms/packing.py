"""A lexicon as bytes for the cache, from which each block is decoded only when it is needed."""

import json
from collections.abc import Iterator, Mapping
from itertools import accumulate
from typing import Any

from pretrans.terms.lexicon import Lexicon
from pretrans.terms.rows import Rows

SIZE_BYTES = 8  # of the number that starts the bytes, which is the length of their JSON heading


class EncodedBlocks(Mapping[str, str]):
    """The blocks of `Rows`, which lie one after another in `data`."""

    def __init__(self, initials: str, offsets: list[int], data: memoryview) -> None:
        self._initials, self._offsets, self._data = initials, offsets, data

    def get(self, initial: str, default: Any = None) -> Any:
        if not initial or (at := self._initials.find(initial)) < 0:
            return default
        return str(self._data[self._offsets[at] : self._offsets[at + 1]], "utf-8", "surrogatepass")

    def __getitem__(self, initial: str) -> str:
        block: str | None = self.get(initial)
        if block is None:
            raise KeyError(initial)
        return block

    def __iter__(self) -> Iterator[str]:
        return iter(self._initials)

    def __len__(self) -> int:
        return len(self._initials)


def to_bytes(lexicon: Lexicon, notes: Any) -> bytes:
    """A lexicon, with any `notes` that JSON can hold."""
    blocks = Rows.of(lexicon.rows).blocks
    encoded = [block.encode(errors="surrogatepass") for block in blocks.values()]
    offsets = list(accumulate(map(len, encoded), initial=0))
    fields = ["".join(blocks), offsets, lexicon.files, lexicon.columns, lexicon.conditions, notes]
    heading = json.dumps(fields, separators=(",", ":")).encode()
    return b"".join([len(heading).to_bytes(SIZE_BYTES), heading, *encoded])


def from_bytes(data: memoryview) -> tuple[Lexicon, Any]:
    """The lexicon and the notes that `to_bytes` was given."""
    end = SIZE_BYTES + int.from_bytes(data[:SIZE_BYTES])
    initials, offsets, files, columns, conditions, notes = json.loads(bytes(data[SIZE_BYTES:end]))
    rows = Rows(EncodedBlocks(initials, offsets, data[end:]))
    return Lexicon(files, rows, columns, conditions), notes
