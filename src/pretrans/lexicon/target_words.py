"""Finding a translation among the words of a sentence, whatever its case, accents or ending.

Words are compared by their keys. The keys of a text are one string with a space on both sides of
each, so that `keys_of_translation in keys_of_sentence` finds a whole phrase.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

from pretrans.lexicon.corpus.memo import Memo

# A script without spaces is compared character by character.
UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff"
WORD = re.compile(rf"[{UNSPACED}]|[^\W{UNSPACED}]+")
ACCENTS = re.compile("[\u0300-\u036f]")
MIN_STEM = 3  # letters that a word must keep when a plural ending is taken off
# A verb or an adjective may lose this many letters, keeping at least that many, and gain these.
LOST_LETTERS, KEPT_LETTERS, GAINED_LETTERS = 2, 4, 5
NO_WORDS = " "


def plain(text: str) -> str:
    """Return `text` without case or accents."""
    if text.isascii():
        return text.lower()
    return ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold()))


class TargetWords:
    """Gives keys to words, knowing only a pack's `translations` and some `sentences`.

    Translations are in the singular, so a word counts as one if it has just one letter more. The
    letter that the sentences most often add in that way is ignored at the end of every word.
    """

    def __init__(self, translations: Iterable[str], sentences: Iterable[str]) -> None:
        self._known = _plain_words(translations)
        endings = Counter(word[-1] for word in _plain_words(sentences) if self._is_plural(word))
        self._ending = max(sorted(endings), key=endings.__getitem__, default="")
        self._spaced_keys = Memo(self._keys_of_chunk)

    def keys(self, text: str) -> str:
        """Return the keys of the words of `text`."""
        return "".join(map(self._spaced_keys.__getitem__, text.split())) + " "

    def _is_plural(self, word: str) -> bool:
        known = self._known
        return len(word) > MIN_STEM and word not in known and word[:-1] in known and word.isalpha()

    def _keys_of_chunk(self, chunk: str) -> str:
        keys = ""
        for written in WORD.findall(chunk):
            word = plain(written).replace(" ", "") or written
            if self._is_plural(word):
                word = word[:-1]
            keys += " " + (word.removesuffix(self._ending) if len(word) > MIN_STEM else word)
        return keys


class Stems:
    """Gives each inflected form of a lexicon's translations the key of its dictionary form.

    With no grammar to go by, a form is one that differs only near its end: `mange` for `manger`.
    """

    def __init__(self, keys_of_translations: Iterable[str]) -> None:
        self._known = {key for keys in keys_of_translations for key in keys.split()}
        self._by_stem: dict[str, str] = {}
        for key in sorted(self._known, key=lambda key: (len(key), key)):
            if len(key) >= MIN_STEM:
                self._by_stem.setdefault(key, key)
        for key in list(self._by_stem):
            for size in range(max(KEPT_LETTERS, len(key) - LOST_LETTERS), len(key)):
                self._by_stem.setdefault(key[:size], key)
        self.key = Memo(self._key)

    def keys(self, keys: str) -> str:
        """Return `keys` with that of its dictionary form in place of each inflected word's."""
        return f" {' '.join(map(self.key.__getitem__, keys.split()))} "

    def _key(self, key: str) -> str:
        if key not in self._known:
            for size in range(len(key), max(len(key) - GAINED_LETTERS, MIN_STEM) - 1, -1):
                if (found := self._by_stem.get(key[:size])) and len(key) - size <= size:
                    return found
        return key


def _plain_words(texts: Iterable[str]) -> set[str]:
    chunks = set(" ".join(texts).split())
    return set(WORD.findall(plain(" ".join(chunks))))
