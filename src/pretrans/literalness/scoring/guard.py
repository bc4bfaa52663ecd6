"""The noise guard: pairs that score high because they are broken, not because they are free."""

import math

import numpy as np
from tqdm import tqdm

from pretrans.literalness.arrays import Mask
from pretrans.literalness.corpus.bitext import Bitext, BitextRow
from pretrans.literalness.corpus.languages import READ_LIMIT, SideLanguage
from pretrans.literalness.corpus.words import letters_of
from pretrans.literalness.scoring.measures import PairMeasures

UNRELATED = 0.45  # of the corpus's median cosine, since some languages embed less alike
UNRELATED_WITHIN = (0.3, 0.4)
DOUBTFUL = 0.9  # of the median; above it, a neighbour that matches better is merely a like line
MARGIN = 0.03  # by which a neighbouring line must match better
LENGTH_FACTOR = 2.5  # beyond the corpus's usual ratio of lengths
LENGTH_SLACK = 8  # bytes added to each side, so that short lines are not held to the ratio
STRETCH = 40  # bytes of letters that must be said twice for a line to count as repeated


def noise_reasons(
    bitext: Bitext, measures: PairMeasures, sides: tuple[SideLanguage, SideLanguage]
) -> list[str]:
    """Return why each row is noise, or "" for a sound row."""
    found, lengths = [], np.empty(len(bitext))
    for at, row in enumerate(tqdm(bitext, desc="Checking", unit=" pairs", mininterval=2, delay=2)):
        source, target = letters_of(row.source), letters_of(row.target)
        found.append(_fault(row, source, target, sides))
        source_size, target_size = (len(side.encode()) + LENGTH_SLACK for side in (source, target))
        lengths[at] = math.log(target_size / source_size)
    sound = np.array([not reason for reason in found])
    if sound.any():
        lopsided = abs(lengths - np.median(lengths[sound])) > math.log(LENGTH_FACTOR)
        for at in np.flatnonzero(sound & (lopsided | _mismatched(measures, sound))).tolist():
            found[at] = "misaligned"
    return found


def _mismatched(measures: PairMeasures, sound: Mask) -> Mask:
    """The two sides are unrelated, or one of them belongs with the line above or below."""
    cosine, usual = measures.cosine, np.median(measures.cosine[sound])
    below = np.maximum(measures.with_next_source, measures.with_next_target)
    rival = np.maximum(below, np.roll(below, 1))
    unrelated = cosine < np.clip(UNRELATED * usual, *UNRELATED_WITHIN)
    # Where most of a corpus has slipped by a line, its median says nothing of a good match.
    doubtful = cosine < max(DOUBTFUL * usual, 2 * UNRELATED_WITHIN[0])
    return np.asarray(unrelated | (doubtful & (rival > cosine + MARGIN)))


def _fault(
    row: BitextRow, source: str, target: str, sides: tuple[SideLanguage, SideLanguage]
) -> str:
    if not source or not target:
        return "empty"
    if source == target:
        return "untranslated"
    in_source, in_target = sides[0].other_language(row.source), sides[1].other_language(row.target)
    if in_target and in_target == sides[0].language and not in_source:
        return "untranslated"
    if in_source or in_target:
        return "wrong-language"
    return "repeated" if _repeats(source, target) or _repeats(target, source) else ""


def _repeats(text: str, other: str) -> bool:
    """A stretch said twice running, as where a subtitle was pasted twice, on this side only."""
    return _stutters(text, STRETCH) and not _stutters(other, STRETCH // 4)


def _stutters(text: str, least: int) -> bool:
    data = text[:READ_LIMIT].encode()
    seen: dict[bytes, int] = {}
    for at in range(len(data) - least + 1):
        before = seen.get(window := data[at : at + least])
        if before is not None and data.startswith(data[before:at], at):
            return True
        seen[window] = at
    return False
