"""Keeping a cell's text from being run or changed by a spreadsheet.

One apostrophe in front of a cell keeps it text.
"""

import re

FORMULA = r"[=+\-@]"
# A spreadsheet would run these as formulas or turn them into other numbers, and the reader of
# lexicons would take a # for a comment.
ACTIVE = rf"\s*(?:{FORMULA}|[＝＋－＠#])|0\d+$|\d{{12,}}$|\d+[-/:.,eE][\d\-/:.,]+$"
NEEDS_GUARD, GUARDED = re.compile(rf"'*(?:{ACTIVE})"), re.compile(rf"'+(?:{ACTIVE})")
STARTS_FORMULA = re.compile(rf"(?!-\d+(?:[.,]\d+)?\Z){FORMULA}")


def guarded(cell: str) -> str:
    """Return `cell` with an apostrophe in front if a spreadsheet would run or change it."""
    return "'" + cell if NEEDS_GUARD.match(cell) else cell


def unguarded(cell: str) -> str:
    """Return `cell` without the apostrophe that `guarded` put in front of it."""
    return cell[1:] if GUARDED.match(cell) else cell


def guarded_rewrite(before: str, after: str) -> str:
    """Return a cell's new text, guarded only if it was the rewriting that made it a formula."""
    return (
        "'" + after if STARTS_FORMULA.match(after) and not STARTS_FORMULA.match(before) else after
    )
