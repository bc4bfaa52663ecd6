"""AUC of each ranking against people's labels, on all talks and on the held-out ones.

python eval/literalness/agreement.py ted-labelled.tsv
"""

import sys

import numpy as np

from pretrans.literalness.bitext import open_bitext
from pretrans.literalness.cache import open_cache
from pretrans.literalness.labels import own_labels
from pretrans.literalness.precision import auc
from pretrans.literalness.scoring import rank
from pretrans.literalness.settings import Scoring

# Every third talk by name. They must play no part in choosing a recipe.
HELD_OUT = {"dev2010-531", "tst2010-767", "tst2010-792"}

with open_bitext(sys.argv[1]) as bitext, open_cache(None) as cache:
    talks = np.array([row.doc for row in bitext])
    labels = np.array(list(own_labels(bitext).values.values()))
    held = np.isin(talks, list(HELD_OUT))
    groups = {"all": held | ~held, "used to choose": ~held, "held out": held}
    groups |= {talk: talks == talk for talk in sorted(set(talks))}
    for method in ("words", "cost", "alignment"):
        ranking = rank(bitext, Scoring(method), cache)
        flagged = labels[ranking.flagged]
        print(f"{method}; flagged {len(flagged)}, {flagged.sum()} of them non-literal")
        for name, rows in groups.items():
            scores, marks = ranking.scores[rows], labels[rows]
            draws = np.random.default_rng(1).integers(rows.sum(), size=(1000, rows.sum()))
            areas = [auc(scores[draw], marks[draw]) for draw in draws]
            low, high = np.quantile([area for area in areas if area is not None], [0.025, 0.975])
            print(
                f"  {name} ({rows.sum()} pairs): {auc(scores, marks):.3f} ({low:.3f} to {high:.3f})"
            )
