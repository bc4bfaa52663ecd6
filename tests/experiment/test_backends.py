"""The user's own commands, translations made elsewhere, a cluster, and runs of older packs."""

import json
import shlex
import shutil
import sys
from pathlib import Path

import pytest
from distributed import LocalCluster

from pretrans.files.lines import read_lines, read_parallel

RELEASED = Path(__file__).with_name("released")
# A toolkit that gives the target of the training source with the most words in common.
NEAREST = """
import sys
read = lambda path: open(path, encoding="utf-8").read().splitlines()
_, source, target, given, output = sys.argv
pairs = [(set(s.split()), t) for s, t in zip(read(source), read(target))]
near = lambda line: min(pairs, key=lambda pair: len(pair[0] ^ set(line.split())))[1]
open(output, "w", encoding="utf-8").writelines(near(line) + "\\n" for line in read(given))
"""


@pytest.fixture
def backend(lab):
    (lab.folder / "nearest.py").write_text(NEAREST)
    python = shlex.quote(sys.executable)
    commands = {
        "train": "cp {dev_target} {model}/seen-{seed}",
        "translate": f"{python} nearest.py {{train_source}} {{train_target}} {{input}} {{output}}",
    }
    return json.dumps(commands)


def results(lab):
    return json.loads((lab.out / "results.json").read_bytes())


def test_own_commands_and_outside_translations_are_scored_beside_each_other(lab, backend):
    arms = "{C0: {level: C0}, slots: {level: C4, slots: true}}"
    outside = "{perfect: {toy.test: toy.test.fr}}"
    lab.configure(backend=backend, arms=arms, translations=outside, seeds="[1, 2]", primary="slots")
    assert lab.command("run").exit_code == 0
    bleu = results(lab)["sizes"][0]["comparisons"][0]["results"][0]
    means = {score["arm"]: score["mean"] for score in bleu["arms"]}
    assert 20 < means["C0"] < means["slots"] < means["perfect"] == pytest.approx(100)
    first = bleu["differences"][0]
    assert first["primary"] and first["p"] == first["uncorrected_p"]
    written = "".join(read_lines(lab.out / results(lab)["runs"][-1]["hypotheses"]))
    assert "❶" not in written

    with (lab.folder / "nearest.py").open("a") as script:
        script.write("open(output, 'w')")
    assert "wrote 0 lines for 60" in lab.command("run", "--seed", "1", "--arm", "C0").stderr


def test_a_source_longer_than_those_of_training_is_translated_clause_by_clause(lab, backend):
    pairs = list(read_parallel(lab.folder / "toy.train.ja", lab.folder / "toy.train.fr"))
    (first, one), (second, two) = sorted(pairs, key=lambda pair: -len(pair[0]))[:2]
    lab.add("toy.test", (f"{first[:-1]}、{second}", "Peu importe."))
    arms = "{cut: {level: C4, slots: true}, whole: {like: cut, decoding: {longest: 999}}}"
    lab.configure(backend=backend, arms=arms)
    assert lab.command("run").exit_code == 0
    cut, whole = (list(read_lines(lab.out / row["hypotheses"])) for row in results(lab)["runs"])
    assert cut[-1] == f"{one} {two}" != whole[-1]
    assert len(cut) == len(whole) == 61


def test_clauses_are_learnt_and_joined_into_one_sentence(lab, backend):
    firsts = (
        ("わたしはまず京都で手紙を書き、", "J'écris une lettre à Kyoto,"),
        ("わたしはまず東京で新聞を読み、", "Je lis le journal à Tokyo,"),
    )
    seconds = (
        ("それから大阪で帽子を買います。", "puis achète un chapeau à Osaka."),
        ("それから奈良でお寺を見ます。", "puis vois un temple à Nara."),
    )
    pairs = [(a + b, f"{one} {two}") for a, one in firsts for b, two in seconds]
    lab.add("toy.train", pairs[0], pairs[3])
    lab.add("toy.test", pairs[1])
    arms = "{C4: {level: C4, clauses: true, decoding: {longest: 10}}}"
    lab.configure(backend=backend, arms=arms)
    assert lab.command("run").exit_code == 0
    assert list(read_lines(lab.out / results(lab)["runs"][0]["hypotheses"]))[-1] == pairs[1][1]


def test_runs_of_another_optimizer_are_not_reported_even_if_their_records_name_none(lab, backend):
    lab.configure(backend=backend, training="{}")
    lab.command("run")
    (path,) = lab.out.glob("runs/*/run.json")
    record = json.loads(path.read_bytes())
    del record["training"]["optimizer"]
    path.write_text(json.dumps(record))
    lab.configure(backend=backend, training="{optimizer: muon}")
    assert "no finished run" in lab.command("report").stderr


def test_an_outside_translation_of_another_length_is_refused_before_training(lab):
    lab.configure(translations="{short: {toy.test: toy.dev.fr}}")
    assert "toy.dev.fr: this has 40 lines, but toy.test has 60" in lab.command("run").stderr
    assert not (lab.out / "work/models").exists()


def test_the_gain_is_reported_by_literalness(lab, backend):
    pairs = read_parallel(lab.folder / "toy.test.ja", lab.folder / "toy.test.fr")
    rows = "".join(f"{source}\t{target}\t{n}\n" for n, (source, target) in enumerate(pairs))
    (lab.folder / "scores.tsv").write_text("source\ttarget\tscore\n" + rows, "utf-8")
    lab.configure(backend=backend, scores="scores.tsv", arms="{C0: {level: C0}, C4: {level: C4}}")
    lab.command("run")
    thirds = results(lab)["sizes"][0]["by_literalness"]
    assert [(third["name"], third["sentences"]) for third in thirds] == [
        (f"toy.test, {name} third", 20) for name in ("most literal", "middle", "freest")
    ]
    assert "BLEU by the literalness" in (lab.out / "report.md").read_text("utf-8")


def test_a_cluster_gives_the_same_run_and_brings_its_model_back(lab, tmp_path):
    lab.configure(training="{updates: 10, batch_sentences: 8, warmup: 5, checkpoints: 1}")
    assert lab.command("run", "--cpu").exit_code == 0
    options = {"n_workers": 1, "threads_per_worker": 1, "processes": False, "protocol": "tcp"}
    with LocalCluster(host="127.0.0.1", dashboard_address=None, **options) as cluster:
        there = "--cluster", cluster.scheduler_address, "-o", str(tmp_path / "far")
        assert lab.command("run", "--cpu", *there).exit_code == 0
    assert json.loads((tmp_path / "far/results.json").read_bytes()) == results(lab)
    assert list((tmp_path / "far/work/models").glob("*/*/update-10.pt"))


def test_runs_stay_readable_after_their_pack_changes(lab, backend):
    lab.overlay(帽子="chapeau")
    lab.configure(backend=backend, pack="mine", arms="{C0: {level: C0}, C3: {level: C3}}")
    lab.command("run")
    before = results(lab)["runs"][1]
    lab.overlay(帽子="béret")
    for _ in ("with the last report", "from the runs alone"):
        result = lab.command("report")
        assert results(lab)["runs"][1] == before
        assert f"| C3  | 400   | {before['pack']} |" in result.stdout
        (lab.out / "results.json").unlink()
    assert lab.command("run", "--dry-run").stdout.split("\n")[1].startswith("to run")


def test_arms_that_only_decode_differently_stay_readable_though_never_reported(lab, backend):
    lab.overlay(帽子="chapeau")
    arms = "{C3: {level: C3}, wide: {like: C3, decoding: {beam: 9}}}"
    lab.configure(backend=backend, pack="mine", arms=arms)
    lab.command("run")
    before = results(lab)["runs"]
    (lab.out / "results.json").unlink()
    lab.overlay(帽子="béret")
    lab.command("report")
    assert results(lab)["runs"] == before
    assert len({row["hypotheses"] for row in before}) == 2


def test_the_results_of_the_first_release_are_reported_whole(lab):
    shutil.copytree(RELEASED, lab.folder, dirs_exist_ok=True)
    before = results(lab)["runs"]
    result = lab.command("report")
    assert result.exit_code == 0 and before[0]["pack"] in result.stdout
    after = results(lab)["runs"]
    assert [{key: row[key] for key in before[0]} for row in after] == [
        pytest.approx(row) for row in before
    ]
