"""The analyser for languages written with spaces: runs of letters, runs of digits, and signs."""

from collections.abc import Iterator, Mapping

import regex

from pretrans.analysers.base import STARTERS, Analyser
from pretrans.analysers.emoji import cut_with_emoji_whole
from pretrans.analysers.word import FIELDS, Word

PIECE = regex.compile(r" *(?:(?P<word>\p{L}[\p{L}\p{M}]*)|(?P<number>\p{Nd}+)|(?P<sign>[^ ]))")


class WordAnalyser(Analyser):
    """The part of speech is word, number or sign, and the lemma is the text in lower case."""

    summary = "plain words, for any language written with spaces"
    term_pattern = "[pos=word len=2..]"
    starter = STARTERS / "words"

    def cut(self, texts: list[str]) -> Iterator[list[str]]:
        return cut_with_emoji_whole(_cut, texts)

    def describe(self, keys: list[str]) -> list[Word]:
        pairs = (key.lstrip(" ").split("\t") for key in keys)
        return [Word(pos, text.lower(), base=text.lower()) for text, pos in pairs]

    def has_feature(self, name: str) -> bool:
        """Rules shared with Japanese packs may test UniDic's features, which are empty here."""
        return name in FIELDS

    def known_values(self) -> Mapping[str, set[str]]:
        return {"pos": set(PIECE.groupindex), "form": set(), "stratum": set()}

    def words_spelt(self, text: str) -> list[Word]:
        [keys] = self.cut([text])
        return self.describe(keys) if len(keys) == 1 else []


def _cut(texts: list[str]) -> Iterator[list[str]]:
    for text in texts:
        yield [f"{piece[0]}\t{piece.lastgroup}" for piece in PIECE.finditer(text.rstrip(" "))]
