"""Which language each side of a corpus is in, and which lines are plainly in another."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import islice

import pycld2
import regex

from pretrans.literalness.corpus.bitext import Bitext

SAMPLE_SIZE = 5000  # rows, spread over the corpus
READ_LIMIT = 2000  # characters of a line
UNREADABLE = regex.compile(r"[\p{Cc}\p{Cn}\p{Cs}]")  # CLD2 refuses these
WORD = regex.compile(r"[\p{L}\p{M}]+")
LEAST_SHARE = 10  # percent of a line: names and quotations may fill the rest
SCRIPT_SHARE = 0.8  # of lines; Serbian in both its alphabets has no one script
FAMILIAR = 0.6  # a line with this share of known words is not in another language
TRADITIONAL = "-Hant"  # ends CLD2's tag for Traditional Chinese


class SideLanguage:
    """The language, scripts and vocabulary of one side of a corpus, from a sample of its lines."""

    def __init__(self, sample: Sequence[str]) -> None:
        sample = [text[:READ_LIMIT] for text in sample]
        self.tag = main_language(sample) or ""
        self.language = self.tag.removesuffix(TRADITIONAL) or None
        lettered = [scripts for text in sample if (scripts := _scripts(text))]
        counts = Counter(script for scripts in lettered for script in scripts)
        self._scripts = {one for one, n in counts.items() if n >= SCRIPT_SHARE * len(lettered)}
        self._words = {
            word
            for text in sample
            if self.language in _detect(text, self.language)
            for word in WORD.findall(text.casefold())
        }

    def other_language(self, text: str) -> str | None:
        """Return the language of a line that is plainly not in this side's (`un` if unknown)."""
        text = text[:READ_LIMIT]
        found = _detect(text, self.language)
        if self._scripts and (scripts := _scripts(text)) and not scripts & self._scripts:
            return found[0] if found else "un"
        if not self.language or not found or self.language in found:
            return None
        # CLD2 takes one short French line in a hundred for English; its words tell otherwise.
        words = WORD.findall(text.casefold())
        familiar = sum(word in self._words for word in words)
        return None if familiar >= FAMILIAR * len(words) else found[0]


def side_languages(bitext: Bitext) -> tuple[SideLanguage, SideLanguage]:
    """Return the languages of the sources and of the targets."""
    rows = islice(bitext, 0, None, len(bitext) // SAMPLE_SIZE + 1)
    sources, targets = zip(
        *((row.source[:READ_LIMIT], row.target[:READ_LIMIT]) for row in rows), strict=True
    )
    return SideLanguage(sources), SideLanguage(targets)


def main_language(texts: Iterable[str]) -> str | None:
    """Return CLD2's tag for the language of most lines, or None if no language has most."""
    tags = Counter(found[0] for text in texts if (found := _tags(text[:READ_LIMIT])))
    for tag, _ in tags.most_common():
        language = tag.removesuffix(TRADITIONAL)
        if 2 * (tags[language] + tags[language + TRADITIONAL]) > tags.total():
            return tag
    return None


def _detect(text: str, hint: str | None) -> list[str]:
    return [tag.removesuffix(TRADITIONAL) for tag in _tags(text, hint)]


def _tags(text: str, hint: str | None = None) -> list[str]:
    """The languages that CLD2 is sure of. A hint settles doubt between close languages."""
    options = {"hintLanguage": hint} if hint and not hint.startswith("xx") else {}
    reliable, _, details = pycld2.detect(UNREADABLE.sub(" ", text), isPlainText=True, **options)
    return [
        code for _, code, share, _ in details if reliable and code != "un" and share >= LEAST_SHARE
    ]


def _scripts(text: str) -> set[str]:
    return {_script(character) for character in set(text) if character.isalpha()}


@cache
def _script(letter: str) -> str:
    """The first word of a letter's name. Kana count as Han, with which they are written."""
    word = unicodedata.name(unicodedata.normalize("NFKC", letter)[0], "?").split()[0]
    return "CJK" if word.startswith(("HIRAGANA", "KATAKANA", "IDEOGRAPHIC")) else word
