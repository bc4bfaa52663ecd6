import pytest
import torch

from pretrans.experiment.training import arithmetic


@pytest.mark.parametrize("smoothing", [0.0, 0.1])
@pytest.mark.parametrize(("half", "tolerance"), [(False, 1e-5), (True, 2e-2)])
def test_the_loss_and_its_gradients_are_torchs(monkeypatch, smoothing, half, tolerance):
    monkeypatch.setattr(arithmetic, "SCORES_AT_ONCE", 50 * 7)
    torch.manual_seed(0)
    inputs = [torch.randn(shape, requires_grad=True) for shape in [(30, 8), (50, 8), (50,)]]
    targets = torch.randint(50, (30,))
    scores = torch.nn.functional.linear(*inputs)
    right = torch.nn.CrossEntropyLoss(reduction="sum", label_smoothing=smoothing)(scores, targets)
    with torch.autocast("cpu", torch.bfloat16, enabled=half):
        loss = arithmetic.SmoothedLoss.apply(*inputs, targets, smoothing)
        gradients = torch.autograd.grad(loss / 3, inputs)
    expected = torch.autograd.grad(right / 3, inputs)
    for found, wanted in zip((loss, *gradients), (right, *expected), strict=True):
        assert (found - wanted).norm() < tolerance * wanted.norm()


def test_dropout_drops_its_share_afresh_each_time_and_follows_the_seed():
    dropout, ones = arithmetic.Dropout(0.2), torch.ones(100, 1000)
    torch.manual_seed(0)
    first, second = dropout(ones), dropout(ones)
    assert first.unique().tolist() == [0, 1.25]
    assert first.mean() == pytest.approx(1, abs=0.01)
    assert (first + second == 0).float().mean() == pytest.approx(0.2 * 0.2, abs=0.005)
    torch.manual_seed(0)
    assert dropout(ones).equal(first)
    assert dropout.eval()(ones).equal(ones)


def test_softmax_is_torchs():
    scores = torch.arange(120.0).sin().view(2, 3, 4, 5)
    assert torch.allclose(arithmetic.Softmax()(scores), scores.softmax(-1))
