"""A lexicon as bytes for the cache."""

import json
from typing import Any

from pretrans.terms.lexicon import Lexicon
from pretrans.terms.rows import Blocks, Rows

SIZE_BYTES = 8  # of the number that starts the bytes, which is the length of their JSON heading


def to_bytes(lexicon: Lexicon, notes: Any) -> bytes:
    """A lexicon, with any `notes` that JSON can hold."""
    blocks = Rows.of(lexicon.rows).blocks
    fields = [blocks.initials, blocks.offsets, lexicon.files, lexicon.columns, lexicon.conditions]
    heading = json.dumps([*fields, notes], separators=(",", ":")).encode()
    return b"".join([len(heading).to_bytes(SIZE_BYTES), heading, blocks.data])


def from_bytes(data: memoryview) -> tuple[Lexicon, Any]:
    """The lexicon and the notes that `to_bytes` was given."""
    end = SIZE_BYTES + int.from_bytes(data[:SIZE_BYTES])
    initials, offsets, files, columns, conditions, notes = json.loads(bytes(data[SIZE_BYTES:end]))
    rows = Rows(Blocks(initials, offsets, bytes(data[end:])))
    return Lexicon(files, rows, columns, conditions), notes
