"""Choosing one English noun for a Japanese word among EDICT's glosses.

Two witnesses show which gloss is the usual one: the word's French label, which was written for
news and encyclopedias, and the English side of a corpus.
"""

from collections import Counter
from collections.abc import Container, Mapping
from dataclasses import dataclass

import regex

from .. import analysis
from ..french.routes import Route
from ..romaji import romanise
from ..sources import edrdg
from ..sources.bitext import WORD, ParallelCorpus
from ..sources.edrdg import Dictionary, EdictEntry, without_notes
from ..spelling import are_cognates, short_vowels
from ..tables import LEAVE_OUT, BuiltRow

PHRASE = regex.compile(r"[A-Za-z]+(?:(?:[ -]|'s |s' | of the )[A-Za-z]+){0,3}")
NOT_A_NOUN_PHRASE = regex.compile(
    r"(?<![\w-]|of )(?:to|a|an|the|or|in|on|at|by|with|for|from|not|is|as|who|that|which)(?![\w-])"
    r"|\b(?:one's|oneself|someone|something|being|having|your|my|his|her|etc|type of|kind of)\b"
    r"|\b(?:species|variety|style) of|^(?:very|one) | (?:of|up|out|off)$"
)
KIND_OF_PLACE = regex.compile(r"(?<=^[A-Z]\w+ )(?:prefecture|city|province)$")
VERB_STEM = regex.compile(r"\p{Han}[ぁ-ゖ]{1,2}")
# The dictionary's order of glosses weighs as much as this many sentences of the corpus.
PRIOR_SENTENCES = 3
# A corpus refutes a word's glosses if it has this many sentences, and under a tenth use one.
REFUTING_SENTENCES = 6


@dataclass(frozen=True)
class GlossEvidence:
    """What helps to choose a gloss."""

    nouns: Container[str]  # every English noun
    names: Container[str]  # every Japanese name
    french_labels: Mapping[str, str]
    to_french: Route
    corpus: ParallelCorpus


def noun_phrase(gloss: str, nouns: Container[str]) -> str | None:
    """Return the gloss as a lexicon gives it, if it is a short noun phrase and no definition."""
    text = without_notes(gloss).removeprefix("the ")
    text = KIND_OF_PLACE.sub(lambda kind: kind[0].title(), text)
    if not PHRASE.fullmatch(text) or NOT_A_NOUN_PHRASE.search(text):
        return None
    last = regex.split("[ -]", text)[-1]
    forms = (last.lower(), last.lower().removesuffix("s"), regex.sub("ies$", "y", last.lower()))
    return text if last.istitle() or any(form in nouns for form in forms) else None


def _glosses(entry: EdictEntry, nouns: Container[str]) -> dict[str, tuple[int, int]]:
    """Map each usable gloss to the rank of its sense, and its own rank within that sense."""
    found: dict[str, tuple[int, int]] = {}
    for number, sense in enumerate(entry.senses):
        if not sense.tags & edrdg.MARGINAL:
            for rank, gloss in enumerate(sense.glosses):
                if phrase := noun_phrase(gloss, nouns):
                    found.setdefault(phrase, (number, rank))
    return found


def borrowed_word(term: str, entry: EdictEntry, corpus: ParallelCorpus) -> tuple[str, int]:
    """Return the romanised term as the corpus most often spells it, and in how many sentences."""
    sentences = corpus.translations(term)
    if not sentences or analysis.KATAKANA.fullmatch(term):
        return "", 0
    wanted = short_vowels(romanise(entry.reading, entry.reading) or "")
    spellings = Counter(
        next((word for word in WORD.findall(text) if short_vowels(word) == wanted), "")
        for text in sentences
    )
    del spellings[""]
    if len(wanted) < 4 or not spellings or not (best := max(spellings, key=spellings.__getitem__)):
        return "", 0
    return best.title() if best.isupper() else best, spellings.total() if best.isascii() else 0


def _usual_gloss(
    term: str, entry: EdictEntry, evidence: GlossEvidence
) -> tuple[BuiltRow | None, int]:
    """Return the row of the gloss that the evidence favours, and how many sentences use it."""
    glosses = _glosses(entry, evidence.nouns)
    support, sentences = evidence.corpus.support(term, glosses)
    label = evidence.french_labels.get(term, "")
    like_french = {
        gloss: max(
            evidence.to_french.get(gloss.lower(), {}).get(label, 0), are_cognates(gloss, label)
        )
        for gloss in glosses
    }

    def prior(gloss: str) -> float:
        sense, rank = glosses[gloss]
        return (0.5 + like_french[gloss]) * 0.6**sense * 0.7**rank

    if not glosses:
        return None, 0
    # The corpus is all about Kyoto, so it may not overrule the sense that a French label shows.
    usual = max(glosses, key=prior)
    has_french_sense = like_french[usual] > 0
    allowed = [g for g in glosses if not has_french_sense or glosses[g][0] == glosses[usual][0]]
    best = max(allowed, key=lambda gloss: support[gloss] + PRIOR_SENTENCES * prior(gloss))
    sense, rank = glosses[best]
    in_sense = sum(support[gloss] for gloss in glosses if glosses[gloss][0] == sense)
    is_paraphrase = rank > 1 and not support[best]
    is_one_of_many = len(entry.senses) > 1 and in_sense < max(3 if sense else 1, 0.4 * sentences)
    is_refuted = sentences >= REFUTING_SENTENCES and sum(support.values()) < sentences / 10
    if (not has_french_sense and (is_paraphrase or is_one_of_many)) or (is_refuted and not label):
        return None, support[best]
    return BuiltRow(best, "jmdict" if best == usual else f"jmdict+{evidence.corpus.name}"), support[
        best
    ]


def choose(term: str, entry: EdictEntry, evidence: GlossEvidence) -> BuiltRow | None:
    """Return the row for a word, or None if it has no usual sense or no gloss that will do."""
    row, uses = _usual_gloss(term, entry, evidence)
    if term in evidence.french_labels:
        return row
    if analysis.KATAKANA.fullmatch(term) and term in evidence.names and not entry.common:
        return None  # ヨーク is York far more often than a yoke.
    if VERB_STEM.fullmatch(term) and uses < PRIOR_SENTENCES:
        return None  # 貰い may be a tip, but in a text it is a form of 貰う.
    borrowed, borrowings = borrowed_word(term, entry, evidence.corpus)
    if borrowings < max(3, len(evidence.corpus.translations(term)) / 2, 1.5 * uses):
        return row
    if borrowed.istitle() and (term in evidence.names or entry.common):
        return None  # In this corpus the word is mostly a name: 入江, an inlet, is Mr Irie.
    return BuiltRow(borrowed, f"jmdict+{evidence.corpus.name}")


def english_nouns(
    edict: Dictionary, entries: Mapping[str, EdictEntry], evidence: GlossEvidence
) -> dict[str, BuiltRow]:
    """Return rows for the noun `entries`, and for other words that have a French label."""
    labels = evidence.french_labels
    labelled = {term: edrdg.usual_entry(term, edict[term]) for term in labels if term in edict}
    rows = {
        term: choose(term, entry, evidence)
        for term, entry in (labelled | dict(entries)).items()
        if entry and labels.get(term) != LEAVE_OUT
    }
    return {term: row for term, row in rows.items() if row}
