"""The paper's score beside a plain SentenceTransformer.encode of both sides, on one thread.

python eval/literalness/speed.py ted.tsv [PAIRS] [ARITHMETIC...]

Needs sentence-transformers. Times are CPU seconds with the models loaded and the cache empty;
pretrans's include reading, the guard and writing the cache.
"""

import sys
import time
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import numpy as np
import torch
from scipy.stats import spearmanr
from sentence_transformers import SentenceTransformer

from pretrans.files.lines import read_lines
from pretrans.literalness.corpus.bitext import open_bitext
from pretrans.literalness.models.cache import open_cache
from pretrans.literalness.models.encoder import TextEncoder
from pretrans.literalness.scoring import alignment
from pretrans.literalness.scoring.methods import rank
from pretrans.literalness.settings import ScoringSettings

torch.set_num_threads(1)
size = int(sys.argv[2]) if len(sys.argv) > 2 else 600
with TemporaryDirectory() as folder:
    path = Path(folder, "head.tsv")
    path.write_text("\n".join(islice(read_lines(sys.argv[1]), size + 1)), "utf-8")
    with open_bitext(path) as bitext:
        rows = list(bitext)
        model = SentenceTransformer(ScoringSettings.encoder, device="cpu")
        model.encode(["Warming up."])
        start = time.process_time()
        sources = model.encode([row.source for row in rows], normalize_embeddings=True)
        targets = model.encode([row.target for row in rows], normalize_embeddings=True)
        plain = len(rows) / (time.process_time() - start)
        print(f"SentenceTransformer.encode: {plain:.1f} pairs per CPU second")

        documents = np.array([row.doc for row in rows])
        same, cosines = documents[:, None] == documents, sources @ targets.T
        norms = 2 - cosines.mean(1, where=same) - cosines.mean(0, where=same)
        costs = 2 * (1 - cosines.diagonal()) / (1e-6 + norms)
        expected = alignment.ratios(costs, alignment.document_sizes(bitext))

        for arithmetic in sys.argv[3:] or ["auto"]:
            loaded = TextEncoder(ScoringSettings.encoder, arithmetic)
            loaded.encode(["Warming up."])
            with (
                open_cache(Path(folder)) as cache,
                patch("pretrans.literalness.models.encoder.TextEncoder", return_value=loaded),
            ):
                start = time.process_time()
                scores = rank(
                    bitext, ScoringSettings("alignment", arithmetic=arithmetic), cache
                ).scores
                speed = len(rows) / (time.process_time() - start)
            print(
                f"{arithmetic}: {speed:.1f} pairs per CPU second, {speed / plain:.2f} times"
                f" as fast; rank correlation {spearmanr(scores, expected)[0]:.4f}"
            )
