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
    from pretrans.literalness.models.translator import StyleTranslator

    translator = StyleTranslator(str(toy_models / "mdl"))
    loaded = translator._seq2seq
    marked, plain = loaded.target_ids(["<LT> minou", "minou"], ["non-literal"] * 2, 9)
    assert marked == plain and plain[0] == loaded.styles["non-literal"]
    monkeypatch.setattr(loaded.tokenizer, "batch_decode", lambda *_, **__: ["<NLT>a\nb <LT>"])
    assert translator.translate(["cat"]) == ["a b"]


@pytest.mark.parametrize(("method", "stop"), [("mdl", 11), ("mdl", 8), ("curriculum", 13)])
def test_a_resumed_run_equals_an_unbroken_one(
    run, toy_split, toy_options, monkeypatch, method, stop
):
    from pretrans.literalness.training import trainer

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

    update, steps, limit = trainer.FineTuner._update, [], None
    monkeypatch.setattr(trainer.FineTuner, "_update", counted)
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
    from pretrans.literalness.settings import FineTuningSettings
    from pretrans.literalness.training.plan import plan_training
    from pretrans.literalness.training.trainer import FineTuner

    dev = Path(tsv("dev.tsv", ("source", "target"), ("cat", "piaf"), ("dog", "piaf piaf")))
    run("train", toy_split, "-o", "model", "--dev", dev, "--epochs", 8, *toy_options)
    losses = json.loads(Path("model/training.json").read_text())["losses"]
    plan = plan_training(toy_split, FineTuningSettings(model="model"), dev)
    kept = FineTuner(plan, Path("model"), "").dev_loss(plan.stages[0].dev)
    assert kept == pytest.approx(min(losses)) and kept < losses[-1]


def test_no_other_model_is_replaced(run, toy_models, toy_split, toy_options):
    shutil.copytree(toy_models / "mdl", "model")
    assert "other settings" in run("train", toy_split, "-o", "model", *toy_options, fails=True)
    assert "not empty" in run("train", toy_split, "-o", ".", *toy_options, fails=True)
    assert "made by `split`" in run("train", "model", "-o", "new", *toy_options, fails=True)


@pytest.mark.parametrize("method", ["baseline", "mdl", "curriculum"])
def test_every_method_makes_the_same_number_of_updates(
    run, toy_split, toy_options, monkeypatch, method
):
    from pretrans.literalness.training.trainer import FineTuner

    update, rates = FineTuner._update, []
    monkeypatch.setattr(
        FineTuner, "_update", lambda *given: rates.append(given[2]) or update(*given)
    )
    run("train", toy_split, "-o", "model", "--method", method, "--updates", 11, *toy_options)
    assert len(rates) == 11 and rates.count(1) == (2 if method == "curriculum" else 1)


def test_a_curriculums_second_stage_is_judged_on_non_literal_pairs(
    run, toy_split, toy_options, tsv
):
    literal = zip(SOURCES.split(), LITERAL.split(), [0.1] * 4, strict=True)
    free = zip(SOURCES.split(), FREE.split(), [0.9] * 4, strict=True)
    dev = tsv("dev.tsv", ("source", "target", "score"), *[*literal] * 3, *free)
    options = ["--method", "curriculum", "--epochs", 60, *toy_options, "--batch-size", 128]
    run("train", toy_split, "-o", "model", "--dev", dev, *options)
    assert run("translate", "model", stdin=SOURCES) == FREE


def test_the_training_loss_can_choose_the_epoch_though_there_is_a_dev_set(toy_split, libraries):
    from pretrans.literalness.settings import FineTuningSettings
    from pretrans.literalness.training.plan import plan_training

    settings = FineTuningSettings(keep="training-loss")
    assert plan_training(toy_split, settings, toy_split / "literal.tsv").stages[0].dev == []
