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
    def cut(self, text: str) -> list[str]:
        """A key for each word: the spaces before it, its surface, a tab, and what tells it from
        other words of that spelling. `text` is short and normalised."""

    def describe(self, indices: list[int]) -> Iterator[Word]:
        """The words at these ascending indices of the last cut."""
