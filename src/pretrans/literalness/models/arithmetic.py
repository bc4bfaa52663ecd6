"""Running an encoder in the cheapest arithmetic that the processor has instructions for."""

import time
import warnings
from functools import cache
from typing import Any

import torch

from pretrans.errors import PretransError

QUANTIZED = torch.ops.quantized  # type: ignore[attr-defined]
BFLOAT16_MIN_SPEEDUP = 2  # over float32; it is about 4 in hardware, and under 1 if emulated


@cache
def fastest_arithmetic(device: str) -> str:
    """Return the name of the number format in which `device` multiplies matrices fastest."""
    if device != "cpu":
        return "float16"
    # torch cannot be asked: it also "supports" bfloat16 where it only emulates it.
    if _seconds(torch.float32) > BFLOAT16_MIN_SPEEDUP * _seconds(torch.bfloat16):
        return "bfloat16"
    return "int8" if _has_int8() else "float32"


def _seconds(dtype: torch.dtype) -> float:
    rows, weights = torch.ones(512, 768, dtype=dtype), torch.ones(768, 768, dtype=dtype)
    times = []
    for _ in range(8):
        start = time.perf_counter()
        torch.nn.functional.linear(rows, weights)
        times.append(time.perf_counter() - start)
    return min(times)


def _has_int8() -> bool:
    return torch.backends.quantized.engine == "x86" and hasattr(torch, "quantize_per_channel")


class Int8Linear(torch.nn.Module):
    """A linear layer on 8-bit integers. Each token has its own scale, not one for the batch."""

    def __init__(self, linear: torch.nn.Linear) -> None:
        super().__init__()
        weights = linear.weight.detach()
        scales = (weights.abs().amax(1).double() / 127).clamp(min=1e-12)
        zeros = torch.zeros(len(scales), dtype=torch.long)
        with warnings.catch_warnings(action="ignore"):  # deprecated, with nothing in its place
            whole = torch.quantize_per_channel(weights, scales, zeros, 0, torch.qint8)
        self._packed, self._bias = QUANTIZED.linear_prepack(whole, None), linear.bias

    def forward(self, rows: torch.Tensor) -> torch.Tensor:
        scales = rows.abs().amax(-1, keepdim=True).clamp(min=1e-12)
        # Seven bits of range, since eight overflow on processors without VNNI.
        product: torch.Tensor = QUANTIZED.linear_dynamic(rows / scales, self._packed, True)
        product.mul_(scales)
        return product if self._bias is None else product.add_(self._bias)


def convert(model: Any, arithmetic: str, device: str) -> None:
    """Change `model` in place to one of ARITHMETICS, and move it to `device`.

    Its table of token vectors stays as it was loaded, since little of it is ever read.
    """
    arithmetic = fastest_arithmetic(device) if arithmetic == "auto" else arithmetic
    if arithmetic == "int8":
        if device != "cpu" or not _has_int8():
            raise PretransError("int8 arithmetic needs an x86 processor; use --arithmetic auto")
        for parent in list(model.encoder.modules()):
            for name, child in list(parent.named_children()):
                if isinstance(child, torch.nn.Linear):
                    setattr(parent, name, Int8Linear(child))
        return
    dtype, table = getattr(torch, arithmetic), model.get_input_embeddings()
    for tensor in model.parameters():
        if tensor is not table.weight:
            tensor.data = tensor.data.to(dtype)
    table.register_forward_hook(lambda _module, _ids, vectors: vectors.to(dtype))
    model.to(device)
