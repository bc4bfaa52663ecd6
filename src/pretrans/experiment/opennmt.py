"""OpenNMT-py's model, trainer and beam search, on lists of piece ids. Only this file imports it."""

import math
from argparse import Namespace
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import torch
from onmt import opts
from onmt.inputters.inputter import dict_to_vocabs
from onmt.model_builder import build_model
from onmt.models.model_saver import ModelSaver, load_checkpoint
from onmt.trainer import build_trainer
from onmt.translate import GNMTGlobalScorer, Translator
from onmt.utils.optimizers import Optimizer, build_torch_optimizer
from onmt.utils.parse import ArgumentParser
from onmt.utils.statistics import Statistics

from pretrans.experiment import arithmetic
from pretrans.experiment.batches import Example
from pretrans.experiment.settings import Decoding, Model, Training
from pretrans.experiment.subwords import BOS, EOS, PAD

DECODED_AT_ONCE = 8192  # source pieces, times the beam
NEVER = -1e4  # the bias of a piece that is not to be written


class Network:
    """A Transformer with its optimiser: new, or as a checkpoint left them."""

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
        self.gpu = 0 if torch.cuda.is_available() else -1
        self.device = torch.device("cuda" if self.gpu == 0 else "cpu")
        # Twice as fast on a processor with AVX-512, and far slower on others.
        able = torch.ops.mkldnn._is_mkldnn_bf16_supported  # type: ignore[attr-defined]
        self.bfloat16 = self.gpu < 0 and training.bfloat16 and able()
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
        self.loss = _Loss(self.model.generator, writable, training.label_smoothing)
        if self.gpu < 0:
            _quicken(self.model)
        self.optimizer = Optimizer(
            build_torch_optimizer(self.model, self.options),
            training.learning_rate,
            partial(rate_factor, training),
        )
        if saved:
            self.optimizer.load_state_dict(saved["optim"])

    def train(self, batches: Iterable[list[Example]], seed: int) -> float:
        """Train on every batch, and return the mean loss for a target piece."""
        torch.manual_seed(seed)
        expected = 0

        def tensors() -> Iterable[tuple[dict[str, Any], int]]:
            nonlocal expected
            for batch in batches:
                torch.clear_autocast_cache()  # or the first batch's weights are used for ever
                expected += sum(len(target) + 1 for _, target in batch)
                targets = self._padded([[BOS, *target, EOS] for _, target in batch])
                yield self._sources([source for source, _ in batch]) | {"tgt": targets}, 0

        trainer = build_trainer(self.options, self.gpu, self.model, self.vocabs, self.optimizer)
        trainer.train_loss = self.loss
        with torch.autocast("cpu", torch.bfloat16, enabled=self.bfloat16):
            totals = trainer.train(tensors(), train_steps=0, valid_steps=2**62)
        if totals.n_words != expected:  # OpenNMT skips a batch that does not fit, and goes on
            raise MemoryError("a batch is too large: make it smaller, and raise `accumulate`")
        if not math.isfinite(totals.loss):
            raise ArithmeticError("training diverged: lower `learning_rate`")
        return float(totals.xent())

    def save(self, path: Path) -> None:
        """Write an ordinary OpenNMT-py checkpoint, which appears only once it is whole."""
        draft = path.with_name("draft")
        ModelSaver(str(draft), self.model, self.options, self.vocabs, self.optimizer).save(0)
        path.with_name("draft_step_0.pt").replace(path)

    def translate(self, sources: Sequence[list[int]], decoding: Decoding) -> list[list[int]]:
        """This leaves caches in the model, which cannot be trained afterwards."""
        self.model.eval()
        beam = decoding.beam
        translator = Translator(
            self.model,
            self.vocabs,
            gpu=self.gpu,
            beam_size=beam,
            n_best=beam,  # or the search ends at the first finished beam, which is mostly too short
            max_length=1024,
            max_length_ratio=3,  # the default cuts translations short, and more so in some arms
            ban_unk_token=True,
            global_scorer=GNMTGlobalScorer(decoding.length_penalty, 0.0, "avg", "none"),
        )
        results: list[list[int]] = [[] for _ in sources]
        waiting = sorted((i for i, s in enumerate(sources) if s), key=lambda i: len(sources[i]))
        while waiting:
            room = DECODED_AT_ONCE // (beam * max(16, len(sources[waiting[-1]])))
            group = [waiting.pop() for _ in range(min(max(1, room), len(waiting)))]
            found = translator.translate_batch(self._sources([sources[i] for i in group]), False)
            for index, (best, *_) in zip(group, found["predictions"], strict=True):
                results[index] = best.tolist()
        return results

    def _sources(self, sources: list[list[int]]) -> dict[str, Any]:
        lengths = torch.tensor([len(source) for source in sources], device=self.device)
        return {"src": self._padded(sources), "srclen": lengths}

    def _padded(self, rows: list[list[int]]) -> Any:
        width = max(map(len, rows))
        padded = [row + [PAD] * (width - len(row)) for row in rows]
        return torch.tensor(padded, device=self.device).unsqueeze(2)


class _Loss:
    """OpenNMT's loss, with no work spent on padding or on pieces that are never written."""

    padding_idx = PAD

    def __init__(self, generator: Any, writable: list[int], smoothing: float) -> None:
        self.generator, self.smoothing = generator, smoothing
        self.writable = torch.tensor(sorted(writable), device=generator.weight.device)

    def __call__(self, batch: dict[str, Any], states: Any, *_: Any, **__: Any) -> tuple[Any, Any]:
        targets = batch["tgt"][:, 1:].flatten()
        real = (targets != PAD).nonzero().flatten()
        loss = arithmetic.SmoothedLoss.apply(  # type: ignore[no-untyped-call]
            states.flatten(0, 1).index_select(0, real),
            self.generator.weight.index_select(0, self.writable),
            self.generator.bias.index_select(0, self.writable),
            torch.searchsorted(self.writable, targets[real]),
            self.smoothing,
        )
        return loss, Statistics(loss=loss.item(), n_batchs=1, n_words=len(real))


def rate_factor(training: Training, update: int) -> float:
    """The learning rate, as a share of its peak."""
    if update <= training.warmup:
        return update / training.warmup
    if training.schedule == "noam":
        return math.sqrt(training.warmup / update)
    return (training.updates + 1 - update) / max(1, training.updates + 1 - training.warmup)


def _quicken(model: Any) -> None:
    for module in list(model.modules()):
        for name, child in module.named_children():
            if isinstance(child, torch.nn.Dropout):
                setattr(module, name, arithmetic.Dropout(child.p))
            elif isinstance(child, torch.nn.Softmax):
                setattr(module, name, arithmetic.Softmax())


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
        position_encoding=True,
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
        report_every=2**62,
    )
    ArgumentParser.update_model_opts(options)
    ArgumentParser.validate_model_opts(options)
    return options
