"""A job on several cores of this machine."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool

from pretrans.batch.job import Done, Job
from pretrans.batch.ordered import run_ordered
from pretrans.errors import PretransError
from pretrans.files.corpus.batches import Batch

_job: Job  # set in each worker


def run_on_processes(
    job: Job, batches: Iterable[Batch], deliver: Callable[[Done], None], jobs: int
) -> None:
    # A forked worker shares the loaded pack; elsewhere it is sent a copy.
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else None)
    pool = ProcessPoolExecutor(jobs, context, _start, (job,))

    def submit(batch: Batch) -> Callable[[], Done | None]:
        future = pool.submit(_run, batch)
        return lambda: future.result() if wait([future], 0.2).done else None

    try:
        run_ordered(batches, submit, deliver, window=3 * jobs)
    except BrokenProcessPool:
        raise PretransError("a worker process was killed, perhaps for lack of memory") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _start(job: Job) -> None:
    global _job
    _job = job
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what an interrupt means
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_leave_with_parent, daemon=True).start()


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _run(batch: Batch) -> Done:
    return _job.run(batch)
