"""The English forms of names: London, Egypt, Beijing."""

from collections.abc import Mapping

import regex
from wordfreq import zipf_frequency

from ..sources import edrdg
from ..sources.edrdg import Dictionary, without_notes
from ..tables import LEAVE_OUT, MODEL_LABELLED, BuiltRow

NAME = regex.compile(r"[A-Z][a-z]+(?:(?:[ -]| of )[A-Z][a-z]+){0,3}")
# A word is French if French texts use it this much more than English ones, on the Zipf scale.
FRENCH_LEAD = 0.45


def is_same_in_english(french: str) -> bool:
    """Whether a French label is a name that English spells alike: Kavanaugh, but not Virginie."""
    return all(
        word[0].isupper() and zipf_frequency(word, "fr") - zipf_frequency(word, "en") < FRENCH_LEAD
        for word in french.replace("-", " ").split()
    )


def english_names(
    latin: Mapping[str, BuiltRow],
    edict: Dictionary,
    enamdict: Dictionary,
    labels: Mapping[str, str],
    places: Mapping[str, str],
) -> dict[str, BuiltRow]:
    """Return well-known names in English, and the rest as two sources spell them.

    A name is well known if it has one of the French `labels`. `places` are CLDR's.
    """
    rows = {term: row for term, row in latin.items() if "+" in row.origin}
    for term, label in labels.items():
        listed = [without_notes(gloss) for gloss in edrdg.glosses(enamdict.get(term, []))]
        usual = edrdg.usual_entry(term, edict.get(term, []))
        translated = [without_notes(gloss) for gloss in edrdg.glosses([usual] if usual else [])]
        if label == LEAVE_OUT:
            rows.pop(term, None)
        elif label in translated or (label in listed and label.isascii()):
            rows[term] = BuiltRow(label, "jmdict" if label in translated else "jmnedict")
        elif is_same_in_english(label):
            rows[term] = BuiltRow(label, MODEL_LABELLED, MODEL_LABELLED)
        elif translated and NAME.fullmatch(translated[0]):
            rows[term] = BuiltRow(translated[0], "jmdict")
        elif term in latin:
            rows[term] = latin[term]
    for term, name in places.items():
        if term in labels and labels[term] != LEAVE_OUT and NAME.fullmatch(name):
            rows[term] = BuiltRow(name, "cldr", "unicode")
    return rows
