"""Keeping Python's garbage collector from going through a whole pack again and again."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

ALLOCATIONS = 1_000_000  # between collections


@contextmanager
def seldom_collecting() -> Iterator[None]:
    """Collect seldom within the block. Batches make millions of objects and hardly any cycles."""
    usual = gc.get_threshold()
    gc.set_threshold(ALLOCATIONS)
    try:
        yield
    finally:
        if usual[0] != ALLOCATIONS:  # or else another block, which may have ended, set it
            gc.set_threshold(*usual)


def leave_to_the_system(value: object) -> None:
    """Never free `value`, for a process that is about to end. Taking a pack apart is slow."""
    cycle = [value]
    cycle.append(cycle)
    gc.freeze()
