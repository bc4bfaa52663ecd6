"""A match in the middle of a line, with as much text on each side as fits."""

from bisect import bisect_right
from functools import cache
from itertools import accumulate

from wcwidth import wcwidth

from pretrans.commands.rules.output.terminal import faint, paint, strong
from pretrans.workbench.corpus.search import SearchHit

MATCH_WIDTH = 12  # columns to which a match is padded
NUMBER, MATCH = faint("{:>6}"), strong("{}", "red")

_width = cache(wcwidth)


def concordance_line(hit: SearchHit, columns: int) -> str:
    """Return a match after its line number, with `columns` of context on each side."""
    line, start, end, source = hit
    backwards, filled = _fitting(paint(source[max(start - columns, 0) : start])[::-1], columns)
    right, _ = _fitting(paint(source[end : end + columns]), columns)
    match = paint(source[start:end])
    left = " " * (columns - filled) + backwards[::-1]
    padding = " " * (MATCH_WIDTH - sum(map(_width, match)))
    return f"{NUMBER.format(line)}  {left}  {MATCH.format(match)}{padding}  {right}".rstrip(" ")


def _fitting(text: str, columns: int) -> tuple[str, int]:
    """Return the longest start of `text` that fits, and the columns that it fills."""
    filled = list(accumulate(map(_width, text), initial=0))
    length = bisect_right(filled, columns) - 1
    return text[:length], filled[length]
