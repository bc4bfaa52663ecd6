"""Several of the harness's Transformers as one computation, which fills a GPU as one alone cannot.

Each weight gets a first dimension, with a row for each model. The models share nothing else, and
tests/experiment/test_stacked.py checks that each gets the gradient that OpenNMT-py gives it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import count, starmap

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional
from torch.nn.attention import SDPBackend, sdpa_kernel

from pretrans.experiment.settings import Model, Training
from pretrans.experiment.text.subwords import PAD
from pretrans.experiment.training.batches import POOL
from pretrans.experiment.training.network import NEVER

Table = NDArray[np.int32]
PIECES_AT_ONCE = 230_000  # in all the models' batches; with the next, about 13 GB of a GPU
SCORES_AT_ONCE = 2**28
ALIGNMENT = 8  # a GPU multiplies fastest when sizes are multiples of this
SOURCE_WORDS = "encoder.embeddings.make_embedding.emb_luts.0.weight"
TARGET_WORDS = "decoder.embeddings.make_embedding.emb_luts.0.weight"


@dataclass(frozen=True)
class Member:
    """One model of a stack, before training."""

    seed: int
    sources: Table
    """A row of piece ids for each pair, filled up with PAD."""
    targets: Table
    """Likewise, from BOS to EOS."""
    writable: list[int]
    weights: dict[str, NDArray[np.float32]]
    positions: NDArray[np.float32]
    """The position encodings."""


class Stack:
    """Models of one shape, with corpora of one size."""

    def __init__(self, members: Sequence[Member], model: Model, training: Training) -> None:
        self.members, self.model, self.training = members, model, training
        self.device = "cuda" if torch.cuda.is_available() else "cpu"
        self.kind = torch.bfloat16 if training.bfloat16 and self.device == "cuda" else torch.float32
        self.shapes = {name: weight.shape for name, weight in members[0].weights.items()}
        rows = [np.concatenate([w.ravel() for w in one.weights.values()]) for one in members]
        self.sizes = [int(np.prod(shape)) for shape in self.shapes.values()]
        self.sizes.append(-sum(self.sizes) % ALIGNMENT)
        self.weights = self._table(rows, 0, ALIGNMENT)
        self.writable = self._table([np.array(one.writable) for one in members], -1, ALIGNMENT)
        self.rows = torch.arange(len(members), device=self.device)[:, None]
        longest = max((one.positions for one in members), key=len)
        self.positions = torch.tensor(longest).to(self.device, self.kind)
        self.adam = torch.optim.Adam([self.weights], betas=(0.9, training.adam_beta2), fused=True)
        self.loss_sums = torch.zeros(len(members), device=self.device)
        self.pieces = torch.zeros_like(self.loss_sums)

    def batches(self) -> Iterator[tuple[Tensor, Tensor]]:
        """Yield a batch for each model, without end.

        Each model draws its own pools of pairs and sorts them by length, as the harness does. All
        take their pool's batches in the same order, so that they have like lengths at each update.
        """
        sides = [[one.sources for one in self.members], [one.targets for one in self.members]]
        tables = [self._table(side, PAD) for side in sides]
        lengths = np.array([[(table != PAD).sum(1) for table in side] for side in sides])
        longer = np.maximum(lengths[0], lengths[1] - 2)
        size, pairs = self.training.batch_sentences, longer.shape[1]
        randoms = [np.random.default_rng(one.seed) for one in self.members]
        waiting, rows = np.empty((len(randoms), 0), int), np.arange(len(randoms))[:, None]
        for number in count():
            while waiting.shape[1] < POOL * size:
                waiting = np.hstack([waiting, [each.permutation(pairs) for each in randoms]])
            pool, waiting = waiting[:, : POOL * size], waiting[:, POOL * size :]
            pool = pool[rows, longer[rows, pool].argsort(1, kind="stable")]
            widths = lengths[:, rows, pool].reshape(2, -1, POOL, size).max((1, 3))
            chosen = torch.tensor(pool).to(self.device).view(-1, POOL, size)
            for at in np.random.default_rng(number).permutation(POOL):
                source, target = (
                    table[:, :, :width][self.rows, chosen[:, at]].long()
                    for table, width in zip(tables, widths[:, at], strict=True)
                )
                yield source, target

    def update(self, sources: Tensor, targets: Tensor, learning_rate: float) -> None:
        """Make one update of every model."""
        self.weights.grad = self.gradients(sources, targets)
        self.adam.param_groups[0]["lr"] = learning_rate
        self.adam.step()

    def named(self, rows: Tensor) -> dict[str, Tensor]:
        """Cut a row for each model, of weights or of gradients, into OpenNMT-py's tensors."""
        parts = zip(self.shapes.items(), rows.split(self.sizes, 1), strict=False)
        return {name: part.unflatten(1, shape) for (name, shape), part in parts}

    def gradients(self, sources: Tensor, targets: Tensor) -> Tensor:
        """Return each model's gradient of its mean loss for a target piece."""
        parts = -(-(sources.numel() + targets.numel()) // PIECES_AT_ONCE)
        chunks = zip(sources.chunk(parts, 1), targets.chunk(parts, 1), strict=True)
        summed = reduce(torch.add, starmap(self._summed_gradients, chunks))
        self.pieces += (pieces := (targets[:, :, 1:] != PAD).sum((1, 2)))
        return summed * (1 / pieces[:, None])

    def _summed_gradients(self, sources: Tensor, targets: Tensor) -> Tensor:
        leaf = self.weights.detach().to(self.kind).requires_grad_()
        self._now = now = self.named(leaf)
        with sdpa_kernel([SDPBackend.EFFICIENT_ATTENTION, SDPBackend.MATH]):
            states = self._decoder_states(sources, targets[:, :, :-1])
        wanted = targets[:, :, 1:].flatten(1)
        real, known = wanted != PAD, self.writable.clamp(0)
        # The bias is one more column of the output layer, so that padding adds nothing to it.
        states = functional.pad(states, (0, ALIGNMENT), value=1) * real[:, :, None]
        bias = now["generator.bias"].gather(1, known).masked_fill(self.writable < 0, NEVER)
        words = self._look_up(now.get("generator.weight", now[SOURCE_WORDS]), known)
        layer = torch.cat([words, functional.pad(bias[:, :, None], (0, ALIGNMENT - 1))], 2)
        torch.autograd.backward([states, layer], self._loss_gradients(states, layer, wanted))
        assert leaf.grad is not None
        return leaf.grad.float()

    @torch.no_grad()
    def _loss_gradients(self, states: Tensor, layer: Tensor, wanted: Tensor) -> list[Tensor]:
        """The gradients of the label-smoothed loss, written out to spare passes over the scores."""
        smoothing, known = self.training.label_smoothing, self.writable >= 0
        even = (known / known.sum(1, keepdim=True))[:, None].to(self.kind)
        columns = torch.searchsorted(self.writable.masked_fill(~known, 2**31), wanted)[:, :, None]
        of_states, of_layer = [], torch.zeros_like(layer)
        step = SCORES_AT_ONCE // self.writable.numel()
        parts = (each.split(step, 1) for each in (states, columns, wanted != PAD))
        for part, column, real in zip(*parts, strict=True):
            scores = part @ layer.mT
            chances = scores.softmax(2)
            right = chances.gather(2, column).float()
            lead = scores.gather(2, column).float() - part @ (even @ layer).mT
            losses = smoothing * lead - right.clamp(1e-30).log()
            self.loss_sums += (losses[:, :, 0] * real).sum(1)
            chances.scatter_(2, column, (right - (1 - smoothing)).to(self.kind))
            chances.sub_(even, alpha=smoothing)
            of_states.append(chances @ layer)
            of_layer.baddbmm_(chances.mT, part)
        return [torch.cat(of_states, 1), of_layer]

    def _decoder_states(self, sources: Tensor, targets: Tensor) -> Tensor:
        mask = (sources != PAD).flatten(0, 1)[:, None, None, :]
        states, sentences = self._embed(SOURCE_WORDS, sources), len(mask)
        for number in range(self.model.layers):
            at = f"encoder.transformer.{number}."
            normal = self._normalise(at + "layer_norm", states)
            states = states + self._attend(at + "self_attn", normal, normal, sentences, mask)
            states = states + self._feed_forward(at + "feed_forward", states)
        encoded = self._normalise("encoder.layer_norm", states)
        states = self._embed(TARGET_WORDS if TARGET_WORDS in self._now else SOURCE_WORDS, targets)
        for number in range(self.model.layers):
            at = f"decoder.transformer_layers.{number}."
            normal = self._normalise(at + "layer_norm_1", states)
            states = states + self._attend(at + "self_attn", normal, normal, sentences, None)
            normal = self._normalise(at + "layer_norm_2", states)
            states = states + self._attend(at + "context_attn", normal, encoded, sentences, mask)
            states = states + self._feed_forward(at + "feed_forward", states)
        return self._normalise("decoder.layer_norm", states)

    def _embed(self, name: str, ids: Tensor) -> Tensor:
        words = self._look_up(self._now[name], ids.flatten(1)).unflatten(1, ids.shape[1:])
        placed = self.positions[: ids.shape[2]].add(words, alpha=self.model.width**0.5)
        return self._drop(placed.flatten(1, 2))

    def _attend(
        self, name: str, asking: Tensor, asked: Tensor, sentences: int, mask: Tensor | None
    ) -> Tensor:
        """With no mask, a piece sees those before it."""
        heads = sentences, -1, self.model.heads, self.model.width // self.model.heads
        query, keys, values = (
            self._linear(f"{name}.linear_{kind}", states).view(heads).transpose(1, 2)
            for kind, states in (("query", asking), ("keys", asked), ("values", asked))
        )
        found = functional.scaled_dot_product_attention(
            query, keys, values, mask, self.model.attention_dropout, is_causal=mask is None
        )
        joined = found.transpose(1, 2).reshape(asking.shape)
        return self._drop(self._linear(name + ".final_linear", joined))

    def _feed_forward(self, name: str, states: Tensor) -> Tensor:
        inner = self._linear(name + ".w_1", self._normalise(name + ".layer_norm", states)).relu_()
        return self._drop(self._linear(name + ".w_2", self._drop(inner)))

    def _normalise(self, name: str, states: Tensor) -> Tensor:
        weight, bias = (self._now[f"{name}.{part}"][:, None] for part in ("weight", "bias"))
        return bias.addcmul(functional.layer_norm(states, states.shape[-1:], eps=1e-6), weight)

    def _linear(self, name: str, states: Tensor) -> Tensor:
        return states.bmm(self._now[name + ".weight"].mT)

    def _look_up(self, tables: Tensor, ids: Tensor) -> Tensor:
        return functional.embedding(ids + self.rows * tables.shape[1], tables.flatten(0, 1))

    def _drop(self, states: Tensor) -> Tensor:
        return functional.dropout(states, self.model.dropout)

    def _table(self, rows: Sequence[NDArray[np.generic]], fill: int, multiple: int = 1) -> Tensor:
        """Stack arrays whose last dimensions differ, filled up to a multiple of `multiple`."""
        width = -(-max(row.shape[-1] for row in rows) // multiple) * multiple
        moved = (torch.from_numpy(row).to(self.device) for row in rows)
        return torch.stack([functional.pad(x, (0, width - x.shape[-1]), value=fill) for x in moved])
