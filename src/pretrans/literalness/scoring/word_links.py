"""Linking each source word of a pair to its most similar target word, and describing the link."""

from typing import TYPE_CHECKING, TypeAlias
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from pretrans.literalness.arrays import Floats, Positions

if TYPE_CHECKING:
    from pretrans.literalness.models.encoder import EncodedText

# Crossing links are no signal: they mostly show how the two grammars order their words.
SIGNALS = (
    "match",  # the cosine with the most similar target token, in the middle layers
    "early match",  # the link's cosine in an early layer, where context has changed little
    "link probability",  # the chance that the word and some target word choose each other
    "rival's lead",  # fertility: how much better another source word matches the linked word
    "source neighbours",  # the match of the words before and after
    "target neighbours",  # the match of the words around the linked word
    "word length",  # its logarithm; short words are mostly grammar
)
# `word` is a checksum of the source word's spelling, and `words` one of both words' spellings.
LINK = np.dtype([("signals", "<f2", len(SIGNALS)), ("word", "<u4"), ("words", "<u4")])
Links: TypeAlias = NDArray[np.void]
SHARPNESS = 10  # multiplies cosines before they become probabilities


def match_words(source: "EncodedText", target: "EncodedText") -> tuple[Floats, Floats, Links]:
    """Return each source word's match, each target word's match, and each source word's link.

    The matches are those of the encoder's highest kept layer. If a side has no word, the other's
    matches are 0 and there are no links.
    """
    rows, columns = source.words >= 0, target.words >= 0
    early, middle, late = source.similarities(target)[:, rows][:, :, columns]
    words = source.words[rows], target.words[columns]
    forward, backward = _best_matches(late, *words)
    if not late.size:
        return forward, backward, np.empty(0, LINK)
    middle = (middle + late) / 2
    source_match, target_match = _best_matches(middle, *words)
    cosines = _between_words(middle, *words)
    own, linked = np.arange(len(cosines)), cosines.argmax(axis=1)
    odds = np.exp(SHARPNESS * cosines)
    mutual = odds**2 / odds.sum(axis=0) / odds.sum(axis=1, keepdims=True)
    links = np.empty(len(own), LINK)
    links["signals"] = np.column_stack(
        [
            source_match,
            _between_words(early, *words)[own, linked],
            mutual.sum(axis=1),
            cosines.max(axis=0)[linked] - cosines[own, linked],
            _mean_of_neighbours(source_match),
            _mean_of_neighbours(target_match)[linked],
            np.log([len(spelling) for spelling in source.spellings]),
        ]
    )
    links["word"] = [crc32(spelling.encode()) for spelling in source.spellings]
    links["words"] = [
        crc32(f"{spelling} {target.spellings[at]}".encode())
        for spelling, at in zip(source.spellings, linked, strict=True)
    ]
    return forward, backward, links


def _best_matches(cosines: Floats, rows: Positions, columns: Positions) -> tuple[Floats, Floats]:
    """Each token's best cosine, averaged over its word. `rows` and `columns` number the words."""
    source, target = (
        (np.bincount(words, cosines.max(axis, initial=0)) / np.bincount(words)).astype(np.float32)
        for words, axis in ((rows, 1), (columns, 0))
    )
    return source, target


def _between_words(cosines: Floats, rows: Positions, columns: Positions) -> Floats:
    """For each two words, the best cosine between a token of one and a token of the other."""
    for axis, words in enumerate((rows, columns)):
        cosines = np.maximum.reduceat(cosines, np.flatnonzero(np.diff(words, prepend=-1)), axis)
    return cosines


def _mean_of_neighbours(values: Floats) -> Floats:
    padded = np.concatenate([values[:1], values, values[-1:]])
    return np.asarray((padded[:-2] + padded[2:]) / 2)
