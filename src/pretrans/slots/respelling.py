"""Spelling a target's words as its source does, with marks for the difference, and back again.

To a model, `temple`, `Temples` and `(temple` are unrelated subwords, each to be learnt alone. Once
all are `temple` and some marks, it has only to copy the word.
"""

from collections.abc import Container

import regex

from pretrans.slots.symbols import ERASE, JOIN, SIGNS, sign_for, with_sign

SHORTEST_STEM = 3  # letters that two forms of a word must share at their start
MOST_ERASED, MOST_ADDED = 3, 5  # letters, from the source's form to the target's

LETTERS = r"\p{LC}[\p{LC}\p{M}]"
SOURCE_WORD = regex.compile(rf"(?<!\S){LETTERS}{{{SHORTEST_STEM - 1},}}")
TARGET_WORD = regex.compile(rf"{LETTERS}{{{SHORTEST_STEM - 1},}}")
# A tokenised translation has spaces around the marks.
MARKED_WORD = regex.compile(
    rf"(?<![\p{{LC}}\p{{M}}])(?P<word>{LETTERS}{{{SHORTEST_STEM - 1},}}+)"
    rf"(?: ?(?P<mark>[{SIGNS}{ERASE}]))+"
)
JOINT = regex.compile(f" ?{JOIN} ?")


def respell(source: str, target: str) -> str:
    """Return `target` with each form of a word of `source` written as that word and marks.

    `plain` gives `target` back. If it would not, as when the text has marks of its own, `target`
    is returned as it is.
    """
    words = dict.fromkeys(SOURCE_WORD.findall(source))
    stems: dict[str, str] = {}
    for word in sorted(words, key=len):
        for erased in range(MOST_ERASED + 1):
            if (kept := len(word) - erased) >= SHORTEST_STEM and kept > erased:
                stems.setdefault(word[:kept].lower(), word)

    def respelt(match: regex.Match[str]) -> str:
        marked = match[0] if match[0] in words else _marked(match[0], stems)
        if not marked:
            return match[0]
        starts_a_token = match.start() == 0 or target[match.start() - 1] == " "
        return marked if starts_a_token else f"{JOIN} {marked}"

    result = TARGET_WORD.sub(respelt, target) if words else target
    return result if result == target or plain(result, source) == target else target


def plain(text: str, own_marks: Container[str] = ()) -> str:
    """Return `text` with its marks carried out. `own_marks` are only text, and are left."""

    def unmarked(match: regex.Match[str]) -> str:
        marks = match.captures("mark")
        if any(mark in own_marks for mark in marks):
            return match[0]
        word = with_sign(match["word"], marks[0])
        return word[: max(1, len(word) - marks.count(ERASE))]

    text = MARKED_WORD.sub(unmarked, text)
    return text if JOIN in own_marks else JOINT.sub("", text)


def _marked(form: str, stems: dict[str, str]) -> str | None:
    """`form` as the source word that shares the longest stem with it, and marks."""
    for kept in range(len(form), max(SHORTEST_STEM, len(form) - MOST_ADDED) - 1, -1):
        if word := stems.get(form[:kept].lower()):
            # A word as short as `the` is no form of `then`, nor the other way round.
            unrelated = len(word) != len(form) and min(len(word), len(form)) == SHORTEST_STEM
            sign, ending = sign_for(word, form), form[kept:]
            if unrelated or with_sign(word, sign)[:kept] != form[:kept]:
                return None
            return word + sign + ERASE * (len(word) - kept) + (ending and JOIN + ending)
    return None
