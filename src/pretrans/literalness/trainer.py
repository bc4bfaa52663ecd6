"""The training loop. Order and dropout follow from the seed and the step, so it resumes exactly."""

import math
import random
import time
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import torch
from tqdm import tqdm

from pretrans.errors import PretransError
from pretrans.files.access import writing
from pretrans.literalness.bitext import chunks
from pretrans.literalness.seq2seq import IGNORED, Seq2Seq
from pretrans.literalness.training import Example, Plan

CHECKPOINT_SECONDS = 600
POOL = 50  # batches whose pairs are sorted by length together, to save padding
LATEST, BEST = "checkpoint.pt", "best.pt"


@dataclass
class Position:
    stage: int = 0
    step: int = 0  # within the stage
    loss: float = 0.0  # summed over the epoch so far
    losses: list[float] = field(default_factory=list)


class Trainer:
    def __init__(self, work: Plan, folder: Path, title: str) -> None:
        self._work, self._settings, self._folder, self._title = work, work.settings, folder, title
        torch.manual_seed(work.settings.seed)
        self._loaded = Seq2Seq(work.settings.model)
        if work.settings.method == "mdl":
            self._loaded.add_styles()
        elif self._loaded.styles:
            raise PretransError(f"{work.settings.model} has style tokens, so it needs --method mdl")
        self._model = self._loaded.model
        self._optimizer = self._new_optimizer()
        self._at = Position()

    def run(self) -> list[float]:
        """Trains, and saves the best epoch of the last stage. Returns each epoch's loss."""
        if (self._folder / LATEST).is_file():
            saved = self._read(LATEST)
            self._model.load_state_dict(saved.pop("model"))
            self._optimizer.load_state_dict(saved.pop("optimizer"))
            self._at = Position(**saved["position"])
        while self._at.stage < len(self._work.stages):
            self._run_stage()
            self._model.load_state_dict(self._read(BEST))
            self._optimizer = self._new_optimizer()
            self._at = Position(self._at.stage + 1, losses=self._at.losses)
            self._checkpoint()
        self._model.save_pretrained(self._folder)
        self._loaded.tokenizer.save_pretrained(self._folder)
        return self._at.losses

    def remove_checkpoints(self) -> None:
        for name in (LATEST, BEST):
            (self._folder / name).unlink(missing_ok=True)

    def _run_stage(self) -> None:
        settings, at = self._settings, self._at
        examples = self._work.stages[at.stage]
        per_epoch = math.ceil(len(examples) / settings.batch_size)
        total, saved = per_epoch * settings.epochs, time.monotonic()
        stage = f", stage {at.stage + 1}" if len(self._work.stages) > 1 else ""
        with tqdm(total=total, initial=at.step, desc=self._title + stage, mininterval=2) as bar:
            for epoch in range(at.step // per_epoch, settings.epochs):
                order = random.Random(f"{settings.seed} {at.stage} {epoch}")
                for batch in _batches(examples, settings.batch_size, order)[at.step % per_epoch :]:
                    at.loss += self._update(batch, rate(at.step, total, settings.warmup))
                    at.step += 1
                    bar.update()
                    if at.step % per_epoch and time.monotonic() - saved >= CHECKPOINT_SECONDS:
                        self._checkpoint()
                        saved = time.monotonic()
                loss = self._dev_loss() if self._work.dev else at.loss / per_epoch
                if loss < min(at.losses[at.stage * settings.epochs :], default=math.inf):
                    self._write(BEST, self._model.state_dict())
                at.loss = 0.0
                at.losses.append(loss)
                bar.set_postfix(loss=f"{loss:.3f}", refresh=False)
                self._checkpoint()

    def _update(self, batch: list[Example], share: float) -> float:
        at = self._at
        torch.manual_seed(
            random.Random(f"{self._settings.seed} {at.stage} {at.step}").getrandbits(63)
        )
        for group in self._optimizer.param_groups:
            group["lr"] = self._settings.learning_rate * share
        self._model.train()
        loss = self._model(**self._tensors(batch), use_cache=False).loss
        if not loss.isfinite():
            raise PretransError("the loss is not a number; lower the learning rate", self._folder)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(self._model.parameters(), 1.0)
        self._optimizer.step()
        self._optimizer.zero_grad()
        return float(loss.item())

    def _dev_loss(self) -> float:
        """Per token. Dev pairs have no style, so their likelihood is summed over both."""
        self._model.eval()
        total, tokens = 0.0, 0
        styles: list[str | None] = [*self._loaded.styles] or [None]
        for batch in chunks(sorted(self._work.dev, key=_length), self._settings.batch_size):
            likelihoods = []
            for style in styles:
                tensors = self._tensors([example._replace(style=style) for example in batch])
                with torch.no_grad():
                    logits = self._model(**tensors, use_cache=False).logits
                labels = tensors["labels"]
                losses = torch.nn.functional.cross_entropy(
                    logits.flatten(0, 1), labels.flatten(), ignore_index=IGNORED, reduction="none"
                )
                likelihoods.append(-losses.view_as(labels).sum(1))
            total -= float(torch.stack(likelihoods).logsumexp(0).sum())
            tokens += int((labels != IGNORED).sum()) - (len(batch) if style else 0)
        return total / tokens

    def _tensors(self, batch: list[Example]) -> dict[str, Any]:
        sources, targets, styles = zip(*batch, strict=True)
        prefix, limit = self._settings.prefix, self._settings.max_length
        inputs = self._loaded.inputs([prefix + source for source in sources], limit)
        return inputs | {"labels": self._loaded.labels(targets, styles, limit)}

    def _new_optimizer(self) -> torch.optim.Optimizer:
        return torch.optim.AdamW(self._model.parameters(), weight_decay=0)

    def _checkpoint(self) -> None:
        state = {"model": self._model.state_dict(), "optimizer": self._optimizer.state_dict()}
        self._write(LATEST, state | {"position": asdict(self._at)})

    def _write(self, name: str, state: Any) -> None:
        with writing(self._folder / name) as file:
            torch.save(state, file)

    def _read(self, name: str) -> Any:
        return torch.load(self._folder / name, map_location="cpu", weights_only=True)


def rate(step: int, total: int, warmup: float) -> float:
    """The share of the learning rate: up over the first `warmup` of the steps, then down to 0."""
    rising = int(total * warmup)
    return (step + 1) / rising if step < rising else (total - step) / (total - rising)


def _length(example: Example) -> int:
    return len(example.source) + len(example.target)


def _batches(examples: list[Example], size: int, order: random.Random) -> list[list[Example]]:
    pools = chunks(order.sample(examples, len(examples)), size * POOL)
    batches = [batch for pool in pools for batch in chunks(sorted(pool, key=_length), size)]
    order.shuffle(batches)
    return batches
