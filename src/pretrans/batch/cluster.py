"""A job on a Dask cluster. Its workers need pretrans installed, but not the pack."""

import pickle
import time
from collections.abc import Callable, Iterable
from concurrent.futures import CancelledError
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import uuid4

from distributed import Client, KilledWorker, Worker, WorkerPlugin, get_worker

from pretrans.batch.job import Done, Job
from pretrans.batch.ordered import run_ordered
from pretrans.errors import PretransError
from pretrans.files.corpus.batches import Batch
from pretrans.pack.pack import Pack

CONNECT_SECONDS = 10
PATIENCE_SECONDS = 120  # how long the cluster may be without a worker


class JobPlugin(WorkerPlugin):
    """Carries the pack to every worker, including one that joins or restarts midway."""

    def __init__(self, job: Job) -> None:
        pack = job.pack
        self._settings = job[1:]
        self._pack = pickle.dumps((pack.program, pack.lexicons, pack.dictionary))
        self._dictionaries = [Path(name).read_bytes() for name in pack.program.dictionaries]

    def setup(self, worker: Worker) -> None:
        program, lexicons, dictionary = pickle.loads(self._pack)
        self._folder = TemporaryDirectory()
        paths = [Path(self._folder.name, f"{n}.dic") for n in range(len(self._dictionaries))]
        for path, content in zip(paths, self._dictionaries, strict=True):
            path.write_bytes(content)
        program = program._replace(dictionaries=[str(path) for path in paths])
        self.job = Job(Pack(program, lexicons, dictionary), *self._settings)

    def teardown(self, worker: Worker) -> None:
        self._folder.cleanup()


def run_on_cluster(
    job: Job, batches: Iterable[Batch], deliver: Callable[[Done], None], address: str
) -> None:
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise PretransError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    name = f"pretrans-{uuid4()}"
    staffed = time.monotonic()

    def submit(batch: Batch) -> Callable[[], Done | None]:
        # As bytes, because Dask would search a list of texts for the names of its own tasks.
        future = client.submit(_run, name, pickle.dumps(batch), pure=False)

        def poll() -> Done | None:
            nonlocal staffed
            with suppress(TimeoutError):
                done = Done(*future.result(timeout=1))
                staffed = time.monotonic()
                return done
            if client.nthreads():
                staffed = time.monotonic()
            elif time.monotonic() - staffed > PATIENCE_SECONDS:
                raise PretransError(f"{address} has had no worker for {PATIENCE_SECONDS} seconds")
            return None

        return poll

    with client:
        try:
            try:
                client.register_plugin(JobPlugin(job), name=name)
            except (ImportError, RuntimeError) as error:
                raise PretransError(
                    f"install this pretrans on the whole cluster: {error}"
                ) from None
            window = 4 * max(len(client.nthreads()), 4)
            run_ordered(batches, submit, deliver, window)
        except (KilledWorker, CancelledError, ConnectionError) as error:
            raise PretransError(f"the cluster at {address} failed: {error}") from None
        finally:
            with suppress(Exception):  # the scheduler may be what failed
                client.unregister_worker_plugin(name)


def _run(name: str, batch: bytes) -> tuple[bytes, int, int]:
    plugin = get_worker().plugins[name]
    assert isinstance(plugin, JobPlugin)
    return (*plugin.job.run(pickle.loads(batch)),)
