"""Measure the rankings against people's labels, and fit the weights of the `combined` score.

python eval/literalness/fit_weights.py ted-labelled.tsv [--save]

The file needs the columns doc, source, target, nonliteral_share and label. Each talk's `combined`
scores come from weights fitted on the other talks. --save stores the weights fitted on all talks.
"""

import json
import sys

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit
from scipy.stats import rankdata

from pretrans.literalness.arrays import Doubles, Mask
from pretrans.literalness.corpus.bitext import open_bitext
from pretrans.literalness.corpus.labels import own_labels
from pretrans.literalness.models.cache import open_cache
from pretrans.literalness.reports.precision import auc
from pretrans.literalness.scoring import combined
from pretrans.literalness.scoring.embedding import PairEmbedder
from pretrans.literalness.scoring.methods import rank
from pretrans.literalness.settings import ScoringSettings

PENALTY = 3  # on the squares of the weights, for features of unit variance
FULL_WEIGHT = 20  # words; a shorter pair's share is less certain, and counts for less


def fit(tables: list[Doubles], shares: Doubles, used: Mask) -> Doubles:
    """Return the weights with which the words' mean chance best predicts the `used` shares."""
    tables, shares = [table for table, use in zip(tables, used, strict=True) if use], shares[used]
    sizes, words = np.array([len(table) for table in tables]), np.concatenate(tables)
    pair, trust = np.repeat(np.arange(len(sizes)), sizes), np.minimum(sizes, FULL_WEIGHT) ** 0.5
    mean, scale = words.mean(0), words.std(0)
    mean[0], scale[0] = 0, 1  # the constant
    words = (words - mean) / scale

    def loss(weights: Doubles) -> tuple[float, Doubles]:
        chances, penalised = expit(words @ weights), np.r_[0, weights[1:]]
        guess = np.bincount(pair, chances) / sizes
        fit = trust @ (shares * np.log(guess) + (1 - shares) * np.log1p(-guess))
        slope = trust * (guess - shares) / (guess * (1 - guess) * sizes)
        gradient = words.T @ (slope[pair] * chances * (1 - chances))
        return PENALTY * penalised @ penalised - fit, gradient + 2 * PENALTY * penalised

    weights: Doubles = minimize(loss, np.zeros(len(mean)), jac=True, method="L-BFGS-B").x / scale
    weights[0] -= weights @ mean
    return weights


def area(scores: Doubles, labels: Mask) -> float:
    return auc(scores.tolist(), labels.tolist()) or np.nan


def main() -> None:
    with open_bitext(sys.argv[1]) as bitext, open_cache(None) as cache:
        talks = np.array([row.doc for row in bitext])
        labels = np.array(list(own_labels(bitext).values.values()))
        column = bitext.require_column("nonliteral_share", "")
        shares = np.array([float(row.cells[column]) for row in bitext])
        methods = ("words", "cost", "alignment")
        rankings = {name: rank(bitext, ScoringSettings(name), cache) for name in methods}
        tables = list(combined.word_features(bitext, PairEmbedder(ScoringSettings.encoder, cache)))
        held_out = np.empty(len(bitext))
        for talk in set(talks):
            weights = fit(tables, shares, talks != talk)
            guesses = np.array([combined.free_share(table, weights) for table in tables])
            # Ranks put the folds on one scale. They use no label.
            ranks = rankdata(combined.blend(guesses, rankings["words"].scores, bitext))
            held_out[talks == talk] = ranks[talks == talk]
    scores = {"combined": held_out} | {name: one.scores for name, one in rankings.items()}
    draws = np.random.default_rng(1).integers(len(labels), size=(1000, len(labels)))
    areas = {name: np.array([area(s[d], labels[d]) for d in draws]) for name, s in scores.items()}
    each = [talks == talk for talk in sorted(set(talks))]
    for name, own in scores.items():
        within = [area(own[rows], labels[rows]) for rows in each]
        mean = np.average(within, weights=[labels[rows].sum() for rows in each])
        print(f"{name}: {area(own, labels):.3f}", np.quantile(areas[name], [0.025, 0.975]).round(3))
        print(f"  within a talk: {mean:.3f}", np.round(within, 2))
    gain = np.quantile(areas["combined"] - areas["words"], [0.025, 0.975])
    print("combined minus words:", gain.round(3))
    flagged = labels[rankings["words"].flagged]
    print(
        f"The guard flags {len(flagged)} pairs, {flagged.sum()} of the {labels.sum()} non-literal."
    )
    if "--save" in sys.argv:
        weights = fit(tables, shares, np.ones(len(shares), bool)).round(3)
        by_name = dict(zip(combined.FEATURES, weights.tolist(), strict=True))
        combined.WEIGHTS_FILE.write_text(json.dumps(by_name, indent=1) + "\n")


if __name__ == "__main__":
    main()
