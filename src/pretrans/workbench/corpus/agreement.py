"""Whether a reference translation has the words that a rule wrote.

Agreement is a lower bound on correctness, since a right synonym counts as a miss.
"""

import re
from functools import lru_cache

from pretrans.lexicon.target_words import UNSPACED, plain

WORD = re.compile(rf"\d+|[{UNSPACED}]|[^\W\d{UNSPACED}]+")
GROUPING = re.compile(r"(?<=\d)[ ,.'’](?=\d{3}(?!\d))")  # 1 000 and 1,000 are 1000
SHORTEST_INFLECTED = 3  # letters; such a word may gain one more
SHORTEST_STEM = 5  # a longer word may change its last two letters down to this, and gain two


class ReferenceWords:
    """The words of one reference translation, without case or accents."""

    def __init__(self, reference: str) -> None:
        text = plain(reference)
        words = WORD.findall(text)
        if GROUPING.search(text):  # the sign may instead stand between two numbers, so keep both
            words += WORD.findall(GROUPING.sub("", text))
        self._words, self._line = set(words), f" {' '.join(words)} "

    def agree(self, output: str) -> bool | None:
        """Whether each word of `output` is here, in any order and perhaps with another ending.

        Return None for an output that has no words, such as a comma.
        """
        words = _words_of(output)
        for word, stem, ending in words:
            if word not in self._words and not (ending and self._has_stem(stem, ending)):
                return False
        return True if words else None

    def _has_stem(self, stem: str, letters: int) -> bool:
        """Whether a word here is `stem` followed by at most this many letters."""
        start, line = f" {stem}", self._line
        at = line.find(start)
        while at >= 0:
            at += len(start)
            if " " in line[at : at + letters + 1]:
                return True
            at = line.find(start, at)
        return False


def reference_words(reference: str | None) -> ReferenceWords | None:
    """Return the words of a reference, or None if the line has no reference to judge by."""
    return ReferenceWords(reference) if reference and not reference.isspace() else None


@lru_cache(2**17)
def _words_of(output: str) -> tuple[tuple[str, str, int], ...]:
    """Return each word of an output, with its stem and the most letters that may follow that."""
    return tuple((word, *_stem(word)) for word in WORD.findall(GROUPING.sub("", plain(output))))


def _stem(word: str) -> tuple[str, int]:
    if word.isdigit() or len(word) < SHORTEST_STEM:
        return word, int(len(word) >= SHORTEST_INFLECTED and not word.isdigit())
    stem = word[: max(len(word) - 2, SHORTEST_STEM)]
    return stem, len(word) - len(stem) + 2
