"""A scored corpus: its scores, its flags, and the order of its unflagged rows."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from sys import intern
from typing import TextIO

import numpy as np

from pretrans.errors import PretransError
from pretrans.files.access import FilePath
from pretrans.files.tables.reader import column_name
from pretrans.literalness.arrays import Doubles, Mask, Positions
from pretrans.literalness.corpus.bitext import Bitext, open_bitext, tsv_line

SCORE, NOISE = "score", "noise"


@dataclass(frozen=True)
class Ranking:
    """A score for each row of a corpus, higher where it is less literal, and its noise flag."""

    scores: Doubles
    noise: list[str]
    """Why each row is flagged; empty for a sound one."""

    @property
    def flagged(self) -> Mask:
        """Whether each row is flagged as noise."""
        return np.fromiter(map(bool, self.noise), bool, len(self.noise))

    def order(self, among: Mask | None = None) -> Positions:
        """Return the unflagged rows, the least literal first. Ties keep the order of the file."""
        rows = np.flatnonzero(~self.flagged if among is None else among & ~self.flagged)
        return rows[np.argsort(-self.scores[rows], kind="stable")]


def read_ranking(bitext: Bitext) -> Ranking:
    """Return the ranking in the `score` and `noise` columns of a scored corpus."""
    column = bitext.require_column(SCORE, "Run `pretrans literalness score` on it first")
    flag = bitext.find_column(NOISE)
    bitext.require_pairs()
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
    """Return the rankings in several scored files of one corpus, by the names of the files."""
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


def write_scored(bitext: Bitext, ranking: Ranking, file: TextIO) -> None:
    """Write every row as TSV, with its score and its noise flag.

    A score or noise column that the input had is kept, as previous_score or previous_noise.
    """
    roles = {bitext.source_column: "source", bitext.target_column: "target"}
    header, taken = [], {column_name(cell) for cell in bitext.header}
    for column, cell in enumerate(bitext.header):
        if column in roles:  # it may have been headed by its language
            cell = cell if column_name(cell) == roles[column] else roles[column]
        elif column_name(cell) in (SCORE, NOISE, *roles.values()):
            while column_name(cell) in taken:
                cell = f"previous_{cell.strip()}"
        header.append(cell)
    file.write(tsv_line([*header, SCORE, NOISE]))
    for row, score, noise in zip(bitext, ranking.scores, ranking.noise, strict=True):
        file.write(tsv_line([*row.cells, f"{score:.6f}", noise]))
