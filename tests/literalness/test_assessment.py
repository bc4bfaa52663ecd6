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
    assert {one["against"] for one in whole["differences"]} == {"baseline"}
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


def test_comet_from_a_checkpoint(run, tiny_encoder, libraries):
    comet = pytest.importorskip("comet")
    import pytorch_lightning
    import yaml
    from comet.models import RegressionMetric

    options = {"encoder_model": "BERT", "pretrained_model": str(tiny_encoder), "hidden_sizes": [8]}
    model = RegressionMetric(**options)
    Path("tiny/checkpoints").mkdir(parents=True)
    Path("tiny/hparams.yaml").write_text(yaml.dump({"class_identifier": "regression_metric"}))
    checkpoint = {
        "state_dict": model.state_dict(),
        "hyper_parameters": options,
        "pytorch-lightning_version": pytorch_lightning.__version__,
    }
    libraries[0].save(checkpoint, "tiny/checkpoints/model.ckpt")
    Path("out").write_text("chat\n" * 4)
    run("evaluate", "test.tsv", "--system", "mine", "out", "--comet", "tiny", "-o", "report")
    samples = [{"src": source, "mt": "chat", "ref": target} for source, target in PAIRS]
    loaded = comet.load_from_checkpoint("tiny/checkpoints/model.ckpt")
    expected = loaded.predict(samples, gpus=0, num_workers=0).system_score
    assert results("COMET")[0]["arms"][0]["mean"] == pytest.approx(100 * expected, abs=1e-3)
