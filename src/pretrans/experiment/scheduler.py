"""Running jobs side by side, one on each GPU or core."""

import os
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from queue import SimpleQueue
from typing import Any

from tqdm import tqdm

from pretrans.experiment.job import Job, read_history
from pretrans.experiment.store import write_lines

WORKER = (sys.executable, "-P", "-m", "pretrans.experiment.worker")
ENVIRONMENT = {
    "OMP_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    # Without these, glibc hands every large tensor back to the kernel: a quarter slower.
    "MALLOC_MMAP_THRESHOLD_": "1000000000",
    "MALLOC_TRIM_THRESHOLD_": "2000000000",
    # A kernel is built for each shape of matrix, and by default too few are kept.
    "ONEDNN_PRIMITIVE_CACHE_CAPACITY": "8192",
    "LRU_CACHE_CAPACITY": "8192",
    # From torch 2.6, OpenNMT's checkpoints load only so. The worker loads none but its own.
    "TORCH_FORCE_NO_WEIGHTS_ONLY_LOAD": "1",
}
NO_GPU = ""
# In a log file, progress is a plain line every two minutes.
LOGGED: dict[str, Any] = {
    "bar_format": "{desc}: {percentage:.0f}% after {elapsed}, {remaining} left\n",
    "mininterval": 120,
    "maxinterval": 600,
}


@dataclass(frozen=True)
class Task:
    label: str
    job: Job
    when_done: Callable[[], None]


def devices(jobs: int | None, cpu: bool) -> list[str]:
    """A value of CUDA_VISIBLE_DEVICES for each run that can go on at one time."""
    found = [] if cpu else _gpus()
    if not found:
        cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
        found = [NO_GPU] * (cores or 1)
    return [found[number % len(found)] for number in range(jobs or len(found))]


def failure(folder: Path) -> str | None:
    """Why the last attempt at a job failed, if it did."""
    path = folder / "failure.txt"
    return path.read_text("utf-8").strip() if path.exists() else None


class Scheduler:
    def __init__(self, slots: Sequence[str]) -> None:
        self.free: SimpleQueue[str] = SimpleQueue()
        for slot in slots:
            self.free.put(slot)
        self.width = len(slots)
        self.lock = threading.Lock()
        self.processes: list[subprocess.Popen[bytes]] = []
        self.stopping = False

    def run(self, tasks: Sequence[Task]) -> list[Task]:
        """Do every task, whatever becomes of the others, and return those that failed."""
        bar = tqdm(
            desc=f"{len(tasks)} to train",
            total=sum(task.job.training.updates for task in tasks),
            initial=sum(_resumed_at(task.job) for task in tasks),
            unit=" updates",
            smoothing=0,
            miniters=1,
            **({} if sys.stderr.isatty() else LOGGED),
        )
        with bar, ThreadPoolExecutor(self.width) as pool:
            try:
                done = list(pool.map(lambda task: self._attend(task, bar), tasks))
            finally:
                with self.lock:
                    self.stopping = True
                    for process in self.processes:
                        process.kill()
        return [task for task, success in zip(tasks, done, strict=True) if not success]

    def _attend(self, task: Task, bar: Any) -> bool:
        folder = Path(task.job.folder)
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "failure.txt").unlink(missing_ok=True)
        device = self.free.get()
        try:
            status = self._work(task.job, device, bar)
        finally:
            self.free.put(device)
        if status == 0:
            task.when_done()
            _say(f"Finished {task.label}.")
        elif not self.stopping:
            log = folder / "log.txt"
            lines = log.read_text("utf-8", "replace").strip().splitlines()
            reason = lines[-1] if lines and status > 0 else f"killed or stopped, status {status}"
            write_lines(folder / "failure.txt", [reason])
            _say(f"FAILED {task.label}: {reason} (see {log})")
        return status == 0

    def _work(self, job: Job, device: str, bar: Any) -> int:
        reached = _resumed_at(job)
        with self.lock:
            if self.stopping:
                return 1
            with Path(job.folder, "log.txt").open("wb") as log:
                process = subprocess.Popen(
                    WORKER,
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=log,
                    env=os.environ | ENVIRONMENT | {"CUDA_VISIBLE_DEVICES": device},
                    process_group=0,  # Ctrl-C stops the harness, and is no failure of this run
                )
            self.processes.append(process)
        assert process.stdin and process.stdout
        with process:
            with suppress(BrokenPipeError):  # it has died already, as its status will say
                os.write(process.stdin.fileno(), job.to_json().encode() + b"\n")
            for line in process.stdout:
                if line.strip().isdigit():
                    with self.lock:
                        bar.update(int(line) - reached)
                    reached = int(line)
            process.wait()  # before its input closes, which would stop it
        with self.lock:
            bar.total -= job.training.updates - reached
        return process.returncode


def _say(message: str) -> None:
    if sys.stderr.isatty():
        tqdm.write(message, sys.stderr)
    else:
        sys.stderr.write(message + "\n")


def _resumed_at(job: Job) -> int:
    return max((int(point["update"]) for point in read_history(Path(job.folder))), default=0)


def _gpus() -> list[str]:
    probe = [sys.executable, "-P", "-c", "import torch; print(torch.cuda.device_count())"]
    answer = subprocess.run(probe, capture_output=True, text=True, check=False).stdout.strip()
    count = int(answer) if answer.isdigit() else 0
    visible = os.environ.get("CUDA_VISIBLE_DEVICES")
    return visible.split(",")[:count] if visible else [str(number) for number in range(count)]
