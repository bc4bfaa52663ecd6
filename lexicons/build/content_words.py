"""C6's words: verbs, verbal nouns with する, adjectives, adverbs and conjunctions.

A row needs two witnesses that agree, among the dictionaries, a corpus and a label.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

import regex

from . import analysis
from .sources import edrdg
from .sources.bitext import SURU, ParallelCorpus
from .sources.edrdg import Dictionary, EdictEntry
from .tables import LEAVE_OUT, MODEL_LABELLED, BuiltRow
from .witnesses import independent, witnesses_of

# Each candidate translation of a term, with the weight that each dictionary gives it (at most 1).
Votes = dict[str, dict[str, float]]
# The share of a term's sentences in a corpus that makes it a witness, for a word of one sense
# and for a word of several.
SHARE_IF_ONE_SENSE, SHARE_IF_SEVERAL = 0.25, 0.4
CORPUS_WEIGHT = 6  # that of a share of 1, beside a dictionary's first choice
REFLEXIVE = regex.compile("^(?:se |s'|be |get )")


class WordClass(NamedTuple):
    """One of C6's lexicons."""

    name: str
    edict_tag: regex.Pattern[str]
    wordnet_letter: str
    unidic_tags: tuple[str, ...]  # what the last token may be
    ending: str = ""  # what follows the term in a corpus


WORD_CLASSES = (
    WordClass("verbs", regex.compile(r"v[15].*|vz|vs-s"), "v", ("動詞",)),
    WordClass("suru-verbs", regex.compile("vs"), "v", ("名詞", "接尾辞"), SURU),
    WordClass(
        "adjectives", regex.compile("adj-(?:i|na)"), "a", ("形容詞", "形状詞", "名詞", "接尾辞")
    ),
    WordClass("adverbs", regex.compile("adv|adv-to"), "r", ("副詞", "名詞", "助詞", "助動詞")),
    WordClass("conjunctions", regex.compile("conj"), "r", ("接続詞",)),
)


def entries_of(kind: WordClass, edict: Dictionary) -> dict[str, EdictEntry]:
    """Return the dictionary entry of each spelling that is, first of all, a word of this class."""
    found = {}
    for term, homographs in edict.items():
        own = [e for e in homographs if any(map(kind.edict_tag.fullmatch, e.senses[0].tags))]
        if not own or len(term) < 2 or regex.fullmatch(r"[ぁ-ゖー]{,3}", term):
            continue  # Short kana spellings are mostly homographs.
        entry = edrdg.usual_entry(term, homographs)
        if entry in own and not entry.senses[0].tags & edrdg.MARGINAL and _is_one_word(term, kind):
            found[term] = entry
    return found


def _is_one_word(term: str, kind: WordClass) -> bool:
    tokens = analysis.tokenise(term)
    if kind.name in ("verbs", "conjunctions") and len(tokens) > 1:
        return False
    if kind.name == "adverbs" and not any(token.tags[0] in ("副詞", "形状詞") for token in tokens):
        return term.endswith("的に")  # 外に may be "besides", but is mostly a noun and a particle.
    return tokens[-1].tags[0] in kind.unidic_tags and all(
        token.tags[0] != "助詞" and token.tags[1] != "数詞" for token in tokens[:-1]
    )


def _attesting(
    term: str, candidates: list[str], corpora: Sequence[ParallelCorpus]
) -> Iterator[Votes]:
    """Yield the share of each corpus's sentences with each candidate, where that is no chance."""
    for corpus in corpora:
        support, sentences = corpus.support(term, candidates)
        yield {
            candidate: {corpus.name: uses / (sentences + 2)}
            for candidate, uses in support.items()
            if uses >= max(1, sentences / 25)
        }


def choose(
    term: str,
    entry: EdictEntry | None,
    votes: Votes,
    label: str | None,
    corpora: Sequence[ParallelCorpus],
) -> BuiltRow | None:
    """Return the row for a word, if two witnesses agree on it and it has one usual sense.

    `term` is spelt as in a corpus. A label needs one more witness, and settles the sense.
    """
    if label == LEAVE_OUT:
        return None
    # Dictionaries and corpora mostly show a reflexive verb without its pronoun.
    spellings = [label, REFLEXIVE.sub("", label)] if label else list(votes)
    shares: Votes = {candidate: {} for candidate in spellings}
    for attested in _attesting(term, list(shares), corpora):
        for candidate, found in attested.items():
            shares[candidate] |= found
    if label:
        witnesses = sorted({name for s in spellings for name in (*votes.get(s, {}), *shares[s])})
        origin = "+".join([MODEL_LABELLED, *witnesses[:1]])
        return BuiltRow(label, origin, MODEL_LABELLED) if witnesses else None
    one_sense = entry is not None and len(entry.senses) == 1
    needed = SHARE_IF_ONE_SENSE if one_sense else SHARE_IF_SEVERAL
    scored = []
    for candidate, weights in votes.items():
        sources = witnesses_of(weights)
        share = max(shares[candidate].values(), default=0)
        if (one_sense and independent(sources) > 1) or (sources and share >= needed):
            score = round(sum(weights.values()) + CORPUS_WEIGHT * share, 6)
            scored.append((-score, candidate, "+".join([*sources, *shares[candidate]])))
    return BuiltRow(*min(scored)[1:]) if scored else None


def confirmed_senses(
    kind: WordClass,
    senses: Mapping[str, list[BuiltRow]],
    votes: Callable[[str], Votes],
    corpora: Sequence[ParallelCorpus],
) -> dict[str, list[BuiltRow]]:
    """Keep the senses that a dictionary or a corpus confirms, as it must any other label.

    The plain row goes with any sense that is dropped, since it would be wrong in that context.
    """
    kept = {}
    for term, rows in senses.items():
        found = [
            choose(term + kind.ending, None, votes(term), r.translation, corpora) for r in rows
        ]
        kept[term] = [
            row._replace(origin=witnessed.origin)
            for row, witnessed in zip(rows, found, strict=True)
            if witnessed and (row.only_if or all(found))
        ]
    return kept


def adverbs_of(
    adjectives: Mapping[str, BuiltRow], derive: Callable[[str], str | None]
) -> dict[str, BuiltRow]:
    """Return a row for X的に wherever `derive` finds the adverb of the translation of X的."""
    return {
        f"{term}に": row._replace(translation=adverb)
        for term, row in adjectives.items()
        if term.endswith("的") and (adverb := derive(row.translation))
    }


def content_words(
    kind: WordClass,
    entries: Mapping[str, EdictEntry],
    votes: Callable[[str], Votes],
    labels: Mapping[str, str],
    corpora: Sequence[ParallelCorpus],
) -> dict[str, BuiltRow]:
    """Return one lexicon of C6, for the dictionary's `entries` and the labelled terms."""
    rows = {
        term: choose(term + kind.ending, entries.get(term), votes(term), labels.get(term), corpora)
        for term in {*entries, *labels}
    }
    return {term: row for term, row in rows.items() if row}
