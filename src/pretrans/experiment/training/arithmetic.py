"""The loss, dropout and softmax of training, in forms that speed up a small model on a CPU."""

from functools import cache
from typing import Any

import torch
from torch import Tensor, nn

SCORES_AT_ONCE = 2**20  # about what a processor's cache holds


class SmoothedLoss(torch.autograd.Function):
    """`cross_entropy(linear(states, weight, bias), targets, label_smoothing=smoothing)`, summed.

    It goes a few rows at a time and takes the gradients as it goes, so the table of every piece's
    score at every position never exists.
    """

    @staticmethod
    def forward(
        context: Any,
        states: Tensor,
        weight: Tensor,
        bias: Tensor,
        targets: Tensor,
        smoothing: float,
    ) -> Tensor:
        kind = torch.bfloat16 if torch.is_autocast_cpu_enabled() else weight.dtype
        rows = max(1, SCORES_AT_ONCE // len(weight))
        narrow_weight, narrow_bias = weight.to(kind), bias.to(kind)
        by_states, by_weight, by_bias = [], torch.zeros_like(weight), torch.zeros_like(bias)
        loss = -smoothing * ((states.sum(0) * weight.mean(0)).sum() + len(states) * bias.mean())
        for some, wanted in zip(states.to(kind).split(rows), targets.split(rows), strict=True):
            wanted = wanted.unsqueeze(1)
            scores = torch.addmm(narrow_bias, some, narrow_weight.T)
            errors = scores.softmax(1)
            chance = errors.gather(1, wanted).float().clamp_min(1e-37)
            loss += (smoothing * scores.gather(1, wanted).float() - chance.log()).sum()
            errors.scatter_(1, wanted, (chance - (1 - smoothing)).to(kind))
            errors -= smoothing / len(weight)
            by_states.append(errors @ narrow_weight)
            by_weight += errors.T @ some
            by_bias += errors.sum(0)
        context.save_for_backward(torch.cat(by_states).to(states.dtype), by_weight, by_bias)
        return loss

    @staticmethod
    def backward(context: Any, *outer: Tensor) -> tuple[Tensor | None, ...]:
        return *(gradient * outer[0] for gradient in context.saved_tensors), None, None


class Dropout(nn.Module):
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


class Softmax(nn.Module):
    """Over the last axis. Torch's own is not vectorised when that is as short as a sentence."""

    def forward(self, scores: Tensor) -> Tensor:
        turned = scores.reshape(-1, scores.size(-1)).T.contiguous()
        return turned.softmax(0).T.reshape(scores.shape)
