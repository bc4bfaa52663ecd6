"""OpenNMT-py's Transformer, checkpoints and beam search, on lists of piece ids."""

import math
from argparse import Namespace
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import chain, islice
from pathlib import Path

import numpy as np
import torch
from onmt import opts
from onmt.inputters.inputter import dict_to_vocabs
from onmt.model_builder import build_model
from onmt.models.model_saver import ModelSaver, load_checkpoint
from onmt.translate import GNMTGlobalScorer, Translator
from onmt.utils.optimizers import Optimizer
from onmt.utils.parse import ArgumentParser
from torch import Tensor
from torch.nn.functional import cross_entropy, linear

from pretrans.batch.lengths import groups_within
from pretrans.experiment.settings import Decoding, Model, Training
from pretrans.experiment.text.subwords import BOS, EOS, PAD
from pretrans.experiment.training.batches import EncodedPair
from pretrans.experiment.training.cuda_graphs import Replayer, rounded_width
from pretrans.experiment.training.dropout import use_quick_dropout
from pretrans.experiment.training.muon import Muon
from pretrans.slots.translator import LENGTH_RATIO, MAX_PIECES

DECODED_AT_ONCE = {"cpu": 2**13, "cuda": 2**17}  # source pieces, times the beam
NEVER = -1e4  # the bias of a piece that is not to be written
FARTHEST = 16  # pieces; with relative positions, all greater distances look alike
IGNORED = -100  # what cross_entropy takes for padding


def hardware() -> str:
    """Return the name of the GPU that trains, or "CPU"."""
    return torch.cuda.get_device_name() if torch.cuda.is_available() else "CPU"


class Network:
    """A Transformer with its optimiser: new, or as a checkpoint left them.

    `pieces` are the two vocabularies, and `writable` the ids of the pieces that it may write.
    """

    def __init__(
        self,
        model: Model,
        training: Training,
        pieces: tuple[list[str], list[str]],
        writable: list[int],
        shared: bool,
        seed: int,
        checkpoint: Path | None = None,
    ) -> None:
        torch.set_flush_denormal(True)
        self.on_gpu = torch.cuda.is_available()
        self.device, self.gpu = ("cuda", 0) if self.on_gpu else ("cpu", -1)
        self.training = training
        self.bfloat16 = training.bfloat16 and _has_bfloat16(self.on_gpu)
        self.options = _options(model, training, shared, self.gpu)
        self.vocabs = dict_to_vocabs({"src": pieces[0], "tgt": pieces[1], "data_task": "seq2seq"})
        saved = load_checkpoint(str(checkpoint)) if checkpoint else None
        torch.manual_seed(seed)
        self.model = build_model(self.options, self.options, self.vocabs, saved, self.gpu)
        if not saved:
            # Glorot's rule makes word vectors so much smaller than the position encodings that
            # they are lost in the noise of dropout, and a small model is slow to start learning.
            for side in (self.model.encoder, self.model.decoder):
                torch.nn.init.normal_(side.embeddings.word_lut.weight, std=model.width**-0.5)
            # In a shared vocabulary, half the pieces are of the source's script alone.
            self.model.generator.bias.data.fill_(NEVER)[writable] = 0
        self._writable = torch.tensor(writable, device=self.device)
        self._loss_sum = torch.zeros((), device=self.device)
        self._replayer: Replayer | None = None
        if not self.on_gpu:
            use_quick_dropout(self.model)
        stepper, rate = _optimizer(self.model, training, self.on_gpu), training.learning_rate
        self.optimizer = Optimizer(stepper, rate, partial(rate_factor, training))
        if saved:
            self.optimizer.load_state_dict(saved["optim"])

    def train(self, updates: Iterable[list[list[EncodedPair]]], seed: int) -> float:
        """Make an update from each list of batches. Return the mean loss for a target piece."""
        torch.manual_seed(seed)
        self.model.train()
        backward: Callable[..., None] = self._backward
        if self.on_gpu:
            backward = self._replayer = self._replayer or Replayer(self._backward)
        self._loss_sum.zero_()
        total = 0
        for batches in updates:
            count = sum(len(target) + 1 for batch in batches for _, target in batch)
            self.model.zero_grad(set_to_none=False)  # a graph adds to the tensors that it recorded
            for batch in batches:
                sources = _padded([source for source, _ in batch], self.on_gpu)
                targets = _padded([[BOS, *target, EOS] for _, target in batch], self.on_gpu)
                backward(sources, targets, torch.tensor(1 / count))
            self.optimizer.step()
            total += count
        if not math.isfinite(loss := self._loss_sum.item() / total):
            raise ArithmeticError("training diverged: lower `learning_rate`")
        return loss

    def save(self, path: Path) -> None:
        """Write an ordinary OpenNMT-py checkpoint, which appears only once it is whole."""
        draft = path.with_name("draft")
        ModelSaver(str(draft), self.model, self.options, self.vocabs, self.optimizer).save(0)
        path.with_name("draft_step_0.pt").replace(path)

    def translate(self, sources: Sequence[list[int]], decoding: Decoding) -> list[list[list[int]]]:
        """Return each source's beam, best first. The network cannot be trained afterwards."""
        self.model.eval()
        torch.backends.cuda.matmul.allow_tf32 = True
        translator = Translator(
            self.model,
            self.vocabs,
            gpu=self.gpu,
            beam_size=decoding.beam,
            n_best=decoding.beam,  # or the search ends at the first finished beam, often too short
            max_length=MAX_PIECES,
            max_length_ratio=LENGTH_RATIO,
            ban_unk_token=True,
            global_scorer=GNMTGlobalScorer(decoding.length_penalty, 0.0, "avg", "none"),
        )
        results: list[list[list[int]]] = [[[]] for _ in sources]
        present = [number for number, source in enumerate(sources) if source]
        lengths = [max(16, len(sources[number])) for number in present]
        for places in groups_within(lengths, DECODED_AT_ONCE[self.device] // decoding.beam):
            group = [present[place] for place in places]
            padded = _padded([sources[number] for number in group]).to(self.device)
            batch = {"src": padded, "srclen": (padded != PAD).sum((1, 2))}
            beams = translator.translate_batch(batch, False)["predictions"]
            ids = iter(torch.cat(list(chain.from_iterable(beams))).tolist())  # one wait for the GPU
            for number, beam in zip(group, beams, strict=True):
                most = LENGTH_RATIO * len(sources[number]) + 5  # whatever else is in the batch
                results[number] = [list(islice(ids, len(found)))[:most] for found in beam]
        return results

    def _backward(self, sources: Tensor, targets: Tensor, weight: Tensor) -> None:
        """Add one batch's gradients, times `weight`, to the model's."""
        with torch.autocast(self.device, torch.bfloat16, self.bfloat16, cache_enabled=False):
            loss = self._loss(self._decoder_states(sources, targets[:, :-1]), targets[:, 1:])
        (loss * weight).backward()
        self._loss_sum += loss.detach()

    def _decoder_states(self, sources: Tensor, targets: Tensor) -> Tensor:
        """The model's forward pass, but for its encoder's mask, which would wait for the GPU."""
        encoder, decoder = self.model.encoder, self.model.decoder
        padding = sources[:, :, 0] == PAD
        states = encoder.embeddings(sources)
        for layer in encoder.transformer:
            states = layer(states, padding[:, None, None, :])
        states = encoder.layer_norm(states)
        decoder.init_state(sources, states, None)
        output: Tensor = decoder(targets, states, src_len=(~padding).sum(1))[0]
        return output

    def _loss(self, states: Tensor, targets: Tensor) -> Tensor:
        """The summed loss, with no work spent on pieces that are never written."""
        states, targets = states.flatten(0, 1), targets.flatten()
        if not self.on_gpu:  # a GPU would have to wait to learn where the padding is
            real = (targets != PAD).nonzero().flatten()
            states, targets = states.index_select(0, real), targets[real]
        weight = self.model.generator.weight.index_select(0, self._writable)
        bias = self.model.generator.bias.index_select(0, self._writable)
        wanted = torch.searchsorted(self._writable, targets).masked_fill(targets == PAD, IGNORED)
        smoothing = self.training.label_smoothing
        scores = linear(states, weight, bias)
        return cross_entropy(scores, wanted, reduction="sum", label_smoothing=smoothing)


def _optimizer(model: torch.nn.Module, training: Training, on_gpu: bool) -> torch.optim.Optimizer:
    betas = 0.9, training.adam_beta2
    if training.optimizer == "muon":
        return Muon(model, betas=betas, fused=on_gpu)
    return torch.optim.Adam(model.parameters(), betas=betas, fused=on_gpu)


def _padded(rows: list[list[int]], round_up: bool = False) -> Tensor:
    lengths = np.array([len(row) for row in rows])
    width = rounded_width(int(lengths.max())) if round_up else int(lengths.max())
    table = np.full((len(rows), width), PAD)
    table[np.arange(width) < lengths[:, None]] = np.fromiter(chain.from_iterable(rows), int)
    return torch.from_numpy(table).unsqueeze(2)


def _has_bfloat16(on_gpu: bool) -> bool:
    """It is twice as fast on a processor with AVX-512, and far slower on others."""
    if on_gpu:
        return torch.cuda.get_device_capability()[0] >= 8
    return bool(torch.ops.mkldnn._is_mkldnn_bf16_supported())  # type: ignore[attr-defined]


def rate_factor(training: Training, update: int) -> float:
    """Return the learning rate at an update, as a share of its peak."""
    if update <= training.warmup:
        return update / training.warmup
    if training.schedule == "noam":
        return math.sqrt(training.warmup / update)
    return (training.updates + 1 - update) / max(1, training.updates + 1 - training.warmup)


def _options(model: Model, training: Training, shared: bool, gpu: int) -> Namespace:
    parser = ArgumentParser()
    opts.train_opts(parser)
    options: Namespace = parser.parse_args(["-data", "none", "-src_vocab", "none"])
    vars(options).update(
        data={},
        _all_transform=set(),
        gpu_ranks=[] if gpu < 0 else [gpu],
        encoder_type="transformer",
        decoder_type="transformer",
        self_attn_type="scaled-dot",
        position_encoding=model.positions == "absolute",
        max_relative_positions=FARTHEST if model.positions == "relative" else 0,
        layers=model.layers,
        hidden_size=model.width,
        word_vec_size=model.width,
        heads=model.heads,
        transformer_ff=model.feed_forward,
        dropout=[model.dropout],
        attention_dropout=[model.attention_dropout],
        share_vocab=shared,
        share_embeddings=shared,
        share_decoder_embeddings=shared,
        param_init=0.0,
        param_init_glorot=True,
        optim="adam",
        adam_beta2=training.adam_beta2,
        learning_rate=training.learning_rate,
        label_smoothing=training.label_smoothing,
        accum_count=[training.accumulate],
        normalization="tokens",
    )
    ArgumentParser.update_model_opts(options)
    ArgumentParser.validate_model_opts(options)
    return options
