"""Running a pack over sentence pairs, and keeping a sample of those in which each row is used."""

import random
import unicodedata
from array import array
from collections import Counter
from operator import attrgetter
from typing import Generic, NamedTuple, TypeVar

from pretrans.analysers.normalise import fold
from pretrans.engine.tokens import Rewrite, Token
from pretrans.lexicon.corpus.memo import Memo
from pretrans.lexicon.entries import number_in
from pretrans.lexicon.target_words import TargetWords
from pretrans.pack.pack import Pack
from pretrans.program.model import TAKEN
from pretrans.render import Edit

SAMPLE = 150  # pairs kept for each row

K = TypeVar("K")
NumberedPair = tuple[int, str, str]  # its index in the corpus, its source and its target


class Reservoirs(Generic[K]):
    """For each key, how often it was offered a number, and a random sample of those numbers."""

    def __init__(self) -> None:
        self.counts: dict[K, int] = {}
        self.samples: dict[K, array[int]] = {}
        self._chance = random.Random(0).random

    def offer(self, keys: list[K], number: int) -> bool:
        """Offer `number` to each of the `keys`, and return whether any took it."""
        counts, taken = self.counts, False
        for key in keys:
            seen = counts[key] = counts.get(key, 0) + 1
            if seen == 1:
                self.samples[key], taken = array("Q", [number]), True
            elif seen <= SAMPLE:
                self.samples[key].append(number)
                taken = True
            elif (slot := int(self._chance() * seen)) < SAMPLE:
                self.samples[key][slot], taken = number, True
        return taken

    def forget(self, keys: list[K]) -> None:
        for key in keys:
            del self.counts[key], self.samples[key]


class ReadPair(NamedTuple):
    """What a pack does with one pair."""

    place: int  # in the corpus
    used: list[int]  # the numbers of the rows that its rules use
    untouched: list[str]  # the words that no rule takes
    record: bytes  # a line, from which `Sighting.parse` gives back the pair


class ReadBatch(NamedTuple):
    pairs: list[ReadPair]
    source_words: Counter[str]  # the number of pairs that have each
    target_keys: Counter[str]


class Sighting(NamedTuple):
    """A pair in which a rule used a row. Each field is a list with spaces between its members."""

    place: str
    used: str  # the numbers of all the rows that were used in it
    source: str  # its words
    keys: str  # of the words of the target
    target: str

    @staticmethod
    def parse(record: bytes) -> "Sighting":
        return Sighting._make(record[:-1].decode().split("\t"))


class PairReader:
    """Reads batches of pairs with a pack whose rows are numbered. Workers each get a copy.

    Words are told apart by their base forms if `by_lemma`, and otherwise by their text.
    """

    def __init__(self, pack: Pack, level: str, words: TargetWords, by_lemma: bool) -> None:
        self._pack, self._level, self._target_words = pack, level, words
        self._word = Memo(_base_form if by_lemma else attrgetter("text"))
        self._rows = Memo(_rows_used)

    def __call__(self, batch: list[NumberedPair]) -> ReadBatch:
        lines = self._pack.tokens_of_lines([source for _, source, _ in batch], self._level)
        word_of, rows_of = self._word.__getitem__, self._rows.__getitem__
        pairs: list[ReadPair] = []
        source_words: list[str] = []
        target_keys: list[str] = []
        for (index, _, target), tokens in zip(batch, lines, strict=True):
            target = unicodedata.normalize("NFC", " ".join(target.split()))
            words, keys = list(map(word_of, tokens)), self._target_words.keys(target)
            source_words += set(words)
            target_keys += set(keys.split())
            used = sorted({n for token in tokens if token.rewrite for n in rows_of(token.rewrite)})
            untouched = {word_of(t): None for t in tokens if TAKEN not in t.symbol.atoms}
            record = f"{index}\t{' '.join(map(str, used))}\t{' '.join(words)}\t{keys}\t{target}\n"
            pairs.append(ReadPair(index, used, list(untouched), record.encode(errors="replace")))
        return ReadBatch(pairs, Counter(source_words), Counter(target_keys))


def _base_form(token: Token) -> str:
    """A mark or a join has the features of only one of its words, so its text stands for it."""
    word = token.word
    return token.text if token.mark or not word.base else fold(word.base) or token.text


def _rows_used(rewrite: Rewrite | Edit) -> list[int]:
    """Return the numbers of the rows behind a rewrite and the earlier ones that it contains."""
    number = number_in(rewrite.origin)
    own = [] if number is None else [number]
    return own + [number for part in rewrite.parts for number in _rows_used(part)]
