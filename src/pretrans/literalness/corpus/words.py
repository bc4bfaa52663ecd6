"""The letters and words of a text, in any language and without a model."""

import unicodedata

import regex

NOT_LETTERS = regex.compile(r"[^\p{L}\p{M}\p{N}]+")
UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}"
WORD = regex.compile(
    rf"(?V1)[[{UNSPACED}]&&\p{{L}}]\p{{M}}*|[\p{{L}}\p{{M}}\p{{N}}--[{UNSPACED}]]+"
)


def letters_of(text: str) -> str:
    """Return the letters and digits of `text`, without differences of case or width."""
    return NOT_LETTERS.sub("", _folded(text))


def words_of(text: str) -> list[str]:
    """Return the words of `text` in lower case. In a script without spaces, each letter is one."""
    return WORD.findall(_folded(text))


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()
