"""The words of a corpus's target side, compared with translations whatever their case or number."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

Phrase = tuple[str, ...]  # the keys of some words

# A script without spaces is compared character by character.
UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff"
WORD = re.compile(rf"[{UNSPACED}]|[^\W{UNSPACED}]+")
ACCENTS = re.compile("[\u0300-\u036f]")
MIN_STEM = 3


def plain(text: str) -> str:
    """Without case or accents."""
    return ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold()))


class TargetWords:
    """All that is known of the target language is a pack's translations and some sentences.

    Translations are in the singular, so a word counts as one if it has just one letter more. The
    letter that the sentences most often add in that way is ignored at the end of every word."""

    def __init__(self, translations: Iterable[str], sentences: Iterable[str]) -> None:
        counts = Counter(translations)
        self._known = {word for text in counts for word in WORD.findall(plain(text))}
        seen = {word for text in sentences for word in WORD.findall(plain(text))}
        endings = Counter(word[-1] for word in seen if self._is_inflected(word))
        self._ending = max(sorted(endings), key=endings.__getitem__, default="")
        self.key = lru_cache(2**18)(self._key)
        self.spellings: dict[Phrase, list[str]] = {}
        for text in sorted(counts, key=lambda text: (len(text), -counts[text], text)):
            self.spellings.setdefault(self.phrase(text), []).append(text)

    def _is_inflected(self, word: str) -> bool:
        known = self._known
        return len(word) > MIN_STEM and word not in known and word[:-1] in known and word.isalpha()

    def _key(self, word: str) -> str:
        word = plain(word)
        if self._is_inflected(word):
            word = word[:-1]
        return word.removesuffix(self._ending) if len(word) > MIN_STEM else word

    def phrase(self, text: str) -> Phrase:
        return tuple(map(self.key, WORD.findall(text)))
