"""What an analyser says about a word."""

from typing import NamedTuple

FIELDS = frozenset(("pos", "lemma", "reading", "form", "stratum", "base", "kana"))


class Word(NamedTuple):
    """The features of one word. The commonest have fields, and `get` reads any of them."""

    pos: str = ""
    lemma: str = ""
    reading: str = ""  # of the lemma
    form: str = ""
    stratum: str = ""
    unknown: bool = False  # the analyser's dictionary lacks the word
    base: str = ""  # the dictionary form as this word spells it: 帰る, whose UniDic lemma is 返る
    kana: str = ""  # the reading of the word as it stands: カエッ for 帰っ
    features: tuple[tuple[str, str], ...] = ()  # all the others, as (name, value)
    # The word's neighbours in a dependency tree. They have a feature `text`, and no neighbours
    # of their own.
    head: "Word | None" = None
    dependents: "tuple[Word, ...]" = ()

    def get(self, name: str) -> str:
        """Return the value of the feature `name`, or "" if the word has none."""
        if name in FIELDS:
            return str(getattr(self, name))
        for feature, value in self.features:
            if feature == name:
                return value
        return ""
