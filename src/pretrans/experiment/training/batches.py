"""Training batches, as a function of the seed and the batch's number alone.

OpenNMT's own reader starts over when a run resumes, repeats the same batches in every epoch, and
drops a pair whose source is already in the batch, which happens more often in some arms.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import count
from random import Random

from pretrans.batch.lengths import shuffled_batches
from pretrans.experiment.training.copying import Exercises

EncodedPair = tuple[list[int], list[int]]
Encoder = Callable[[str], list[int]]
POOL = 100  # batches whose pairs are drawn together, then grouped by length to save padding


def batches(
    pairs: Sequence[tuple[str, str]],
    encoders: tuple[Encoder, Encoder],
    exercises: Exercises,
    size: int,
    seed: int,
    start: int = 0,
) -> Iterator[list[EncodedPair]]:
    """Yield batches of exactly `size` pairs, without end, from number `start` on."""

    @lru_cache(maxsize=1)
    def order(epoch: int) -> list[int]:
        return Random(f"order {seed} {epoch}").sample(range(len(pairs)), len(pairs))

    first, skipped = divmod(start, POOL)
    for pool in count(first):
        random = Random(f"{seed} {pool}")
        examples = []
        for position in range(pool * POOL * size, (pool + 1) * POOL * size):
            epoch, place = divmod(position, len(pairs))
            source, target = exercises.alter(*pairs[order(epoch)[place]], random)
            examples.append((encoders[0](source), encoders[1](target)))
        shuffled = shuffled_batches(examples, size, _longer_side, Random(f"batches {seed} {pool}"))
        yield from shuffled[skipped if pool == first else 0 :]


def _longer_side(example: EncodedPair) -> int:
    return max(map(len, example))
