"""The whole harness, with real training."""

import json
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest
import sacrebleu
from click.testing import CliRunner
from filelock import FileLock

from pretrans.commands import main
from pretrans.experiment.training import processes
from pretrans.experiment.training.job import chosen_update, read_history
from pretrans.experiment.training.opennmt import OpenNMTBackend
from pretrans.files.lines import read_lines


def results(folder):
    return json.loads((folder / "results.json").read_bytes())


def test_the_toy_learns_and_its_scores_are_those_of_its_translations(toy, shipped):
    references = [list(read_lines(shipped / "toy/toy.test.fr"))]
    runs = results(toy)["runs"]
    assert len({(run["arm"], run["seed"], run["hypotheses"]) for run in runs}) == 6
    for run in runs:
        hypotheses = list(read_lines(toy / run["hypotheses"]))
        assert (run["test"], run["size"]) == ("toy.test", 400)
        assert run["bleu"] == pytest.approx(sacrebleu.corpus_bleu(hypotheses, references).score)
        assert run["bleu"] > 25


def test_the_report_has_tests_accuracies_curves_and_samples(toy):
    found = {r["metric"]: r for r in results(toy)["sizes"][0]["comparisons"][0]["results"]}
    assert {"chrF", "TER", "tokenised BLEU", "% numbers", "% dates", "% names"} < set(found)
    assert 0.8 < found["length ratio"]["arms"][0]["mean"] < 1.2
    assert all(d["low"] < d["absolute"] < d["high"] for d in found["BLEU"]["differences"])
    page = (toy / "report.html").read_text("utf-8")
    assert page.count("<img") == 4 and "C4 writes" in page
    for name in ("report.md", "report.tex", "results.json"):
        text = (toy / name).read_text("utf-8")
        assert "。" not in text and str(toy) not in text


def test_slots_bring_out_the_numbers_that_the_baseline_loses(toy):
    counts = {run["arm"]: run["insertions"]["numbers"] for run in results(toy)["runs"]}
    (plain, _), (hidden, total) = counts["C0"], counts["best"]
    assert plain < 0.9 * total <= hidden
    assert "% terms unseen" in (toy / "report.md").read_text("utf-8")


def test_another_machine_repeats_nothing(toy, shipped, tmp_path, monkeypatch):
    shutil.copytree(toy / "runs", tmp_path / "runs")
    monkeypatch.setattr(processes, "WORKER", (sys.executable, "-c", "raise SystemExit(3)"))
    arguments = ["experiment", "run", str(shipped / "toy.yaml"), "-o", str(tmp_path)]
    assert CliRunner().invoke(main, arguments).exit_code == 0
    assert results(tmp_path) == results(toy)


@pytest.mark.parametrize("optimizer", ["adam", "muon"])
def test_a_killed_run_resumes_and_ends_as_if_never_stopped(lab, tmp_path, optimizer):
    training = "updates: 120, batch_sentences: 8, warmup: 5, checkpoints: 4"
    keys = {"training": f"{{{training}, optimizer: {optimizer}}}"}
    (plan,) = lab.plans(**keys)
    folder = plan.folder(plan.runs("C0")[0])
    command = [sys.executable, "-m", "pretrans", "experiment", "run", str(lab.config), "--cpu"]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as harness:
        while not read_history(folder) and harness.poll() is None:
            time.sleep(0.02)
        harness.kill()
    with FileLock(folder / "lock", timeout=30):  # free once the worker has noticed
        before = read_history(folder)
    assert 0 < len(before) < 4
    assert lab.command("run", "--cpu").exit_code == 0
    after = read_history(folder)
    assert after[: len(before)] == before  # with their timings, so they were not made again

    assert lab.command("run", "--cpu", "-o", str(tmp_path / "whole")).exit_code == 0
    (record,) = (tmp_path / "whole").glob("runs/*/run.json")
    assert [p["loss"] for p in json.loads(record.read_bytes())["history"]] == [
        p["loss"] for p in after
    ]
    assert results(tmp_path / "whole")["runs"] == results(lab.out)["runs"]


def test_a_failed_run_is_reported_left_out_and_tried_again(lab, monkeypatch):
    lab.add("toy.test", ("", "Rien."), ("鯨 ￨ " * 40, "Baleine."))
    lab.configure(
        seeds="[1, 2]",
        vocabulary="{source: 300, target: 100}",
        training="{updates: 4, accumulate: 2, batch_sentences: 4, checkpoints: 1}",
        arms="{C0: {level: C0}, twin: {level: C0}}",
    )
    assert lab.command("run", "--cpu", "--seed", "1").exit_code == 0
    assert len(list(lab.out.glob("runs/*"))) == 1
    with monkeypatch.context() as patch:
        patch.setattr(processes, "WORKER", (sys.executable, "-c", "input(); exit('out of tea')"))
        result = lab.command("run", "--cpu")
    assert result.exit_code == 1
    assert "FAILED C0 at 400 pairs, seed 2: out of tea" in result.stderr
    data = results(lab.out)
    assert [(run["arm"], run["seed"]) for run in data["runs"]] == [("C0", 1), ("twin", 1)]
    assert [(m["seed"], m["failure"]) for m in data["missing"]] == [(2, "out of tea")] * 2
    assert "failed: out of tea" in (lab.out / "report.md").read_text("utf-8")
    lines = list(read_lines(lab.out / data["runs"][0]["hypotheses"]))
    assert (len(lines), lines[60]) == (62, "")
    assert lab.command("run", "--cpu").exit_code == 0
    assert results(lab.out)["missing"] == []

    written = (lab.out / "results.json").read_bytes()
    lab.configure()  # other settings: the old runs do not count, and their report stays
    result = lab.command("report")
    assert result.exit_code == 1 and "no finished run" in result.stderr
    assert (lab.out / "results.json").read_bytes() == written


def test_training_stops_early_once_its_patience_has_run_out(lab):
    training = "{updates: 50, batch_sentences: 2, learning_rate: 1e-9, checkpoints: 5, patience: 2}"
    (plan,) = lab.plans(training=training)
    job = plan.job(plan.runs("C0")[0])
    Path(job.folder).mkdir(parents=True)
    backend, scores = OpenNMTBackend(job), iter([1, 3, 2, 2.5, 9])
    backend._dev_bleu = lambda update: next(scores)
    backend.train()
    backend.train()
    assert [point["update"] for point in read_history(Path(job.folder))] == [10, 20, 30, 40]
    assert [path.name for path in Path(job.folder).glob("*.pt")] == ["update-20.pt"]


def test_a_dry_run_lists_runs_and_a_wrong_choice_is_refused(lab):
    lab.configure(seeds="[1, 2]")
    listed = lab.command("run", "--dry-run", "--seed", "2").stdout
    assert listed.startswith("to run") and listed.endswith("  C0 at 400 pairs, seed 2\n")
    assert "the configuration has C0" in lab.command("run", "--arm", "C9").stderr


def test_the_checkpoint_is_the_best_on_dev():
    scores = {10: 3.0, 20: 5.0, 30: 5.0, 40: 4.0}
    assert chosen_update([{"update": u, "dev_bleu": b} for u, b in scores.items()]) == 30


def test_jobs_are_dealt_over_the_gpus(monkeypatch):
    monkeypatch.setattr(processes, "_gpus", lambda: ["2", "5"])
    assert processes.devices(None, cpu=False) == ["2", "5"]
    assert processes.devices(3, cpu=False) == ["2", "5", "2"]
    assert processes.devices(2, cpu=True) == ["", ""]
