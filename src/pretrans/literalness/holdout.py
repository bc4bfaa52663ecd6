"""The paper's 90:5:5 split into training, dev and test sets, keeping each document whole."""

import random
from collections import Counter
from collections.abc import Sequence

from pretrans.errors import PretransError

SHARE = 0.05
BLOCK = 100  # rows that stand in for a document where the corpus names none


def hold_out(documents: Sequence[str], seed: int) -> list[str]:
    """`train`, `dev` or `test` for each row, given its document. Scores play no part."""
    block = max(1, min(BLOCK, int(len(documents) * SHARE)))
    units = [name or at // block for at, name in enumerate(documents)]
    sizes = Counter(units)
    if len(sizes) < 3:
        raise PretransError(
            f"training, dev and test sets need three documents, and there are {len(sizes)}."
            " Without a doc column, the corpus is cut into blocks of lines"
        )
    left = random.Random(seed).sample(list(sizes), len(sizes))
    parts = dict.fromkeys(sizes, "train")
    for part in ("test", "dev"):
        room, taken = len(documents) * SHARE, []
        for unit in left:
            if sizes[unit] <= room:
                room -= sizes[unit]
                taken.append(unit)
        parts |= dict.fromkeys(taken or [min(left, key=sizes.__getitem__)], part)
        left = [unit for unit in left if parts[unit] == "train"]
    return [parts[unit] for unit in units]
