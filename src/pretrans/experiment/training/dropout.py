"""Dropout for a CPU, where drawing torch's masks takes a fifth of a small model's training."""

from functools import cache

import torch
from torch import Tensor, nn


def use_quick_dropout(model: nn.Module) -> None:
    """Replace each dropout layer of `model` with a QuickDropout."""
    for module in list(model.modules()):
        for name, child in module.named_children():
            if isinstance(child, nn.Dropout):
                setattr(module, name, QuickDropout(child.p))


class QuickDropout(nn.Module):
    """Cuts each mask from a random place in one long one, since drawing them is slow."""

    def __init__(self, share: float) -> None:
        super().__init__()
        self.share = share

    def forward(self, values: Tensor) -> Tensor:
        if not (self.training and self.share):
            return values
        count = values.numel()
        mask = _long_mask(self.share, max(2**21, 2 << count.bit_length()), values.dtype)
        start = int(torch.randint(len(mask) - count, ()))
        return values * mask[start : start + count].view(values.shape)


@cache
def _long_mask(share: float, length: int, kind: torch.dtype) -> Tensor:
    kept = torch.rand(length, generator=torch.Generator().manual_seed(0)) >= share
    return torch.where(kept, 1 / max(1 - share, 1e-9), 0).to(kind)
