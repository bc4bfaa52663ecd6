"""A table of small numbers, for the look-ups that are made at every token."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

MISSING: Final = -1
FIRST_SIZE: Final = 64  # cells


@final
class PairTable:
    """Maps a pair of numbers, below 2²⁷ and 2³⁶, to a third that is not negative.

    It is a hash table in one array. A `dict` would follow three or four pointers for each look-up,
    to objects that are seldom in the processor's cache.
    """

    def __init__(self) -> None:
        self.size: i64 = 0
        self._cells = vec[i64]([MISSING] * FIRST_SIZE)  # each key, followed by its value
        self._mask: i64 = FIRST_SIZE - 2

    def get(self, first: i64, second: i64) -> i64:
        """The value for a pair, or MISSING."""
        return self._cells[self._place(first, second) + 1]

    def put(self, first: i64, second: i64, value: i64) -> None:
        """Add a pair that is missing."""
        self.size += 1
        if 4 * self.size > self._mask:
            self._grow()
        self._write(first, second, value)

    def _place(self, first: i64, second: i64) -> i64:
        """The cell that has the pair's key, or else the free one where it belongs."""
        key = first << 36 | second
        at = (first * 2_654_435_761 + second * 40_503_077) >> 9 & self._mask
        while (found := self._cells[at]) != key and found != MISSING:
            at = at + 2 & self._mask
        return at

    def _write(self, first: i64, second: i64, value: i64) -> None:
        at = self._place(first, second)
        self._cells[at] = first << 36 | second
        self._cells[at + 1] = value

    def _grow(self) -> None:
        old = self._cells
        size: i64 = len(old)
        self._cells, self._mask = vec[i64]([MISSING] * (2 * size)), 2 * size - 2
        for at in range(0, size, 2):
            if (key := old[at]) != MISSING:
                self._write(key >> 36, key & (1 << 36) - 1, old[at + 1])
