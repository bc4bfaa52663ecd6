"""Looking one entry up in a compiled MeCab dictionary, for which MeCab has no call.

A .dic file is a heading, a double-array trie from spellings to runs of entries, the entries, and
their features. MeCab has opened the file before this does, so it is known to be of that form.
"""

import mmap
import os
import struct
from typing import BinaryIO, Final

HEADING: Final = struct.Struct("6I2I40x")  # the two numbers are the sizes of the next two parts
ENTRY: Final = struct.Struct("HHxxhI4x")  # left id, right id, cost, and where its features are
READ_BYTES: Final = 400


class DicFile:
    """The system dictionary, or a user dictionary."""

    def __init__(self, path: str) -> None:
        self._path = os.path.abspath(path)
        with open(path, "rb") as file:
            trie_size, entries_size = HEADING.unpack(file.read(HEADING.size))[6:]
            entries_at = HEADING.size + trie_size
            self._features_at: int = entries_at + entries_size
            mapped = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
        self._trie = mapped[HEADING.size : entries_at].cast("i")  # each node's base and check
        self._entries = mapped[entries_at : self._features_at]

    def entries(self, spelling: bytes, left: int, right: int) -> list[tuple[int, int]]:
        """The cost, and the place of the features, of each entry with this spelling and ids."""
        trie = self._trie
        base: int = trie[0]
        for byte in spelling:
            node = 2 * (base + byte + 1)
            if trie[node + 1] != base:
                return []
            base = trie[node]
        run: int = -trie[2 * base] - 1  # its first entry, then a byte for the number of entries
        if trie[2 * base + 1] != base or run < 0:
            return []
        start, size = (run >> 8) * ENTRY.size, (run & 255) * ENTRY.size
        found: list[tuple[int, int]] = []
        for entry in ENTRY.iter_unpack(self._entries[start : start + size]):
            if entry[0] == left and entry[1] == right:
                found.append((entry[2], self._features_at + entry[3]))
        return found

    def features(self, places: list[int]) -> list[str]:
        """The features at these places. They are read, since mapped pages would stay in memory."""
        with open(self._path, "rb", buffering=0) as file:
            return [_text_at(file, place) for place in places]


def _text_at(file: BinaryIO, place: int) -> str:
    file.seek(place)
    data = file.read(READ_BYTES)
    while (end := data.find(b"\0")) < 0:
        data += file.read(READ_BYTES) or b"\0"
    return data[:end].decode()
