import pytest
import torch

from pretrans.experiment.training.dropout import QuickDropout


def test_dropout_drops_its_share_afresh_each_time_and_follows_the_seed():
    dropout, ones = QuickDropout(0.2), torch.ones(100, 1000)
    torch.manual_seed(0)
    first, second = dropout(ones), dropout(ones)
    assert first.unique().tolist() == [0, 1.25]
    assert first.mean() == pytest.approx(1, abs=0.01)
    assert (first + second == 0).float().mean() == pytest.approx(0.2 * 0.2, abs=0.005)
    torch.manual_seed(0)
    assert dropout(ones).equal(first)
    assert dropout.eval()(ones).equal(ones)
