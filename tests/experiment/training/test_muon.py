import copy

import pytest
import torch
from torch import nn

from pretrans.experiment.training.muon import Muon, orthogonalised


@pytest.mark.parametrize("shape", [(8, 32), (32, 8)])
def test_each_matrix_keeps_its_directions_and_gets_singular_values_near_one(shape):
    matrices = torch.randn(2, *shape, generator=torch.Generator().manual_seed(0))
    matrices[1] *= 1000
    left, _, right = torch.linalg.svd(matrices, full_matrices=False)
    values = left.mT @ orthogonalised(matrices) @ right.mT
    assert torch.allclose(values, torch.eye(8).expand(2, 8, 8), atol=0.35)


def test_only_the_matrices_of_layers_move_otherwise_than_by_adam():
    torch.manual_seed(0)
    ours = nn.Sequential(nn.ModuleList([nn.Linear(4, 6), nn.Linear(6, 4)]), nn.Linear(4, 3))
    theirs = copy.deepcopy(ours)
    for mine, other in zip(ours.parameters(), theirs.parameters(), strict=True):
        mine.grad = other.grad = torch.randn_like(mine)
    Muon(ours, lr=0.1).step()
    torch.optim.Adam(theirs.parameters(), lr=0.1).step()
    adams = theirs.state_dict()
    differing = [name for name, value in ours.state_dict().items() if not value.equal(adams[name])]
    assert differing == ["0.0.weight", "0.1.weight"]
