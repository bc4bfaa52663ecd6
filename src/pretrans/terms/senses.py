"""A term's senses, and the one string that a lexicon keeps them in.

One string loads faster than several values. Each sense is its translation, file index, line,
condition and further cells, parted by tabs; empty ones at the end are left off.
"""

from collections.abc import Sequence
from typing import Any, Final, NamedTuple

NEXT_SENSE: Final = "\x1e"
ERRORS: Final = "surrogatepass"  # in encoding and decoding
SHORT: Final = 600  # bytes, which are searched faster than halved
CELLS_FROM: Final = 4  # the place of the first further cell

new_tuple: Final[Any] = tuple.__new__  # makes a named tuple in a third of the time


class Sense(NamedTuple):
    """One row of a lexicon."""

    translation: str
    origin: str  # file:line
    condition: str  # from `condition_of`; "" where the row applies in any context
    cells: dict[str, str]  # by column, for every column of the lexicon


def find_senses(data: bytes, low: int, high: int, term: str) -> str | None:
    """A term's string in `data[low:high]`, where sorted terms and their strings take turns."""
    sought, block_end = term.encode("utf-8", ERRORS), high
    while high - low > SHORT:
        tab = data.find(b"\t", (low + high) >> 1, high)  # only senses have tabs
        start = data.find(b"\n", tab, high) + 1 if tab >= 0 else 0
        if start in (0, high):
            break
        if sought < data[start : data.find(b"\n", start)]:
            high = start
        else:
            low = start
    line = sought + b"\n"
    if data[low : low + len(line)] != line:
        low = data.find(b"\n" + line, low, high) + 1
        if not low or "\t" in term:
            return None
    end = data.find(b"\n", low + len(line), block_end)
    return data[low + len(line) : block_end if end < 0 else end].decode("utf-8", ERRORS)


def unpack_senses(packed: str | None, files: list[str], columns: Sequence[str]) -> list[Sense]:
    """The senses in a string of a lexicon that has these files and columns."""
    senses: list[Sense] = []
    for sense in packed.split(NEXT_SENSE) if packed else []:
        parts = sense.split("\t")
        parts += [""] * (CELLS_FROM + len(columns) - len(parts))
        cells = {column: parts[CELLS_FROM + index] for index, column in enumerate(columns)}
        origin = f"{files[int(parts[1])]}:{parts[2]}"
        senses.append(new_tuple(Sense, (parts[0], origin, parts[3], cells)))
    return senses
