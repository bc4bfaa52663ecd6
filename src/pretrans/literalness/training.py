"""Training a model on a split: which pairs, in which stages, and into which folder."""

import hashlib
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from pretrans.errors import PretransError
from pretrans.literalness import hub
from pretrans.literalness.bitext import read_pairs
from pretrans.literalness.cache import key
from pretrans.literalness.record import RECORD, Record, read_record, write_record
from pretrans.literalness.settings import STYLE_TOKENS, Training


class Example(NamedTuple):
    source: str
    target: str
    style: str | None = None


@dataclass(frozen=True)
class Plan:
    settings: Training
    stages: list[list[Example]]
    dev: list[Example]

    def recipe(self) -> str:
        digest = hashlib.sha256(hub.identity(self.settings.model).encode())
        digest.update(repr(replace(self.settings, seed=0, model="")).encode())
        for examples in (*self.stages, self.dev):
            digest.update(key(str(len(examples))))
            for example in examples:
                digest.update(key(example.source, example.target, example.style or ""))
        return digest.hexdigest()[:16]


def plan(split: Path, settings: Training, dev: Path | None = None) -> Plan:
    """The pairs are sorted, so that the baseline is the same however they were split."""
    sets = {}
    for style in STYLE_TOKENS:
        path = split / f"{style}.tsv"
        if not path.is_file():
            raise PretransError(
                f"there is no {path.name} here; give a folder made by `split`", split
            )
        tag = style if settings.method == "mdl" else None
        sets[style] = sorted(Example(*pair, tag) for pair in read_pairs(path))
        if not sets[style] and settings.method != "baseline":
            raise PretransError(f"{settings.method} needs {style} pairs, and there are none", path)
    stages = [sets["literal"], sets["non-literal"]]
    if settings.method != "curriculum":
        stages = [sorted(stages[0] + stages[1])]
    if not stages[0]:
        raise PretransError("there are no pairs to train on", split)
    if dev is None and (split / "dev.tsv").is_file():
        dev = split / "dev.tsv"
    return Plan(settings, stages, [Example(*pair) for pair in read_pairs(dev)] if dev else [])


def train(work: Plan, folder: Path, name: str) -> Record:
    """Starts, resumes or finds finished the training of `folder`. No other model is replaced."""
    record = Record(name, work.recipe(), work.settings)
    if (folder / RECORD).is_file():
        earlier = read_record(folder, unfinished=True)
        if (earlier.recipe, earlier.settings.seed) != (record.recipe, work.settings.seed):
            raise PretransError(
                "this folder holds a model trained on other data or with other settings;"
                " choose another folder, or delete it",
                folder,
            )
        if earlier.finished:
            return earlier
    elif folder.is_dir() and any(folder.iterdir()):
        raise PretransError("this folder is not empty; choose another for the model", folder)

    from pretrans.literalness.trainer import Trainer

    trainer = Trainer(work, folder, f"{name}, seed {work.settings.seed}")
    folder.mkdir(parents=True, exist_ok=True)
    write_record(record, folder)
    record = replace(record, finished=True, losses=trainer.run())
    write_record(record, folder)
    trainer.remove_checkpoints()
    return record
