"""The Muon optimiser (Jordan et al. 2024), for training a small model from scratch.

torch.optim.Muon is not used. The torch that OpenNMT-py asks for lacks it, and it always multiplies
in bfloat16, which on many CPUs takes several times as long as the batch itself.
"""

from collections import defaultdict
from typing import Any

import torch
from torch import Tensor, nn

MOMENTUM, WEIGHT_DECAY = 0.95, 0.05
ADAM_STEP_SIZE = 0.2  # the root mean square of a usual step of Adam, so that one rate suits both


def orthogonalised(matrices: Tensor) -> Tensor:
    """Return a stack of matrices with their singular values moved near 1, by Newton-Schulz."""
    if matrices.shape[-2] > matrices.shape[-1]:
        return orthogonalised(matrices.mT).mT
    matrices = matrices / (torch.linalg.matrix_norm(matrices, keepdim=True) + 1e-7)
    for _ in range(5):
        gram = matrices @ matrices.mT
        matrices = 3.4445 * matrices + (2.0315 * gram @ gram - 4.775 * gram) @ matrices
    return matrices


class Muon(torch.optim.Adam):
    """Muon for the matrices of the layers in `model`, and Adam, with `adam_options`, for the rest.

    The layers are whatever a ModuleList holds, which leaves out word vectors and the output layer.
    """

    def __init__(self, model: nn.Module, **adam_options: Any) -> None:
        lists = [module for module in model.modules() if isinstance(module, nn.ModuleList)]
        inside = [module for layers in lists for module in layers.modules()]
        matrices = {module.weight for module in inside if isinstance(module, nn.Linear)}
        groups: dict[torch.Size | None, list[Tensor]] = defaultdict(list, {None: []})
        for weights in model.parameters():
            groups[weights.shape if weights in matrices else None].append(weights)
        super().__init__([{"params": group} for group in groups.values()], **adam_options)

    @torch.no_grad()
    def step(self, closure: None = None) -> None:  # type: ignore[override]
        """Make one update. The first group of parameters is Adam's."""
        groups = self.param_groups
        for group in groups[1:]:
            self._update_matrices(group["params"], group["lr"])
        self.param_groups = groups[:1]
        try:
            super().step()
        finally:
            self.param_groups = groups

    def _update_matrices(self, matrices: list[Tensor], rate: float) -> None:
        ahead = []
        for weights in matrices:
            assert weights.grad is not None
            state = self.state[weights]
            if not state:  # Adam expects a step in every state that it loads
                state.update(step=torch.zeros(()), average=torch.zeros_like(weights))
            state["average"].lerp_(weights.grad, 1 - MOMENTUM)
            ahead.append(weights.grad.lerp(state["average"], MOMENTUM))
        size = rate * ADAM_STEP_SIZE * max(matrices[0].shape) ** 0.5
        for weights, direction in zip(matrices, orthogonalised(torch.stack(ahead)), strict=True):
            weights.mul_(1 - rate * WEIGHT_DECAY).sub_(direction, alpha=size)
