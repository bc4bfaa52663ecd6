"""Dividing a scored corpus into its non-literal, literal and noisy sets."""

import json
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

import numpy as np

from pretrans.errors import PretransError
from pretrans.files.access import writing_text
from pretrans.literalness.corpus.bitext import Bitext, open_bitext, tsv_line
from pretrans.literalness.corpus.ranking import Ranking, read_ranking
from pretrans.literalness.settings import STYLE_TOKENS
from pretrans.literalness.splitting.holdout import hold_out
from pretrans.literalness.splitting.overview import PAGE, PLOT, write_overview

SETS = ("non-literal", "literal", "noisy")
HELD_OUT = ("dev", "test")
SUMMARY = "split.json"


def _assign(ranking: Ranking, top: float, parts: list[str] | None = None) -> list[str]:
    """Return the name of each row's set. `top` is a percentage of the unflagged training rows."""
    parts = parts or ["train"] * len(ranking.scores)
    order = ranking.order(np.array([part == "train" for part in parts]))
    sets = [
        "noisy" if noise else "literal" if part == "train" else part
        for noise, part in zip(ranking.noise, parts, strict=True)
    ]
    for at in order[: int(len(order) * top / 100 + 0.5)]:
        sets[at] = "non-literal"
    return sets


def split(
    bitext: Bitext, folder: Path, top: float, holdout: bool = False, seed: int = 1
) -> dict[str, int]:
    """Write the sets, a plot and a page of examples to `folder`, and return each set's size.

    `top` is the percentage of the unflagged training pairs that is non-literal. With `holdout`,
    dev and test sets are chosen first, by `seed`.
    """
    ranking = read_ranking(bitext)
    parts = hold_out(bitext, seed) if holdout else None
    sets = _assign(ranking, top, parts)
    counts = Counter(sets)
    sizes = {name: counts[name] for name in SETS + (HELD_OUT if holdout else ())}
    stale = _check_folder(folder, [PAGE, PLOT, *(f"{name}.tsv" for name in sizes)], bitext)
    folder.mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        summary = stack.enter_context(writing_text(folder / SUMMARY))
        summary.write(json.dumps({"top": top, "sets": sizes}, indent=1) + "\n")
        files = {name: stack.enter_context(writing_text(folder / f"{name}.tsv")) for name in sizes}
        for file in files.values():
            file.write(tsv_line(bitext.header))
        for row, name in zip(bitext, sets, strict=True):
            files[name].write(tsv_line(row.cells))
    for name in stale:  # an earlier split's dev and test pairs are now training pairs
        (folder / name).unlink(missing_ok=True)
    write_overview(bitext, ranking, sets, sizes, folder)
    return sizes


def training_pairs(folder: Path) -> Iterator[tuple[str, str]]:
    """Yield the literal and non-literal pairs of the split in `folder`, if it holds one."""
    for path in (folder / f"{style}.tsv" for style in STYLE_TOKENS):
        if path.is_file():
            with open_bitext(path) as bitext:
                yield from bitext.pairs()


def _check_folder(folder: Path, names: list[str], bitext: Bitext) -> set[str]:
    """Only an earlier split's files may be replaced. Returns those that are now left over."""
    earlier: set[str] = set()
    if (folder / SUMMARY).is_file():
        try:
            sets = json.loads((folder / SUMMARY).read_bytes())["sets"]
            earlier = {PAGE, PLOT, *(f"{name}.tsv" for name in SETS + HELD_OUT if name in sets)}
        except (ValueError, KeyError, TypeError):
            names = [SUMMARY]
    for name in [*names, *earlier]:
        path = folder / name
        if path.exists() and (name not in earlier or path.samefile(bitext.name)):
            raise PretransError("the split would replace this file; choose another folder", path)
    return earlier - set(names)
