"""How many swapped targets the guard flags, and how many untouched pairs.

python eval/literalness/swaps.py ted.tsv
"""

import random
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from pretrans.literalness.corpus.bitext import open_bitext, tsv_line
from pretrans.literalness.models.cache import open_cache
from pretrans.literalness.scoring.methods import rank
from pretrans.literalness.settings import ScoringSettings

with open_bitext(sys.argv[1]) as original:
    rows = list(original)
for exchange in (False, True):
    draw = random.Random(1)
    targets, kinds = [row.target for row in rows], ["untouched"] * len(rows)
    for kind, share in (("next line", 0.025), ("any line", 0.025)):
        while kinds.count(kind) < share * len(rows):
            at = draw.randrange(len(rows) - 1)
            other = at + 1 if kind == "next line" else draw.randrange(len(rows))
            if at != other and kinds[at] == kinds[other] == "untouched":
                targets[at], kinds[at] = rows[other].target, kind
                if exchange:
                    targets[other], kinds[other] = rows[at].target, kind
    with TemporaryDirectory() as folder, open_cache(None) as cache:
        path = Path(folder, "swapped.tsv")
        cells = [(row.doc, row.source, target) for row, target in zip(rows, targets, strict=True)]
        path.write_text("".join(map(tsv_line, [("doc", "source", "target"), *cells])), "utf-8")
        with open_bitext(path) as swapped:
            flagged = rank(swapped, ScoringSettings("words"), cache).flagged
    print("Targets exchanged" if exchange else "Targets overwritten")
    for kind in ("next line", "any line", "untouched"):
        own = flagged[np.array(kinds) == kind]
        print(f"  {kind}: {own.sum()} of {len(own)} flagged ({own.mean():.1%})")
