"""What a configuration can say about vocabularies, models, training and arms."""

import re
import shlex
from dataclasses import dataclass, fields
from typing import Annotated, Literal

from pretrans.errors import did_you_mean
from pretrans.files.configuration import Between, Count, Proportion
from pretrans.slots.policy import SlotSettings

Pieces = Annotated[int, Between(8, 10**6)]
Size = Count | Literal["all"]
PLACEHOLDER = r"\{(\w+)\}"
TRAINING_FILES = (
    *("train_source", "train_target", "dev_source", "dev_target"),
    *("source_subwords", "target_subwords"),
)


@dataclass(frozen=True)
class Vocabulary:
    """The most BPE pieces: for both sides together, with tied embeddings, or for each."""

    shared: Pieces | None = None
    source: Pieces | None = None
    target: Pieces | None = None

    def __post_init__(self) -> None:
        given = tuple(map(bool, (self.shared, self.source, self.target)))
        if given not in ((True, False, False), (False, True, True)):
            raise ValueError("a vocabulary has either `shared`, or both `source` and `target`")


@dataclass(frozen=True)
class Model:
    """The size of the Transformer, whose encoder and decoder each have `layers`."""

    layers: Annotated[int, Between(1, 100)] = 2
    width: Annotated[int, Between(2, 16384)] = 128
    heads: Count = 4
    feed_forward: Annotated[int, Between(1, 65536)] = 512
    dropout: Proportion = 0.2
    attention_dropout: Proportion = 0.1
    positions: Literal["absolute", "relative"] = "absolute"
    """Whether the model is told each piece's place in the sentence, or its distance from others."""

    def __post_init__(self) -> None:
        if self.width % self.heads or self.width % 2:
            raise ValueError("`width` must be even, and a multiple of `heads`")


@dataclass(frozen=True)
class Training:
    """How long and how a model is trained. It is the same for all arms."""

    updates: Count = 4000
    batch_sentences: Annotated[int, Between(1, 10**5)] = 96
    batch_tokens: Annotated[int, Between(1, 10**6)] | None = None
    """Sets `batch_sentences`, for all arms, from the baseline's mean sentence length."""
    accumulate: Annotated[int, Between(1, 1024)] = 1
    optimizer: Literal["adam", "muon"] = "adam"
    learning_rate: Annotated[float, Between(1e-9, 1)] = 0.003
    """At its peak, when the warm-up ends."""
    warmup: Count = 400
    schedule: Literal["linear", "noam"] = "linear"
    adam_beta2: Annotated[float, Between(0, 0.99999)] = 0.98
    label_smoothing: Proportion = 0.1
    bfloat16: bool = True
    """Multiply in half precision on a GPU or CPU that can."""
    checkpoints: Annotated[int, Between(1, 1000)] = 10
    patience: Annotated[int, Between(1, 1000)] | None = None
    """Stop early after this many checkpoints in a row that do not beat the best dev BLEU."""


@dataclass(frozen=True)
class Decoding:
    """How a model translates."""

    beam: Annotated[int, Between(1, 100)] = 5
    length_penalty: Annotated[float, Between(0, 10)] = 1.0
    """Log probabilities are divided by the length to this power; more gives longer output."""
    longest: Annotated[int, Between(10, 10**6)] | None = None
    """A source of more characters is cut into clauses. By default, training lengths decide."""


@dataclass(frozen=True)
class Copying:
    """Exercises in copying, drawn afresh each time that a training pair is used."""

    hints: Proportion = 0.0
    """The share of sources that are given a word of their reference."""
    swaps: Proportion = 0.0
    """The share of words found on both sides that become, on both, some other word."""
    swap_alike: bool = False
    """That word is one that the targets have after the same word, so that the sentence agrees."""


@dataclass(frozen=True)
class OwnCommands:
    """The user's commands for another toolkit, with placeholders such as {train_source}."""

    train: str
    translate: str
    folder: str = "."
    """Where they run."""

    def __post_init__(self) -> None:
        settings = [field.name for field in (*fields(Model), *fields(Training))]
        always = ["model", "seed", *TRAINING_FILES, *settings]
        to_translate = [*always, "input", "output", *(field.name for field in fields(Decoding))]
        for command, known in ((self.train, always), (self.translate, to_translate)):
            if not shlex.split(command):
                raise ValueError("a command is empty")
            if strange := [name for name in re.findall(PLACEHOLDER, command) if name not in known]:
                hint = did_you_mean(strange[0], known) or f" It has {', '.join(known)}."
                raise ValueError(f"the command has no placeholder {{{strange[0]}}}.{hint}")
        if "{input}" not in self.translate or "{output}" not in self.translate:
            raise ValueError("`translate` must name its files as {input} and {output}")


@dataclass(frozen=True)
class Arm:
    """One way of preparing the text, which is trained with each seed."""

    level: str
    pack: str
    vocabulary: Vocabulary
    model: Model
    decoding: Decoding
    mode: Literal["replace", "append", "inline", "factors"] = "replace"
    glossary: tuple[str, ...] = ()
    without: tuple[str, ...] = ()
    slots: SlotSettings | None = None
    literal: Annotated[float, Between(0.001, 1)] | None = None
    """Train only on this share of the pairs: the most literal ones."""
    fit: bool = False
    rare: Count | None = None
    """Lexicons rewrite only the terms that they would rewrite fewer times than this in training."""
    shuffle: bool = False
    lexicon_pairs: bool = False
    clauses: bool = False
    """Train on clauses, so that the translations of a sentence's clauses join into one sentence."""
    hints: Proportion = 0.0
    swaps: Proportion = 0.0
    swap_alike: bool = False
    sizes: tuple[Size, ...] = ()
    like: str | None = None
    """An earlier arm, whose settings this one starts from and with which it is compared."""

    @property
    def copying(self) -> Copying:
        """The arm's settings for exercises in copying."""
        return Copying(self.hints, self.swaps, self.swap_alike)
