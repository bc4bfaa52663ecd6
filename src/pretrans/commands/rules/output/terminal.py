"""Printing for people: columns that line up under Japanese, and colour only on a terminal."""

import json
import os
import re
from collections.abc import Iterable, Sequence
from typing import Any

import click
from wcwidth import wcswidth

from pretrans.program.levels import rank

LEVEL_COLOURS = ("cyan", "blue", "magenta", "green", "yellow")  # C5 starts again, in bright
MAX_PADDED = 40  # columns; a wider cell pushes its own row along, and no other
CONTROL = re.compile(
    "[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def paint(text: object, colour: str | None = None, **style: Any) -> str:
    """Return text in a colour and style, with any control character in it spelt out.

    All text from a corpus or a rule file goes through here, so that it cannot act on the terminal.
    """
    visible = CONTROL.sub(_spelt_out, str(text))
    return click.style(visible, fg=colour, **style) if visible and (colour or style) else visible


def _spelt_out(control: re.Match[str]) -> str:
    return ascii(control[0])[1:-1]


def by_level(text: str, level: str) -> str:
    """Return text in the colour of a level."""
    turn, index = divmod(rank(level), len(LEVEL_COLOURS))
    return paint(text, "bright_" * (turn % 2) + LEVEL_COLOURS[index], bold=True)


def faint(text: object) -> str:
    return paint(text, dim=True)


def strong(text: object, colour: str | None = None) -> str:
    return paint(text, colour, bold=True)


def width(text: str) -> int:
    """Return the number of terminal columns that painted text fills."""
    return max(int(wcswidth(click.unstyle(text))), 0)


def table(rows: Iterable[Sequence[str]], indent: str = "", right: Sequence[int] = ()) -> list[str]:
    """Return lines with painted cells in columns. Those numbered in `right` align to the right."""
    rows = list(rows)
    widths: dict[int, int] = {}
    for row in rows:
        for column, cell in enumerate(row):
            widths[column] = max(widths.get(column, 0), min(width(cell), MAX_PADDED))

    def padded(column: int, cell: str) -> str:
        blanks = " " * (widths[column] - width(cell))
        return blanks + cell if column in right else cell + blanks

    return [
        (indent + "  ".join(padded(n, cell) for n, cell in enumerate(row) if widths[n])).rstrip(" ")
        for row in rows
    ]


def say(*lines: str) -> None:
    """Print lines, in colour only on a terminal."""
    if lines:
        click.echo("\n".join(lines), color=False if os.environ.get("NO_COLOR") else None)


def say_json(*items: object) -> None:
    """Print each item as JSON on one line, in UTF-8 whatever the terminal's encoding."""
    if items:
        lines = "\n".join([json.dumps(item, ensure_ascii=False) for item in items])
        click.echo(lines.encode(errors="backslashreplace"))
