"""Whether a parallel corpus supports a translation, prefers another, or supports none."""

import math
import tempfile
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from pretrans.batch.collector import seldom_collecting
from pretrans.lexicon.corpus.candidates import CandidateSearch, TargetView, Threshold, having
from pretrans.lexicon.corpus.evidence import Evidence, PairSource
from pretrans.lexicon.entries import LexiconEntry
from pretrans.lexicon.target_words import NO_WORDS, Stems, plain
from pretrans.pack.pack import Pack

KEPT, REPLACED, WITHDRAWN, ADDED = "kept", "replaced", "withdrawn", "added"

# A share is that of a term's sampled pairs whose target side has some translation.
SOUND_SHARE = 0.35  # a sound translation reaches this, synonyms and paraphrase allowed for
POOR_SHARE = 0.1  # below it a translation goes, unless chance could explain so low a share
CHANCE = 0.05
TO_REPLACE, TO_ADD = Threshold(4, 0.35, 0.05), Threshold(5, 0.6, 0.15)
# A lexicon's translations inflect if stems find them this many times as often as whole words do.
INFLECTING, ENTRIES_TO_TELL, HITS_TO_TELL = 1.3, 100, 30
EXAMPLES = 5
LONGEST_ENDING = 2  # letters; a name that lacks no more than these is only spelt another way
IN_MEMORY = 64 * 2**20  # bytes of sampled pairs; more go to a temporary file


class CorpusVerdict(NamedTuple):
    """What a corpus says of one entry."""

    entry: LexiconEntry
    action: str
    translation: str  # from now on; the term itself once withdrawn
    lines: int  # in which a rule used the entry
    sampled: int
    before: int  # the sampled pairs that have the entry's translation
    after: int  # and those that have the new one
    examples: Sequence[int] = ()  # the indexes of some pairs that lack the old translation


def judge_corpus(
    pack: Pack,
    names: Sequence[str],
    pairs: PairSource,
    level: str,
    *,
    grow: bool,
    jobs: int | None = 1,
) -> tuple[int, list[CorpusVerdict]]:
    """Return the number of usable pairs, and a verdict on each row that rules use in them.

    The rows are those of the pack's lexicons `names`, the most used first. To `grow` is to look
    for new entries too.
    """
    with tempfile.SpooledTemporaryFile(IN_MEMORY) as spool, seldom_collecting():
        evidence = Evidence(pack, names, level, pairs, spool, jobs)
        if grow:
            evidence.try_missing_words()
        numbers = sorted(evidence.lines, key=lambda number: (-evidence.lines[number], number))
        exact = TargetView(evidence, evidence.translations)
        views = {name: _view_for(name, numbers, exact) for name in names}
        verdicts = []
        for number in numbers:
            if verdict := _verdict(views[evidence.entries[number].lexicon], number):
                verdicts.append(verdict)
                if verdict.action in (REPLACED, ADDED):  # so that no rarer neighbour claims it too
                    keys = evidence.words.keys(verdict.translation).split()
                    exact.settled.setdefault(verdict.entry.term, set()).update(keys)
        return evidence.pair_count, verdicts


def _view_for(name: str, numbers: list[int], exact: TargetView) -> TargetView:
    """Return the view through stems if the lexicon's translations inflect, and else `exact`."""
    evidence = exact.evidence
    own = (entry for entry in evidence.entries if entry.lexicon == name and entry.sense)
    translations = Counter(entry.translation for entry in own if entry.translation != entry.term)

    def through_stems(texts: Counter[str]) -> TargetView:
        return TargetView(evidence, texts, Stems(map(evidence.words.keys, texts)))

    if name not in evidence.by_lemma:
        entries = evidence.entries
        used = [n for n in numbers if entries[n].lexicon == name and entries[n].sense]
        tried = used[:: len(used) // ENTRIES_TO_TELL + 1]
        whole, stemmed = (
            sum(len(having(view.entry_keys(n), view.sample(n)[:10])) for n in tried)
            for view in (exact, through_stems(Counter(entries[n].translation for n in tried)))
        )
        if stemmed < max(HITS_TO_TELL, INFLECTING * whole):
            return exact
    return through_stems(translations)


def _verdict(view: TargetView, number: int) -> CorpusVerdict | None:
    entry, lines = view.evidence.entries[number], view.evidence.lines[number]
    sample = view.sample(number)
    size, search = len(sample), CandidateSearch(view, number, sample)
    if entry.sense is None:
        best = search.best(TO_ADD)
        if best is None or plain(best.text) == plain(entry.term):
            return None
        return CorpusVerdict(entry, ADDED, best.text, lines, size, 0, best.hits)
    if (keys := view.entry_keys(number)) == NO_WORDS or entry.translation == entry.term:
        return None
    hits = len(having(keys, sample))
    if view.stems:  # other words may come between those of `se lever` or `give up`
        hits = len(having(f" {max(keys.split(), key=len)} ", sample))
    kept = CorpusVerdict(entry, KEPT, entry.translation, lines, size, hits, hits)
    if 2 * hits >= size:
        return kept
    examples = [int(each.place) for each in sample if keys not in each.keys][:EXAMPLES]
    best = search.best(TO_REPLACE)
    if best and _is_part(view.evidence.words.keys(best.text), keys, entry.translation):
        best = None  # a part always occurs more often than the whole
    # It must lead by more than two standard deviations, were the two equally good.
    if best and best.hits - hits >= 2 * math.sqrt(best.hits + hits):
        return CorpusVerdict(entry, REPLACED, best.text, lines, size, hits, best.hits, examples)
    if view.stems:  # it may be there in an irregular form, as naître is in `né`
        return kept
    if hits < POOR_SHARE * size and _chance_of_at_most(hits, size, SOUND_SHARE) < CHANCE:
        return CorpusVerdict(entry, WITHDRAWN, entry.term, lines, size, hits, 0, examples)
    return kept


def _is_part(part: str, whole: str, translation: str) -> bool:
    """Return whether a candidate is only a part of the old `translation`.

    `part` and `whole` are the keys of the candidate and of the translation. A name may be written
    as one word, so its start or end counts too: Nikko and Toshogu are parts of Nikkotoshogu.
    """
    letters, name = part.replace(" ", ""), whole.replace(" ", "")
    at_an_end = name[:-LONGEST_ENDING].startswith(letters) or name[1:].endswith(letters)
    return (translation[0].isupper() and at_an_end) or set(part.split()) < set(whole.split())


def _chance_of_at_most(hits: int, size: int, share: float) -> float:
    return sum(math.comb(size, n) * share**n * (1 - share) ** (size - n) for n in range(hits + 1))
