"""A line's output in pieces, each tied to the span of the source that it came from."""

from typing import NamedTuple

from pretrans.engine.tokens import Token
from pretrans.render import Edit, edits_of


class Piece(NamedTuple):
    """The output of an edit, which may be several words or none, or one untouched token."""

    start: int
    end: int
    text: str
    edit: Edit | None


def pieces_of(tokens: list[Token]) -> list[Piece]:
    """Return the output of a line's tokens, from left to right."""
    edits = iter(edits_of(tokens))
    pieces: list[Piece] = []
    at, glued = 0, False
    for token in tokens:
        start, at = at + token.gap, at + len(token.raw)
        if token.rewrite:
            edit = next(edits)
            pieces.append(Piece(edit.start, edit.end, edit.output, edit))
            glued = False
        elif token.out:
            text = " ".join(token.out.split())
            if glued and not token.out.startswith(" "):
                pieces[-1] = pieces[-1]._replace(end=at, text=pieces[-1].text + text)
            else:
                pieces.append(Piece(start, at, text, None))
            glued = not token.out.endswith(" ")
    return pieces


def joined(pieces: list[Piece]) -> str:
    """Return the pieces as one text, in the tokens format."""
    return " ".join(piece.text for piece in pieces if piece.text)


def source_pieces(source: str, edits: list[Edit]) -> list[Piece]:
    """Return the source as it was written, cut round its edits."""
    pieces, at = [], 0
    for edit in edits:
        pieces.append(Piece(at, edit.start, source[at : edit.start], None))
        pieces.append(Piece(edit.start, edit.end, source[edit.start : edit.end], edit))
        at = edit.end
    return [piece for piece in [*pieces, Piece(at, len(source), source[at:], None)] if piece.text]
