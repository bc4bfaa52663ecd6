"""The analyser for languages written with spaces: runs of letters, runs of digits, and signs."""

from collections.abc import Iterator

import regex

from pretrans.analysers.word import Word

PIECE = regex.compile(r" *(?:(?P<word>\p{L}[\p{L}\p{M}]*)|(?P<number>\p{Nd}+)|(?P<sign>[^ ]))")


class WordAnalyser:
    """The part of speech is word, number or sign, and the lemma is the text in lower case."""

    def cut(self, texts: list[str]) -> Iterator[list[str]]:
        for text in texts:
            yield [f"{piece[0]}\t{piece.lastgroup}" for piece in PIECE.finditer(text.rstrip(" "))]

    def describe(self, keys: list[str]) -> list[Word]:
        pairs = (key.lstrip(" ").split("\t") for key in keys)
        return [Word(pos, surface.lower()) for surface, pos in pairs]
