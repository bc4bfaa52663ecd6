"""A match in the middle of a line, with as much text on each side as fits."""

from collections.abc import Callable
from functools import cache
from typing import Final

from wcwidth import wcwidth

from pretrans.commands.rules.output.terminal import CONTROL, faint, paint, strong
from pretrans.workbench.corpus.search import SearchHit

MATCH_WIDTH: Final = 12  # columns to which a match is padded
NUMBER: Final = faint("{:>6}")
MATCH: Final = strong("{}", "red")

_any_width: Final[Callable[[str], int]] = cache(wcwidth)


def concordance_lines(hits: list[SearchHit], columns: int) -> list[str]:
    """Return each match after its line number, with `columns` of context on each side."""
    opening, closing = MATCH.split("{}")
    rows, previous, is_plain = [], "", True
    for line, start, end, source in hits:
        if source is not previous:  # a line may have many matches
            previous, is_plain = source, CONTROL.search(source) is None
        left, right = source[max(start - columns, 0) : start], source[end : end + columns]
        match, number = source[start:end], NUMBER.format(line)
        if not is_plain:
            left, match, right = paint(left), paint(match), paint(right)
        size, filled = _fitting(left, columns, from_end=True)
        left = " " * (columns - filled) + left[len(left) - size :]
        right = right[: _fitting(right, columns, from_end=False)[0]]
        padding = " " * (MATCH_WIDTH - _fitting(match, 2 * MATCH_WIDTH, from_end=False)[1])
        rows.append(f"{number}  {left}  {opening}{match}{closing}{padding}  {right}".rstrip(" "))
    return rows


def _fitting(text: str, columns: int, from_end: bool) -> tuple[int, int]:
    """Return how many characters at one end of `text` fit, and the columns that they fill."""
    filled, size = 0, len(text)
    for count in range(size):
        code = ord(text[size - 1 - count if from_end else count])
        is_japanese = 0x3041 <= code <= 0x3096 or 0x4E00 <= code <= 0x9FFF  # spares most look-ups
        width = 2 if is_japanese else _any_width(chr(code))
        if filled + width > columns:
            return count, filled
        filled += width
    return size, filled
