"""Choosing one French noun for a Japanese word by a vote among the routes."""

from collections import defaultdict
from collections.abc import Mapping

from ..sources.edrdg import EdictEntry, without_notes
from ..spelling import are_cognates
from ..tables import BuiltRow
from ..witnesses import independent, witnesses_of
from .routes import Candidates, Route
from .vocabulary import SpellingDictionary

DIRECT = {"jmdict": 2.0, "wikdict": 1.5}
TRUST = DIRECT | {"de": 1.2, "wiktionary": 1, "en": 1, "cognate": 0.8, "wordnet": 0.6, "wolf": 0.3}
MINOR_PIVOT = 0.5


def choose(
    ballots: Mapping[str, Candidates], english: list[str], french: SpellingDictionary
) -> BuiltRow | None:
    """Return the best candidate among those that a direct dictionary or two pivots support."""
    votes = defaultdict[str, Candidates](dict)
    for route, candidates in ballots.items():
        for gloss, weight in candidates.items():
            if noun := french.noun(gloss):
                votes[noun].setdefault(route, weight)
    supported = []
    for noun, weights in votes.items():
        if any(are_cognates(gloss, noun) for gloss in english[:2]):
            weights["cognate"] = 1.0
        witnesses = witnesses_of(weights)
        if independent(witnesses) > 1 or DIRECT.keys() & witnesses:
            score = sum(TRUST.get(route, MINOR_PIVOT) * weight for route, weight in weights.items())
            supported.append((-round(score, 6), len(noun), noun, witnesses))
    if not supported:
        return None
    *_, noun, witnesses = min(supported)
    return BuiltRow(noun, "+".join(witnesses))


def french_nouns(
    entries: Mapping[str, EdictEntry], routes: Mapping[str, Route], french: SpellingDictionary
) -> dict[str, BuiltRow]:
    """Return a row for each of the entries on which the routes agree well enough."""
    rows = {}
    for term, entry in entries.items():
        ballots = {name: route.get(term, {}) for name, route in routes.items()}
        english = [without_notes(gloss) for gloss in entry.senses[0].glosses]
        if row := choose(ballots, english, french):
            rows[term] = row
    return rows
