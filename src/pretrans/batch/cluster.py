"""Workers on a Dask cluster. They need pretrans installed, but not the pack."""

import io
import pickle
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from uuid import uuid4

from distributed import Client, KilledWorker, Worker, WorkerPlugin, get_worker

from pretrans.batch.collector import seldom_collecting
from pretrans.batch.processes import Work
from pretrans.errors import PretransError
from pretrans.pack.pack import Pack

CONNECT_SECONDS = 10
PATIENCE_SECONDS = 120  # how long the cluster may be without a worker
RECOUNT_SECONDS = 5  # how often the workers are counted, since more may join


class WorkPlugin(WorkerPlugin):
    """Carries the work, with its packs, to every worker, even one that joins midway."""

    def __init__(self, work: Work) -> None:
        paths: list[str] = []  # of the analysers' user dictionaries, which must travel too

        class Sender(pickle.Pickler):
            def persistent_id(self, value: object) -> int | None:
                if isinstance(value, Pack):
                    paths.extend(value.program.dictionaries)
                return (
                    paths.index(value) if paths and type(value) is str and value in paths else None
                )

        Sender(pickled := io.BytesIO()).dump(work)
        self._work = pickled.getvalue()
        self._dictionaries = [(Path(path).name, Path(path).read_bytes()) for path in paths]

    def setup(self, worker: Worker) -> None:
        self._undo = ExitStack()
        self._undo.enter_context(seldom_collecting())
        folder = self._undo.enter_context(TemporaryDirectory())
        paths = []
        for number, (name, content) in enumerate(self._dictionaries):
            paths.append(Path(folder, f"{number}-{name}"))
            paths[-1].write_bytes(content)

        class Receiver(pickle.Unpickler):
            def persistent_load(self, number: int) -> str:
                return str(paths[number])

        self.work: Work = Receiver(io.BytesIO(self._work)).load()

    def teardown(self, worker: Worker) -> None:
        self._undo.close()


class ClusterPool:
    def __init__(self, client: Client, plugin: str, address: str) -> None:
        self._client, self._plugin, self._address = client, plugin, address
        self._counted = self._staffed = time.monotonic()
        self._workers = len(client.nthreads())

    @property
    def window(self) -> int:
        return 3 * max(self._workers, 2)

    def submit(self, batch: list[Any]) -> Callable[[], Any]:
        # As bytes, because Dask would search a list of texts for the names of its own tasks.
        future = self._client.submit(_run, self._plugin, pickle.dumps(batch), pure=False)

        def result() -> Any:
            self._staffed = time.monotonic()
            while True:
                self._count_workers()
                with suppress(TimeoutError):
                    return pickle.loads(future.result(timeout=1))

        return result

    def _count_workers(self) -> None:
        now = time.monotonic()
        if now - self._counted > RECOUNT_SECONDS:
            self._counted, self._workers = now, len(self._client.nthreads())
        if self._workers:
            self._staffed = now
        elif now - self._staffed > PATIENCE_SECONDS:
            raise PretransError(f"{self._address} has had no worker for {PATIENCE_SECONDS} seconds")


def connect(address: str) -> Client:
    """Return a client of the Dask scheduler at `address`. Raises PretransError if there is none."""
    try:
        return Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise PretransError(f"cannot reach a Dask scheduler at {address}: {error}") from None


@contextmanager
def cluster_pool(work: Work, address: str) -> Iterator[ClusterPool]:
    """Send `work` to the workers of the scheduler at `address`, and take it back afterwards."""
    name = f"pretrans-{uuid4()}"
    with connect(address) as client:
        try:
            try:
                client.register_plugin(WorkPlugin(work), name=name)
            except (ImportError, RuntimeError) as error:
                message = f"install this pretrans on the whole cluster: {error}"
                raise PretransError(message) from None
            yield ClusterPool(client, name, address)
        except (KilledWorker, CancelledError, ConnectionError) as error:
            raise PretransError(f"the cluster at {address} failed: {error}") from None
        finally:
            with suppress(Exception):  # the scheduler may be what failed
                client.unregister_worker_plugin(name)


def _run(name: str, batch: bytes) -> bytes:
    plugin = get_worker().plugins[name]
    assert isinstance(plugin, WorkPlugin)
    return pickle.dumps(plugin.work(pickle.loads(batch)))
