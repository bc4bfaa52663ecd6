import threading
from itertools import count

from pretrans.errors import PretransError
from pretrans.studio.worker import BackgroundWorker


def test_stale_work_is_dropped_and_a_failure_does_not_stop_the_worker():
    worker, running, closed, failed = BackgroundWorker(), *(threading.Event() for _ in range(3))

    def endless():
        try:
            for step in count():
                running.set()
                yield step
        finally:
            closed.set()

    def failing():
        yield "so far"
        failed.set()
        raise PretransError("it went wrong")

    with worker.turn():
        worker.work("changes", "first edit", endless)
    assert running.wait(30)
    with worker.turn():
        assert worker.work("changes", "first edit", failing).result is not None
        second = worker.work("changes", "second edit", failing)
    assert closed.wait(30) and failed.wait(30)
    running.clear()
    with worker.turn():
        assert (second.result, second.done, second.error) == ("so far", True, "it went wrong")
        worker.work("search", "pattern", endless)
    assert running.wait(30)
    worker.stop()
