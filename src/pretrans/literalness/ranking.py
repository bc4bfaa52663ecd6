"""A scored corpus: its scores, its flags, and the order of its unflagged rows."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from sys import intern

import numpy as np

from pretrans.errors import PretransError
from pretrans.files.access import FilePath
from pretrans.literalness.arrays import Doubles, Mask, Positions
from pretrans.literalness.bitext import Bitext, open_bitext

SCORE, NOISE = "score", "noise"


@dataclass(frozen=True)
class Ranking:
    scores: Doubles
    noise: list[str]
    """Why each row is flagged; empty for a sound one."""

    @property
    def flagged(self) -> Mask:
        return np.fromiter(map(bool, self.noise), bool, len(self.noise))

    def order(self, among: Mask | None = None) -> Positions:
        """Unflagged rows, the least literal first. Ties keep the order of the file."""
        rows = np.flatnonzero(~self.flagged if among is None else among & ~self.flagged)
        return rows[np.argsort(-self.scores[rows], kind="stable")]


def read_ranking(bitext: Bitext) -> Ranking:
    column = bitext.column(SCORE, "Run `pretrans literalness score` on it first")
    flag = bitext.find(NOISE)
    if not len(bitext):
        raise PretransError("there are no pairs in this file", bitext.name)
    scores, noise = np.empty(len(bitext)), []
    for at, row in enumerate(bitext):
        try:
            scores[at] = float(row.cells[column].replace(",", "."))  # a decimal comma
        except ValueError:
            scores[at] = math.nan
        if not math.isfinite(scores[at]):
            message = f"the score {row.cells[column]!r} is not a number"
            raise PretransError(message, bitext.name, row.line)
        noise.append("" if flag is None else intern(row.cells[flag].strip()))
    return Ranking(scores, noise)


def read_rankings(first: Bitext, others: Sequence[FilePath]) -> dict[str, Ranking]:
    """Rankings of one corpus, by the names of their files."""
    rankings = {first.name: read_ranking(first)}
    for path in others:
        with open_bitext(path) as other:
            if len(other) != len(first):
                message = f"this has {len(other)} pairs but {first.name} has {len(first)}"
                raise PretransError(message, path)
            for row, same in zip(other, first, strict=True):
                if (row.source, row.target) != (same.source, same.target):
                    raise PretransError(f"{first.name} has another pair here", path, row.line)
            rankings[other.name] = read_ranking(other)
    return rankings
