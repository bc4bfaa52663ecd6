"""The runs that a configuration asks for, each with its text and a key made from its content."""

import os
import shlex
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path

from pretrans.experiment.configuration import Configuration, SizeSettings
from pretrans.experiment.settings import Arm, Decoding, Training
from pretrans.experiment.store import Store, digest
from pretrans.experiment.text import sample, subwords
from pretrans.experiment.text.literal import most_literal
from pretrans.experiment.text.pretranslation import CutText, HeldOutText, Pretranslator
from pretrans.experiment.text.sample import PairFiles
from pretrans.experiment.training.job import TrainingJob
from pretrans.experiment.versions import pack_version
from pretrans.files.lines import read_lines
from pretrans.slots.target import TargetLine

# Part of every key. Raise it when the same job would train a different model.
TRAINER_VERSION = 4
# By default, a source is cut up only if this share of the training sources are shorter.
WHOLE_SHARE, LEAST_LONGEST = 0.99, 30


@dataclass(frozen=True)
class ArmText:
    """All the text of one arm at one size."""

    name: str
    arm: Arm
    pack_version: str
    train: PairFiles
    held_out: list[HeldOutText]
    """The dev set comes last."""
    cut: dict[str, CutText]
    """Each held-out set by name, with its long lines cut into clauses."""
    decoding: Decoding
    """The arm's decoding settings, with the default for `longest` if it gave none."""


@dataclass(frozen=True)
class PlannedRun:
    """One model to train. Arms whose text and settings are equal have equal keys, and share it."""

    text: ArmText
    size: int
    seed: int
    key: str
    translations: dict[str, str]
    """For each held-out set, a name for its translation, made from its text and the decoding."""

    @property
    def label(self) -> str:
        """What messages call the run."""
        return f"{self.text.name} at {self.size:,} pairs, seed {self.seed}"


class Plan:
    """One size of an experiment. An arm's `text` and `runs` are made when first asked for."""

    def __init__(self, configuration: Configuration, settings: SizeSettings) -> None:
        self.configuration, self.settings = configuration, settings
        self.store = Store(configuration.work)
        self.held_out = sample.held_out_sets(self.store, configuration)
        self.sample = sample.draw(self.store, configuration, self.held_out, settings.size)
        self.size = self.sample.counts["sampled"]
        self.baseline = next(iter(settings.arms))
        self.text = cache(self._text)
        self.runs = cache(self._runs)
        self._pack_version = cache(pack_version)

    @cached_property
    def training(self) -> Training:
        """The training settings, with `batch_tokens` turned into sentences."""
        training = self.settings.training
        if not training.batch_tokens:
            return training
        text = self.text(self.baseline)
        source, target = map(subwords.Subwords, self.subwords(text))
        lengths = [
            max(len(source.encode(left)), len(target.encode(right)) + 2)
            for left, right in text.train.read()
        ]
        sentences = max(1, round(training.batch_tokens * len(lengths) / sum(lengths)))
        return replace(training, batch_sentences=sentences, batch_tokens=None)

    @cached_property
    def usual_longest(self) -> int:
        """The default for `longest`: a length in characters that few training sources exceed."""
        lengths = sorted(map(len, read_lines(self.sample.train.source)))
        return max(LEAST_LONGEST, lengths[int(WHOLE_SHARE * len(lengths))])

    @property
    def backend(self) -> dict[str, str] | None:
        """The user's own commands, or None for OpenNMT-py."""
        commands = self.configuration.commands
        return {"train": commands.train, "translate": commands.translate} if commands else None

    @cached_property
    def target_words(self) -> set[str]:
        """The words of the training targets, in the form in which slots compare them."""
        lines = read_lines(self.sample.train.target)
        return {key for line in lines for key in TargetLine(line).keys}

    def pretranslator(self, name: str) -> Pretranslator:
        """Return what makes the text of the arm `name`."""
        arm, train, configuration = self.settings.arms[name], self.sample.train, self.configuration
        if arm.literal:
            train = most_literal(self.store, train, configuration.scores, arm.literal)
        version = self._pack_version(arm.pack)
        return Pretranslator(self.store, arm, version, train, configuration.dictionary)

    def subwords(self, text: ArmText) -> tuple[Path, Path]:
        """Return the SentencePiece models of an arm's two sides."""
        return subwords.learn(self.store, text.arm.vocabulary, text.train.source, text.train.target)

    def folder(self, run: PlannedRun) -> Path:
        """Return the folder of a run's checkpoints and log."""
        return self.store.root / "models" / str(self.size) / run.key

    @property
    def begun(self) -> bool:
        """Whether any run of this size has been started in this work folder."""
        return (self.store.root / "models" / str(self.size)).exists()

    def job(self, run: PlannedRun) -> TrainingJob:
        """Return the job that trains a run's model. The caller adds the files to translate."""
        text, dev = run.text, run.text.held_out[-1]
        source_subwords, target_subwords = self.subwords(text)
        files = {
            "train_source": text.train.source,
            "train_target": text.train.target,
            "source_subwords": source_subwords,
            "target_subwords": target_subwords,
            "dev_input": dev.source,
            "dev_slots": dev.slots,
            "dev_reference": dev.reference,
        }
        if self.configuration.commands:
            pairs = self.pretranslator(text.name).as_training_pairs(self.held_out[-1])
            files |= {"dev_source": pairs.source, "dev_target": pairs.target}
        return TrainingJob(
            folder=str(self.folder(run)),
            files={name: str(path) for name, path in files.items()},
            language=self.configuration.top.target,
            shared_vocabulary=bool(text.arm.vocabulary.shared),
            model=text.arm.model,
            training=self._training_of(text),
            copying=text.arm.copying,
            seed=run.seed,
            commands=self.configuration.commands,
            translate={},
        )

    def _training_of(self, text: ArmText) -> Training:
        """Return an arm's training settings. With clauses, a batch grows to hold as much text."""
        if not text.arm.clauses:
            return self.training
        size = self.training.batch_sentences * self.pretranslator(text.name).clauses_per_pair()
        return replace(self.training, batch_sentences=round(size))

    def _text(self, name: str) -> ArmText:
        arm, writer = self.settings.arms[name], self.pretranslator(name)
        train = writer.training_text()
        held_out = [writer.held_out_text(corpus) for corpus in self.held_out]
        longest = arm.decoding.longest or self.usual_longest
        cut = {corpus.name: writer.cut_text(corpus, longest) for corpus in self.held_out}
        decoding = replace(arm.decoding, longest=longest)
        return ArmText(name, arm, self._pack_version(arm.pack), train, held_out, cut, decoding)

    def _runs(self, name: str) -> list[PlannedRun]:
        text = self.text(name)
        arm, dev = text.arm, text.held_out[-1]
        content = digest(
            TRAINER_VERSION,
            [text.train.source, text.train.target, dev.source, dev.slots, dev.reference],
            [arm.vocabulary, arm.model, self.training, arm.copying],
            [self.backend, self._backend_files],
        )
        names = {test: f"{test}-{digest(cut, text.decoding)[:8]}" for test, cut in text.cut.items()}
        return [
            PlannedRun(text, self.size, seed, digest(content, seed), names)
            for seed in self.configuration.top.seeds
        ]

    @cached_property
    def _backend_files(self) -> list[Path]:
        """The scripts and other files that the user's commands name beside the configuration."""
        if not (commands := self.configuration.commands):
            return []
        words = shlex.split(f"{commands.train} {commands.translate}")
        files = [Path(commands.folder, word) for word in words if not Path(word).is_absolute()]
        return [file for file in files if os.path.isfile(file)]
