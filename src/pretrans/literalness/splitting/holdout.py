"""The paper's 90:5:5 split into training, dev and test sets that have no sentence in common."""

import hashlib
import random
from collections import Counter
from collections.abc import Iterable

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from pretrans.errors import PretransError
from pretrans.literalness.arrays import Positions
from pretrans.literalness.corpus.bitext import Bitext
from pretrans.literalness.corpus.words import letters_of

SHARE = 0.05
BLOCK = 100  # rows that stand in for a document where the corpus names none


def hold_out(bitext: Bitext, seed: int) -> list[str]:
    """Return `train`, `dev` or `test` for each row. Scores play no part.

    Documents are held out whole, but for their pairs that share a sentence with another document,
    such as "Thank you.": those are always training pairs.
    """
    groups = _sharing_groups(bitext.pairs()).tolist()
    block = max(1, min(BLOCK, int(len(bitext) * SHARE)))
    first_row: dict[int, int] = {}
    home: dict[int, str | int | None] = {}  # the one document of each group, if it has only one
    for at, (row, group) in enumerate(zip(bitext, groups, strict=True)):
        first = first_row.setdefault(group, at)
        document = row.doc or first // block
        home[group] = document if home.get(group, document) == document else None
    sizes = Counter(home[group] for group in groups)
    has_shared = bool(sizes.pop(None, 0))
    if len(sizes) + has_shared < 3:
        raise PretransError(
            "training, dev and test sets need three documents with sentences of their own, and"
            f" there are {len(sizes)}. Without a doc column, blocks of lines count as documents",
            bitext.name,
        )
    left = random.Random(seed).sample(list(sizes), len(sizes))
    parts: dict[str | int | None, str] = {}
    for part in ("test", "dev"):
        room = len(bitext) * SHARE
        taken: list[str | int | None] = []
        needed_later = (part == "test") + (not has_shared)  # documents, for dev and for training
        for candidate in left:
            if sizes[candidate] <= room and len(left) - len(taken) > needed_later:
                room -= sizes[candidate]
                taken.append(candidate)
        parts |= dict.fromkeys(taken or [min(left, key=sizes.__getitem__)], part)
        left = [candidate for candidate in left if candidate not in parts]
    return [parts.get(home[group], "train") for group in groups]


def sentence_key(text: str) -> int:
    """Return a number that is equal for texts that differ only in case, spacing or punctuation.

    It is 0 for a blank text.
    """
    letters = letters_of(text) or text.strip()
    digest = hashlib.blake2b(letters.encode(), digest_size=8).digest()
    return int.from_bytes(digest, signed=True) if letters else 0


def _sharing_groups(pairs: Iterable[tuple[str, str]]) -> Positions:
    """A number for each pair, equal for pairs that a chain of shared sentences connects."""
    keys = np.fromiter((sentence_key(text) for pair in pairs for text in pair), np.int64)
    size, written = len(keys) // 2, np.flatnonzero(keys)
    sentences = size + np.unique(keys[written], return_inverse=True)[1]
    links = coo_array((np.ones(len(written), bool), (written // 2, sentences)), (3 * size,) * 2)
    return np.asarray(connected_components(links, directed=False)[1][:size], np.intp)
