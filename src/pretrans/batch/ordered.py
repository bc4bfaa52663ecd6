"""Results in the order of their batches, with a bounded number under way."""

from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from threading import Event

from pretrans.batch.job import Done
from pretrans.files.corpus.batches import Batch

# Starts a batch, and returns a function that waits a moment for its result, or gives None.
Submit = Callable[[Batch], Callable[[], Done | None]]


def run_ordered(
    batches: Iterable[Batch], submit: Submit, deliver: Callable[[Done], None], window: int
) -> None:
    """A thread delivers, so a result goes out even while the next batch has yet to arrive."""
    stopped = Event()

    def hand_over(poll: Callable[[], Done | None]) -> None:
        try:
            while not stopped.is_set():
                if (done := poll()) is not None:
                    deliver(done)
                    return
        except BaseException:
            stopped.set()  # a later batch must not take this one's place
            raise

    pending: deque[Future[None]] = deque()
    writer = ThreadPoolExecutor(1)
    try:
        for batch in batches:
            pending.append(writer.submit(hand_over, submit(batch)))
            while pending and (len(pending) > window or pending[0].done()):
                pending.popleft().result()
        while pending:
            pending.popleft().result()
    finally:
        stopped.set()
        writer.shutdown(cancel_futures=True)
