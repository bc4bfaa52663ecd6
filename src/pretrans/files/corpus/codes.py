"""The codes inside a text, such as tags and placeholders: hidden from rules, then put back."""

import re
from collections.abc import Callable, Iterable, Iterator
from enum import Enum
from typing import NamedTuple

from pretrans.files.corpus.passages import Passage
from pretrans.files.languages import JAPANESE
from pretrans.files.markup import TAG


class CodeKind(Enum):
    MARKUP = 1  # rules read through it
    LINE_BREAK = 2  # rules read through it, as a space in languages that have spaces
    PLACEHOLDER = 3  # rules see a number there, so %d月 is not taken for the word 月


class InlineCode(NamedTuple):
    written: str
    kind: CodeKind = CodeKind.MARKUP


def split_codes(text: str, codes: re.Pattern[str]) -> Iterator[str | InlineCode]:
    """Yield the text and the codes of `text`. A group of `codes` is named after each CodeKind."""
    at = 0
    for found in codes.finditer(text):
        yield text[at : found.start()]
        yield InlineCode(found[0], CodeKind[found.lastgroup or "MARKUP"])
        at = found.end()
    yield text[at:]


def keeping_wide(signs: str, parts: Iterable[str | InlineCode]) -> dict[int, int]:
    """Return a table for `str.translate` that makes full-width those `signs` that `parts` lack.

    It is for signs that start a code and cannot be escaped: 50％ must not become a placeholder.
    """
    text = "".join(part for part in parts if isinstance(part, str))
    return {ord(sign): ord(sign) + ord("！") - ord("!") for sign in signs if sign not in text}


def coded_passage(
    line: int, written: str, parts: Iterable[str | InlineCode], escape: Callable[[str], str]
) -> Passage:
    """Return a passage whose text has TAG in place of each code among `parts`.

    `written` is the passage as the file has it, and `escape` spells plain text as the file must.
    No rewrite crosses a tag, so the codes go back in their order.
    """
    pieces, codes = [""], list[InlineCode]()
    for part in parts:
        if isinstance(part, str):
            first, *rest = (pieces.pop() + part).split(TAG)
            pieces += (first, *rest)
            codes += [InlineCode(escape(TAG))] * len(rest)
            continue
        if part.kind is CodeKind.PLACEHOLDER:
            pieces.append("3")
            codes.append(part)
            part = InlineCode("")
        elif part.kind is CodeKind.LINE_BREAK and not JAPANESE.search(pieces[-1][-3:]):
            pieces[-1] += " "
        pieces.append("")
        codes.append(part)
    text = TAG.join(pieces)
    plain = pieces[0] + "".join(
        code.written if code.kind is CodeKind.PLACEHOLDER else piece
        for code, piece in zip(codes, pieces[1:], strict=True)
    )

    def write(output: str) -> str:
        new = output.split(TAG)
        if output == text or len(new) != len(codes) + 1:  # or a rule wrote a tag of its own
            return written
        for index, code in enumerate(codes):
            if code.kind is CodeKind.PLACEHOLDER:
                new[index + 1] = ""
            elif code.kind is CodeKind.LINE_BREAK:
                new[index], new[index + 1] = new[index].rstrip(" "), new[index + 1].lstrip(" ")
        spelt = (code.written + escape(piece) for code, piece in zip(codes, new[1:], strict=True))
        return escape(new[0]) + "".join(spelt)

    return Passage(line, text, write, plain)
