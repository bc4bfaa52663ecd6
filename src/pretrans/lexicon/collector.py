"""Keeping Python's garbage collector from going through a whole lexicon again and again."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

ALLOCATIONS = 5_000_000  # between collections


@contextmanager
def seldom_collecting() -> Iterator[None]:
    """The tools make millions of objects and hardly any cycles, so collecting only costs time."""
    usual = gc.get_threshold()
    gc.set_threshold(ALLOCATIONS)
    try:
        yield
    finally:
        gc.set_threshold(*usual)
