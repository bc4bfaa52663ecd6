"""Doing the same work on many batches, here or on workers, with the results in order."""

import os
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path
from typing import Any, Protocol, TypeVar

from pretrans.batch.collector import seldom_collecting
from pretrans.errors import require_extra

T = TypeVar("T")
R = TypeVar("R")

ALONE_SECONDS = 0.5  # of work, after which the input counts as large
WORKER_MEMORY = 500 * 2**20  # bytes to allow for each process


class WorkerPool(Protocol):
    """Workers that all have the same work."""

    @property
    def window(self) -> int:
        """How many batches should be under way to keep every worker busy."""

    def submit(self, batch: list[Any], /) -> Callable[[], Any]:
        """Start on a batch, and return a function that waits for its result."""


def map_batches(
    work: Callable[[list[T]], R],
    batches: Iterable[list[T]],
    jobs: int | None = None,
    cluster: str | None = None,
) -> Generator[R, None, None]:
    """Yield `work(batch)` for each batch, in order, reading only a few batches ahead.

    It runs on `jobs` processes, or on the Dask scheduler at the address `cluster`. With neither,
    it starts in this process, and moves to every core if the input proves large. `work` must be
    picklable, and each worker gets it once. An empty batch says that the input has paused: all
    earlier results are yielded before more is read.
    """
    with seldom_collecting():
        yield from _results(work, iter(batches), jobs, cluster)


def _results(
    work: Callable[[list[T]], R], rest: Iterator[list[T]], jobs: int | None, cluster: str | None
) -> Iterator[R]:
    if cluster:
        require_extra("cluster", "distributed")
        from pretrans.batch.cluster import cluster_pool

        with cluster_pool(work, cluster) as workers:
            yield from _in_order(workers, work, rest)
        return
    if jobs is None:
        busy = 0.0
        for batch in rest:
            if busy > ALONE_SECONDS and len(batch) > 1:
                rest, jobs = chain([batch], rest), default_jobs()
                break
            started = time.process_time()
            result = work(batch)
            busy += time.process_time() - started
            yield result
    if jobs is None or jobs == 1:
        yield from map(work, rest)
        return
    from pretrans.batch.processes import process_pool

    with process_pool(work, jobs) as pool:
        yield from _in_order(pool, work, rest)


def in_batches(items: Iterable[T], size: int = 2000) -> Iterator[list[T]]:
    """Yield `items` in lists of `size`; the last may be shorter."""
    rest = iter(items)
    while batch := list(islice(rest, size)):
        yield batch


def default_jobs() -> int:
    """Return how many processes to use: one for each core, within a container's limits."""
    if threading.current_thread() is not threading.main_thread():  # where forking is not safe
        return 1
    limits = [len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()]
    with suppress(OSError, ValueError):
        quota, period = Path("/sys/fs/cgroup/cpu.max").read_text().split()
        limits.append(round(int(quota) / int(period)))
    with suppress(OSError, ValueError):
        limits.append(int(Path("/sys/fs/cgroup/memory.max").read_text()) // WORKER_MEMORY)
    with suppress(AttributeError, OSError, ValueError):
        limits.append(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") // WORKER_MEMORY)
    return min(limit or 1 for limit in limits)


def _in_order(
    pool: WorkerPool, work: Callable[[list[T]], R], batches: Iterator[list[T]]
) -> Iterator[R]:
    pending: deque[Callable[[], R]] = deque()
    for batch in batches:
        if batch:
            pending.append(pool.submit(batch))
        while pending and (not batch or len(pending) >= pool.window):
            yield pending.popleft()()
        if not batch:
            yield work(batch)
    while pending:
        yield pending.popleft()()
