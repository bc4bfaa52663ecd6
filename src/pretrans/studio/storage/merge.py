"""Combining two edits of the same text, line by line."""

import re
from difflib import SequenceMatcher
from typing import Literal, NamedTuple

Preference = Literal["mine", "theirs", "both"]


class Clash(NamedTuple):
    """Lines that the two edits changed in different ways."""

    mine: str
    theirs: str


class Merged(NamedTuple):
    """The text with both edits, and the places where a preference had to decide."""

    text: str
    clashes: list[Clash]


def split_lines(text: str) -> list[str]:
    """Return the lines with their line feeds. Unlike `splitlines`, no other sign ends a line."""
    return re.findall(r"[^\n]*\n|[^\n]+", text)


def unchanged_lines(old: list[str], new: list[str]) -> dict[int, int]:
    """Map the index of each line of `old` that is still in `new` to its index there."""
    blocks = SequenceMatcher(None, old, new).get_matching_blocks()
    return {a + n: b + n for a, b, size in blocks for n in range(size)}


def merge(original: str, mine: str, theirs: str, prefer: Preference = "mine") -> Merged:
    """Combine two edits of `original`. Where both changed the same lines, `prefer` decides."""
    if original in (mine, theirs) or mine == theirs:
        return Merged(theirs if mine == original else mine, [])
    # With one more line feed, every last line ends in one and compares like the other lines.
    base, left, right = (split_lines(text + "\n") for text in (original, mine, theirs))
    in_left, in_right = unchanged_lines(base, left), unchanged_lines(base, right)
    anchors = [(n, in_left[n], in_right[n]) for n in sorted(in_left.keys() & in_right.keys())]
    parts, clashes = [], []
    at = (0, 0, 0)
    for anchor in [*anchors, (len(base), len(left), len(right))]:
        was, my_lines, their_lines = (
            "".join(lines[start:end])
            for lines, start, end in zip((base, left, right), at, anchor, strict=True)
        )
        if was in (my_lines, their_lines) or my_lines == their_lines:
            parts.append(their_lines if my_lines == was else my_lines)
        else:
            clashes.append(Clash(my_lines, their_lines))
            choices = {"mine": my_lines, "theirs": their_lines, "both": their_lines + my_lines}
            parts.append(choices[prefer])
        parts += base[anchor[0] : anchor[0] + 1]
        at = (anchor[0] + 1, anchor[1] + 1, anchor[2] + 1)
    return Merged("".join(parts).removesuffix("\n"), clashes)
