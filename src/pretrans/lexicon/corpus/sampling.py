"""Running a pack over sentence pairs, and keeping a sample of those in which each row is used."""

import random
import unicodedata
from array import array
from sys import intern
from typing import Final, Generic, NamedTuple, TypeVar

from pretrans.analysers.normalise import fold
from pretrans.engine.tokens import Rewrite, Token, new_tuple
from pretrans.lexicon.entries import number_in
from pretrans.lexicon.target_words import TargetWords
from pretrans.pack.pack import Pack
from pretrans.program.model import TAKEN
from pretrans.render import Edit

K = TypeVar("K")
NumberedPair = tuple[int, str, str]  # its index in the corpus, its source and its target

MAX_REMEMBERED: Final = 200_000  # tokens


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
    record: bytes  # a line, from which `parse_sighting` gives back the pair


class ReadBatch(NamedTuple):
    pairs: list[ReadPair]
    source_words: list[str]  # each once for every pair that has it
    target_keys: list[str]


class Sighting(NamedTuple):
    """A pair in which a rule used a row. Each field is a list with spaces between its members."""

    place: str
    used: str  # the numbers of all the rows that were used in it
    source: str  # its words
    keys: str  # of the words of the target
    target: str


def parse_sighting(record: bytes) -> Sighting:
    """Return the pair that a `ReadPair` recorded."""
    sighting: Sighting = new_tuple(Sighting, record[:-1].decode().split("\t"))
    return sighting


class _TokenFacts:
    """A token's word, the rows that rewrite it, and the word again if no rule takes it."""

    def __init__(self, token: Token, by_lemma: bool) -> None:
        word = token.text
        if by_lemma and not token.mark:  # a mark has the features of only one of its words
            word = fold(token.word.base) or word
        is_free = word.isalpha() and TAKEN not in token.symbol.atoms
        self.word = intern(word)
        self.rows = _rows_used(token.rewrite) if token.rewrite else []
        self.free = TaggedWord(self.word, token.word.pos) if is_free else None


class PairReader:
    """Reads batches of pairs with a pack whose rows are numbered. Workers each get a copy.

    Words are told apart by their base forms if `by_lemma`, and otherwise by their text. They are
    counted only if `counting`.
    """

    def __init__(
        self, pack: Pack, level: str, words: TargetWords, by_lemma: bool, counting: bool
    ) -> None:
        self._pack, self._level, self._target_words = pack, level, words
        self._by_lemma, self._counting = by_lemma, counting
        self._facts: dict[Token, _TokenFacts] = {}

    def __reduce__(self) -> tuple[type["PairReader"], tuple[object, ...]]:
        settings = (self._level, self._target_words, self._by_lemma, self._counting)
        return PairReader, (self._pack, *settings)

    def __call__(self, batch: list[NumberedPair]) -> ReadBatch:
        if len(self._facts) > MAX_REMEMBERED:
            self._facts.clear()
        lines = self._pack.tokens_of_lines([source for _, source, _ in batch], self._level)
        read = ReadBatch([], [], [])
        for (place, _, target), tokens in zip(batch, lines, strict=True):
            self._add(read, place, tokens, unicodedata.normalize("NFC", " ".join(target.split())))
        return read

    def _add(self, read: ReadBatch, place: int, tokens: list[Token], target: str) -> None:
        words: list[str] = []
        rows: set[int] = set()
        untouched: dict[TaggedWord, None] = {}
        for token in tokens:
            facts = self._facts.get(token)
            if facts is None:
                facts = self._facts[token] = _TokenFacts(token, self._by_lemma)
            words.append(facts.word)
            for row in facts.rows:
                rows.add(row)
            if facts.free is not None and self._counting:
                untouched[facts.free] = None
        keys, used = self._target_words.keys(target), sorted(rows)
        if self._counting:
            read.source_words.extend(set(words))
            read.target_keys.extend(set(keys.split()))
        numbers = " ".join([str(number) for number in used])
        record = f"{place}\t{numbers}\t{' '.join(words)}\t{keys}\t{target}\n"
        pair = (place, used, list(untouched), record.encode("utf-8", "replace"))
        read.pairs.append(new_tuple(ReadPair, pair))


def _rows_used(rewrite: Rewrite | Edit) -> list[int]:
    """Return the numbers of the rows behind a rewrite and the earlier ones that it contains."""
    number = number_in(rewrite.origin)
    own = [] if number is None else [number]
    return own + [number for part in rewrite.parts for number in _rows_used(part)]
