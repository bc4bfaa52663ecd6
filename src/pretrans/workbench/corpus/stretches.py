"""Lining up two outputs of one line, to find the stretches of source in which they differ."""

from collections.abc import Iterator
from typing import NamedTuple

from pretrans.engine.tokens import Token
from pretrans.workbench.sentence.pieces import Piece, joined, pieces_of

# The old and the new tokens of the same source words.
Window = tuple[tuple[Token, ...], tuple[Token, ...]]


class Stretch(NamedTuple):
    """Source characters at whose ends, and nowhere between, both outputs have a boundary."""

    start: int
    end: int
    old: list[Piece]
    new: list[Piece]


def differing_windows(old: list[Token], new: list[Token]) -> list[tuple[int, Window]]:
    """Return the short runs of tokens whose outputs may differ, each after its offset in the line.

    This is the quick first cut. Equal words share their tokens, so a window that recurs is equal
    to its first occurrence, and needs to be looked at closely only once.
    """
    windows: list[tuple[int, Window]] = []
    i = j = old_at = new_at = first_i = first_j = start = 0
    old_count, new_count, differs = len(old), len(new), False
    while i < old_count and j < new_count:
        before, after = old[i], new[j]
        if old_at == new_at:
            if before.out.startswith(" ") and after.out.startswith(" "):  # both start a word
                if differs:
                    windows.append((start, (tuple(old[first_i:i]), tuple(new[first_j:j]))))
                first_i, first_j, start, differs = i, j, old_at, False
            if before.out != after.out:
                differs = True
            old_at += len(before.raw)
            new_at += len(after.raw)
            i += 1
            j += 1
        elif old_at < new_at:
            i, old_at, differs = i + 1, old_at + len(before.raw), True
        else:
            j, new_at, differs = j + 1, new_at + len(after.raw), True
    if differs or i < old_count or j < new_count:
        windows.append((start, (tuple(old[first_i:]), tuple(new[first_j:]))))
    return windows


def differing_stretches(window: Window) -> list[Stretch]:
    """Return the stretches of a window whose outputs differ. Offsets count from its start."""
    old, new = (pieces_of(list(tokens)) for tokens in window)
    return [each for each in _stretches(old, new) if joined(each.old) != joined(each.new)]


def _stretches(old: list[Piece], new: list[Piece]) -> Iterator[Stretch]:
    sided = [(piece, side) for side, pieces in enumerate((old, new)) for piece in pieces]
    stretch = None
    for piece, side in sorted(sided, key=lambda entry: entry[0].start):
        if stretch is None or piece.start >= stretch.end:
            if stretch:
                yield stretch
            stretch = Stretch(piece.start, piece.end, [], [])
        elif piece.end > stretch.end:
            stretch = stretch._replace(end=piece.end)
        (stretch.new if side else stretch.old).append(piece)
    if stretch:
        yield stretch
