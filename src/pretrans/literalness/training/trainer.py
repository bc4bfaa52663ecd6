"""The training loop. Order and dropout follow from the seed and the step, so it resumes exactly.

transformers' Seq2SeqTrainer is not used, since it has no stages, cannot sum the dev loss over the
two styles, and takes different arguments in the two major versions that are supported.
"""

import math
import random
import time
from array import array
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import torch
from torch.nn.functional import cross_entropy
from tqdm import tqdm

from pretrans.batch.lengths import shuffled_batches
from pretrans.batch.parallel import in_batches
from pretrans.errors import PretransError
from pretrans.files.access import writing
from pretrans.literalness.models.seq2seq import IGNORED, Seq2Seq
from pretrans.literalness.training.plan import FineTuningPlan, StyledPair

CHECKPOINT_SECONDS = 600
EPOCH_CHECKPOINT_SECONDS = 60  # the end of an epoch is saved too, unless a checkpoint is this new
POOL = 50  # batches whose pairs are sorted by length together, to save padding
LATEST, BEST = "checkpoint.pt", "best.pt"

TokenPair = tuple[Sequence[int], Sequence[int]]
OptimizerMaker = Callable[[torch.nn.Module], torch.optim.Optimizer]


def adam(model: torch.nn.Module) -> torch.optim.Optimizer:
    """Return the usual optimiser for fine-tuning. The plan sets its learning rate."""
    fused = next(model.parameters()).is_cuda or None
    return torch.optim.AdamW(model.parameters(), weight_decay=0, fused=fused)


@dataclass
class TrainingPosition:
    """How far training has come. It is saved in each checkpoint."""

    stage: int = 0
    step: int = 0  # within the stage
    loss: float = 0.0  # summed over the epoch so far
    losses: list[float] = field(default_factory=list)


class FineTuner:
    """Carries out `plan`, with checkpoints in `folder`. `title` labels the progress bar."""

    def __init__(
        self, plan: FineTuningPlan, folder: Path, title: str, optimizer: OptimizerMaker = adam
    ) -> None:
        self._plan, self._settings, self._folder, self._title = plan, plan.settings, folder, title
        torch.manual_seed(plan.settings.seed)
        self._seq2seq = Seq2Seq(plan.settings.model)
        self.languages = self._set_languages()
        if plan.settings.method == "mdl":
            self._seq2seq.add_styles()
        elif self._seq2seq.styles:
            raise PretransError(f"{plan.settings.model} has style tokens, so it needs --method mdl")
        self._model = self._seq2seq.model
        self._new_optimizer, self._optimizer = optimizer, optimizer(self._model)
        self._at, self._saved_at = TrainingPosition(), time.monotonic()

    def run(self) -> list[float]:
        """Train from the last checkpoint, save the model, and return each epoch's loss."""
        if (self._folder / LATEST).is_file():
            saved = self._read(LATEST)
            self._model.load_state_dict(saved.pop("model"))
            self._optimizer.load_state_dict(saved.pop("optimizer"))
            self._at = TrainingPosition(**saved["position"])
        while self._at.stage < len(self._plan.stages):
            self._run_stage()
            if self._settings.keep != "last":
                self._model.load_state_dict(self._read(BEST))
            self._optimizer = self._new_optimizer(self._model)
            self._at = TrainingPosition(self._at.stage + 1, losses=self._at.losses)
            if self._settings.keep != "last" and self._at.stage < len(self._plan.stages):
                self._checkpoint()  # before the next stage replaces this one's best epoch
        self._model.save_pretrained(self._folder)
        self._seq2seq.tokenizer.save_pretrained(self._folder)
        return self._at.losses

    def remove_checkpoints(self) -> None:
        """Delete what was saved only for resuming."""
        for name in (LATEST, BEST):
            (self._folder / name).unlink(missing_ok=True)

    def dev_loss(self, dev: list[StyledPair]) -> float:
        """Return the loss per token. A dev pair has no style, so both styles' chances are added."""
        self._model.eval()
        total, tokens = 0.0, 0
        styles: list[str | None] = [*self._seq2seq.styles] or [None]
        ordered = sorted(dev, key=lambda pair: len(pair.source) + len(pair.target))
        for batch in in_batches(ordered, self._settings.batch_size):
            likelihoods = []
            for style in styles:
                with torch.no_grad():
                    styled = self._tokenise([pair._replace(style=style) for pair in batch])
                    losses = self._losses(styled, reduction="none")
                likelihoods.append(-losses.view(len(batch), -1).sum(1))
            total -= float(torch.stack(likelihoods).logsumexp(0).sum())
            tokens += sum(len(target) for _, target in styled) - (len(batch) if style else 0)
        return total / tokens

    def _set_languages(self) -> list[str]:
        if not self._seq2seq.language_codes:
            return []
        from pretrans.literalness.corpus.languages import SAMPLE_SIZE, main_language

        pairs = self._plan.stages[0].pairs
        sample = pairs[:: len(pairs) // SAMPLE_SIZE + 1]
        return self._seq2seq.set_languages(
            self._settings.source_lang or main_language(pair.source for pair in sample) or "",
            self._settings.target_lang or main_language(pair.target for pair in sample) or "",
        )

    def _run_stage(self) -> None:
        settings, at, plan = self._settings, self._at, self._plan
        pairs = self._tokenise(plan.stages[at.stage].pairs)
        per_epoch, total = plan.updates_per_epoch()[at.stage], plan.updates()[at.stage]
        title = self._title + (f", stage {at.stage + 1}" if len(plan.stages) > 1 else "")
        with tqdm(total=total, initial=at.step, desc=title, mininterval=2) as bar:
            while at.step < total:
                epoch, done = divmod(at.step, per_epoch)
                order = random.Random(f"{settings.seed} {at.stage} {epoch}")
                batches = _batches(pairs, settings.batch_size, order)[: total - epoch * per_epoch]
                self._model.train()
                for number, batch in enumerate(batches[done:], done + 1):
                    at.loss += self._update(batch, _rate(at.step, total, settings.warmup))
                    at.step += 1
                    bar.update()
                    if number < len(batches):
                        self._checkpoint(unless_within=CHECKPOINT_SECONDS)
                self._end_epoch(epoch, at.loss / len(batches))
                bar.set_postfix(loss=f"{at.losses[-1]:.3f}", refresh=False)

    def _end_epoch(self, epoch: int, training_loss: float) -> None:
        at, dev = self._at, self._plan.stages[self._at.stage].dev
        loss = self.dev_loss(dev) if dev else training_loss
        earlier = at.losses[len(at.losses) - epoch :]  # of this stage
        if self._settings.keep != "last" and loss < min(earlier, default=math.inf):
            self._write(BEST, self._model.state_dict())
        at.loss = 0.0
        at.losses.append(loss)
        self._checkpoint(unless_within=min(EPOCH_CHECKPOINT_SECONDS, CHECKPOINT_SECONDS))

    def _update(self, batch: list[TokenPair], rate: float) -> float:
        settings, at = self._settings, self._at
        torch.manual_seed(random.Random(f"{settings.seed} {at.stage} {at.step}").getrandbits(63))
        for group in self._optimizer.param_groups:
            group["lr"] = settings.learning_rate * rate
        loss = self._losses(batch, label_smoothing=settings.label_smoothing)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(self._model.parameters(), 1.0)
        self._optimizer.step()
        self._optimizer.zero_grad()
        if not math.isfinite(value := loss.item()):
            raise PretransError("the loss is not a number; lower the learning rate", self._folder)
        return float(value)

    def _losses(self, batch: list[TokenPair], **options: Any) -> torch.Tensor:
        sources, targets = zip(*batch, strict=True)
        labels = self._seq2seq.padded(targets)
        logits = self._seq2seq.logits(sources, labels).flatten(0, 1)
        return cross_entropy(logits, labels.flatten(), ignore_index=IGNORED, **options)

    def _tokenise(self, pairs: list[StyledPair]) -> list[TokenPair]:
        prefix, limit = self._settings.prefix, self._settings.max_length
        result: list[TokenPair] = []
        for chunk in in_batches(pairs, 10_000):
            sources, targets, styles = zip(*chunk, strict=True)
            inputs = self._seq2seq.source_ids([prefix + source for source in sources], limit)
            outputs = self._seq2seq.target_ids(targets, styles, limit)
            result += ((array("i", s), array("i", t)) for s, t in zip(inputs, outputs, strict=True))
        return result

    def _checkpoint(self, unless_within: float = 0) -> None:
        if time.monotonic() - self._saved_at >= unless_within:
            state = {"model": self._model.state_dict(), "optimizer": self._optimizer.state_dict()}
            self._write(LATEST, state | {"position": asdict(self._at)})
            self._saved_at = time.monotonic()

    def _write(self, name: str, state: Any) -> None:
        with writing(self._folder / name) as file:
            torch.save(state, file)

    def _read(self, name: str) -> Any:
        return torch.load(self._folder / name, map_location="cpu", weights_only=True)


def _rate(step: int, total: int, warmup: float) -> float:
    """The share of the learning rate: up over the first `warmup` of the steps, then down to 0."""
    rising = int(total * warmup)
    return (step + 1) / rising if step < rising else (total - step) / (total - rising)


def _batches(pairs: list[TokenPair], size: int, order: random.Random) -> list[list[TokenPair]]:
    return [
        batch
        for pool in in_batches(order.sample(pairs, len(pairs)), size * POOL)
        for batch in shuffled_batches(pool, size, lambda pair: max(map(len, pair)), order)
    ]
