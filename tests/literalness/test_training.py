import json
import shutil
from pathlib import Path

import pytest

SOURCES = "cat\ndog\n\nbird\nfish\n"
LITERAL = "chat\nchien\n\noiseau\npoisson\n"
FREE = "minou\ntoutou\n\npiaf\npoiscaille\n"


@pytest.mark.parametrize("beams", [1, 3])
@pytest.mark.parametrize(
    ("style", "expected"), [("literal", LITERAL), ("non-literal", FREE), ("free", LITERAL)]
)
def test_forcing_the_token_changes_the_style(run, toy_models, style, expected, beams):
    options = ["--style", style, "--beams", beams]
    assert run("translate", toy_models / "mdl", *options, stdin=SOURCES) == expected


def test_the_baseline_learns_the_commoner_style_and_a_curriculum_the_last(run, toy_models, tsv):
    assert run("translate", toy_models / "baseline", stdin=SOURCES) == LITERAL
    assert run("translate", toy_models / "curriculum", stdin=SOURCES) == FREE
    table = tsv("test.tsv", ("doc", "source"), ("d", "dog"))
    assert run("translate", toy_models / "curriculum", table) == "toutou\n"


def test_the_two_tokens_start_apart_where_spare_vectors_are_alike(tiny_mt5):
    from pretrans.literalness.seq2seq import Seq2Seq

    loaded = Seq2Seq(str(tiny_mt5))
    table = loaded.model.resize_token_embeddings(20, mean_resizing=False).weight.data
    table[len(loaded.tokenizer) :] = 1
    loaded.add_styles()
    one, other = table[list(loaded.styles.values())]
    assert (one - other).norm() > (table[3] - table[4]).norm() / 2


def test_the_unknown_token_is_never_chosen(run, toy_options, tsv):
    tsv("literal.tsv", ("source", "target"), *[("cat", "unheard-of")] * 12)
    tsv("non-literal.tsv", ("source", "target"), *[("cat", "minou")] * 4)
    run("train", ".", "-o", "model", "--method", "baseline", "--epochs", 30, *toy_options)
    assert run("translate", "model", stdin="cat") == "minou\n"


def test_only_mdl_can_be_forced(run, toy_models):
    options = ["--style", "literal"]
    assert "--method mdl" in run(
        "translate", toy_models / "baseline", *options, stdin="a", fails=True
    )


def test_a_token_in_the_corpus_is_neither_learnt_nor_written(toy_models, monkeypatch):
    from pretrans.literalness.translation import Translator

    translator = Translator(str(toy_models / "mdl"))
    loaded = translator._loaded
    marked, plain = loaded.labels(["<LT> minou", "minou"], ["non-literal"] * 2, 9).tolist()
    assert marked == plain and plain[0] == loaded.styles["non-literal"]
    monkeypatch.setattr(loaded.tokenizer, "batch_decode", lambda *_, **__: ["<NLT>a\nb <LT>"])
    assert translator.translate(["cat"]) == ["a b"]


@pytest.mark.parametrize(("method", "stop"), [("mdl", 11), ("mdl", 8), ("curriculum", 13)])
def test_a_resumed_run_equals_an_unbroken_one(
    run, toy_split, toy_options, monkeypatch, method, stop
):
    from pretrans.literalness import trainer

    def train(folder, **outcome):
        options = ["--method", method, "--epochs", 2, *toy_options]
        run(
            "train",
            toy_split,
            "-o",
            folder,
            "--dev",
            toy_split / "non-literal.tsv",
            *options,
            **outcome,
        )

    def counted(self, *arguments):
        steps.append(1)
        if len(steps) == limit:
            raise KeyboardInterrupt
        return update(self, *arguments)

    update, steps, limit = trainer.Trainer._update, [], None
    monkeypatch.setattr(trainer.Trainer, "_update", counted)
    monkeypatch.setattr(trainer, "CHECKPOINT_SECONDS", 0)
    train("whole")
    limit = len(steps) + stop + 1
    train("broken", fails=True)
    assert "not finished" in run("translate", "broken", stdin="cat", fails=True)
    train("broken")
    train("broken")
    assert len(steps) == 2 * 16 + 1
    for name in ("model.safetensors", "training.json"):
        assert Path("broken", name).read_bytes() == Path("whole", name).read_bytes()
    assert not list(Path("broken").glob("*.pt"))


def test_the_epoch_with_the_least_dev_loss_is_kept(run, toy_split, toy_options, tsv):
    from pretrans.literalness.settings import Training
    from pretrans.literalness.trainer import Trainer
    from pretrans.literalness.training import plan

    dev = Path(tsv("dev.tsv", ("source", "target"), ("cat", "piaf"), ("dog", "piaf piaf")))
    run("train", toy_split, "-o", "model", "--dev", dev, "--epochs", 8, *toy_options)
    losses = json.loads(Path("model/training.json").read_text())["losses"]
    kept = Trainer(plan(toy_split, Training(model="model"), dev), Path("model"), "")._dev_loss()
    assert kept == pytest.approx(min(losses)) and kept < losses[-1]


def test_no_other_model_is_replaced(run, toy_models, toy_split, toy_options):
    shutil.copytree(toy_models / "mdl", "model")
    assert "other settings" in run("train", toy_split, "-o", "model", *toy_options, fails=True)
    assert "not empty" in run("train", toy_split, "-o", ".", *toy_options, fails=True)
    assert "made by `split`" in run("train", "model", "-o", "new", *toy_options, fails=True)
