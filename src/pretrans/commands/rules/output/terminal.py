"""Printing for people: columns that line up under Japanese, and colour only on a terminal."""

import json
import os
import re
from collections.abc import Iterable, Sequence
from typing import Any

import click
from wcwidth import wcswidth

LEVEL_COLOURS = {"C0": "cyan", "C1": "blue", "C2": "magenta", "C3": "green", "C4": "yellow"}
MAX_PADDED = 40  # columns; a wider cell pushes its own row along, and no other
CONTROL = re.compile(
    "[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def paint(text: object, colour: str | None = None, **style: Any) -> str:
    """Text from a corpus or a rule file, with no control character left to act on the terminal."""
    visible = CONTROL.sub(lambda control: ascii(control[0])[1:-1], str(text))
    return click.style(visible, fg=colour, **style) if visible and (colour or style) else visible


def by_level(text: str, level: str) -> str:
    return paint(text, LEVEL_COLOURS[level], bold=True)


def faint(text: object) -> str:
    return paint(text, dim=True)


def strong(text: object, colour: str | None = None) -> str:
    return paint(text, colour, bold=True)


def width(text: str) -> int:
    return max(int(wcswidth(click.unstyle(text))), 0)


def table(rows: Iterable[Sequence[str]], indent: str = "", right: Sequence[int] = ()) -> list[str]:
    """Painted cells in columns. Those whose index is in `right` are aligned to the right."""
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
    for line in lines:
        click.echo(line, color=False if os.environ.get("NO_COLOR") else None)


def say_json(data: object) -> None:
    """One object on one line, as UTF-8 whatever the terminal's encoding."""
    click.echo(json.dumps(data, ensure_ascii=False).encode(errors="backslashreplace"))
