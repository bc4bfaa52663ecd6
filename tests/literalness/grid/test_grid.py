import json
from pathlib import Path

import pytest

from pretrans.errors import PretransError

pytest.importorskip("yaml")

from pretrans.literalness.grid.configuration import read_grid

CONFIGS = Path(__file__).parents[3] / "eval/literalness"


def test_the_papers_grid():
    grid = read_grid(CONFIGS / "paper.yaml")
    assert [one.method for one in grid.rankings.values()] == ["alignment", "nmt"]
    assert grid.percentages == {"mdl": [1, 5, 10, 20, 40], "curriculum": [30]}
    assert (grid.training.model, grid.training.epochs) == ("google/mt5-small", 8)
    assert grid.training.keep == "training-loss"
    assert not any(one.guard for one in grid.rankings.values())


def test_the_recorded_grid():
    grid = read_grid(CONFIGS / "ted.yaml")
    assert list(grid.rankings) == ["words", "alignment", "random"] and grid.examples.is_file()


def test_values_as_people_type_them():
    Path("grid.yaml").write_text("corpus: a\nmdl: 20%\nseeds: 4\ntraining: {learning_rate: 5e-5}")
    grid = read_grid(Path("grid.yaml"))
    assert (grid.percentages["mdl"], grid.seeds, grid.training.learning_rate) == ([20], [4], 5e-5)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("seeds: 1", "`corpus` must name"),
        ("corpus: a\nseed: 1", "grid.yaml:2: unknown key `seed`. Did you mean 'seeds'"),
        ("corpus: a\ntraining: {epochs: 0}", "`epochs` must be a whole number from 1"),
        ("corpus: a\ntraining: {epochs: many}", "`epochs` must be a whole number"),
        ("corpus: a\nmdl: 5\nmdl: 10", "`mdl` is given twice"),
        ("corpus: a\nrankings: [vecalign]", "a ranking must be `combined` or `words`"),
        ("corpus: a\nrankings: {../up: {method: cost}}", "must be named with letters"),
        ("corpus: a\nmdl: [100]", "under 100"),
        ("corpus: a\n  mdl: 1", "grid.yaml:2: this is not valid YAML"),
    ],
)
def test_a_wrong_file(text, message):
    Path("grid.yaml").write_text(text)
    with pytest.raises(PretransError, match=message):
        read_grid(Path("grid.yaml"))


def test_from_raw_bitext_to_report_and_again_without_training(
    run, tsv, tiny_encoder, tiny_mt5, monkeypatch
):
    pairs = [(f"cat {n}", f"chat {n}") for n in range(60)]
    tsv("corpus.tsv", ("doc", "source", "target"), *((n // 3, *p) for n, p in enumerate(pairs)))
    tsv("labels.tsv", ("row", "label"), *((n, int(n % 3 == 0)) for n in range(1, 61)))
    Path("grid.yaml").write_text(
        f"corpus: corpus.tsv\nrankings: {{cost: {{encoder: '{tiny_encoder}', guard: false}}}}\n"
        "mdl: [20]\ncurriculum: [30]\nseeds: [1, 2]\nlabels: labels.tsv\n"
        "training: {epochs: 1, batch_size: 16, learning_rate: 0.01}\n"
    )
    run("train", "grid.yaml", "-o", "run", "--model", tiny_mt5)
    first = json.loads(Path("run/results.json").read_text())
    whole, labelled = first["comparisons"]
    assert (whole["sentences"], labelled["sentences"]) == (3, 1)
    assert {arm["arm"]: len(arm["seeds"]) for arm in whole["results"][0]["arms"]} == {
        "baseline": 2,
        "mdl 20% cost": 2,
        "mdl 20% cost, forced non-literal": 2,
        "mdl 20% cost, forced literal": 2,
        "curriculum 30% cost": 2,
    }
    monkeypatch.setattr("pretrans.literalness.models.hub.load", None)
    run("train", "grid.yaml", "-o", "run", "--model", tiny_mt5)
    assert json.loads(Path("run/results.json").read_text()) == first


def test_a_given_test_set_is_kept_out_of_training(run, tsv, toy_models):
    tsv("corpus.tsv", ("source", "target"), ("Cat!", "chat"), ("dog", "chien"), ("fish", "poisson"))
    tsv("test.tsv", ("source", "target"), ("cat", "minou"))
    Path("grid.yaml").write_text(
        "corpus: corpus.tsv\ntest: test.tsv\nrankings: {random: {guard: no}}\nmdl: 50\nseeds: 1\n"
        "training: {updates: 1}\n"
    )
    run("train", "grid.yaml", "-o", "run", "--model", toy_models / "baseline")
    (noisy,) = tsv("run/splits/random-50/noisy.tsv")
    assert (noisy[0], noisy[-1]) == ("Cat!", "in-test-set")
    assert "before fine-tuning" in Path("run/report.md").read_text("utf-8")
