import gzip
import json
import lzma
import os
import resource
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from click.testing import CliRunner

from pretrans.commands import main

CORPUS = "".join(f"{n % 100 + 1}万円の猫が{n % 12 + 1}月に来た。\n" for n in range(2500)).encode()
JOBS = pytest.mark.parametrize("jobs", ["1", "2"])


@pytest.fixture(scope="module", autouse=True)
def compiled(ja_fr):
    """The processes find the pack in the cache."""


def hearing():
    """A test run started in the background would pass on its shell's deafness to these."""
    for number in (signal.SIGINT, signal.SIGHUP):
        signal.signal(number, signal.SIG_DFL)


@pytest.fixture
def started(pretrans_command):
    @contextmanager
    def start(*arguments):
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        command = [*pretrans_command, "apply", *map(str, arguments)]
        options = {"bufsize": 0, "start_new_session": True, "preexec_fn": hearing}
        with subprocess.Popen(command, **pipes, **options) as process:
            try:
                yield process
            finally:
                process.kill()

    return start


def wait_for(condition):
    for _ in range(1200):
        if result := condition():
            return result
        time.sleep(0.05)
    pytest.fail("it never happened")


def test_the_three_formats(run_process):
    line = "百万円の猫\u2028。\n\n".encode()
    assert run_process("apply", stdin=line).stdout.decode() == "1000000 円 の chat .\n\n"
    text = run_process("apply", "--level", "c1", "--format", "text", stdin=line)
    assert (text.stdout.decode(), text.stderr) == ("1000000円の猫\u2028。\n\n", b"")
    records = run_process("apply", "--level", "C1", "--format", "jsonl", stdin=line).stdout.decode()
    first, second = map(json.loads, records.splitlines())
    assert "numbers.rules:" in first["edits"][0].pop("origin")
    assert first == {
        "source": "百万円の猫\u2028。",
        "output": "1000000円の猫\u2028。",
        "edits": [{"start": 0, "end": 2, "output": "1000000", "level": "C1", "rule": "number"}],
    }
    assert second == {"source": "", "output": "", "edits": []}


def test_the_launcher_in_an_ascii_locale():
    launcher = Path(__file__).parents[2] / "cli.py"
    environment = os.environ | {"LC_ALL": "C", "PYTHONIOENCODING": "ascii"}
    command = [sys.executable, launcher, "apply", "--encoding", "cp932"]
    run = subprocess.run(
        command, input="八月だ".encode("cp932"), capture_output=True, env=environment
    )
    assert run.stdout.decode() == "août だ\n"


def test_the_core_imports_nothing_heavy():
    code = "import sys, pretrans.commands.corpus.apply as a; a.Pack; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "pretrans.pack.pack" in modules
    assert not {"torch", "numpy", "lark", "pretrans.experiment"} & set(modules)


def test_two_jobs_give_the_bytes_of_one_and_output_may_be_the_input(run_process, tmp_path):
    one = run_process("apply", stdin=CORPUS)
    assert one.stderr.startswith(b"2500 lines, ")
    (path := tmp_path / "a.xz").write_bytes(lzma.compress(CORPUS))
    assert run_process("apply", path, "--jobs", "2", "-o", path).returncode == 0
    assert lzma.decompress(path.read_bytes()) == one.stdout


@JOBS
def test_a_line_gets_its_answer_at_once(started, jobs):
    with started("--jobs", jobs) as process:
        for line, answer in [("百円\n", "100 円\n"), ("千円\n", "1000 円\n")]:
            process.stdin.write(line.encode())
            assert process.stdout.readline().decode() == answer


def test_head_ends_it_quietly(started, tmp_path):
    (path := tmp_path / "a.ja").write_bytes(CORPUS * 3)
    with started(path, "--jobs", "2") as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@pytest.mark.parametrize(
    ("jobs", "fault"),
    [("2", "SIGINT"), ("1", "SIGTERM"), ("2", "SIGHUP"), ("2", "kill a worker")],
)
def test_a_stopped_run_leaves_the_old_file(started, tmp_path, jobs, fault):
    (output := tmp_path / "out").write_text("old")
    with started("--jobs", jobs, "-o", output) as process:
        process.stdin.write(CORPUS[: CORPUS.index(b"\n", 40_000) + 1])
        wait_for(lambda: any(draft.stat().st_size for draft in tmp_path.glob(".*.part")))
        if fault == "kill a worker":
            children = subprocess.check_output(["pgrep", "-P", str(process.pid)])
            os.kill(int(children.split()[0]), signal.SIGKILL)
        else:
            os.killpg(process.pid, getattr(signal, fault))
        _, errors = process.communicate(CORPUS)
    assert process.returncode != 0
    assert b"Traceback" not in errors
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("out", "old")]


def test_a_full_disk_leaves_the_old_file(run_process, tmp_path):
    (output := tmp_path / "out").write_text("old")

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))

    run = run_process("apply", "--jobs", "2", "-o", output, stdin=CORPUS, preexec_fn=limit)
    assert (run.returncode, run.stderr.decode()) == (1, f"{output}: File too large\n")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("out", "old")]


def test_bad_input_late_in_a_file_leaves_the_old_one(run_process, tmp_path):
    (path := tmp_path / "a.gz").write_bytes(data := gzip.compress(CORPUS + b"\xff\n"))
    run = run_process("apply", path, "-o", path, "--level", "C0")
    assert (run.returncode, path.read_bytes()) == (1, data)
    assert run.stderr.decode().startswith(f"{path}:2501: this line is not utf-8 text")


def test_the_shell_s_redirections(pretrans_command, tmp_path):
    (corpus := tmp_path / "a.ja").write_text("百円\n", "utf-8")
    (log := tmp_path / "log").write_text("old\n")

    def run(script):
        command = ["sh", "-c", f'"$@" apply -q a.ja {script}', "sh", *pretrans_command]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        return done.returncode, done.stderr

    assert run(">> a.ja")[1].startswith("a.ja: the output goes into this file")
    assert run("-o /dev/stdout >> log") == (0, "")
    assert run(">&-") == (1, "standard output is closed. Name a file to write with -o.\n")
    assert (corpus.read_text("utf-8"), log.read_text("utf-8")) == ("百円\n", "old\n100 円\n")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.ja"], "missing.ja: No such file"),
        (["-o", "no/such/folder"], "no/such: there is no such folder"),
        (["--column", "1", "--field", "ja"], "--column is for TSV"),
        (["--glossary", "missing.tsv"], "missing.tsv: there is no such glossary"),
        (["--glossary", "g.tsv", "-o", "g.tsv"], "g.tsv: the output would replace this input"),
        (["-o", "pack/pack.rules"], "pack.rules: the output would replace this input"),
        (["g.tsv", "-o", "a.xlsx"], "the output will be tsv"),
        (["g.tsv", "--format", "jsonl"], "use --format tokens or text"),
        (["--slots", "s"], "--slots needs --recipe"),
        (["--recipe", "pack"], "Leave out --pack"),
    ],
)
def test_a_mistake_gets_a_message(write_pack, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    write_pack('analyser words\nlevel C2\nrule cat: "cat" -> "chat"')
    Path("g.tsv").write_text("dog\tchien\n")
    result = CliRunner().invoke(
        main, ["apply", "--pack", "pack", *arguments], catch_exceptions=False
    )
    assert result.exit_code != 0
    assert message in result.stderr
    assert Path("g.tsv").read_text() == "dog\tchien\n"
