"""The runs that a configuration asks for, each with its text and a key made from its content."""

from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path

from pretrans.experiment import sample, subwords
from pretrans.experiment.configuration import Configuration, Corpus, Setting
from pretrans.experiment.job import Job
from pretrans.experiment.pretranslation import Pretranslator
from pretrans.experiment.settings import Arm, Training
from pretrans.experiment.store import Store, digest
from pretrans.experiment.versions import pack_version
from pretrans.files.lines import read_parallel

# Part of every key. Raise it when the same job would train a different model.
RECIPE = 2


@dataclass(frozen=True)
class ArmText:
    name: str
    arm: Arm
    pack_version: str
    train: Corpus
    held_out: list[Corpus]
    """The dev set comes last."""


@dataclass(frozen=True)
class PlannedRun:
    """Arms whose text and settings are equal have equal keys, and share one model."""

    text: ArmText
    size: int
    seed: int
    key: str
    translations: dict[str, str]
    """For each held-out set, a name for its translation: this digests its pretranslated text."""

    @property
    def label(self) -> str:
        return f"{self.text.name} at {self.size:,} pairs, seed {self.seed}"


class Plan:
    """One size of an experiment. Text is prepared when it is first asked for."""

    def __init__(self, configuration: Configuration, setting: Setting) -> None:
        self.configuration, self.setting = configuration, setting
        self.store = Store(configuration.work)
        self.held_out = [sample.held_out(self.store, each) for each in configuration.held_out]
        self.sample = sample.draw(self.store, configuration, setting.size)
        self.size = self.sample.counts["sampled"]
        self.baseline = next(iter(setting.arms))
        self.text = cache(self._text)
        self.runs = cache(self._runs)
        self._pack_version = cache(pack_version)

    @cached_property
    def training(self) -> Training:
        training = self.setting.training
        if not training.batch_tokens:
            return training
        text = self.text(self.baseline)
        source, target = map(subwords.Subwords, self.subwords(text))
        lengths = [
            max(len(source.encode(left)), len(target.encode(right)) + 2)
            for left, right in read_parallel(text.train.source, text.train.target)
        ]
        sentences = max(1, round(training.batch_tokens * len(lengths) / sum(lengths)))
        return replace(training, batch_sentences=sentences, batch_tokens=None)

    def subwords(self, text: ArmText) -> tuple[Path, Path]:
        return subwords.learn(self.store, text.arm.vocabulary, text.train.source, text.train.target)

    def folder(self, run: PlannedRun) -> Path:
        return self.store.root / "models" / str(self.size) / run.key

    @property
    def begun(self) -> bool:
        return (self.store.root / "models" / str(self.size)).exists()

    def job(self, run: PlannedRun) -> Job:
        """With nothing to translate yet."""
        text, outline = run.text, self.configuration.outline
        source, target = self.subwords(text)
        return Job(
            folder=str(self.folder(run)),
            train=(str(text.train.source), str(text.train.target)),
            dev=(str(text.held_out[-1].source), str(text.held_out[-1].target)),
            subwords=(str(source), str(target)),
            model=self.setting.model,
            training=self.training,
            copying=text.arm.copying,
            seed=run.seed,
            decoding=outline.decoding,
            translate={},
        )

    def _text(self, name: str) -> ArmText:
        arm = self.setting.arms[name]
        version = self._pack_version(arm.pack)
        dictionary = self.configuration.dictionary
        writer = Pretranslator(self.store, arm, version, self.sample.train, dictionary)
        held_out = [writer.text(corpus) for corpus in self.held_out]
        return ArmText(name, arm, version, writer.training_text(), held_out)

    def _runs(self, name: str) -> list[PlannedRun]:
        text, outline = self.text(name), self.configuration.outline
        arm, dev = text.arm, text.held_out[-1]
        content = digest(
            RECIPE,
            [text.train.source, text.train.target, dev.source, dev.target],
            [arm.vocabulary, self.setting.model, self.training, arm.copying],
        )
        names = {
            corpus.name: f"{corpus.name}-{digest(corpus.source, outline.decoding)[:8]}"
            for corpus in text.held_out
        }
        return [
            PlannedRun(text, self.size, seed, digest(content, seed), names)
            for seed in outline.seeds
        ]
