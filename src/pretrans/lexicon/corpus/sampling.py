"""Running a pack over sentence pairs, and keeping a sample of those in which each row is used."""

import random
import unicodedata
from array import array
from collections import Counter
from functools import partial
from itertools import chain
from typing import Generic, NamedTuple, TypeVar

from pretrans.analysers.normalise import fold
from pretrans.engine.tokens import Rewrite, Token
from pretrans.lexicon.corpus.memo import Memo
from pretrans.lexicon.entries import number_in
from pretrans.lexicon.target_words import TargetWords
from pretrans.pack.pack import Pack
from pretrans.program.model import TAKEN
from pretrans.render import Edit

K = TypeVar("K")
NumberedPair = tuple[int, str, str]  # its index in the corpus, its source and its target


class Reservoirs(Generic[K]):
    """For each key, how often it was offered a number, and a random `size` of those numbers."""

    def __init__(self, size: int) -> None:
        self._size = size
        self.counts: dict[K, int] = {}
        self.samples: dict[K, array[int]] = {}
        self._chance = random.Random(0).random

    def offer(self, keys: list[K], number: int) -> bool:
        """Offer `number` to each of the `keys`, and return whether any took it."""
        counts, size, taken = self.counts, self._size, False
        for key in keys:
            seen = counts[key] = counts.get(key, 0) + 1
            if seen == 1:
                self.samples[key], taken = array("Q", [number]), True
            elif seen <= size:
                self.samples[key].append(number)
                taken = True
            elif (slot := int(self._chance() * seen)) < size:
                self.samples[key][slot], taken = number, True
        return taken

    def forget(self, keys: list[K]) -> None:
        for key in keys:
            del self.counts[key], self.samples[key]


class TaggedWord(NamedTuple):
    word: str
    pos: str


class ReadPair(NamedTuple):
    """What a pack does with one pair."""

    place: int  # in the corpus
    used: list[int]  # the numbers of the rows that its rules use
    untouched: list[TaggedWord]  # the words that no rule takes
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
        self._facts = Memo(partial(_facts, by_lemma))

    def __call__(self, batch: list[NumberedPair]) -> ReadBatch:
        lines = self._pack.tokens_of_lines([source for _, source, _ in batch], self._level)
        facts_of, keys_of = self._facts.__getitem__, self._target_words.keys
        pairs: list[ReadPair] = []
        source_words: list[str] = []
        target_keys: list[str] = []
        for (place, _, target), tokens in zip(batch, lines, strict=True):
            target = unicodedata.normalize("NFC", " ".join(target.split()))
            keys = keys_of(target)
            words, rows, free = zip(*map(facts_of, tokens), strict=True) if tokens else ((), (), ())
            source_words += set(words)
            target_keys += set(keys.split())
            used = sorted(set(chain.from_iterable(rows)))
            record = f"{place}\t{' '.join(map(str, used))}\t{' '.join(words)}\t{keys}\t{target}\n"
            untouched = list(dict.fromkeys(filter(None, free)))
            pairs.append(ReadPair(place, used, untouched, record.encode(errors="replace")))
        return ReadBatch(pairs, Counter(source_words), Counter(target_keys))


def _facts(by_lemma: bool, token: Token) -> tuple[str, list[int], TaggedWord | None]:
    """Return a token's word, the rows that rewrite it, and the word again if no rule takes it."""
    word = token.text
    if by_lemma and not token.mark:  # a mark has the features of only one of its words
        word = fold(token.word.base) or word
    is_free = word.isalpha() and TAKEN not in token.symbol.atoms
    rows = _rows_used(token.rewrite) if token.rewrite else []
    return word, rows, TaggedWord(word, token.word.pos) if is_free else None


def _rows_used(rewrite: Rewrite | Edit) -> list[int]:
    """Return the numbers of the rows behind a rewrite and the earlier ones that it contains."""
    number = number_in(rewrite.origin)
    own = [] if number is None else [number]
    return own + [number for part in rewrite.parts for number in _rows_used(part)]
