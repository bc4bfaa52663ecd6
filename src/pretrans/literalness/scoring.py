"""Scoring a corpus by one of the methods, and writing its rows back with their scores."""

from typing import TextIO

import numpy as np

from pretrans.errors import PretransError
from pretrans.literalness import alignment, guard, languages, nmt
from pretrans.literalness.arrays import Doubles
from pretrans.literalness.bitext import Bitext
from pretrans.literalness.cache import Cache
from pretrans.literalness.embedding import Embedder
from pretrans.literalness.measures import Measures, measure
from pretrans.literalness.ranking import NOISE, SCORE, Ranking
from pretrans.literalness.settings import Scoring
from pretrans.literalness.table import column_name, tsv_line


def word_scores(measures: Measures) -> Doubles:
    """How far the words are from having a counterpart, on whichever side they come nearer.

    A free translation rewords both sides; an addition or an omission strands words on one alone.
    """
    return np.asarray(1 - np.maximum(measures.source_match, measures.target_match))


def rank(bitext: Bitext, settings: Scoring, cache: Cache) -> Ranking:
    if not len(bitext):
        raise PretransError("there are no pairs in this file", bitext.name)
    sides, noise = languages.sides(bitext), [""] * len(bitext)
    if settings.method == "nmt":
        scores = nmt.scores(bitext, settings, cache, sides[1].language)
        if not settings.guard:
            return Ranking(scores, noise)
    embedder = Embedder(settings.encoder, cache, settings.arithmetic)
    measures = measure(bitext, embedder)
    if settings.method == "words":
        scores = word_scores(measures)
    elif settings.method in ("alignment", "cost"):
        scores = alignment.costs(bitext, embedder, measures.mean_vectors)
        if settings.method == "alignment":
            scores = alignment.ratios(scores, alignment.document_sizes(bitext))
    return Ranking(scores, guard.reasons(bitext, measures, sides) if settings.guard else noise)


def write_scored(bitext: Bitext, ranking: Ranking, file: TextIO) -> None:
    """A score or noise column that the input had is kept, as previous_score or previous_noise."""
    header, taken = [], {column_name(cell) for cell in bitext.header}
    for cell in bitext.header:
        if column_name(cell) in (SCORE, NOISE):
            while column_name(cell) in taken:
                cell = f"previous_{cell.strip()}"
        header.append(cell)
    file.write(tsv_line([*header, SCORE, NOISE]))
    for row, score, noise in zip(bitext, ranking.scores, ranking.noise, strict=True):
        file.write(tsv_line([*row.cells, f"{score:.6f}", noise]))
