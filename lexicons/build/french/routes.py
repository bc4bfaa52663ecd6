"""The routes from a Japanese word to French: direct dictionaries, and pivots through others.

A route gives each word some weighted French candidates, the best of them weighing 1.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path

from ..sources import freedict, wordnet
from ..sources.edrdg import EdictEntry, without_notes
from ..sources.folders import SourceFolders

Candidates = dict[str, float]
Route = dict[str, Candidates]

WIKDICT_PAIRS = frozenset(
    {"fra-jpn", "deu-fra", "fra-deu", "fra-rus", "ita-jpn", "fra-ita"}
    | {f"{pivot}-{end}" for pivot in ("ell", "fin", "pol", "swe") for end in ("jpn", "fra")}
)
# WikDict's tag for each of WordNet's parts of speech.
WIKDICT_TAGS = {"n": "n", "v": "v", "a": "adj", "r": "adv"}


def _ranked(words: Iterable[str], decay: float = 0.8) -> Candidates:
    return {word: decay**rank for rank, word in enumerate(dict.fromkeys(words))}


def _total(parts: Iterable[tuple[float, Candidates]]) -> Candidates:
    total = defaultdict[str, float](float)
    for weight, candidates in parts:
        for word, score in candidates.items():
            total[word] += weight * score
    best = max(total.values(), default=1)
    return {word: score / best for word, score in total.items()}


def wikdict(sources: SourceFolders, source: str, target: str, part_of_speech: str = "n") -> Route:
    """Return translations from whichever of WikDict's two directions are in use for this pair."""
    parts = defaultdict[str, list[tuple[float, Candidates]]](list)
    for pair in (f"{source}-{target}", f"{target}-{source}"):
        if pair not in WIKDICT_PAIRS:
            continue
        for head, senses in freedict.read_wikdict(sources.freedict, pair, part_of_speech).items():
            for rank, words in enumerate(senses):
                if pair.startswith(source):
                    parts[head].append((0.5**rank, _ranked(words)))
                else:
                    for word, score in _ranked(words).items():
                        parts[word.replace("\u0301", "")].append((0.7**rank, {head: score}))
    return {word: _total(found) for word, found in parts.items()}


def chain(first: Route, second: Mapping[str, Candidates]) -> Route:
    """Follow one route into a pivot language, and another out of it."""
    return {
        term: _total((weight, second.get(word, {})) for word, weight in pivots.items())
        for term, pivots in first.items()
    }


def _jmdict(
    sources: SourceFolders, language: str, entries: Mapping[str, EdictEntry], decay: float
) -> Route:
    glosses = freedict.read_jmdict(sources.freedict, f"jpn-{language}")
    return {
        term: _ranked(glosses.get((term, entry.reading), []), decay)
        for term, entry in entries.items()
    }


def _through_synsets(synsets: dict[str, list[str]], french: dict[str, list[str]]) -> Route:
    return {
        word: _total((1, dict.fromkeys(french.get(synset, []), 1)) for synset in found)
        for word, found in synsets.items()
    }


def english_to_french(sources: SourceFolders, french_synsets: Path, letter: str = "n") -> Route:
    """Translate English words of one part of speech through their WordNet synsets."""
    senses = wordnet.read_english_senses(sources.english_wordnet(letter))
    members = wordnet.read_members(french_synsets, letter)
    return chain(
        {word: _ranked(synsets, 0.6) for word, synsets in senses.items()},
        {synset: dict.fromkeys(words, 1.0) for synset, words in members.items()},
    )


def all_routes(
    sources: SourceFolders, entries: Mapping[str, EdictEntry], letter: str
) -> dict[str, Route]:
    """Return every route, by name, for entries of one part of speech: n, v, a or r (adverb)."""

    def synsets(japanese: Path, french: Path) -> Route:
        words = wordnet.synsets_by_word(wordnet.read_members(japanese, letter))
        return _through_synsets(words, wordnet.read_members(french, letter))

    def pair(source: str, target: str) -> Route:
        return wikdict(sources, source, target, WIKDICT_TAGS[letter])

    english = {
        term: _ranked(
            (without_notes(gloss).lower().removeprefix("to ") for gloss in entry.senses[0].glosses),
            0.7,
        )
        for term, entry in entries.items()
    }
    routes = {
        "jmdict": _jmdict(sources, "fra", entries, 0.9),
        "wikdict": pair("jpn", "fra"),
        "wiktionary": synsets(sources.wiktionary("jpn"), sources.wiktionary("fra")),
        "en": chain(english, english_to_french(sources, sources.wiktionary("fra"), letter)),
        "wolf": chain(english, english_to_french(sources, sources.wordnet("fra"), letter)),
        "de": chain(_jmdict(sources, "deu", entries, 0.8), pair("deu", "fra")),
        "ru": chain(_jmdict(sources, "rus", entries, 0.8), pair("rus", "fra")),
        "wordnet": synsets(sources.wordnet("jpn"), sources.wordnet("fra")),
    }
    for name, pivot in {"el": "ell", "fi": "fin", "it": "ita", "pl": "pol", "sv": "swe"}.items():
        routes[name] = chain(pair("jpn", pivot), pair(pivot, "fra"))
    return routes
