"""Peak memory of `score` and `split` on a corpus repeated up to the paper's 1.2 million pairs.

python eval/literalness/memory.py ted.tsv [PAIRS]

Each repeat has its own documents, but finds its embeddings in the cache, which is on disk. The
last thousand pairs are new, so that the encoder runs while everything else is in memory.
"""

import os
import sys
import uuid
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from pretrans.literalness.corpus.bitext import open_bitext, tsv_line


def measure(*arguments: object) -> None:
    """Run a literalness command, and print its peak memory and its CPU time."""
    command = [sys.executable, "-m", "pretrans", "literalness", *map(str, arguments)]
    _, status, usage = os.wait4(os.posix_spawn(sys.executable, command, os.environ), 0)
    if status:
        sys.exit(f"{arguments[0]} failed")
    seconds = usage.ru_utime + usage.ru_stime
    print(f"{arguments[0]}: {usage.ru_maxrss * 1024 / 1e9:.2f} GB, {seconds:.0f} CPU seconds")


size = int(sys.argv[2]) if len(sys.argv) > 2 else 1_200_000
with open_bitext(sys.argv[1]) as bitext:
    rows = list(bitext)
with TemporaryDirectory() as folder:
    corpus, scored = Path(folder, "corpus.tsv"), Path(folder, "scored.tsv")
    with open(corpus, "w", encoding="utf-8") as file:
        file.write(tsv_line(["doc", "source", "target"]))
        for at, row in enumerate(islice(cycle(rows), size)):
            mark = f" {uuid.uuid4().hex[:3]}" if at >= size - 1000 else ""
            file.write(tsv_line([f"{row.doc} {at // len(rows)}", row.source + mark, row.target]))
    measure("score", corpus, "--method", "alignment", "-o", scored)
    distinct = Path(folder, "distinct.tsv")  # or no sentence could be held out
    with open_bitext(scored) as bitext, open(distinct, "w", encoding="utf-8") as file:
        file.write(tsv_line(bitext.header))
        for at, row in enumerate(bitext):
            texts = f"{row.source} {at}", f"{row.target} {at}"
            file.write(tsv_line([row.doc, *texts, *row.cells[3:]]))
    measure("split", distinct, "--holdout", "-o", Path(folder, "sets"))
