"""Whether a reference translation has the words that a rule wrote.

Agreement is a lower bound on correctness, since a right synonym counts as a miss.
"""

import re
from functools import lru_cache

from pretrans.lexicon.target_words import UNSPACED, plain

WORD = re.compile(rf"\d+|[{UNSPACED}]|[^\W\d{UNSPACED}]+")
GROUPING = re.compile(r"(?<=\d)[ ,.'’](?=\d{3}(?!\d))")  # 1 000 and 1,000 are 1000
SHORTEST_INFLECTED = 3  # letters; such a word may gain one more
SHORTEST_INFLECTED_BY_TWO = 5


class ReferenceWords:
    """The words of one reference translation, without case or accents."""

    def __init__(self, reference: str) -> None:
        text = plain(reference)
        words = WORD.findall(text)
        if GROUPING.search(text):  # the sign may instead stand between two numbers, so keep both
            words += WORD.findall(GROUPING.sub("", text))
        self._words, self._line = set(words), f" {' '.join(words)} "

    def agree(self, output: str) -> bool | None:
        """Whether each word of `output` is here, in any order and perhaps with a short ending.

        Return None for an output that has no words, such as a comma.
        """
        words = _words_of(output)
        for word, inflected in words:
            if word not in self._words and not (inflected and self._has_longer(word, inflected)):
                return False
        return True if words else None

    def _has_longer(self, word: str, letters: int) -> bool:
        start, line = f" {word}", self._line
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
def _words_of(output: str) -> tuple[tuple[str, int], ...]:
    """Return each word of an output, with the number of letters that an ending may add to it."""
    return tuple(
        (word, 0 if word.isdigit() else _ending(len(word)))
        for word in WORD.findall(GROUPING.sub("", plain(output)))
    )


def _ending(length: int) -> int:
    return (length >= SHORTEST_INFLECTED) + (length >= SHORTEST_INFLECTED_BY_TWO)
