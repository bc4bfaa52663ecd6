"""Grouping sentences of like length, so that little of a neural model's batch is padding."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import Any, TypeVar

T = TypeVar("T")


def groups_within(lengths: Sequence[int], budget: int) -> Iterator[list[int]]:
    """Yield groups of positions in `lengths`, shortest first, for encoding or decoding.

    Padded to its longest member, a group has at most `budget` tokens, or it has one member.
    """
    group: list[int] = []
    for position in sorted(range(len(lengths)), key=lengths.__getitem__):
        if group and (len(group) + 1) * lengths[position] > budget:
            yield group
            group = []
        group.append(position)
    if group:
        yield group


def shuffled_batches(
    pool: Sequence[T], size: int, length: Callable[[T], Any], random: Random
) -> list[list[T]]:
    """Cut `pool` into training batches of `size` items of like `length`, in random order."""
    ordered = sorted(pool, key=length)
    batches = [ordered[start : start + size] for start in range(0, len(ordered), size)]
    random.shuffle(batches)
    return batches
