"""Small pieces of the workbench's messages."""

import os
from collections.abc import Iterable
from pathlib import Path

MAX_LISTED = 4  # items named in one message


def place(origin: str | Path) -> str:
    """Shorten a file or a file:line, by leaving out the current folder if it lies under it."""
    return str(origin).removeprefix(os.getcwd() + os.sep)


def counted(count: int, noun: str) -> str:
    """Return "1 rule" or "2 rules"."""
    return f"{count} {noun}{'s' * (count != 1)}"


def listed(items: Iterable[str]) -> str:
    """Return "a, b or c", without repeats, and cut short if there are many."""
    *first, last = dict.fromkeys(items)
    if len(first) > MAX_LISTED:
        first, last = first[:MAX_LISTED], f"{len(first) + 1 - MAX_LISTED} others"
    return f"{', '.join(first)} or {last}" if first else last


def share(part: int, whole: int) -> str:
    """Return a percentage, or nothing if there is no whole to divide by."""
    return f"{part / whole:.0%}" if whole else ""
