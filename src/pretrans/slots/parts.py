"""A pretranslated line cut into parts, each of which a rule wrote or left alone."""

import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import count
from typing import NamedTuple

import regex

from pretrans.pack.pack import Pack
from pretrans.program.glossary import GLOSSARY
from pretrans.program.glossary import RULE as GLOSSARY_RULE
from pretrans.render import as_tokens, edits_of, with_kept_terms

UNTOUCHED = "(no rule)"  # stands where a rule's name would
WORD_OF_OUTPUT = regex.compile(
    r"([\p{L}\p{M}\p{N}]+(?:(?:[-'’]|(?<=\d)[.,](?=\d)|(?<=\d)\s(?=\d{3}\b))[\p{L}\p{M}\p{N}]+)*)"
)
# A token that can be copied to the target as it stands: 1361, NHK, a URL or a placeholder.
COPYABLE_TOKEN = regex.compile(r"(?<!\S)((?=\S*?[\p{LC}\p{Nd}])[^\s\p{Lo}]+)(?!\S)")
CASELESS_LETTER = regex.compile(r"\p{Lo}")


class Part(NamedTuple):
    """Some text of a line in the tokens format. The parts of a line, joined, are the line."""

    text: str
    rule: str = UNTOUCHED
    source: str = ""
    """The words that the rule rewrote."""
    hideable: bool = False
    """Whether the text could stand in the target, and so could go into a slot."""

    @property
    def glossary(self) -> bool:
        """Whether the text is a term of the user's glossary."""
        return self.rule == GLOSSARY_RULE

    @property
    def spelling(self) -> str:
        """The text as the target would have it: untouched full-width digits become plain ones."""
        return unicodedata.normalize("NFKC", self.text) if self.rule == UNTOUCHED else self.text


def edited_parts(
    pack: Pack, level: str, lines: list[str], append: bool = False
) -> Iterator[list[Part]]:
    """Pretranslate `lines`, and yield each as its edits and the stretches between them.

    With `append`, the stretch before an edit ends in the edit's source words.
    """
    has_glossary = GLOSSARY in pack.lexicons
    for line, tokens in zip(lines, pack.tokens_of_lines(lines, level), strict=True):
        tokens = with_kept_terms(tokens) if has_glossary else tokens
        edits = edits_of(tokens)
        marker = next(chr(code) for code in count(0x10FFFF, -1) if chr(code) not in line)
        between = as_tokens(tokens, append, outputs=[marker] * len(edits)).split(marker)
        parts = [Part(between[0])]
        for edit, after in zip(edits, between[1:], strict=True):
            parts += Part(edit.output, edit.rule, line[edit.start : edit.end]), Part(after)
        yield parts


def hideable_parts(parts: list[Part], whole_edits: bool) -> list[Part]:
    """Cut a line's parts further, so that each thing that could go into a slot is a part.

    That is each edit if `whole_edits`, and otherwise each word of an edit.
    """
    return [piece for part in parts for piece in _cut(part, whole_edits)]


@lru_cache(maxsize=2**16)
def _cut(part: Part, whole_edits: bool) -> tuple[Part, ...]:
    if part.glossary or (whole_edits and part.rule != UNTOUCHED):
        pieces = ["", part.text]
    else:
        pieces = (COPYABLE_TOKEN if part.rule == UNTOUCHED else WORD_OF_OUTPUT).split(part.text)
    # Splitting on a group puts what the group matched at the odd places.
    return tuple(
        Part(text, part.rule, part.source, place % 2 == 1 and _is_translated(text, part))
        for place, text in enumerate(pieces)
        if text
    )


def _is_translated(text: str, part: Part) -> bool:
    """False for punctuation, and for a hybrid like 全体iquement that keeps some of its source."""
    if part.glossary:
        return True
    kept = any(letter in part.source for letter in CASELESS_LETTER.findall(text))
    return any(map(str.isalnum, text)) and not kept
