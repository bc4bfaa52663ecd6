"""Telling French nouns from other glosses, with the Grammalecte spelling dictionary."""

from collections import defaultdict
from pathlib import Path

import regex

DETERMINER = regex.compile(r"^(?:(?:le|la|un|une) |l')")
PHRASE = regex.compile(r"\p{Latin}+(?:[ '-]\p{Latin}+){0,4}")
NOT_A_HEAD = frozenset(
    {"à", "de", "en", "pour", "par", "sans", "avec", "sur", "être", "avoir", "faire", "ce", "qui"}
    | {"se", "son", "tout", "pas", "bien", "plus", "fait", "sorte", "type", "après", "avant"}
)
# Dictionaries give these for neutral Japanese words.
SLURS = frozenset({"nègre", "négresse", "pute", "putain", "tapette", "pédé", "gouine", "salope"})


class SpellingDictionary:
    """The headwords of a Hunspell dictionary, each with its tags (po:nom, is:fem)."""

    def __init__(self, path: Path) -> None:
        self.tags = defaultdict[str, set[str]](set)
        for line in path.read_text(encoding="utf-8").splitlines()[1:]:
            word, *tags = line.split()
            self.tags[word.split("/")[0].replace("’", "'")].update(tags)

    def is_name(self, word: str) -> bool:
        """Whether the word is a place, a given name or a surname."""
        return bool(self.tags.get(word, set()) & {"po:npr", "po:prn", "po:patr"})

    def noun(self, gloss: str) -> str | None:
        """Return the gloss less its article, if it is a short phrase headed by a singular noun."""
        text = DETERMINER.sub("", gloss.replace("’", "'").strip())
        if not PHRASE.fullmatch(text) or len(text) < 3 or regex.search(r" (?:ou|de|à|qui)$", text):
            return None
        head = text.split()[0]
        if head in NOT_A_HEAD or head in SLURS or " ou " in text:
            return None
        tags = self.tags.get(head) or self.tags.get(head.split("-")[0], set())
        is_verb = any(tag.startswith("po:v") for tag in tags)
        takes_object = regex.match(r"\S+ (?:l'|(?:le|la|les|un|une|des|du|son|sa|ses) )", text)
        return str(text) if "po:nom" in tags and not (is_verb and takes_object) else None
