"""The default score: the `words` score, with an estimate of the share of freely translated words.

A logistic model gives each word's chance from the signals of its link and from how often the corpus
translates the word in that way. eval/literalness/fit_weights.py fits the model's weights. They
are fitted on one language pair, and the unfitted `words` score steadies the result on others.
"""

import json
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from scipy.special import expit
from tqdm import tqdm

from pretrans.batch.parallel import in_batches
from pretrans.literalness.arrays import Doubles
from pretrans.literalness.corpus.bitext import Bitext
from pretrans.literalness.scoring.embedding import PairEmbedder
from pretrans.literalness.scoring.measures import CHUNK
from pretrans.literalness.scoring.word_links import SIGNALS, Links

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
FEATURES = ("constant", *SIGNALS, "translation probability")
COUNTERS = 2**24  # words share counters by their checksums, so memory is the same for any corpus
LEAST_PROBABILITY = 0.01  # or a rare translation would weigh more, the larger the corpus
DOCUMENT_WEIGHT = 0.25  # of a document's mean in its pairs' scores: translators have habits
DOCUMENT_PRIOR = 20  # pairs of the corpus's mean that join each document, to steady a short one


def scores(bitext: Bitext, embedder: PairEmbedder, word_scores: Doubles) -> Doubles:
    """Return each pair's score, from 0 to 1, given its `words` score."""
    by_name = json.loads(WEIGHTS_FILE.read_bytes())
    weights = np.array([by_name[name] for name in FEATURES])
    shares = [free_share(words, weights) for words in word_features(bitext, embedder)]
    return blend(np.array(shares), word_scores, bitext)


def word_features(bitext: Bitext, embedder: PairEmbedder) -> Iterator[Doubles]:
    """Yield a table for each pair: a row for each source word, and a column for each feature."""

    def read_links(title: str) -> Iterator[list[Links]]:
        pairs = tqdm(bitext.pairs(), title, len(bitext), unit=" pairs", mininterval=2, delay=2)
        return map(embedder.links, in_batches(pairs, CHUNK))

    word_counts, link_counts = np.zeros((2, COUNTERS), np.int32)
    for chunk in read_links("Counting translations"):
        links = np.concatenate(chunk)
        np.add.at(word_counts, links["word"] % COUNTERS, 1)
        np.add.at(link_counts, links["words"] % COUNTERS, 1)
    for chunk in read_links("Scoring"):
        for links in chunk:
            # Each word leaves its own link out. A word seen only once gets a third.
            same = link_counts[links["words"] % COUNTERS] - 1
            others = word_counts[links["word"] % COUNTERS] - 1
            probability = np.clip((same + 0.5) / (others + 1.5), LEAST_PROBABILITY, 1)
            yield np.column_stack([np.ones(len(links)), links["signals"], np.log(probability)])


def free_share(words: Doubles, weights: Doubles) -> float:
    """Return the mean chance that a word is freely translated, or 1 if a side has no word."""
    return float(expit(words @ weights).mean()) if len(words) else 1.0


def blend(shares: Doubles, word_scores: Doubles, bitext: Bitext) -> Doubles:
    """Return the mean of each pair's two scores, moved part of the way to its document's mean."""
    own = (shares + word_scores) / 2
    numbers: dict[str, int] = {}
    documents = np.fromiter((numbers.setdefault(row.doc, len(numbers)) for row in bitext), np.intp)
    sums = np.bincount(documents, own) + DOCUMENT_PRIOR * own.mean()
    means = sums / (np.bincount(documents) + DOCUMENT_PRIOR)
    return np.asarray((1 - DOCUMENT_WEIGHT) * own + DOCUMENT_WEIGHT * means[documents])
