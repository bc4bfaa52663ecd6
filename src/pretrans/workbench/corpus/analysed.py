"""A corpus held in memory and analysed once, for showing the effect of each edit at once."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, islice
from time import thread_time

from pretrans.render import as_tokens
from pretrans.workbench.corpus.changes import CorpusDiff, DiffSide
from pretrans.workbench.corpus.clues import Clues, find_clues
from pretrans.workbench.corpus.coverage import Coverage
from pretrans.workbench.corpus.differ import Differ
from pretrans.workbench.corpus.lines import CorpusLine
from pretrans.workbench.corpus.meter import CoverageMeter, metering_pack
from pretrans.workbench.corpus.remembering import SharedAnalysis
from pretrans.workbench.corpus.search import Searcher, SearchHit
from pretrans.workbench.packs.draft import PackDraft
from pretrans.workbench.packs.probe import probing_pack

STEP_SECONDS = 0.04  # of work between two yields
FEWEST_LINES, MOST_LINES = 10, 1000  # in a step; a new pack is slow on its first lines
SCAN_STEP = 100_000  # lines searched for a word between two yields
SAMPLE = 5000  # lines in which to learn which words are rare


class AnalysedCorpus:
    """Each method is a generator that does a little work for each item that it yields.

    To drop work that is no longer wanted, stop iterating. Several generators may be in use at
    once, but only on one thread at a time.
    """

    def __init__(self, lines: Iterable[CorpusLine]) -> None:
        self.lines = list(lines)
        self._texts = [line.text for line in self.lines]
        self._has_reference = any(line.reference is not None for line in self.lines)
        self._analysis = SharedAnalysis()
        self._baseline: _Baseline | None = None

    def prepare(self, side: DiffSide) -> Iterator[int]:
        """Analyse the corpus and remember the outputs of `side`, yielding the lines done so far.

        `changes` works without this, but is quicker after it when `side` is its old side.
        """
        baseline, pace = self._baseline_for(side), _Pace()
        while (done := len(baseline.outputs)) < len(self.lines):
            with pace.timing(pace.lines):
                baseline.extend(self._texts[done : done + pace.lines])
            yield len(baseline.outputs)

    def changes(self, old: DiffSide, new: DiffSide) -> Iterator[CorpusDiff]:
        """Yield the same, growing comparison again and again, until it covers every line.

        The lines most likely to change are compared first.
        """
        baseline = self._baseline_for(old)
        new = new._replace(pack=self._analysis.copy_of(new.pack))
        comparison = CorpusDiff(old.label, new.label, has_reference=self._has_reference)
        yield comparison
        clues = find_clues(baseline.side, new)
        differ = Differ(baseline.side, new, clues.rules)
        pace = _Pace()
        for indexes in self._likeliest_first(baseline, clues):
            while batch := list(islice(indexes, pace.lines)):
                with pace.timing(len(batch)):
                    changes = differ(self._maybe_changed(batch, baseline, new))
                    comparison.add(changes._replace(lines=len(batch)))
                yield comparison
            yield comparison  # looking for the next run may take a step too

    def coverage(
        self, draft: PackDraft, level: str, words: str | None = None
    ) -> Iterator[Coverage]:
        """Yield the same, growing coverage again and again. `words` is as for `metering_pack`."""
        meter = CoverageMeter(self._analysis.copy_of(metering_pack(draft, level, words)), level)
        coverage = Coverage(draft.pack, level)
        yield coverage
        pace = _Pace()
        while (done := coverage.lines) < len(self.lines):
            with pace.timing(pace.lines):
                coverage.add(meter(self.lines[done : done + pace.lines]))
            yield coverage

    def search(
        self, draft: PackDraft, pattern: str, level: str | None = None, untouched: bool = False
    ) -> Iterator[tuple[int, list[SearchHit]]]:
        """Yield the number of lines searched so far, with the new matches. See `probing_pack`."""
        pack, level = probing_pack(draft, pattern, level, untouched)
        searcher = Searcher(self._analysis.copy_of(pack), level)
        pace, done = _Pace(), 0
        while batch := self.lines[done : done + pace.lines]:
            with pace.timing(len(batch)):
                hits = searcher(batch)
            yield (done := done + len(batch)), hits

    def _maybe_changed(
        self, indexes: list[int], old: "_Baseline", new: DiffSide
    ) -> list[CorpusLine]:
        """Return these lines, without those whose new output is the one remembered."""
        known = [n for n in indexes if n < len(old.outputs)]
        results = new.pack.tokens_of_lines([self._texts[n] for n in known], new.level, events=True)
        outputs = zip(known, map(as_tokens, results), strict=True)
        same = {n for n, output in outputs if hash(output) == old.outputs[n]}
        return [self.lines[n] for n in indexes if n not in same]

    def _baseline_for(self, side: DiffSide) -> "_Baseline":
        if self._baseline is None or self._baseline.identity != (side.pack, side.level):
            self._baseline = _Baseline(side, self._analysis)
        return self._baseline

    def _likeliest_first(self, baseline: "_Baseline", clues: Clues) -> Iterator[Iterator[int]]:
        """Yield the index of every line once, in runs, each of which must be used up in turn."""
        fired = sorted((baseline.edited_by[rule][:] for rule in clues.rules), key=len)
        candidates: Iterator[Iterable[int]] = chain(
            self._lines_with(clues.edited_words),
            fired,
            self._lines_with(clues.rule_words),
            [range(len(self.lines))],
        )
        seen = bytearray(len(self.lines))

        def unseen(indexes: Iterable[int]) -> Iterator[int]:
            for index in indexes:
                if not seen[index]:
                    seen[index] = 1
                    yield index

        return map(unseen, candidates)

    def _lines_with(self, words: list[str]) -> Iterator[list[int]]:
        """Yield the lines that have each word, rarest word first, since that says the most."""
        sample = "\n".join(self._texts[:SAMPLE])
        for word in sorted(words, key=sample.count):
            for start in range(0, len(self._texts), SCAN_STEP):
                texts = enumerate(self._texts[start : start + SCAN_STEP], start)
                yield [index for index, text in texts if word in text]


class _Pace:
    """Chooses how many lines to take in a step, from the time that the last step took."""

    def __init__(self) -> None:
        self.lines = FEWEST_LINES

    @contextmanager
    def timing(self, lines: int) -> Iterator[None]:
        started = thread_time()
        yield
        growth = min(STEP_SECONDS / max(thread_time() - started, 1e-6), 2)
        self.lines = min(max(int(lines * growth), FEWEST_LINES), MOST_LINES)


class _Baseline:
    """What the old side of a comparison made of the first lines of the corpus."""

    def __init__(self, side: DiffSide, analysis: SharedAnalysis) -> None:
        self.identity = side.pack, side.level
        self.side = side._replace(pack=analysis.copy_of(side.pack))
        self.outputs = array("q")  # the hash of each line's output
        self.edited_by: defaultdict[str, array[int]] = defaultdict(lambda: array("I"))

    def extend(self, texts: list[str]) -> None:
        for tokens in self.side.pack.tokens_of_lines(texts, self.side.level, events=True):
            for rule in {token.rewrite.rule for token in tokens if token.rewrite}:
                self.edited_by[rule].append(len(self.outputs))
            self.outputs.append(hash(as_tokens(tokens)))
