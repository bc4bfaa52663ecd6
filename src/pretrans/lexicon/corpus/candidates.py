"""Finding the translation that a sample of sentence pairs gives to a term."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain
from typing import NamedTuple

import regex

from pretrans.lexicon.corpus.evidence import Evidence
from pretrans.lexicon.corpus.memo import Memo
from pretrans.lexicon.corpus.sampling import Sighting
from pretrans.lexicon.target_words import WORD, Stems

MIN_LIFT = 5  # how many times more often a candidate occurs with the term than at large
BOUND_LIFT = 20  # the same for a neighbour that may belong to it, which no article reaches
CANDIDATES = 6  # words tried for each term
RARE = 0.02  # of all lines: such a word does not keep a term company by chance
MAX_WORDS = 5  # in a candidate
NEARLY_ALWAYS = 0.7  # of the pairs
BRACKET = regex.compile(r"[\p{Ps}\p{Pe}]")  # it parts a word from its gloss


class Threshold(NamedTuple):
    """What a candidate must reach among a term's sampled pairs."""

    hits: int  # the pairs whose target has it
    share: float  # of the sample
    dice: float  # Dice's coefficient with the term, which asks that it seldom occur without it


# The stronger evidence that a candidate needs if no lexicon has it, if it is a name and would
# replace a common word, or if it has fewer words than the translation that it would replace.
UNLISTED = Threshold(6, 0.6, 0.4)


class Candidate(NamedTuple):
    hits: int
    text: str


class TargetView:
    """The target side as it is compared with translations: word for word, or through `stems`."""

    def __init__(
        self, evidence: Evidence, translations: Counter[str], stems: Stems | None = None
    ) -> None:
        self.evidence, self._translations, self.stems = evidence, translations, stems
        self.entry_words = Memo[str, list[str]](lambda number: self.entry_keys(int(number)).split())
        self.settled: dict[str, set[str]] = {}  # by term: the keys of its new translations

    def entry_keys(self, number: int) -> str:
        """Return the keys of the translation of the entry with this number."""
        keys = self.evidence.entry_keys[number]
        return self.stems.keys(keys) if self.stems and keys.strip() else keys

    def sample(self, number: int) -> list[Sighting]:
        """Return the sampled pairs of the entry with this number."""
        sample = self.evidence.sightings(number)
        if stems := self.stems:
            return [sighting._replace(keys=stems.keys(sighting.keys)) for sighting in sample]
        return sample

    @cached_property
    def lines(self) -> Counter[str]:
        """The number of pairs whose target has each key."""
        if not self.stems:
            return self.evidence.target_lines
        lines = Counter[str]()
        for key, count in self.evidence.target_lines.items():
            lines[self.stems.key[key]] += count
        return lines

    @cached_property
    def spellings(self) -> dict[str, list[str]]:
        """The lexicons' translations that have given keys: the shortest, then commonest, first."""
        counts, keys = self._translations, self.evidence.words.keys
        found: dict[str, list[str]] = {}
        for text in counts:
            found.setdefault(keys(text), []).append(text)
        for texts in found.values():
            if len(texts) > 1:
                texts.sort(key=lambda text: (len(text), -counts[text], text))
        return found


class CandidateSearch:
    """Looks in the `sample` of the entry with this `number` for its translation."""

    def __init__(self, view: TargetView, number: int, sample: list[Sighting]) -> None:
        self._view, self._evidence, self._sample = view, view.evidence, sample
        self._number, self._term = str(number), view.evidence.entries[number].term
        self._lines, self._old = view.evidence.lines[number], view.evidence.entries[number]

    def best(self, threshold: Threshold) -> Candidate | None:
        """Return the translation that goes best with the term, if one reaches the threshold."""
        least = max(threshold.hits, threshold.share * len(self._sample))
        if len(self._sample) < least:
            return None
        counts = Counter(chain.from_iterable(map(self._unexplained, self._sample)))
        dice = {key: self._dice(key, hits) for key, hits in counts.items() if hits >= least}
        for key in sorted(dice, key=lambda key: (-dice[key], key))[:CANDIDATES]:
            if dice[key] < max(threshold.dice, max(dice.values()) / 2):
                break
            if self._lift(key, counts[key]) < MIN_LIFT:
                continue
            witnesses = having(f" {key} ", self._sample)
            if (phrase := self._phrase(key, witnesses, dice)) is None:
                return None
            witnesses = having(phrase, witnesses)
            if len(witnesses) < least or self._has_rival(key, witnesses, dice[key]):
                continue
            enough = len(witnesses) >= max(UNLISTED.hits, UNLISTED.share * len(self._sample))
            is_sure = enough and dice[key] >= UNLISTED.dice
            text = self._listed(phrase, witnesses)
            if text and not is_sure and len(text.split()) < len(self._old.translation.split()):
                return None  # it may be a fragment, as `spot` is of `sightseeing spot`
            if text and (is_sure or not self._makes_a_name(text)):
                return Candidate(len(witnesses), text)
            if self._view.stems:  # counts cannot tell which of a word's forms a dictionary gives
                return None
            if is_sure and not key.isdigit():
                text = _usual_form(phrase, witnesses)
                return None if BRACKET.search(text) else Candidate(len(witnesses), text)
        return None

    def _makes_a_name(self, text: str) -> bool:
        """In a few sentences on one subject, a common word keeps company with some name."""
        return bool(self._old.sense) and self._old.translation.islower() and not text.islower()

    def _unexplained(self, sighting: Sighting) -> set[str]:
        """Return a pair's target words, less those that translate its other terms."""
        keys, settled = set(sighting.keys.split()), self._view.settled
        for word in settled.keys() & sighting.source.split():
            if not self._is_own(word):
                keys -= settled[word]
        if sighting.used != self._number:
            entries = self._evidence.entries
            for other in sighting.used.split():
                if entries[int(other)].term != self._term:
                    keys.difference_update(self._view.entry_words[other])
        return keys

    def _dice(self, key: str, hits: int) -> float:
        lines, others = self._lines, self._view.lines[key]
        return 2 * min(hits * lines / len(self._sample), others) / (lines + others)

    def _lift(self, key: str, hits: int) -> float:
        """Return how many times likelier a word is in pairs with the term than in the others."""
        share = hits / len(self._sample)
        elsewhere = max(self._view.lines[key] - share * self._lines, 0.5)
        return share * (self._evidence.pair_count - self._lines) / elsewhere

    def _phrase(self, key: str, witnesses: list[Sighting], dice: dict[str, float]) -> str | None:
        """Return the keys of the longest phrase in which a word nearly always stands.

        A lexicon must have the phrase, or both its ends must go with the term: `pomme de terre`,
        but not `la pomme`. Return None where counts cannot tell whether a neighbour belongs, as in
        `mois prochain` and `mon oncle`.
        """
        counts = _fixed_phrases(key, witnesses)
        for phrase in sorted(counts, key=lambda p: (p.count(" "), counts[p], p), reverse=True):
            ends = (phrase.split()[0], phrase.split()[-1])
            if all(end in dice for end in ends):
                weak = [end for end in ends if dice[end] < dice[key] / 3]
                if not weak or phrase in self._view.spellings:
                    return phrase
                if all(self._lift(end, counts[phrase]) >= BOUND_LIFT for end in weak):
                    break
        return None

    def _has_rival(self, key: str, witnesses: list[Sighting], dice: float) -> bool:
        """Return whether another source word, nearly always there too, has a claim on the word.

        It has if it explains the word as well as the term does, or makes an idiom with the term.
        """
        evidence, scale = self._evidence, self._lines / len(self._sample)
        counts = Counter(chain.from_iterable(set(each.source.split()) for each in witnesses))
        for word, count in counts.items():
            if count >= NEARLY_ALWAYS * len(witnesses) and not self._is_own(word):
                lines = evidence.source_lines[word]
                own_dice = 2 * count * scale / max(lines + self._view.lines[key], 1)
                is_idiom = count >= 0.9 * len(self._sample) and lines < RARE * evidence.pair_count
                if is_idiom or own_dice >= 0.75 * dice:
                    return True
        return False

    def _is_own(self, word: str) -> bool:
        return word.casefold() in self._term.casefold()

    def _listed(self, phrase: str, witnesses: list[Sighting]) -> str | None:
        """Return a lexicon's spelling of the phrase. Unless it inflects, the corpus has it."""
        spellings = self._view.spellings.get(phrase, [])
        if self._view.stems or not spellings:
            return next(iter(spellings), None)
        forms = [WORD.findall(form) for form in _forms(phrase, witnesses)]
        in_lower_case = [[word.lower() for word in form] for form in forms]
        for compared in (forms, in_lower_case):
            for text in spellings:
                if compared.count(WORD.findall(text)) >= 0.1 * len(witnesses):
                    return text
        return None


def having(keys: str, sample: Iterable[Sighting]) -> list[Sighting]:
    """Return the pairs whose target has the words with these `keys`, side by side."""
    return [sighting for sighting in sample if keys in sighting.keys]


def _fixed_phrases(key: str, witnesses: list[Sighting]) -> dict[str, int]:
    """Return the phrases around a word that nearly all the witnesses have, with their counts."""
    found, growing = {f" {key} ": len(witnesses)}, [f" {key} "]
    for _ in range(MAX_WORDS - 1):
        counts = Counter(
            longer
            for sighting in witnesses
            for longer in {each for phrase in growing for each in _grown(phrase, sighting.keys)}
        )
        growing = [phrase for phrase, n in counts.items() if n >= NEARLY_ALWAYS * len(witnesses)]
        if not growing:
            break
        found |= {phrase: counts[phrase] for phrase in growing}
    return found


def _grown(phrase: str, keys: str) -> Iterator[str]:
    """Yield a phrase with the word before it, and with the word after it, wherever it stands."""
    start = keys.find(phrase)
    while start >= 0:
        end = start + len(phrase)
        if start:
            yield keys[keys.rfind(" ", 0, start) : end]
        if end < len(keys):
            yield keys[start : keys.find(" ", end) + 1]
        start = keys.find(phrase, start + 1)


def _usual_form(phrase: str, witnesses: list[Sighting]) -> str:
    """Return a phrase's shortest usual form, in lower case if the corpus ever has it so."""
    forms = Counter(_forms(phrase, witnesses))
    usual = [form for form, count in forms.most_common() if count >= 0.1 * max(forms.values())]
    best = min(usual, key=len)
    return best.lower() if best.lower() in forms else best


def _forms(phrase: str, witnesses: list[Sighting]) -> Iterator[str]:
    """Yield the phrase as each witness writes it."""
    for sighting in witnesses:
        first = sighting.keys.count(" ", 0, sighting.keys.index(phrase))
        words = list(WORD.finditer(sighting.target))[first : first + phrase.count(" ") - 1]
        yield sighting.target[words[0].start() : words[-1].end()]
