"""The views of a pretranslated line: its edits, its tokens, and its text."""

from typing import NamedTuple

import regex

from pretrans.engine.tokens import Token

# Read across a joint, which stands at the third character: two words or numbers that touch, or
# two numbers that a comma or a full stop would make into one.
RUN_TOGETHER = regex.compile(
    r".[\p{Latin}\p{Nd}][\p{Latin}\p{Nd}]|\p{Latin}\p{M}[\p{Latin}\p{Nd}]|\p{Nd}[.,]\p{Nd}",
    regex.DOTALL,
)


class Edit(NamedTuple):
    """`source[start:end]` becomes `output`. `origin` is the rule or lexicon row, as file:line."""

    start: int
    end: int
    output: str
    level: str
    rule: str
    origin: str


def edits_of(tokens: list[Token]) -> list[Edit]:
    edits, at = [], 0
    for index, token in enumerate(tokens):
        if rewrite := token.rewrite:
            end = at + len(token.raw)
            for later in tokens[index + 1 : index + rewrite.tokens]:
                end += len(later.raw)
            edits.append(Edit(at + token.gap, end, *rewrite[1:]))
        at += len(token.raw)
    return edits


def as_tokens(tokens: list[Token], append: bool = False) -> str:
    if not append:
        line = "".join([token.out for token in tokens])
        return " ".join(line.split()) if "  " in line else line.strip(" ")
    parts = [token.shown for token in tokens]
    for index, token in enumerate(tokens):
        if token.rewrite:
            parts[index] = " " + parts[index]
            parts[index + token.rewrite.tokens - 1] += f" {token.rewrite.output} "
    return " ".join("".join(parts).split())


def as_text(source: str, edits: list[Edit], append: bool = False) -> str:
    if not edits:
        return source
    pieces: list[str] = []
    at = 0
    for edit in edits:
        pieces += (source[at : edit.end if append else edit.start], edit.output)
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
