"""The views of a pretranslated line: its edits, its tokens, and its text."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import Final

import regex

from pretrans.engine.tokens import Rewrite, Token, as_written, edits_of, write_over
from pretrans.files.markup import TAGS
from pretrans.program.edits import Edit
from pretrans.program.glossary import KEEPING_RULE, RULE

__all__ = [
    "Edit",
    "as_text",
    "as_tokens",
    "count_edits",
    "edits_of",
    "edits_outside",
    "with_kept_terms",
]

# Read across a joint, which stands at the third character: two words or numbers that touch, or
# two numbers that a comma or a full stop would make into one.
RUN_TOGETHER: Final = regex.compile(
    r".[\p{Latin}\p{Nd}][\p{Latin}\p{Nd}]|\p{Latin}\p{M}[\p{Latin}\p{Nd}]|\p{Nd}[.,]\p{Nd}",
    regex.DOTALL,
)
# Append mode replaces such a source, since printing both would double the punctuation.
PUNCTUATION = regex.compile(r"[\p{P}\s～＝]+")


def with_kept_terms(tokens: list[Token]) -> list[Token]:
    """A line in which each term that a glossary kept is an edit too, with its source as output."""
    line = tokens[:]
    for index, token in enumerate(tokens):
        for _, end, rule, outcome in token.events:
            if rule.name in (RULE, KEEPING_RULE) and outcome.effect == "kept":
                count = length = 0
                while length < end and index + count < len(tokens):
                    length, count = length + len(tokens[index + count].raw), count + 1
                span = tokens[index : index + count]
                if as_written(span) == outcome.result:  # not so if an inline tag stands in it
                    line[index : index + count] = span = [each.copy() for each in span]
                    write_over(span, outcome.result)
                    origin = outcome.row or rule.origin
                    span[0].rewrite = Rewrite(count, outcome.result, rule.level, RULE, origin)
    return line


def count_edits(tokens: list[Token]) -> int:
    """The number of edits that `edits_of` would give."""
    return sum(token.rewrite is not None for token in tokens)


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
        start, end = edit.start, edit.end
        keeps_source = append and not PUNCTUATION.fullmatch(source, start, end)
        pieces.append(source[at : end if keeps_source else start])
        pieces.append(edit.output)
        at = end
    pieces.append(source[at:])
    before = last = ord(" ")  # the codes of the last two characters so far
    for index, piece in enumerate(pieces):
        seen = TAGS.sub("", piece) if "<" in piece else piece  # a tag keeps no words apart
        if seen:
            first, size = ord(seen[0]), len(seen)
            may_join = not (_stands_apart(first) or _stands_apart(last))
            if may_join and RUN_TOGETHER.match(chr(before) + chr(last) + chr(first)):
                pieces[index] = " " + piece
            before, last = ord(seen[size - 2]) if size > 1 else last, ord(seen[size - 1])
    return "".join(pieces)


def _stands_apart(code: int) -> bool:
    """Whether it is one of the commonest characters that never run together with a neighbour."""
    is_sign = 0x20 <= code <= 0x2B or 0x3000 <= code <= 0x3029
    return is_sign or 0x3041 <= code <= 0x3096 or 0x309B <= code <= 0x9FFF
