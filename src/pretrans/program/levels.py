"""Levels: how far a pack translates. Each includes those with a lower number."""

import re

PAPER_LEVELS = ("C0", "C1", "C2", "C3", "C4")  # every pack has these, with or without rules
DEFAULT_LEVEL = "C4"
LEVEL_NAME = re.compile(r"C(0|[1-9][0-9]{0,3})")
HIGHEST_LEVEL = "C9999"


def is_level(name: str) -> bool:
    """Whether `name` is spelt as a level: a capital C and a number."""
    return LEVEL_NAME.fullmatch(name) is not None


def rank(level: str) -> int:
    """The number of a level. Compare levels by this, since as text "C10" sorts before "C9"."""
    return int(level[1:])
