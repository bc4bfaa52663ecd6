"""A corpus held in memory and analysed once, for showing the effect of each edit at once."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain

from pretrans.render import as_tokens
from pretrans.workbench.corpus.changes import Comparison, DiffSide
from pretrans.workbench.corpus.clues import Clues, find_clues
from pretrans.workbench.corpus.coverage import Coverage
from pretrans.workbench.corpus.differ import Differ
from pretrans.workbench.corpus.lines import CorpusLine
from pretrans.workbench.corpus.meter import CoverageMeter, metering_pack
from pretrans.workbench.corpus.remembering import SharedAnalysis
from pretrans.workbench.corpus.search import Searcher, SearchHit
from pretrans.workbench.packs.draft import PackDraft
from pretrans.workbench.packs.probe import probing_pack

FIRST_STEP, STEP = 50, 250  # lines between two yields; a new pack is slow on its first lines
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
        baseline = self._baseline_for(side)
        while (done := len(baseline.outputs)) < len(self.lines):
            baseline.extend(self._texts[done : done + STEP])
            yield len(baseline.outputs)

    def changes(self, old: DiffSide, new: DiffSide) -> Iterator[Comparison]:
        """Yield the same, growing comparison again and again, until it covers every line.

        The lines most likely to change are compared first.
        """
        baseline = self._baseline_for(old)
        new = new._replace(pack=self._analysis.copy_of(new.pack))
        comparison = Comparison(old.label, new.label, has_reference=self._has_reference)
        yield comparison
        clues = find_clues(baseline.side, new)
        differ, outputs = Differ(baseline.side, new, clues.rules), baseline.outputs
        for batch in self._likeliest_first(baseline, clues):
            results = new.pack.tokens_of_lines([self._texts[n] for n in batch], new.level)
            differing = [
                self.lines[n]
                for n, tokens in zip(batch, results, strict=True)
                if n >= len(outputs) or outputs[n] != hash(as_tokens(tokens))
            ]
            comparison.add(differ(differing)._replace(lines=len(batch)))
            yield comparison

    def coverage(
        self, draft: PackDraft, level: str, words: str | None = None
    ) -> Iterator[Coverage]:
        """Yield the same, growing coverage again and again. `words` is as for `metering_pack`."""
        meter = CoverageMeter(self._analysis.copy_of(metering_pack(draft, level, words)), level)
        coverage = Coverage(draft.pack, level)
        yield coverage
        for start in range(0, len(self.lines), STEP):
            coverage.add(meter(self.lines[start : start + STEP]))
            yield coverage

    def search(
        self, draft: PackDraft, pattern: str, level: str | None = None, untouched: bool = False
    ) -> Iterator[tuple[int, list[SearchHit]]]:
        """Yield the number of lines searched so far, with the new matches. See `probing_pack`."""
        pack, level = probing_pack(draft, pattern, level, untouched)
        searcher = Searcher(self._analysis.copy_of(pack), level)
        for start in range(0, len(self.lines), STEP):
            batch = self.lines[start : start + STEP]
            yield start + len(batch), searcher(batch)

    def _baseline_for(self, side: DiffSide) -> "_Baseline":
        if self._baseline is None or self._baseline.identity != (side.pack, side.level):
            self._baseline = _Baseline(side, self._analysis)
        return self._baseline

    def _likeliest_first(self, baseline: "_Baseline", clues: Clues) -> Iterator[list[int]]:
        """Yield the index of every line once, in batches, some of which may be empty."""
        fired = sorted((baseline.edited_by[rule][:] for rule in clues.rules), key=len)
        candidates: Iterator[Iterable[int]] = chain(
            self._lines_with(clues.edited_words),
            fired,
            self._lines_with(clues.rule_words),
            [range(len(self.lines))],
        )
        seen, size = bytearray(len(self.lines)), FIRST_STEP
        for indexes in candidates:
            batch = []
            for index in indexes:
                if not seen[index]:
                    seen[index] = 1
                    batch.append(index)
                    if len(batch) == size:
                        yield batch
                        batch, size = [], STEP
            yield batch

    def _lines_with(self, words: list[str]) -> Iterator[list[int]]:
        """Yield the lines that have each word, rarest word first, since that says the most."""
        sample = "\n".join(self._texts[:SAMPLE])
        for word in sorted(words, key=sample.count):
            for start in range(0, len(self._texts), SCAN_STEP):
                texts = enumerate(self._texts[start : start + SCAN_STEP], start)
                yield [index for index, text in texts if word in text]


class _Baseline:
    """What the old side of a comparison made of the first lines of the corpus."""

    def __init__(self, side: DiffSide, analysis: SharedAnalysis) -> None:
        self.identity = side.pack, side.level
        self.side = side._replace(pack=analysis.copy_of(side.pack))
        self.outputs = array("q")  # the hash of each line's output
        self.edited_by: defaultdict[str, array[int]] = defaultdict(lambda: array("I"))

    def extend(self, texts: list[str]) -> None:
        for tokens in self.side.pack.tokens_of_lines(texts, self.side.level):
            for rule in {token.rewrite.rule for token in tokens if token.rewrite}:
                self.edited_by[rule].append(len(self.outputs))
            self.outputs.append(hash(as_tokens(tokens)))
