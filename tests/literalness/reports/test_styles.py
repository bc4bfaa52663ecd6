import json
from pathlib import Path

import pytest

PAIRS = [("cat", "minou"), ("dog", "toutou"), ("bird", "oiseau"), ("fish", "poisson")]


@pytest.fixture(autouse=True)
def test_set(in_own_folder, libraries, tsv):
    tsv("test.tsv", ("source", "target"), *PAIRS)


def results(metric):
    comparisons = json.loads(Path("report/results.json").read_text())["comparisons"]
    return [next(one for one in each["results"] if one["metric"] == metric) for each in comparisons]


def test_free_and_forced_on_the_whole_set_and_on_the_labelled_pairs(run, tsv, toy_models):
    tsv("labels.tsv", ("source", "target", "label"), (*PAIRS[1], 1), (*PAIRS[2], 0), ("x", "y", 1))
    models = [toy_models / "mdl", toy_models / "baseline"]
    output = run("evaluate", "test.tsv", *models, "--labels", "labels.tsv", "-o", "report")
    assert "non-literal (1 sentences)" in output and "a copy of the source" in output
    whole, labelled = results("chrF")
    assert [one["against"] for one in whole["differences"]] == [
        *["baseline"] * 3,
        "mdl, forced literal",
    ]
    perfect = {arm["arm"]: arm["mean"] == 100 for arm in labelled["arms"]}
    assert perfect == {
        "mdl": False,
        "mdl, forced non-literal": True,
        "mdl, forced literal": False,
        "baseline": False,
    }
    assert all(0 < arm["mean"] < 100 for arm in whole["arms"])
    assert "nc:6" in whole["signature"]


def test_pairs_that_a_score_chose_are_refused(run, tsv, toy_models):
    tsv("sheet.tsv", ("ranked_row", "label"), (1, 1))
    options = [toy_models / "mdl", "--labels", "sheet.tsv", "-o", "report"]
    assert "a score chose" in run("evaluate", "test.tsv", *options, fails=True)


def test_a_model_is_not_counted_as_two_seeds(run, toy_models):
    Path("copy").symlink_to(toy_models / "mdl")
    error = run("evaluate", "test.tsv", toy_models / "mdl", "copy", "-o", "report", fails=True)
    assert "not just another seed" in error


def test_chinese_from_files(run, tsv):
    tsv("test.tsv", ("source", "target"), ("a", "我们明天早上一起去图书馆看书。"))
    Path("out").write_text("我们明天早上一起去图书馆学习。\n", "utf-8")
    run("evaluate", "test.tsv", "--system", "mine", "out", "-o", "report")
    (bleu,) = results("BLEU")
    assert "tok:zh" in bleu["signature"] and bleu["arms"][0]["mean"] > 70
    Path("out").write_text("a\nb\n")
    error = run("evaluate", "test.tsv", "--system", "mine", "out", "-o", "report", fails=True)
    assert "has 2 lines but the test set has 1" in error


def test_rewording_is_measured_by_the_training_pairs_beside_the_test_set(run, tsv, toy_models):
    usual = [("cat", "chat"), ("dog", "chien"), ("bird", "oiseau"), ("fish", "poisson")]
    tsv("literal.tsv", ("source", "target"), *usual * 5)
    Path("examples").write_text("dog\n")
    output = run(
        "evaluate", "test.tsv", toy_models / "mdl", "--examples", "examples", "-o", "report"
    )
    (reworded,) = results("Source reworded")
    assert {arm["arm"]: arm["mean"] for arm in reworded["arms"]} == {
        "mdl": 0,
        "mdl, forced non-literal": 100,
        "mdl, forced literal": 0,
    }
    assert "Forced non-literal minus forced literal" in output and "| toutou" in output
