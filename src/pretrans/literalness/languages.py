"""Which language each side of a corpus is in, and which lines are plainly in another."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import islice

import pycld2
import regex

from pretrans.literalness.bitext import Bitext

SAMPLE = 5000  # rows, spread over the corpus
READ = 2000  # characters of a line
UNREADABLE = regex.compile(r"[\p{Cc}\p{Cn}\p{Cs}]")  # CLD2 refuses these
WORD = regex.compile(r"[\p{L}\p{M}]+")
LEAST_SHARE = 10  # percent of a line: names and quotations may fill the rest
SCRIPT_SHARE = 0.8  # of lines; Serbian in both its alphabets has no one script
FAMILIAR = 0.6  # of a line's words


class Side:
    """One side of a corpus, as a sample of its lines shows it."""

    def __init__(self, sample: Sequence[str]) -> None:
        sample = [text[:READ] for text in sample]
        self.language = majority(sample)
        lettered = [scripts for text in sample if (scripts := _scripts(text))]
        counts = Counter(script for scripts in lettered for script in scripts)
        self._scripts = {one for one, n in counts.items() if n >= SCRIPT_SHARE * len(lettered)}
        self._words = {
            word
            for text in sample
            if self.language in _detect(text, self.language)
            for word in WORD.findall(text.casefold())
        }

    def foreign(self, text: str) -> str | None:
        """The language of a line that has next to nothing in this side's; `un` if unknown."""
        text = text[:READ]
        found = _detect(text, self.language)
        if self._scripts and (scripts := _scripts(text)) and not scripts & self._scripts:
            return found[0] if found else "un"
        if not self.language or not found or self.language in found:
            return None
        # CLD2 takes one short French line in a hundred for English; its words tell otherwise.
        words = WORD.findall(text.casefold())
        familiar = sum(word in self._words for word in words)
        return None if familiar >= FAMILIAR * len(words) else found[0]


def sides(bitext: Bitext) -> tuple[Side, Side]:
    rows = islice(bitext, 0, None, len(bitext) // SAMPLE + 1)
    sources, targets = zip(*((row.source[:READ], row.target[:READ]) for row in rows), strict=True)
    return Side(sources), Side(targets)


def majority(texts: Iterable[str]) -> str | None:
    """CLD2's code for the language of most lines. None where no language has most."""
    counts = Counter(found[0] for text in texts if (found := _detect(text[:READ])))
    if not counts:
        return None
    language, count = counts.most_common(1)[0]
    return language if 2 * count > counts.total() else None


def _detect(text: str, hint: str | None = None) -> list[str]:
    """The languages that CLD2 is sure of. A hint settles doubt between close languages."""
    options = {"hintLanguage": hint} if hint and not hint.startswith("xx") else {}
    reliable, _, details = pycld2.detect(UNREADABLE.sub(" ", text), isPlainText=True, **options)
    return [
        code.removesuffix("-Hant")
        for _, code, share, _ in details
        if reliable and code != "un" and share >= LEAST_SHARE
    ]


def _scripts(text: str) -> set[str]:
    return {_script(character) for character in set(text) if character.isalpha()}


@cache
def _script(letter: str) -> str:
    """The first word of a letter's name. Kana count as Han, with which they are written."""
    word = unicodedata.name(unicodedata.normalize("NFKC", letter)[0], "?").split()[0]
    return "CJK" if word.startswith(("HIRAGANA", "KATAKANA", "IDEOGRAPHIC")) else word
