"""What an analyser says about a word."""

from collections.abc import Iterator
from typing import NamedTuple, Protocol

FEATURES = ("pos", "lemma", "reading", "form", "stratum")
HIERARCHICAL = ("pos", "form")  # 名詞 also stands for 名詞-数詞


class Word(NamedTuple):
    pos: str = ""
    lemma: str = ""
    reading: str = ""
    form: str = ""
    stratum: str = ""
    unknown: bool = False


class Analyser(Protocol):
    def cut(self, texts: list[str]) -> Iterator[list[str]]:
        """For each short, normalised text, a key for each word: the spaces before it, its
        surface, a tab, and what tells it from other words of that spelling."""

    def describe(self, keys: list[str]) -> list[Word]: ...
