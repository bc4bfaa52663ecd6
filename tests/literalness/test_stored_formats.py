"""Files that version 0.1.0 wrote or read, which every later version must open."""

import shutil
from pathlib import Path

import pytest

STORED = Path(__file__).with_name("version-1")


def test_a_model_translates_and_counts_as_trained(run, libraries):
    shutil.copytree(STORED, "stored")
    assert (
        run("translate", "stored/model", "--style", "literal", stdin="bird\ndog")
        == "oiseau\nchien\n"
    )
    assert run("translate", "stored/model", "--style", "non-literal", stdin="bird") == "piaf\n"
    options = ["--model", "stored/start", "--epochs", 150, "--learning-rate", 0.02]
    assert "is trained" in run("train", "stored/sets", "-o", "stored/model", *options)


def test_scored_bitext_is_split_as_it_was(run, libraries):
    run("split", STORED / "scored.tsv", "--top", 50, "-o", "sets")
    for name in ("literal.tsv", "non-literal.tsv", "noisy.tsv", "split.json"):
        assert Path("sets", name).read_bytes() == (STORED / "sets" / name).read_bytes()


def test_a_grid_is_read():
    pytest.importorskip("yaml")
    from pretrans.literalness.grid.configuration import read_grid

    grid = read_grid(STORED / "grid.yaml")
    assert [(one.method, one.guard) for one in grid.rankings.values()] == [
        ("words", True),
        ("nmt", False),
    ]
    assert (grid.percentages, grid.seeds) == ({"mdl": [5, 20], "curriculum": []}, [1, 2])
    assert (grid.training.learning_rate, grid.training.prefix, grid.labels) == (5e-5, "", None)
