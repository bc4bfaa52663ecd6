"""Choosing one French noun for a Japanese word by a vote among the routes."""

from collections import defaultdict
from collections.abc import Mapping

from ..sources.edrdg import Entry, without_notes
from ..spelling import are_cognates
from ..tables import Row
from .routes import Candidates, Route
from .vocabulary import Vocabulary

DIRECT = {"jmdict": 2.0, "wikdict": 1.5}
TRUST = DIRECT | {"de": 1.2, "wiktionary": 1, "en": 1, "cognate": 0.8, "wordnet": 0.6, "wolf": 0.3}
# All of these pass through an English word or synset, so together they are one witness.
THROUGH_ENGLISH = {"en", "wolf", "wordnet", "cognate"}
MINOR_PIVOT = 0.5
# Below this weight a candidate comes from a late gloss or a minor sense, and is no witness.
WITNESS = 0.45


def choose(ballots: Mapping[str, Candidates], english: list[str], french: Vocabulary) -> Row | None:
    """The best candidate among those that a direct dictionary or two pivots support."""
    votes = defaultdict[str, Candidates](dict)
    for route, candidates in ballots.items():
        for gloss, weight in candidates.items():
            if noun := french.noun(gloss):
                votes[noun].setdefault(route, weight)
    supported = []
    for noun, weights in votes.items():
        if any(are_cognates(gloss, noun) for gloss in english[:2]):
            weights["cognate"] = 1.0
        witnesses = sorted(route for route, weight in weights.items() if weight >= WITNESS)
        independent = {"en" if route in THROUGH_ENGLISH else route for route in witnesses}
        if len(independent) > 1 or independent & DIRECT.keys():
            score = sum(TRUST.get(route, MINOR_PIVOT) * weight for route, weight in weights.items())
            supported.append((-round(score, 6), len(noun), noun, witnesses))
    if not supported:
        return None
    *_, noun, witnesses = min(supported)
    return Row(noun, "+".join(witnesses))


def french_nouns(
    entries: Mapping[str, Entry], routes: Mapping[str, Route], french: Vocabulary
) -> dict[str, Row]:
    rows = {}
    for term, entry in entries.items():
        ballots = {name: route.get(term, {}) for name, route in routes.items()}
        english = [without_notes(gloss) for gloss in entry.senses[0].glosses]
        if row := choose(ballots, english, french):
            rows[term] = row
    return rows
