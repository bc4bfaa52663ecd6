"""Worker processes on this machine, one on each GPU or core."""

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue

from pretrans.batch.parallel import default_jobs
from pretrans.experiment.training.job import TrainingJob

WORKER = (sys.executable, "-P", "-m", "pretrans.experiment.training.worker")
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
LOG = "log.txt"


def devices(jobs: int | None, cpu: bool) -> list[str]:
    """Return a value of CUDA_VISIBLE_DEVICES for each run that can go on at one time."""
    found = [] if cpu else _gpus()
    if not found:
        found = [NO_GPU] * default_jobs()
    return [found[number % len(found)] for number in range(jobs or len(found))]


class LocalWorkers:
    """Runs each job in a process of its own, on whichever of `devices` is free."""

    def __init__(self, devices: Sequence[str]) -> None:
        self.width = len(devices)
        self._free: SimpleQueue[str] = SimpleQueue()
        for device in devices:
            self._free.put(device)
        self._lock = threading.Lock()
        self._processes: set[subprocess.Popen[bytes]] = set()
        self._stopped = False

    def run(self, job: TrainingJob, progress: Callable[[int], None]) -> int:
        """Do `job`, calling `progress` with each update's number, and return the exit status."""
        device = self._free.get()
        try:
            return self._run_on(device, job, progress)
        finally:
            self._free.put(device)

    def stop(self) -> None:
        """End the jobs that are running, and start no more."""
        with self._lock:
            self._stopped = True
            for process in self._processes:
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)

    def _run_on(self, device: str, job: TrainingJob, progress: Callable[[int], None]) -> int:
        with self._lock:
            if self._stopped:
                return 1
            with Path(job.folder, LOG).open("wb") as log:
                process = subprocess.Popen(
                    WORKER,
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=log,
                    env=os.environ | ENVIRONMENT | {"CUDA_VISIBLE_DEVICES": device},
                    process_group=0,  # Ctrl-C stops the harness, and is no failure of this run
                )
            self._processes.add(process)
        assert process.stdin and process.stdout
        with process:
            with suppress(BrokenPipeError):  # it has died already, as its status will say
                os.write(process.stdin.fileno(), job.to_json().encode() + b"\n")
            for line in process.stdout:
                if line.strip().isdigit():
                    progress(int(line))
            process.wait()  # before its input closes, which would stop it
        with self._lock:
            self._processes.remove(process)
        return process.returncode


def _gpus() -> list[str]:
    probe = [sys.executable, "-P", "-c", "import torch; print(torch.cuda.device_count())"]
    answer = subprocess.run(probe, capture_output=True, text=True, check=False).stdout.strip()
    count = int(answer) if answer.isdigit() else 0
    visible = os.environ.get("CUDA_VISIBLE_DEVICES")
    return visible.split(",")[:count] if visible else [str(number) for number in range(count)]
