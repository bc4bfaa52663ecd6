"""The paper's alignment score: Vecalign's cost of a pair over the sum of its neighbours' costs."""

from collections.abc import Iterable
from itertools import groupby, islice
from operator import attrgetter

import numpy as np

from pretrans.batch.parallel import in_batches
from pretrans.literalness.arrays import Doubles
from pretrans.literalness.corpus.bitext import Bitext, BitextRow
from pretrans.literalness.scoring.embedding import PairEmbedder

EPSILON = 1e-6  # Vecalign's
LEAST_POOL = 20  # sentences; a shorter document is filled up with the corpus's mean vector
LEAST_NEIGHBOURS = 0.1  # of the usual sum, so that copied lines do not lift the pair between them
CHUNK = 1024


def document_sizes(bitext: Bitext) -> list[int]:
    """Return the length of each run of rows that have the same document."""
    return [sum(1 for _ in rows) for _, rows in groupby(bitext, attrgetter("doc"))]


def costs(bitext: Bitext, embedder: PairEmbedder, corpus_means: Doubles) -> Doubles:
    """Return Vecalign's cost of each pair (e, f), which is 2(1 - cos(e, f)) / (n(e) + n(f)).

    n is one minus a sentence's mean cosine with the other side of its document, which is its
    product with that side's mean vector. `corpus_means` has the two sides' means over the corpus.
    """

    def vectors(rows: Iterable[BitextRow]) -> Iterable[Doubles]:
        for chunk in in_batches(rows, CHUNK):
            yield np.array(embedder.vectors([(row.source, row.target) for row in chunk]), float)

    ahead, behind = iter(bitext), iter(bitext)
    result, done = np.empty(len(bitext)), 0
    for size in document_sizes(bitext):
        total = max(0, LEAST_POOL - size) * corpus_means
        for both in vectors(islice(ahead, size)):
            total += both.sum(axis=1)
        source_mean, target_mean = total / max(size, LEAST_POOL)
        for sources, targets in vectors(islice(behind, size)):
            distance = np.maximum(1 - (sources * targets).sum(axis=1), 0)
            norms = np.maximum((1 - sources @ target_mean) + (1 - targets @ source_mean), 0)
            result[done : done + len(norms)] = 2 * distance / (EPSILON + norms)
            done += len(norms)
    return result


def ratios(cost: Doubles, sizes: list[int]) -> Doubles:
    """Return each cost over the sum of its two neighbours', given the documents' `sizes`.

    At a document's border the one neighbour counts twice, and a lone pair gets the median.
    """
    usual = float(np.median(cost))
    ends = np.cumsum(sizes)
    starts = ends - sizes
    before, after = np.roll(cost, 1), np.roll(cost, -1)
    before[starts], after[ends - 1] = after[starts], before[ends - 1]
    around = before + after
    around[starts[np.equal(sizes, 1)]] = 2 * usual
    return np.asarray(cost / np.maximum(around, max(LEAST_NEIGHBOURS * 2 * usual, EPSILON)))
