"""What a parallel corpus shows of each lexicon row, gathered in bounded memory."""

import random
import unicodedata
from array import array
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import islice
from typing import BinaryIO, NamedTuple

from pretrans.engine.tokens import Token
from pretrans.lexicon.probe import BATCH, STAND_IN, Translations, pack_with
from pretrans.lexicon.target_words import Phrase, TargetWords
from pretrans.pack.pack import Pack
from pretrans.program.model import LEVELS

Pairs = Callable[[], Iterable[tuple[str, str]]]

SAMPLE = 150  # pairs kept for each row
MAX_COUNTED = 1_000_000  # distinct words of one side; past it the rarer half is forgotten
MAX_ON_TRIAL = 50_000  # the most frequent words that the lexicons lack
MIN_ON_TRIAL = 5  # lines
MAX_LENGTH = 1000  # characters: in a longer pair, words occur together by chance


class Entry(NamedTuple):
    lexicon: str
    term: str
    translation: str | None  # None for a word that the lexicon lacks


class Sighting(NamedTuple):
    """One pair in which a rule used an entry."""

    entries: list[Entry]  # all that were used in it
    source: frozenset[str]  # its tokens
    target: str
    keys: Phrase


class Evidence:
    """Reads the corpus twice: to count its words, then to keep a random sample of the pairs in
    which the rules use each entry. The samples lie in `spool`."""

    def __init__(self, words: TargetWords, spool: BinaryIO) -> None:
        self.words, self._spool = words, spool
        self.pairs = 0
        self.source_lines, self.target_lines = Counter[str](), Counter[str]()
        self.lines = Counter[Entry]()
        self._entries: list[Entry] = []
        self._samples: dict[Entry, array[int]] = {}

    def gather(
        self, pack: Pack, lexicons: Translations, growing: Iterable[str], pairs: Pairs
    ) -> None:
        """Frequent words are put on trial in the `growing` lexicons, for the rules to take."""
        self._count(pack, pairs)
        frequent = self.source_lines.most_common(MAX_ON_TRIAL)
        trial = {w: STAND_IN for w, n in frequent if n >= MIN_ON_TRIAL and self._is_foreign(w)}
        grown = {**lexicons, **{name: {**trial, **lexicons[name]} for name in growing}}
        firsts: dict[str, int] = {}
        for name, rows in grown.items():
            firsts[name] = len(self._entries)
            self._entries += [Entry(name, term, lexicons[name].get(term)) for term in rows]
        self._sample(pack_with(pack.program, grown, pack.dictionary), firsts, pairs)

    def _is_foreign(self, word: str) -> bool:
        """Not a number, a sign, or a word that the target side writes about as often."""
        copies = self.target_lines[self.words.key(word)]
        return word.isalpha() and 4 * copies < self.source_lines[word]

    def _count(self, pack: Pack, pairs: Pairs) -> None:
        for tokens, target in _analysed(pack, None, pairs):
            self.pairs += 1
            self.source_lines.update({token.text for token in tokens})
            self.target_lines.update(set(self.words.phrase(target)))
            for counts in (self.source_lines, self.target_lines):
                if len(counts) > MAX_COUNTED:
                    for word in sorted(counts, key=lambda w: (counts[w], w))[: MAX_COUNTED // 2]:
                        del counts[word]

    def _sample(self, pack: Pack, firsts: Mapping[str, int], pairs: Pairs) -> None:
        chance, offset = random.Random(0).random, 0
        for tokens, target in _analysed(pack, LEVELS[-1], pairs):
            origins = (token.rewrite.origin.rpartition(":") for token in tokens if token.rewrite)
            used = sorted({firsts[name] + int(n) for name, _, n in origins if name in firsts})
            sampled = False
            for entry in map(self._entries.__getitem__, used):
                seen = self.lines[entry] = self.lines[entry] + 1
                if seen <= SAMPLE:
                    self._samples.setdefault(entry, array("Q")).append(offset)
                    sampled = True
                elif (slot := int(chance() * seen)) < SAMPLE:
                    self._samples[entry][slot] = offset
                    sampled = True
            if sampled:
                texts = " ".join([token.text for token in tokens])
                record = f"{' '.join(map(str, used))}\t{texts}\t{' '.join(target.split())}\n"
                offset += self._spool.write(record.encode(errors="replace"))

    def sightings(self, entry: Entry) -> list[Sighting]:
        """A sentence that the corpus repeats is one witness, not several."""
        found, seen = [], set[object]()
        for offset in self._samples.get(entry, ()):
            self._spool.seek(offset)
            used, source, target = self._spool.readline().decode()[:-1].split("\t")
            keys = self.words.phrase(target)
            if source not in seen and keys not in seen:
                entries = [self._entries[int(number)] for number in used.split()]
                found.append(Sighting(entries, frozenset(source.split()), target, keys))
            seen |= {source, keys}
        return found


def _analysed(pack: Pack, level: str | None, pairs: Pairs) -> Iterator[tuple[list[Token], str]]:
    usable = _usable(pairs)
    while batch := list(islice(usable, BATCH)):
        lines = pack.tokens_of_lines([source for source, _ in batch], level)
        yield from zip(lines, (target for _, target in batch), strict=True)


def _usable(pairs: Pairs) -> Iterator[tuple[str, str]]:
    for source, target in pairs():
        if 0 < len(target.strip()) <= MAX_LENGTH and len(source) <= MAX_LENGTH and source != target:
            yield source, unicodedata.normalize("NFC", target)
