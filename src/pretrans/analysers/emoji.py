"""Keeping an emoji sequence (a family, a flag, a skin tone, a keycap) in one token."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache

import regex

# The characters that bind an emoji to its neighbour. A line without one has no sequence.
BINDERS = re.compile(
    "[\u200d\u20e3\U0001f1e6-\U0001f1ff\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]"
)
STAND_IN = "\U0010fffd"  # a private-use character, which no dictionary has


@cache
def _emoji() -> regex.Pattern[str]:
    start = r"\p{Extended_Pictographic}|\p{Regional_Indicator}|[0-9#*]\ufe0f?\u20e3"
    return regex.compile(rf"(?={start}|{STAND_IN})\X")


def cut_with_emoji_whole(
    cut: Callable[[list[str]], Iterable[list[str]]], texts: list[str], stand_in: str = STAND_IN
) -> Iterator[list[str]]:
    """Return the keys that `cut` gives for `texts` when it sees each sequence as `stand_in`.

    That is STAND_IN, or an emoji of one character.
    """
    if not BINDERS.search("".join(texts)):
        return iter(cut(texts))
    masked = [_mask(text, stand_in) for text in texts]
    lines = cut([text for text, _ in masked])
    return (_unmask(keys, own, stand_in) for keys, (_, own) in zip(lines, masked, strict=True))


def _mask(text: str, stand_in: str) -> tuple[str, list[str]]:
    """Return the text with stand-ins, and what each of them stands for."""
    hidden: list[str] = []

    def hide(emoji: regex.Match[str]) -> str:
        if len(emoji[0]) == 1 and emoji[0] != stand_in:
            return emoji[0]
        hidden.append(emoji[0])
        return stand_in

    return _emoji().sub(hide, text) if BINDERS.search(text) else text, hidden


def _unmask(keys: list[str], hidden: list[str], stand_in: str) -> list[str]:
    if hidden:
        sequences = iter(hidden)
        for index, key in enumerate(keys):
            surface, tab, tag = key.rpartition("\t")
            first, *rest = surface.split(stand_in)
            keys[index] = first + "".join([next(sequences) + part for part in rest]) + tab + tag
    return keys
