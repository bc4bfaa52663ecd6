"""The views of a pretranslated line: its edits, its tokens, and its text."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

import regex

from pretrans.engine.tokens import Token
from pretrans.program.edits import Edit

__all__ = ["Edit", "as_text", "as_tokens", "edits_of", "edits_outside"]

# Read across a joint, which stands at the third character: two words or numbers that touch, or
# two numbers that a comma or a full stop would make into one.
RUN_TOGETHER = regex.compile(
    r".[\p{Latin}\p{Nd}][\p{Latin}\p{Nd}]|\p{Latin}\p{M}[\p{Latin}\p{Nd}]|\p{Nd}[.,]\p{Nd}",
    regex.DOTALL,
)
# Append mode replaces such a source, since printing both would double the punctuation.
PUNCTUATION = regex.compile(r"[\p{P}\s～＝]+")


def edits_of(tokens: list[Token]) -> list[Edit]:
    """The edits that a line's tokens carry, from left to right."""
    edits, at = [], 0
    for index, token in enumerate(tokens):
        if rewrite := token.rewrite:
            end = at + len(token.raw)
            for later in tokens[index + 1 : index + rewrite.tokens]:
                end += len(later.raw)
            edits.append(Edit(at + token.gap, end, *rewrite[1:]))
        at += len(token.raw)
    return edits


def edits_outside(edits: Sequence[Edit], cuts: Sequence[int]) -> list[Edit]:
    """The edits that cross none of the sorted offsets `cuts`, such as the places of inline tags.

    An edit that crosses one is left out whole, so its span stays as written.
    """
    return [e for e in edits if bisect_right(cuts, e.start) >= bisect_left(cuts, e.end)]


def as_tokens(
    tokens: list[Token], append: bool = False, outputs: Sequence[str | None] | None = None
) -> str:
    """A line in the tokens format, with one space between tokens.

    With `append`, each output follows its source. `outputs` has an item for each edit of the
    line: text to print in place of its output, or None to leave its source as written.
    """
    if not append and outputs is None:
        line = "".join([token.out for token in tokens])
        return " ".join(line.split()) if "  " in line else line.strip(" ")
    parts = [token.shown for token in tokens]
    edits = 0
    for start, token in enumerate(tokens):
        if (rewrite := token.rewrite) is None:
            continue
        output = rewrite.output if outputs is None else outputs[edits]
        end, edits = start + rewrite.tokens, edits + 1
        if output is None:
            continue
        if append and not PUNCTUATION.fullmatch("".join(parts[start:end])):
            parts[start] = " " + parts[start]
            parts[end - 1] += f" {output} "
        else:
            parts[start:end] = [f" {output} ", *[""] * (end - start - 1)]
    return " ".join("".join(parts).split())


def as_text(source: str, edits: list[Edit], append: bool = False) -> str:
    """`source` with its edits made and its own spacing. With `append`, outputs follow sources."""
    if not edits:
        return source
    pieces: list[str] = []
    at = 0
    for edit in edits:
        keeps_source = append and not PUNCTUATION.fullmatch(source, edit.start, edit.end)
        pieces += (source[at : edit.end if keeps_source else edit.start], edit.output)
        at = edit.end
    pieces.append(source[at:])
    parts, tail = [], "  "
    for piece in pieces:
        if piece:
            if RUN_TOGETHER.match(tail + piece[0]):
                piece = " " + piece
            parts.append(piece)
            tail = (tail + piece[-2:])[-2:]
    return "".join(parts)
