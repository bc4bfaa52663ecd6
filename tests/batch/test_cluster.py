"""A real Dask scheduler and two workers, on loopback."""

import json
import shutil
import socket
import subprocess
import sys
import time

import pytest

distributed = pytest.importorskip("distributed")

LINES = [f"{n % 100 + 1}万円の猫が{n % 12 + 1}月に来た。\n".encode() for n in range(12_000)]


@pytest.fixture
def cluster(tmp_path):
    file = tmp_path / "scheduler.json"
    common = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]

    def start(role, *arguments):
        command = [sys.executable, "-m", f"distributed.cli.dask_{role}", *common, *arguments]
        return subprocess.Popen(command, stderr=subprocess.DEVNULL, cwd=tmp_path)

    processes = [start("scheduler", "--port", "0", "--scheduler-file", file)]
    try:
        for _ in range(600):
            if file.exists() and file.read_text().rstrip().endswith("}"):
                break
            time.sleep(0.1)
        address = json.loads(file.read_text())["address"]
        processes += [start("worker", address, "--nthreads", "1", "--no-nanny") for _ in range(2)]
        with distributed.Client(address) as client:
            client.wait_for_workers(2, timeout=60)
        yield address, processes[1:]
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_a_cluster_gives_the_bytes_of_one_job_though_a_worker_dies(
    cluster, write_pack, pretrans_command, run_process
):
    address, workers = cluster
    pack = write_pack('extends ja-fr\nlevel C2\npass cats first\nrule cat: "猫" -> "minou"')
    expected = run_process("apply", "--pack", pack, stdin=b"".join(LINES)).stdout
    corpus = pack.with_name("corpus.ja")
    corpus.write_bytes(b"".join(LINES))
    command = [*pretrans_command, "apply", corpus, "--pack", pack, "--cluster", address]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        head = process.stdout.read(len(expected) // 20)
        shutil.rmtree(pack)  # the workers were sent the pack
        workers[0].kill()
        assert head + process.stdout.read() == expected
    assert process.returncode == 0
    assert expected.count(b"minou") == len(LINES)


def test_an_address_without_a_scheduler_gets_a_message(monkeypatch):
    from pretrans import PretransError
    from pretrans.batch import cluster

    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.5)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = "tcp://{}:{}".format(*unused.getsockname())
        with pytest.raises(PretransError, match="cannot reach a Dask scheduler"):
            cluster.connect(address)
