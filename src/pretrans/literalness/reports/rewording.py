"""How freely a system translates, by a dictionary that is learnt from bitext with no neural model.

The rankings all rest on a neural encoder, so this measure shares nothing with what made a split.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from heapq import nsmallest

import numpy as np

from pretrans.evaluation.metrics import Array, Metric
from pretrans.literalness.arrays import Mask, Positions
from pretrans.literalness.corpus.words import letters_of, words_of
from pretrans.literalness.splitting.holdout import sentence_key

USUAL = 0.1  # the least probability, in either direction, of a word's usual translation
ITERATIONS = 5
MAX_WORDS = 100  # a longer sentence teaches little, and is left out
MAX_WORD_PAIRS = 12_000_000  # about 30,000 sentence pairs, which bounds time and memory
MAX_SENTENCE_PAIRS = 200_000


class LearntDictionary:
    """The usual translations of each source word, by IBM Model 1 on a sample of `pairs`."""

    def __init__(self, pairs: Iterable[tuple[str, str]]) -> None:
        # The order of the checksums is a random one that does not depend on how pairs were split.
        sample = nsmallest(MAX_SENTENCE_PAIRS, pairs, key=lambda p: (sentence_key(p[0] + p[1]), p))
        numbers: dict[str, int] = defaultdict(lambda: len(numbers))
        numbers[""] = 0  # the empty word, which every sentence has
        cells, size, tokens = [np.empty((4, 0), np.int32)], 0, 0
        for pair in sample:
            source, target = (np.array([0, *(numbers[w] for w in words_of(t))]) for t in pair)
            if max(len(source), len(target)) > MAX_WORDS:
                continue
            row, column = np.indices((len(source), len(target))).reshape(2, -1)
            places = [source[row], target[column], tokens + row, tokens + column]
            cells.append(np.array(places, np.int32))
            size, tokens = size + len(row), tokens + max(len(source), len(target))
            if size > MAX_WORD_PAIRS:
                break
        sources, targets, source_tokens, target_tokens = np.concatenate(cells, axis=1)
        keys, entries = np.unique(sources * np.int64(len(numbers)) + targets, return_inverse=True)
        sources, targets = np.divmod(keys, len(numbers))
        usual = _likely(entries, sources, target_tokens) | _likely(entries, targets, source_tokens)
        spellings = list(numbers)
        self._translations: dict[str, set[str]] = defaultdict(set)
        for one, other in zip(sources[usual].tolist(), targets[usual].tolist(), strict=True):
            self._translations[spellings[one]].add(spellings[other])
        self.size = len(cells) - 1
        """The number of pairs that it was learnt from."""

    def count_reworded(self, source: str, translation: str) -> tuple[int, int, int, int]:
        """Return the words with no usual counterpart and all words: of `source`, then the other."""
        words, written = words_of(source), words_of(translation)
        usual = [self._translations.get(word, set()) | {word} for word in words]
        expected = set().union(*usual)
        lost = sum(own.isdisjoint(written) for own in usual)
        return lost, len(words), sum(word not in expected for word in written), len(written)


@dataclass(frozen=True)
class SentenceRatio:
    """A percentage whose numerator and denominator are each summed over the sentences."""

    name: str
    signature: str
    count: Callable[[str, str, str], Sequence[int]]
    """Takes a translation, its reference and its source, and gives the two numbers."""
    higher_is_better: bool = True

    def statistics(
        self, hypotheses: Sequence[str], references: Sequence[str], sources: Sequence[str]
    ) -> Array:
        return np.array(list(map(self.count, hypotheses, references, sources)), float)

    def scores(self, totals: Array) -> Array:
        return 100 * totals[:, 0] / np.maximum(totals[:, 1], 1)


def rewording_metrics(dictionary: LearntDictionary) -> list[Metric]:
    """Return the two shares of reworded words, and length, which tells rewording from omission."""
    count, how = cache(dictionary.count_reworded), f"IBM Model 1 on {dictionary.size:,} pairs"
    return [
        SentenceRatio(
            "Source reworded",
            f"% of source words with no usual translation in the output; {how}",
            lambda output, _, source: count(source, output)[:2],
        ),
        SentenceRatio(
            "Output reworded",
            f"% of output words that are no source word's usual translation; {how}",
            lambda output, _, source: count(source, output)[2:],
        ),
        SentenceRatio(
            "Length",
            "letters, as % of the references'",
            lambda output, reference, _: (len(letters_of(output)), len(letters_of(reference))),
        ),
    ]


def _likely(entries: Positions, given: Positions, explained: Positions) -> Mask:
    """Whether each entry's probability, given its word in `given`, reaches USUAL.

    For each two words of a sentence pair, `entries` has their entry, and `explained` has the
    token on the other side that they may account for.
    """
    probability = np.ones(len(given))
    for _ in range(ITERATIONS):
        shares = probability[entries]
        shares /= np.bincount(explained, shares)[explained]
        counts = np.bincount(entries, shares, len(given))
        probability = counts / (np.bincount(given, counts)[given] + 1)  # + 1 tames rare words
    return probability >= USUAL
