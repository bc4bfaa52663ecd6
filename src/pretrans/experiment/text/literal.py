"""How literal an experiment's pairs are, from the files that `literalness score` wrote."""

import math
from collections.abc import Sequence
from pathlib import Path

from pretrans.errors import PretransError
from pretrans.experiment.store import Store
from pretrans.experiment.text.sample import PairFiles, plain
from pretrans.files.tables.reader import read_table

LEAST_SCORED = 0.9  # the share of a corpus's pairs that the files must have


def scores_of(corpus: PairFiles, files: Sequence[Path]) -> list[float | None] | None:
    """Return each pair's score, which is higher for a freer pair and None for a noisy one.

    Pairs are found by their text. Returns None if the files do not cover the corpus.
    """
    keys = [hash((plain(source), plain(target))) for source, target in corpus.read()]
    wanted, found = set(keys), {}
    for path in files:
        header, records = read_table(path, ("source", "target", "score"))
        names = [name.strip().lower() for name in header]
        for line, cells in records:
            row = dict(zip(names, cells, strict=False))
            if (key := hash((plain(row["source"]), plain(row["target"])))) in wanted:
                found[key] = None if row.get("noise") else _number(row["score"], path, line)
    if sum(key in found for key in keys) < LEAST_SCORED * len(keys):
        return None
    return [found.get(key) for key in keys]


def by_literalness(scores: Sequence[float | None]) -> list[int]:
    """Return the numbers of the pairs that have a score, the most literal first."""
    ranked = sorted((score, number) for number, score in enumerate(scores) if score is not None)
    return [number for _, number in ranked]


def most_literal(store: Store, train: PairFiles, files: Sequence[Path], share: float) -> PairFiles:
    """Return the most literal `share` of the training pairs that are not flagged as noise."""

    def make(folder: Path) -> None:
        if not (ranked := by_literalness(scores_of(train, files) or [])):
            message = "`literal` needs scores for the training pairs, and these lack too many"
            raise PretransError(message, files[0])
        chosen = set(ranked[: math.ceil(share * len(ranked))])
        PairFiles.inside(folder).write(p for n, p in enumerate(train.read()) if n in chosen)

    return PairFiles.inside(store.step("samples", [train, files, share], make))


def _number(text: str, path: Path, line: int) -> float:
    try:
        return float(text.replace(",", "."))
    except ValueError:
        raise PretransError(f"the score '{text[:30]}' is not a number", path, line) from None
