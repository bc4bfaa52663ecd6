import json
from pathlib import Path

import pytest

from pretrans.errors import PretransError

pytest.importorskip("yaml")

from pretrans.literalness.grid import read_grid

CONFIGS = Path(__file__).parents[2] / "eval/literalness"


def test_the_papers_grid():
    grid = read_grid(CONFIGS / "paper.yaml")
    assert [one.method for one in grid.rankings.values()] == ["alignment", "nmt"]
    assert grid.tops == {"mdl": [1, 5, 10, 20, 40], "curriculum": [30]}
    assert (grid.training.model, grid.training.epochs) == ("google/mt5-small", 8)


def test_values_as_people_type_them():
    Path("grid.yaml").write_text("corpus: a\nmdl: 20%\nseeds: 4\ntraining: {learning_rate: 5e-5}")
    grid = read_grid(Path("grid.yaml"))
    assert (grid.tops["mdl"], grid.seeds, grid.training.learning_rate) == ([20], [4], 5e-5)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "corpus must name"),
        ("corpus: a\nseed: 1", "unknown key 'seed' in the file; did you mean seeds"),
        ("corpus: a\ntraining: {epochs: 0}", "epochs must be at least 1"),
        ("corpus: a\ntraining: {epochs: many}", "epochs must be a whole number"),
        ("corpus: a\nrankings: [vecalign]", "method must be one of words"),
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
    pairs = [("cat", "chat"), ("dog", "chien"), ("bird", "piaf")] * 20
    tsv("corpus.tsv", ("doc", "source", "target"), *((n // 3, *p) for n, p in enumerate(pairs)))
    tsv("labels.tsv", ("row", "label"), (3, 1))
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
    monkeypatch.setattr("pretrans.literalness.hub.load", None)
    run("train", "grid.yaml", "-o", "run", "--model", tiny_mt5)
    assert json.loads(Path("run/results.json").read_text()) == first
