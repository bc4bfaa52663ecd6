"""eval/stacked, which trained the recorded GPU runs, against the harness's own training."""

import json
from importlib import import_module

import pytest
import torch

from pretrans.experiment.text.subwords import PAD
from pretrans.experiment.training.opennmt import OpenNMTBackend

MODEL = "{layers: 2, width: 16, heads: 2, feed_forward: 24, dropout: 0, attention_dropout: 0}"
ARMS = "{C0: {level: C0}, C4: {level: C4, slots: true}}"
TRAINING = "{updates: 30, batch_sentences: 8, warmup: 5, checkpoints: 1, bfloat16: no}"


@pytest.fixture
def script(shipped, monkeypatch):
    monkeypatch.syspath_prepend(shipped / "stacked")
    monkeypatch.setattr("stack.PIECES_AT_ONCE", 500)  # so that a batch is taken in parts
    monkeypatch.setenv("TORCH_FORCE_NO_WEIGHTS_ONLY_LOAD", "1")
    return import_module("train")


def without_padding(rows):
    return [[piece for piece in row if piece != PAD] for row in rows.tolist()]


@pytest.mark.parametrize("vocabulary", ["{shared: 300}", "{source: 250, target: 90}"])
def test_each_model_of_a_stack_gets_the_harness_s_loss_and_gradient(lab, script, vocabulary):
    (plan,) = lab.plans(model=MODEL, arms=ARMS, seeds="[1, 2]", vocabulary=vocabulary)
    jobs = [plan.job(run) for arm in ("C0", "C4") for run in plan.runs(arm)]
    stack = script.Stack(list(map(script.member, jobs)), jobs[0].model, jobs[0].training)
    sources, targets = next(stack.batches())
    gradients = stack.named(stack.gradients(sources, targets))
    for row, (job, (_, loss)) in enumerate(zip(jobs, script.trained(stack), strict=True)):
        network = OpenNMTBackend(job).network()
        pairs = zip(without_padding(sources[row]), without_padding(targets[row]), strict=True)
        batch = [(source, target[1:-1]) for source, target in pairs]
        assert network.train([[batch]], seed=1) == pytest.approx(loss, rel=1e-4)
        for name, weight in network.model.named_parameters():
            torch.testing.assert_close(gradients[name][row], weight.grad.to(stack.device))


def test_the_harness_takes_up_what_a_stack_trained(lab, script):
    script.main(lab.configure(arms=ARMS, training=TRAINING))
    histories = sorted(path.read_text() for path in lab.out.rglob("history.json"))
    assert lab.command("run").exit_code == 0
    recorded = [json.loads(path.read_bytes())["history"] for path in lab.out.rglob("run.json")]
    assert len(recorded) == 2
    assert sorted(recorded, key=str) == sorted(map(json.loads, histories), key=str)
