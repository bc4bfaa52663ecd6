"""Replaying a computation on a GPU, where a small model spends most of its time on launches."""

from collections.abc import Callable

import torch
from torch import Tensor

STEP = 4  # pieces


def rounded_width(width: int) -> int:
    """Return the width to pad a batch to, so that few shapes need a graph of their own."""
    step = STEP * (1 + width // 32)
    return -(-width // step) * step


class Replayer:
    """Calls `function` on the GPU, recording it as a CUDA graph for each shape of its inputs.

    The function must leave its results in tensors that outlive it, and never wait for the GPU.
    """

    def __init__(self, function: Callable[..., None]) -> None:
        torch.cuda.synchronize()
        torch.cuda.set_stream(torch.cuda.Stream())  # the default stream cannot be recorded
        self._function, self._memory = function, torch.cuda.graph_pool_handle()
        self._graphs: dict[object, tuple[torch.cuda.CUDAGraph, list[Tensor]]] = {}

    def __call__(self, *inputs: Tensor) -> None:
        shapes = tuple(tensor.shape for tensor in inputs)
        if shapes in self._graphs:
            graph, places = self._graphs[shapes]
            for place, tensor in zip(places, inputs, strict=True):
                place.copy_(tensor.pin_memory(), non_blocking=True)
            graph.replay()
            return
        graph, places = torch.cuda.CUDAGraph(), [tensor.cuda() for tensor in inputs]
        self._function(*places)  # this does the work; recording does none
        torch.cuda.synchronize()
        torch.cuda.empty_cache()  # a graph has memory of its own, and cannot use what that freed
        graph.capture_begin(self._memory)
        self._function(*places)
        graph.capture_end()
        self._graphs[shapes] = graph, places
