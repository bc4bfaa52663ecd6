"""What translators wrote for a Japanese term in a parallel corpus.

A corpus only chooses among translations that a dictionary or a label offers. It adds none.
"""

import gzip
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

import simplemma

from ..analysis import UnidicWord, tokenise
from ..spelling import unaccented

SURU = "する"
MAX_LINES = 150  # kept for each term; enough to tell a usual translation from a rare one
MAX_TOKENS = 5
NOMINAL = frozenset({"名詞", "接頭辞", "接尾辞", "形状詞"})
PARTICLES = frozenset({"に", "と", "で", "て", "も", "は", "から"})
WORD = re.compile(r"[^\W_]+")


def _is_nominal(token: UnidicWord) -> bool:
    return token.tags[0] in NOMINAL and not token.surface[0].isdigit()


def terms_in(tokens: list[UnidicWord]) -> Iterator[str]:
    """Yield what a lexicon could match in a sentence, spelt as a dictionary would list it.

    That is each run of nouns, each inflected word in its dictionary form, each word with the
    particle after it (本当に), and a verbal noun used as a verb, with する.
    """
    for start, first in enumerate(tokens):
        if first.tags[0] in ("助詞", "助動詞", "補助記号", "空白"):
            continue
        text = ""
        for end in range(start, min(start + MAX_TOKENS, len(tokens))):
            token, after = tokens[end], tokens[end + 1 : end + 2]
            text += token.surface
            if after and after[0].surface in PARTICLES and end - start < 2:
                yield text + after[0].surface
            if _is_nominal(token):
                yield text + SURU if after and after[0].lemma == "為る" else text
            elif token.surface != "の":
                if end == start:
                    yield token.base or text
                break


@cache
def _dictionary_form(word: str, language: str) -> str:
    return unaccented(simplemma.lemmatize(word, language))


@cache
def folded(text: str, language: str) -> str:
    """Return the words of a phrase uninflected and unaccented, each with a space on both sides."""
    return f" {' '.join([_dictionary_form(w, language) for w in WORD.findall(text.lower())])} "


def read_lines(path: Path) -> list[str]:
    """Read a UTF-8 file, or its gzipped twin if it has one."""
    zipped = path.with_name(f"{path.name}.gz")
    data = gzip.decompress(zipped.read_bytes()) if zipped.exists() else path.read_bytes()
    return unicodedata.normalize("NFKC", data.decode()).rstrip("\n").split("\n")


class ParallelCorpus:
    """A parallel corpus, indexed by the Japanese terms in it."""

    def __init__(self, name: str, language: str, pairs: Iterable[tuple[str, str]]) -> None:
        self.name, self.language = name, language
        self.counts = Counter[str]()
        self.targets: list[str] = []
        self._lines = defaultdict[str, list[int]](list)
        for number, (source, target) in enumerate(pairs):
            self.targets.append(target)
            terms = set(terms_in(tokenise(source)))
            self.counts.update(terms)
            for term in terms:
                if len(lines := self._lines[term]) < MAX_LINES:
                    lines.append(number)

    @classmethod
    def read(cls, stem: Path, language: str) -> "ParallelCorpus":
        """Read the line-aligned files STEM.ja and STEM.LANGUAGE."""
        sides = (read_lines(stem.with_name(f"{stem.name}.{code}")) for code in ("ja", language))
        return cls(stem.name.partition(".")[0], language, zip(*sides, strict=True))

    def translations(self, term: str) -> list[str]:
        """Return the target sides of the first pairs whose Japanese has the term."""
        return [self.targets[line] for line in self._lines.get(term, [])]

    def support(self, term: str, candidates: Iterable[str]) -> tuple[dict[str, int], int]:
        """Return how many of the term's sentences have each candidate, and out of how many."""
        sentences = [folded(text, self.language) for text in self.translations(term)]
        found = {}
        for candidate in candidates:
            phrase = folded(candidate, self.language) if sentences else ""
            found[candidate] = sum([phrase in sentence for sentence in sentences])
        return found, len(sentences)
