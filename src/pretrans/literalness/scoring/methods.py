"""Scoring a corpus by one of the methods."""

from functools import cache, partial

import numpy as np

from pretrans.literalness.arrays import Doubles
from pretrans.literalness.corpus.bitext import Bitext
from pretrans.literalness.corpus.languages import side_languages
from pretrans.literalness.corpus.ranking import Ranking
from pretrans.literalness.models.cache import ResultCache
from pretrans.literalness.scoring import alignment, combined, nmt
from pretrans.literalness.scoring.embedding import PairEmbedder
from pretrans.literalness.scoring.guard import noise_reasons
from pretrans.literalness.scoring.measures import PairMeasures, measure
from pretrans.literalness.settings import ScoringSettings


def rank(
    bitext: Bitext,
    settings: ScoringSettings,
    results: ResultCache,
    languages: tuple[str, str] = ("", ""),
) -> Ranking:
    """Return a score for each pair and, if the guard is on, why it is noise.

    `languages` are those of the two sides, for the NMT score's models; "" has one detected.
    """
    bitext.require_pairs()
    sides = side_languages(bitext)
    embedder = cache(partial(PairEmbedder, settings.encoder, results, settings.arithmetic))
    measures = cache(lambda: measure(bitext, embedder()))  # not every method needs the encoder
    if settings.method == "combined":
        scores = combined.scores(bitext, embedder(), _word_scores(measures()))
    elif settings.method == "words":
        scores = _word_scores(measures())
    elif settings.method == "nmt":
        source, target = (given or side.tag for given, side in zip(languages, sides, strict=True))
        scores = nmt.scores(bitext, settings, results, (source, target))
    elif settings.method == "random":
        scores = np.random.default_rng(0).random(len(bitext))
    else:
        scores = alignment.costs(bitext, embedder(), measures().mean_vectors)
        if settings.method == "alignment":
            scores = alignment.ratios(scores, alignment.document_sizes(bitext))
    noise = noise_reasons(bitext, measures(), sides) if settings.guard else [""] * len(bitext)
    return Ranking(scores, noise)


def _word_scores(measures: PairMeasures) -> Doubles:
    """One minus the mean match of the words, on the side that is matched better.

    A free translation rewords both sides; an addition or an omission strands words on one alone.
    """
    return np.asarray(1 - np.maximum(measures.source_match, measures.target_match))
