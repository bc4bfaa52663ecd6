"""What a parallel corpus shows of each lexicon row, gathered in bounded memory."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import IO, TypeVar

from pretrans.batch.parallel import in_batches, map_batches
from pretrans.files.glossary.rows import Row
from pretrans.lexicon.corpus.memo import Memo
from pretrans.lexicon.corpus.sampling import (
    NumberedPair,
    PairReader,
    ReadBatch,
    Reservoirs,
    Sighting,
    TaggedWord,
    parse_sighting,
)
from pretrans.lexicon.entries import LexiconEntry, entries_of, with_numbered_rows
from pretrans.lexicon.probe import TermProbe
from pretrans.lexicon.roles import general_lexicons
from pretrans.lexicon.target_words import TargetWords
from pretrans.pack.pack import Pack
from pretrans.program.model import BY_LEMMA

W = TypeVar("W", str, TaggedWord)
PairSource = Callable[[], Iterable[tuple[str, str]]]  # each call gives the same pairs again

SAMPLE, TRIAL_SAMPLE = 150, 60  # pairs kept for each row, and for each word that lexicons lack
TYPICAL = 20  # words of each part of speech that are tried, to learn whether rules take such words
OPENING = 20_000  # pairs from which the target language's commonest ending is learnt
MAX_COUNTED = 1_000_000  # distinct words of one side; past it the rarer half is forgotten
MAX_ON_TRIAL = 50_000  # the most frequent words that the lexicons lack
MIN_ON_TRIAL = 5  # lines
BATCH = 8000  # pairs
MAX_LENGTH = 1000  # characters: in a longer pair, words occur together by chance


class Evidence:
    """The counts of a corpus's words, and a sample of the pairs in which each entry is used.

    Making one reads the `pairs` with the `pack` at `level`, for its lexicons `names`. The sampled
    pairs wait in the temporary file `spool`.
    """

    def __init__(
        self,
        pack: Pack,
        names: Sequence[str],
        level: str,
        pairs: PairSource,
        spool: IO[bytes],
        jobs: int | None,
    ) -> None:
        self._names, self._level, self._pairs, self._jobs = names, level, pairs, jobs
        self._spool, self._spooled = spool, 0
        self.by_lemma = {name for name in names if pack.program.looseness.get(name, 0) & BY_LEMMA}
        self.entries = list(entries_of(pack, names))
        self._pack = with_numbered_rows(pack, self._rows_from(0), replace=True)
        usable = _usable(pairs)
        opening = list(islice(usable, OPENING))
        self.translations = Counter(e.translation for e in self.entries if e.translation != e.term)
        self.words = TargetWords(self.translations, (target for _, _, target in opening))
        self.entry_keys = Memo[int, str](
            lambda number: self.words.keys(self.entries[number].translation)
        )

        self.pair_count = 0
        self.source_lines, self.target_lines = Counter[str](), Counter[str]()
        self._used, self._untouched = Reservoirs[int](SAMPLE), Reservoirs[TaggedWord](TRIAL_SAMPLE)
        self.lines = self._used.counts  # by the number of an entry: the pairs in which it is used
        for batch in self._read(self._pack, chain(opening, usable), counting=True):
            self._count(batch)
            for index, used, untouched, record in batch.pairs:
                self._sample(used, record)
                self._untouched.offer(untouched, index)

    def try_missing_words(self) -> None:
        """Add entries for the frequent words that the lexicons lack and that a rule would take.

        This reads the pairs once more, but analyses only those that were sampled for such a word.
        """
        first = len(self.entries)
        trial, candidates = self._trial(self._frequent_missing_words())
        sampled: dict[str, set[int]] = {}
        lines = Counter[str]()
        for tagged in candidates:
            sampled.setdefault(tagged.word, set()).update(self._untouched.samples[tagged])
            lines[tagged.word] += self._untouched.counts[tagged]
        wanted = set[int]().union(*sampled.values())
        again = (pair for pair in _usable(self._pairs) if pair[0] in wanted)
        for batch in self._read(trial, again, counting=False):
            for place, used, _, record in batch.pairs:
                # Only a word's own sample is fair: other words brought in the rest.
                new = (number for number in used if number >= first)
                own = [n for n in new if place in sampled.get(self.entries[n].term, ())]
                self._sample(own, record)
        for number in [number for number in self.lines if number >= first]:
            word = self.entries[number].term
            self.lines[number] = round(self.lines[number] * lines[word] / len(sampled[word]))

    def _frequent_missing_words(self) -> list[TaggedWord]:
        counts = self._untouched.counts
        frequent = [w for w, n in counts.items() if n >= MIN_ON_TRIAL and self._is_foreign(w.word)]
        return sorted(frequent, key=lambda word: (-counts[word], word))[:MAX_ON_TRIAL]

    def _trial(self, words: list[TaggedWord]) -> tuple[Pack, list[TaggedWord]]:
        """Return the pack with the `words` in each lexicon, and those of them that it may take."""
        first, lexicons = len(self.entries), self._pack.lexicons
        general = general_lexicons(self._pack.program)
        names = [name for name in self._names if name in general]
        self.entries += [
            LexiconEntry(name, word, None)
            for name in names
            for word in dict.fromkeys(tagged.word for tagged in words)
            if word not in lexicons[name].rows
        ]
        trial = with_numbered_rows(self._pack, self._rows_from(first), replace=False)
        probe = TermProbe(trial, self._level)
        if not probe.can_try:
            return trial, words
        by_tag: dict[str, list[str]] = {}
        for word, pos in words:
            by_tag.setdefault(pos, []).append(word)
        typical = [word for own in by_tag.values() for word in own[:: len(own) // TYPICAL + 1]]
        taken = {name: probe.parts_of_speech(typical, name) for name in names}
        return trial, [
            tagged
            for tagged in words
            if any(tagged.pos in taken[n] and tagged.word not in lexicons[n].rows for n in taken)
        ]

    def sightings(self, number: int) -> list[Sighting]:
        """Return the sample for an entry. A sentence that the corpus repeats counts once."""
        found, seen = [], set[str]()
        for offset in self._used.samples[number]:
            self._spool.seek(offset)
            sighting = parse_sighting(self._spool.readline())
            if sighting.source not in seen and sighting.keys not in seen:
                found.append(sighting)
            seen.add(sighting.source)
            seen.add(sighting.keys)
        return found

    def _rows_from(self, first: int) -> dict[str, list[Row]]:
        rows: dict[str, list[Row]] = {}
        for number, entry in enumerate(self.entries[first:], first):
            rows.setdefault(entry.lexicon, []).append(entry.row(number))
        return rows

    def _read(
        self, pack: Pack, pairs: Iterable[NumberedPair], counting: bool
    ) -> Iterator[ReadBatch]:
        reader = PairReader(pack, self._level, self.words, bool(self.by_lemma), counting)
        return map_batches(reader, in_batches(pairs, BATCH), self._jobs)

    def _sample(self, used: list[int], record: bytes) -> None:
        if used and self._used.offer(used, self._spooled):
            self._spooled += self._spool.write(record)

    def _count(self, batch: ReadBatch) -> None:
        self.pair_count += len(batch.pairs)
        self.source_lines.update(batch.source_words)
        self.target_lines.update(batch.target_keys)
        for counts in (self.source_lines, self.target_lines):
            for word in _rarer_half(counts):
                del counts[word]
        self._untouched.forget(_rarer_half(self._untouched.counts))

    def _is_foreign(self, word: str) -> bool:
        """Return whether a source word is one that the target side seldom copies."""
        copies = self.target_lines[self.words.keys(word).strip()]
        return 4 * copies < self.source_lines[word]


def _rarer_half(counts: dict[W, int]) -> list[W]:
    """Return the words to forget, which are none until there are too many."""
    if len(counts) <= MAX_COUNTED:
        return []
    return sorted(counts, key=lambda word: (counts[word], word))[: len(counts) - MAX_COUNTED // 2]


def _usable(pairs: PairSource) -> Iterator[NumberedPair]:
    for index, (source, target) in enumerate(pairs()):
        if 0 < len(target.strip()) <= MAX_LENGTH and len(source) <= MAX_LENGTH and source != target:
            yield index, source, target
