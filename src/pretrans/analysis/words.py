"""The analyser for languages written with spaces: runs of letters, runs of digits, and signs."""

from collections.abc import Iterator

import regex

from pretrans.analysis.word import Word

PIECE = regex.compile(r" *(?:(?P<word>\p{L}[\p{L}\p{M}]*)|(?P<number>\p{Nd}+)|(?P<sign>[^ ]))")


class WordAnalyser:
    """The part of speech is word, number or sign, and the lemma is the text in lower case."""

    def cut(self, text: str) -> list[str]:
        self._pieces = list(PIECE.finditer(text.rstrip(" ")))
        return [piece[0] + "\t" for piece in self._pieces]

    def describe(self, indices: list[int]) -> Iterator[Word]:
        for index in indices:
            piece = self._pieces[index]
            yield Word(piece.lastgroup or "", piece[0].lstrip(" ").lower())
