"""Jobs on a Dask cluster, whose workers need pretrans installed but share no disk with this one."""

import pickle
from collections.abc import Callable
from concurrent.futures import CancelledError
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from distributed import KilledWorker

from pretrans.batch.cluster import connect
from pretrans.experiment.training.job import TrainingJob
from pretrans.experiment.training.processes import LOG, LocalWorkers, devices
from pretrans.files.access import writing

Files = dict[str, bytes]


class ClusterWorkers:
    """Sends each job with its text to a worker, and brings back the model and its translations."""

    def __init__(self, address: str, jobs: int | None, cpu: bool) -> None:
        self._client, self._cpu = connect(address), cpu
        self.width = jobs or max(1, sum(self._client.nthreads().values()))

    def run(self, job: TrainingJob, progress: Callable[[int], None]) -> int:
        """Do `job` on some worker, and return its exit status. Progress shows when it ends."""
        inputs = {name: Path(path).read_bytes() for name, path in job.files.items()}
        # As bytes, because Dask would search the texts for the names of its own tasks.
        parcel = pickle.dumps((job, inputs, _contents(Path(job.folder)), self._cpu))
        try:
            status, outputs = self._client.submit(_run, parcel, pure=False).result()
        except (KilledWorker, CancelledError, OSError, ImportError, RuntimeError) as error:
            status, outputs = 1, {LOG: f"the cluster failed: {error!r}".encode()}
        _unpack(outputs, Path(job.folder))
        if status == 0:
            progress(job.training.updates)
        return int(status)

    def stop(self) -> None:
        """Leave the cluster, which then forgets the jobs that have not started."""
        self._client.close()


def _run(parcel: bytes) -> tuple[int, Files]:
    job, inputs, earlier, cpu = pickle.loads(parcel)
    with TemporaryDirectory() as root:
        folder, texts = Path(root, "job"), Path(root, "texts")
        _unpack(earlier, folder)
        _unpack(inputs, texts)
        job = replace(job, folder=str(folder), files={name: str(texts / name) for name in inputs})
        return LocalWorkers(devices(1, cpu)).run(job, lambda _: None), _contents(folder)


def _contents(folder: Path) -> Files:
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def _unpack(files: Files, folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    for name, content in files.items():
        with writing(folder / Path(name).name) as file:
            file.write(content)
