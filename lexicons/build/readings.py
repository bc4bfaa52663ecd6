"""Dropping the Japanese names whose reading is in doubt."""

from collections.abc import Mapping

import regex

from .names import Currency
from .sources import edrdg
from .sources.bitext import WORD, ParallelCorpus
from .sources.edrdg import Dictionary, EdictEntry, without_notes
from .spelling import short_vowels
from .tables import BuiltRow

# Names differ most often in the voicing of one consonant: Segawa, Sekawa.
UNVOICED = str.maketrans("gzdb", "ksth")
GIVEN_NAME = frozenset({"g", "m", "f"})
# A spelling in a corpus this many times is mostly something else if under a tenth are the name.
MANY_SENTENCES = 8


def _readings(entries: list[EdictEntry]) -> set[str]:
    return {short_vowels(without_notes(gloss)) for gloss in edrdg.glosses(entries)}


def is_doubtful(
    term: str, name: str, entries: list[EdictEntry], corpus: ParallelCorpus, currency: Currency
) -> bool:
    """Whether a text is likely to mean another reading of the term than `name`, or no name at all.

    Translators' readings decide where a corpus has some. Otherwise the frequency of each reading
    in European text does, among the rivals that are likely: a given name's, and near twins.
    """
    own = short_vowels(name)
    rivals = _readings(entries) - {own}
    sentences = [
        {short_vowels(word) for word in WORD.findall(text.replace("'", "")) if word[0].isupper()}
        for text in corpus.translations(term)
    ]
    uses = sum(any(own in word for word in words) for words in sentences)
    rival_uses = sum(own not in words and not rivals.isdisjoint(words) for words in sentences)
    if rival_uses * 2 > uses or (len(sentences) >= MANY_SENTENCES and uses < len(sentences) / 10):
        return True
    if uses > 1:
        return False
    given = _readings([entry for entry in entries if entry.senses[0].tags <= GIVEN_NAME])
    if own in given and len(given) > 2:
        return any(currency(rival) > currency(own) - 0.2 for rival in given - {own})
    twins = (rival for rival in rivals if rival.translate(UNVOICED) == own.translate(UNVOICED))
    return any(currency(twin) > currency(own) for twin in twins)


def without_doubtful(
    names: Mapping[str, BuiltRow], enamdict: Dictionary, corpus: ParallelCorpus, currency: Currency
) -> dict[str, BuiltRow]:
    """Return the names, less those in kanji whose reading is in doubt."""
    return {
        term: row
        for term, row in names.items()
        if not regex.match(r"\p{Han}", term)
        or not is_doubtful(term, row.translation, enamdict.get(term, []), corpus, currency)
    }
