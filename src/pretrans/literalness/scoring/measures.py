"""The one pass of the encoder over a corpus, reduced to a few numbers for each pair."""

from dataclasses import dataclass

import numpy as np
from tqdm import tqdm

from pretrans.batch.parallel import in_batches
from pretrans.literalness.arrays import Doubles, Floats
from pretrans.literalness.corpus.bitext import Bitext
from pretrans.literalness.scoring.embedding import PairEmbedder

CHUNK = 256  # pairs; an interrupted run loses no more than this


@dataclass(frozen=True)
class PairMeasures:
    """Each array but the last has one number for each row of the corpus."""

    cosine: Doubles
    """The cosine of the source's and the target's sentence vectors."""
    with_next_target: Doubles
    """The cosine of this source and the next row's target; -1 on the last row."""
    with_next_source: Doubles
    source_match: Doubles
    """How well the mean source word is matched in the target, from 0 to 1."""
    target_match: Doubles
    mean_vectors: Doubles
    """The mean sentence vector of all sources, and that of all targets."""


def measure(bitext: Bitext, embedder: PairEmbedder) -> PairMeasures:
    """Embed every pair that is not in the cache yet, and return the measures of all."""
    cosine, next_target, next_source, source_match, target_match = np.full((5, len(bitext)), -1.0)
    sums, start = np.zeros(()), 0
    last: tuple[Floats, Floats] | None = None
    with tqdm(total=len(bitext), desc="Embedding", unit=" pairs", mininterval=2) as progress:
        for rows in in_batches(bitext, CHUNK):
            embedded = embedder.embed([(row.source, row.target) for row in rows])
            sources, targets, stop = embedded.sources, embedded.targets, start + len(rows)
            cosine[start:stop] = (sources * targets).sum(axis=1)
            next_target[start : stop - 1] = (sources[:-1] * targets[1:]).sum(axis=1)
            next_source[start : stop - 1] = (sources[1:] * targets[:-1]).sum(axis=1)
            if last:
                next_target[start - 1] = last[0] @ targets[0]
                next_source[start - 1] = last[1] @ sources[0]
            source_match[start:stop] = [_mean(words) for words in embedded.source_matches]
            target_match[start:stop] = [_mean(words) for words in embedded.target_matches]
            sums = sums + np.array([sources, targets]).sum(axis=1, dtype=float)
            last, start = (sources[-1], targets[-1]), stop
            progress.update(len(rows))
    means = sums / len(bitext)
    return PairMeasures(cosine, next_target, next_source, source_match, target_match, means)


def _mean(matches: Floats) -> float:
    return float(matches.mean()) if len(matches) else 0.0
