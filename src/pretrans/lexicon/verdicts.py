"""Whether a parallel corpus supports a translation, prefers another, or supports none."""

import math
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from pretrans.lexicon.evidence import MAX_LENGTH, Entry, Evidence, Pairs, Sighting
from pretrans.lexicon.probe import Translations
from pretrans.lexicon.target_words import WORD, Phrase, TargetWords, plain
from pretrans.pack.pack import Pack

KEPT, REPLACED, WITHDRAWN, ADDED = "kept", "replaced", "withdrawn", "added"

# A share is that of a term's sampled pairs whose target side has some translation.
SOUND_SHARE = 0.35  # a sound translation reaches this, synonyms and paraphrase allowed for
POOR_SHARE = 0.1  # below it a translation goes, unless chance could explain so low a share
CHANCE = 0.05
MIN_LIFT = 5  # how many times more often a candidate occurs with the term than at large
BOUND_LIFT = 20  # the same for a neighbour that may belong to it, which no article reaches
CANDIDATES = 6  # words tried for each term
OPENING = 20_000  # pairs from which the target language's commonest ending is learnt
RARE = 0.02  # of all lines: such a word does not keep a term company by chance
MAX_WORDS = 5  # in a candidate


class Bar(NamedTuple):
    """What a candidate must reach. `dice` also asks that it seldom occur without the term."""

    hits: int
    share: float
    dice: float


TO_REPLACE = Bar(4, 0.35, 0.05)
TO_ADD = Bar(5, 0.6, 0.15)
UNLISTED = Bar(6, 0.6, 0.4)  # for a candidate that is no translation in any of the lexicons


class Verdict(NamedTuple):
    entry: Entry
    action: str
    translation: str  # from now on; the term itself once withdrawn
    lines: int  # in which a rule used the entry
    sampled: int
    before: int  # the sampled pairs that have the entry's translation
    after: int  # and those that have the new one


class Candidate(NamedTuple):
    hits: int
    text: str


def judge_corpus(
    pack: Pack, lexicons: Translations, judged: Sequence[str], pairs: Pairs, grow: bool
) -> tuple[int, list[Verdict]]:
    """The pairs used, and a verdict on each row of the `judged` lexicons that they show at work.

    `pack` gives the rules and the analyser. To `grow` is to look for new entries too."""
    texts = (text for rows in lexicons.values() for term, text in rows.items() if text != term)
    with tempfile.TemporaryFile() as spool:
        opening = (target[:MAX_LENGTH] for _, target in islice(pairs(), OPENING))
        evidence = Evidence(TargetWords(texts, opening), spool)
        evidence.gather(pack, lexicons, judged if grow else (), pairs)
        entries = [entry for entry, _ in evidence.lines.most_common() if entry.lexicon in judged]
        verdicts = (_Case(entry, evidence).verdict() for entry in entries)
        return evidence.pairs, [verdict for verdict in verdicts if verdict]


class _Case:
    def __init__(self, entry: Entry, evidence: Evidence) -> None:
        self._entry, self._evidence, self._words = entry, evidence, evidence.words
        self._sample = evidence.sightings(entry)

    def verdict(self) -> Verdict | None:
        entry, size = self._entry, len(self._sample)

        def ruling(action: str, translation: str, before: int, after: int) -> Verdict:
            lines = self._evidence.lines[entry]
            return Verdict(entry, action, translation, lines, size, before, after)

        if entry.translation is None:
            best = self._best(TO_ADD)
            if best is None or plain(best.text) == plain(entry.term):
                return None
            return ruling(ADDED, best.text, 0, best.hits)
        if not (current := self._words.phrase(entry.translation)):  # a sign, which has no words
            return None
        hits = len(_having(current, self._sample))
        best = self._best(TO_REPLACE) if 2 * hits < size else None
        if best and set(self._words.phrase(best.text)) < set(current):
            best = None  # a part of a phrase always occurs more often than the whole
        # By more than two standard deviations, were the two equally good.
        if best and best.hits - hits >= 2 * math.sqrt(best.hits + hits):
            return ruling(REPLACED, best.text, hits, best.hits)
        if hits < POOR_SHARE * size and _at_most(hits, size, SOUND_SHARE) < CHANCE:
            return ruling(WITHDRAWN, entry.term, hits, 0)
        return ruling(KEPT, entry.translation, hits, hits)

    def _best(self, bar: Bar) -> Candidate | None:
        least = max(bar.hits, bar.share * len(self._sample))
        if len(self._sample) < least:
            return None
        counts = Counter(key for sighting in self._sample for key in self._unexplained(sighting))
        dice = {key: self._dice(key, n) for key, n in counts.items() if n >= least}
        for key in sorted(dice, key=lambda key: (-dice[key], key))[:CANDIDATES]:
            if dice[key] < max(bar.dice, max(dice.values()) / 2):
                break
            if self._lift(key, counts[key]) < MIN_LIFT:
                continue
            witnesses = _having((key,), self._sample)
            if (phrase := self._phrase(key, witnesses, dice)) is None:
                return None
            witnesses = _having(phrase, witnesses)
            if len(witnesses) < least or self._has_rival(key, witnesses, dice[key]):
                continue
            if text := self._listed(phrase, witnesses):
                return Candidate(len(witnesses), text)
            enough = len(witnesses) >= max(UNLISTED.hits, UNLISTED.share * len(self._sample))
            if enough and dice[key] >= UNLISTED.dice and not key.isdigit():
                return Candidate(len(witnesses), self._unlisted(phrase, witnesses))
        return None

    def _unexplained(self, sighting: Sighting) -> set[str]:
        """Its target words, less those that translate its other terms."""
        keys = set(sighting.keys)
        for other in sighting.entries:
            if other.translation and other.term != self._entry.term:
                keys.difference_update(self._words.phrase(other.translation))
        return keys

    def _dice(self, key: str, hits: int) -> float:
        lines, others = self._evidence.lines[self._entry], self._evidence.target_lines[key]
        return 2 * min(hits * lines / len(self._sample), others) / (lines + others)

    def _lift(self, key: str, hits: int) -> float:
        """Against the pairs that lack the term."""
        evidence, share = self._evidence, hits / len(self._sample)
        lines = evidence.lines[self._entry]
        elsewhere = max(evidence.target_lines[key] - share * lines, 0.5)
        return share * (evidence.pairs - lines) / elsewhere

    def _phrase(self, key: str, witnesses: list[Sighting], dice: dict[str, float]) -> Phrase | None:
        """The longest phrase that the word nearly always stands in, if a lexicon has it or both
        of its ends go with the term: `pomme de terre`, but not `la pomme`.

        None where counts cannot tell if a neighbour belongs: `mois prochain`, `mon oncle`."""
        counts = Counter(phrase for each in witnesses for phrase in set(_around(key, each.keys)))
        fixed = [phrase for phrase, n in counts.items() if n >= 0.7 * len(witnesses)]
        for phrase in sorted(fixed, key=lambda p: (len(p), counts[p], p), reverse=True):
            ends = (phrase[0], phrase[-1])
            if all(end in dice for end in ends):
                weak = [end for end in ends if dice[end] < dice[key] / 3]
                if not weak or phrase in self._words.spellings:
                    return phrase
                if all(self._lift(end, counts[phrase]) >= BOUND_LIFT for end in weak):
                    break
        return None

    def _has_rival(self, key: str, witnesses: list[Sighting], dice: float) -> bool:
        """Another source word is nearly always there too, and either explains the candidate as
        well or makes a fixed expression with the term."""
        evidence = self._evidence
        scale = evidence.lines[self._entry] / len(self._sample)
        for word, n in Counter(word for each in witnesses for word in each.source).items():
            if n >= 0.7 * len(witnesses) and word not in self._entry.term:
                lines = evidence.source_lines[word]
                own_dice = 2 * n * scale / max(lines + evidence.target_lines[key], 1)
                is_fixed = n >= 0.9 * len(self._sample) and lines < RARE * evidence.pairs
                if is_fixed or own_dice >= 0.75 * dice:
                    return True
        return False

    def _listed(self, phrase: Phrase, witnesses: list[Sighting]) -> str | None:
        """A lexicon's spelling that the corpus has letter for letter, the shortest for choice."""
        forms = [WORD.findall(form) for form in self._forms(phrase, witnesses)]
        small = [[word.lower() for word in form] for form in forms]
        for compared in (forms, small):
            for text in self._words.spellings.get(phrase, ()):
                if compared.count(WORD.findall(text)) >= 0.1 * len(witnesses):
                    return text
        return None

    def _unlisted(self, phrase: Phrase, witnesses: list[Sighting]) -> str:
        """Its shortest usual form, in small letters if the corpus ever has it so."""
        forms = Counter(self._forms(phrase, witnesses))
        usual = [form for form, n in forms.most_common() if n >= 0.1 * max(forms.values())]
        best = min(usual, key=len)
        return best.lower() if best.lower() in forms else best

    def _forms(self, phrase: Phrase, witnesses: list[Sighting]) -> Iterator[str]:
        for sighting in witnesses:
            words, start = list(WORD.finditer(sighting.target)), _find(phrase, sighting.keys)
            yield sighting.target[words[start].start() : words[start + len(phrase) - 1].end()]


def _around(key: str, keys: Phrase) -> Iterator[Phrase]:
    for at in [index for index, other in enumerate(keys) if other == key][:3]:
        for start in range(max(at - MAX_WORDS + 1, 0), at + 1):
            for end in range(at + 1, min(start + MAX_WORDS, len(keys)) + 1):
                yield keys[start:end]


def _find(phrase: Phrase, keys: Phrase) -> int:
    starts = (index for index, key in enumerate(keys) if key == phrase[0])
    return next((at for at in starts if keys[at : at + len(phrase)] == phrase), -1)


def _having(phrase: Phrase, sample: Iterable[Sighting]) -> list[Sighting]:
    return [each for each in sample if phrase[0] in each.keys and _find(phrase, each.keys) >= 0]


def _at_most(hits: int, size: int, share: float) -> float:
    """The binomial chance of no more than `hits`."""
    return sum(math.comb(size, n) * share**n * (1 - share) ** (size - n) for n in range(hits + 1))
