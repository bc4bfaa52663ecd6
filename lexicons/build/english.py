"""English nouns and names from EDICT, with the French labels showing which sense is dominant."""

from collections.abc import Container, Mapping

import regex

from . import edrdg
from .edrdg import Entry, without_notes
from .french import are_cognates
from .names import Dictionary
from .routes import Route
from .tables import LEAVE_OUT, Row

PHRASE = regex.compile(r"[A-Za-z]+(?:(?:[ -]|'s )[A-Za-z]+){0,2}")
NOT_A_NOUN_PHRASE = regex.compile(
    r"\b(?:to|a|an|the|one|oneself|someone|something|being|or|in|on|at|by|with|for|from|not)\b"
    r"|\b(?:of|up|out|off)$"
)
NAME = regex.compile(r"[A-Z][a-z]+(?:(?:[ -]| of )[A-Z][a-z]+){0,3}")


def _is_noun_phrase(gloss: str, nouns: Container[str]) -> bool:
    well_formed = PHRASE.fullmatch(gloss) and not NOT_A_NOUN_PHRASE.search(gloss)
    return bool(well_formed) and gloss.lower().split()[-1] in nouns


def only_sense(entry: Entry, nouns: Container[str]) -> str | None:
    """The first gloss, if the word has one sense and that gloss is a short noun phrase."""
    gloss = without_notes(entry.senses[0].glosses[0])
    return gloss if len(entry.senses) == 1 and _is_noun_phrase(gloss, nouns) else None


def labelled_sense(entry: Entry, label: str, nouns: Container[str], french: Route) -> str | None:
    """The gloss that best matches a French label: a cognate, or one that translates to it."""
    glosses = [without_notes(gloss) for sense in entry.senses for gloss in sense.glosses]
    glosses = [gloss for gloss in glosses if _is_noun_phrase(gloss, nouns)]
    scores = [
        (french.get(gloss.lower(), {}).get(label, 0) + are_cognates(gloss, label)) * 0.8**rank
        for rank, gloss in enumerate(glosses)
    ]
    return glosses[scores.index(max(scores))] if any(scores) else only_sense(entry, nouns)


def english_nouns(
    edict: Dictionary, labels: Mapping[str, str], nouns: Container[str], french: Route
) -> dict[str, Row]:
    """Words with a French label, and other common words of one sense."""
    chosen = {}
    for term, entries in edict.items():
        if term in labels:
            entry = edrdg.usual_entry(term, entries)
            if entry and labels[term] != LEAVE_OUT:
                chosen[term] = labelled_sense(entry, labels[term], nouns, french)
        elif any(e.common for e in entries) and (entry := edrdg.dominant_noun(term, entries)):
            chosen[term] = only_sense(entry, nouns)
    return {term: Row(gloss, "jmdict") for term, gloss in chosen.items() if gloss}


def english_names(
    latin: Mapping[str, Row],
    edict: Dictionary,
    enamdict: Dictionary,
    labels: Mapping[str, str],
    places: Mapping[str, str],
) -> dict[str, Row]:
    """Well-known names by their English form, the rest as UniDic and ENAMDICT both spell them."""
    rows = {term: row for term, row in latin.items() if row.origin == "unidic+jmnedict"}
    for term, label in labels.items():
        listed = [without_notes(gloss) for gloss in edrdg.glosses(enamdict.get(term, []))]
        usual = edrdg.usual_entry(term, edict.get(term, []))
        translated = [without_notes(gloss) for gloss in edrdg.glosses([usual] if usual else [])]
        if label == LEAVE_OUT:
            rows.pop(term, None)
        elif label in translated or (label in listed and label.isascii()):
            rows[term] = Row(label, "jmdict" if label in translated else "jmnedict")
        elif translated and NAME.fullmatch(translated[0]):
            rows[term] = Row(translated[0], "jmdict")
        elif term in latin:
            rows[term] = latin[term]
    for term, name in places.items():
        if term in labels and labels[term] != LEAVE_OUT and NAME.fullmatch(name):
            rows[term] = Row(name, "cldr", "unicode")
    return rows
