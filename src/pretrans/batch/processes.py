"""Workers on the cores of this machine."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from typing import Any, NamedTuple

from pretrans.batch.collector import ALLOCATIONS
from pretrans.errors import PretransError

Work = Callable[[list[Any]], Any]
_work: Work  # set in each worker


class ProcessPool(NamedTuple):
    executor: ProcessPoolExecutor
    window: int

    def submit(self, batch: list[Any]) -> Callable[[], Any]:
        return self.executor.submit(_run, batch).result


@contextmanager
def process_pool(work: Work, jobs: int) -> Iterator[ProcessPool]:
    """Start `jobs` processes that do `work`, and stop them when the block ends."""
    # A forked worker shares the loaded pack and the words that it has met; any other gets a copy.
    forks = sys.platform == "linux" and threading.current_thread() is threading.main_thread()
    context = multiprocessing.get_context("fork" if forks else "spawn")
    executor = ProcessPoolExecutor(jobs, context, _start, (work,))
    try:
        yield ProcessPool(executor, window=2 * jobs + 1)
    except BrokenProcessPool:
        raise PretransError(
            "a worker process was killed, perhaps for lack of memory. Try a smaller --jobs"
        ) from None
    finally:
        executor.shutdown(cancel_futures=True)


def _start(work: Work) -> None:
    global _work
    _work = work
    gc.freeze()  # a collection would touch, and so copy, the memory shared with the parent
    gc.set_threshold(ALLOCATIONS)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what an interrupt means
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if hasattr(signal, "SIGHUP"):
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
    threading.Thread(target=_leave_with_parent, daemon=True).start()


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _run(batch: list[Any]) -> Any:
    return _work(batch)
