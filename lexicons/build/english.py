"""English nouns from the first sense of EDICT."""

from collections.abc import Mapping

import regex

from .edrdg import Entry, without_notes
from .tables import Row

PHRASE = regex.compile(r"[A-Za-z]+(?:(?:[ -]|'s )[A-Za-z]+){0,2}")
NOT_A_NOUN_PHRASE = regex.compile(
    r"\b(?:to|a|an|the|one|oneself|someone|something|being|or|in|on|at|by|with|for|from|not)\b"
    r"|\b(?:of|up|out|off)$"
)


def english_noun(entry: Entry, known_nouns: Mapping[str, object]) -> str | None:
    """The first gloss, if the word has one sense and the gloss is a short singular noun phrase."""
    gloss = without_notes(entry.senses[0].glosses[0])
    if len(entry.senses) > 1 or not PHRASE.fullmatch(gloss) or NOT_A_NOUN_PHRASE.search(gloss):
        return None
    return gloss if gloss.lower().split()[-1] in known_nouns else None


def english_nouns(
    entries: Mapping[str, Entry], known_nouns: Mapping[str, object]
) -> dict[str, Row]:
    """Common words, and those others that English has a dictionary word for."""
    rows = {}
    for term, entry in entries.items():
        gloss = english_noun(entry, known_nouns)
        if gloss and (entry.common or gloss.lower() in known_nouns):
            rows[term] = Row(gloss, "jmdict")
    return rows
