"""What a model is trained on: which pairs, in which stages, checked against which dev pairs."""

import hashlib
import math
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import NamedTuple

from pretrans.errors import PretransError
from pretrans.literalness.corpus.bitext import Bitext, open_bitext
from pretrans.literalness.corpus.ranking import SCORE, read_ranking
from pretrans.literalness.models import hub
from pretrans.literalness.models.cache import cache_key
from pretrans.literalness.settings import STYLE_TOKENS, FineTuningSettings

# These count in a recipe only when they are set, so that stored models keep their recipes.
OPTIONAL_SETTINGS = ("updates", "keep", "label_smoothing", "source_lang", "target_lang")


class StyledPair(NamedTuple):
    """A training pair, and the style whose token opens its target, if any does."""

    source: str
    target: str
    style: str | None = None


class FineTuningStage(NamedTuple):
    """Pairs that are trained on together, and the dev pairs that choose the epoch to keep."""

    pairs: list[StyledPair]
    dev: list[StyledPair]


@dataclass(frozen=True)
class FineTuningPlan:
    """Everything that decides a trained model."""

    settings: FineTuningSettings
    stages: list[FineTuningStage]

    def updates_per_epoch(self) -> list[int]:
        """Return the number of batches in each stage's pairs."""
        return [math.ceil(len(stage.pairs) / self.settings.batch_size) for stage in self.stages]

    def updates(self) -> list[int]:
        """Return each stage's number of updates. A fixed total is shared out as epochs would be."""
        batches, total = self.updates_per_epoch(), self.settings.updates
        if not total:
            return [count * self.settings.epochs for count in batches]
        later = [max(1, round(total * count / sum(batches))) for count in batches[1:]]
        return [max(1, total - sum(later)), *later]

    def recipe(self) -> str:
        """Return a digest of the data, the starting model and every setting but the seed."""
        settings = ", ".join(
            f"{name}={value!r}"
            for name, value in asdict(replace(self.settings, seed=0, model="")).items()
            if name not in OPTIONAL_SETTINGS or value != getattr(FineTuningSettings, name)
        )
        digest = hashlib.sha256(f"{hub.identity(self.settings.model)}Training({settings})".encode())
        dev = [pair for stage in self.stages for pair in stage.dev]
        for pairs in (*(stage.pairs for stage in self.stages), dev):
            digest.update(cache_key(str(len(pairs))))
            for pair in pairs:
                digest.update(cache_key(pair.source, pair.target, pair.style or ""))
        return digest.hexdigest()[:16]


def plan_training(
    split: Path, settings: FineTuningSettings, dev: Path | None = None
) -> FineTuningPlan:
    """Plan training on the folder `split`. `dev` replaces the folder's own dev.tsv.

    The pairs are sorted, so that the baseline is the same however they were split.
    """
    sets = {style: _read_set(split, style, settings.method) for style in STYLE_TOKENS}
    literal, free = sets["literal"], sets["non-literal"]
    if not literal and not free:
        raise PretransError("there are no pairs to train on", split)
    if dev is None and (split / "dev.tsv").is_file():
        dev = split / "dev.tsv"
    whole: list[StyledPair] = []
    literal_dev, free_dev = whole, whole
    if dev and settings.keep != "training-loss":
        with open_bitext(dev) as bitext:
            whole = [StyledPair(*pair) for pair in bitext.pairs()]
            if settings.method == "curriculum":
                top = _least_literal(bitext, len(free) / (len(free) + len(literal)))
                literal_dev = [pair for at, pair in enumerate(whole) if at not in top]
                free_dev = [pair for at, pair in enumerate(whole) if at in top]
    if settings.method == "curriculum":
        stages = [FineTuningStage(literal, literal_dev), FineTuningStage(free, free_dev)]
    else:
        stages = [FineTuningStage(sorted(literal + free), whole)]
    return FineTuningPlan(settings, stages)


def _read_set(split: Path, style: str, method: str) -> list[StyledPair]:
    path = split / f"{style}.tsv"
    if not path.is_file():
        raise PretransError(f"there is no {path.name} here; give a folder made by `split`", split)
    with open_bitext(path) as bitext:
        if not len(bitext) and method != "baseline":
            raise PretransError(f"{method} needs {style} pairs, and there are none", path)
        token = style if method == "mdl" else None
        return sorted(StyledPair(*pair, token) for pair in bitext.pairs())


def _least_literal(dev: Bitext, share: float) -> set[int]:
    """The positions of the top `share` of the dev pairs, or none if they have no scores.

    A curriculum's second stage is judged on these alone: on the whole dev set, which is mostly
    literal, the epoch that has adapted least would win.
    """
    if not len(dev) or dev.find_column(SCORE) is None:
        return set()
    order = read_ranking(dev).order()
    return set(order[: math.ceil(share * len(order))].tolist())
