"""Letting a command's process end without first taking its packs and counts apart."""

import atexit
import gc
from collections.abc import Iterator
from contextlib import contextmanager

from pretrans.batch.collector import leave_to_the_system, seldom_collecting


@contextmanager
def last_work() -> Iterator[None]:
    """Collect garbage seldom within the block, and never go through what it leaves behind."""
    with seldom_collecting():
        try:
            yield
        finally:
            gc.freeze()


def keep_to_the_end(*values: object) -> None:
    """Leave these values, in place of any given before, for the end of the process to free."""
    atexit.unregister(leave_to_the_system)
    atexit.register(leave_to_the_system, values)
