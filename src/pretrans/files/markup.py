"""Inline tags, which rules read through and never rewrite."""

import re

TAG = "<x/>"  # what a reader puts in a text in place of a code of its own format
_ATTRIBUTE = r"""\s++[A-Za-z_:][-\w:.]*+(?:\s*+=\s*+(?:"[^"<]*+"|'[^'<]*+'|[^\s"'<>=]++))?"""
TAGS = re.compile(
    r"<r[tp]>[^<]*+</r[tp]>"  # a reading above a word is no part of the sentence
    rf"|<[A-Za-z][-\w:]*+(?:{_ATTRIBUTE})*+\s*+/?>"
    r"|</[A-Za-z][-\w:]*+\s*+>",
    re.ASCII,
)


def split_tags(text: str) -> tuple[str, list[tuple[int, str]]]:
    """Return `text` without its tags, and each tag with its offset in that plain text."""
    tags, removed = [], 0
    for found in TAGS.finditer(text):
        tags.append((found.start() - removed, found[0]))
        removed += len(found[0])
    return (TAGS.sub("", text) if tags else text), tags
