"""COMET's own loading and scoring code, on a small untrained checkpoint."""

import json
from pathlib import Path

import pytest

PAIRS = [("cat", "minou"), ("dog", "toutou"), ("bird", "oiseau"), ("fish", "poisson")]


@pytest.mark.parametrize("apple_silicon", [False, True])
def test_comet_from_a_checkpoint(run, tsv, tiny_encoder, libraries, monkeypatch, apple_silicon):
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
    tsv("test.tsv", ("source", "target"), *PAIRS)
    with monkeypatch.context() as patch:
        patch.setattr("torch.backends.mps.is_available", lambda: apple_silicon)
        run("evaluate", "test.tsv", "--system", "mine", "out", "--comet", "tiny", "-o", "report")
    samples = [{"src": source, "mt": "chat", "ref": target} for source, target in PAIRS]
    loaded = comet.load_from_checkpoint("tiny/checkpoints/model.ckpt")
    expected = loaded.predict(samples, gpus=0, num_workers=0).system_score
    (whole,) = json.loads(Path("report/results.json").read_text())["comparisons"]
    assert whole["results"][-1]["arms"][0]["mean"] == pytest.approx(100 * expected, abs=1e-3)
