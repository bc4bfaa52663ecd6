"""Running jobs side by side, with their progress shown and their failures recorded."""

import sys
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

from tqdm import tqdm

from pretrans.experiment.store import write_lines
from pretrans.experiment.training.job import TrainingJob, chosen_checkpoint, read_history
from pretrans.experiment.training.processes import LOG

# In a log file, progress is a plain line every two minutes.
LOGGED: dict[str, Any] = {
    "bar_format": "{desc}: {percentage:.0f}% after {elapsed}, {remaining} left\n",
    "mininterval": 120,
    "maxinterval": 600,
}


@dataclass(frozen=True)
class Task:
    """A job, what messages call it, and what to do once it has succeeded."""

    label: str
    job: TrainingJob
    when_done: Callable[[], None]


class Workers(Protocol):
    """Where jobs run: processes on this machine, or a cluster."""

    width: int
    """How many jobs may be under way at one time."""

    def run(self, job: TrainingJob, progress: Callable[[int], None]) -> int:
        """Do `job`, leaving its output and log in its folder, and return the exit status."""

    def stop(self) -> None:
        """End the jobs that are running, and start no more."""


def failure(folder: Path) -> str | None:
    """Return why the last attempt at the job in `folder` failed, if it did."""
    path = folder / "failure.txt"
    return path.read_text("utf-8").strip() if path.exists() else None


def run_tasks(tasks: Sequence[Task], workers: Workers) -> list[Task]:
    """Do every task, whatever becomes of the others, and return those that failed."""
    bar: Any = tqdm(
        desc=f"{len(tasks)} to train",
        total=sum(task.job.training.updates for task in tasks),
        initial=sum(_resumed_at(task.job) for task in tasks),
        unit=" updates",
        smoothing=0,
        miniters=1,
        **({} if sys.stderr.isatty() else LOGGED),
    )
    lock, stopping = threading.Lock(), threading.Event()

    def attend(task: Task) -> bool:
        folder, reached = Path(task.job.folder), _resumed_at(task.job)

        def progress(update: int) -> None:
            nonlocal reached
            with lock:
                bar.update(update - reached)
            reached = update

        folder.mkdir(parents=True, exist_ok=True)
        (folder / "failure.txt").unlink(missing_ok=True)
        status = workers.run(task.job, progress)
        with lock:
            bar.total -= task.job.training.updates - reached
        if status == 0:
            task.when_done()
            _say(f"Finished {task.label}.")
        elif not stopping.is_set():
            lines = (folder / LOG).read_text("utf-8", "replace").strip().splitlines()
            reason = lines[-1] if lines and status > 0 else f"killed or stopped, status {status}"
            write_lines(folder / "failure.txt", [reason])
            _say(f"FAILED {task.label}: {reason} (see {folder / LOG})")
        return status == 0

    with bar, ThreadPoolExecutor(workers.width) as pool:
        try:
            done = list(pool.map(attend, tasks))
        finally:
            stopping.set()
            workers.stop()
    return [task for task, success in zip(tasks, done, strict=True) if not success]


def _say(message: str) -> None:
    if sys.stderr.isatty():
        tqdm.write(message, sys.stderr)
    else:
        sys.stderr.write(message + "\n")


def _resumed_at(job: TrainingJob) -> int:
    folder = Path(job.folder)
    return int(read_history(folder)[-1]["update"]) if chosen_checkpoint(folder) else 0
