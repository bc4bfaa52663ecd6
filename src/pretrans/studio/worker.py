"""Work on the corpus, done in the background in steps so short that typing never waits for it."""

import logging
import threading
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from pretrans.errors import PretransError

LONGEST_HOLD = 0.5  # seconds


@dataclass
class BackgroundWork:
    """A generator that the worker advances, and the last thing that it yielded."""

    key: Hashable  # what the work depends on
    steps: Iterator[Any]
    result: Any = None
    done: bool = False
    error: str | None = None
    started: float = field(default_factory=time.monotonic)


class BackgroundWorker:
    """One thread, which advances the work that was asked for last, and then any other."""

    def __init__(self) -> None:
        self._works: dict[str, BackgroundWork] = {}  # by name, the most urgent last
        self._changed = threading.Condition()  # held during each step, and during each request
        self._waiting: list[None] = []  # one item for each request that wants its turn
        self._resume = 0.0
        self._stopped = False
        self._thread = threading.Thread(target=self._run, name="corpus", daemon=True)
        self._thread.start()

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Keep the worker between two steps while the block runs."""
        self._waiting.append(None)
        with self._changed:
            self._waiting.pop()
            try:
                yield
            finally:
                self._changed.notify()

    def hold(self) -> None:
        """Start no step until `release`, or for a moment: the sentence has an edit to follow."""
        self._resume = time.monotonic() + LONGEST_HOLD

    def release(self) -> None:
        """End a `hold`. Call this within `turn`."""
        self._resume = 0.0

    def work(self, name: str, key: Hashable, start: Callable[[], Iterator[Any]]) -> BackgroundWork:
        """Return the named work, and put it first. If its key is stale, `start()` replaces it.

        Call this, and read the result, within `turn`.
        """
        work = self._works.pop(name, None)
        self._works[name] = work if work and work.key == key else BackgroundWork(key, start())
        return self._works[name]

    def drop(self, *names: str) -> None:
        """Give up work whose result nobody will read. Call this within `turn`."""
        for name in names:
            self._works.pop(name, None)

    def stop(self) -> None:
        """End the thread, after the step that it is taking."""
        with self.turn():
            self._stopped = True
        self._thread.join()

    def _run(self) -> None:
        with self._changed:
            while not self._stopped:
                work = next((w for w in reversed(self._works.values()) if not w.done), None)
                if work is None or self._waiting:
                    self._changed.wait()
                elif (pause := self._resume - time.monotonic()) > 0:
                    self._changed.wait(pause)
                else:
                    _step(work)


def _step(work: BackgroundWork) -> None:
    try:
        work.result = next(work.steps)
    except StopIteration:
        work.done = True
    except PretransError as error:
        work.done, work.error = True, str(error)
    except Exception as error:  # the thread must outlive a fault, or every list would hang
        logging.getLogger(__name__).exception("Work on the corpus failed")
        work.done, work.error = True, f"The studio has a fault: {error!r}"
