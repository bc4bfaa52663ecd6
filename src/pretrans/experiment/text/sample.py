"""The pairs that all arms share: the held-out sets, and a sample of the training pairs."""

import json
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from random import Random
from typing import Self

from pretrans.errors import PretransError
from pretrans.experiment.configuration import DEV_NAME, Configuration, RawCorpus
from pretrans.experiment.settings import Size
from pretrans.experiment.store import Store
from pretrans.files.corpus.reader import read_pairs
from pretrans.files.lines import read_parallel
from pretrans.slots.preparing import TextPair, one_line, write_pairs


@dataclass(frozen=True)
class PairFiles:
    """A corpus in the work folder, as two plain line-aligned files."""

    name: str
    source: Path
    target: Path

    @classmethod
    def inside(cls, folder: Path, name: str = "train") -> Self:
        """Return the two files of a corpus that is, or is to be, in `folder`."""
        return cls(name, folder / "source.txt", folder / "target.txt")

    def read(self) -> Iterator[TextPair]:
        """Yield the (source, target) pairs."""
        return read_parallel(self.source, self.target)

    def write(self, pairs: Iterable[TextPair]) -> int:
        """Write `pairs` into the two files, and return how many there were."""
        return write_pairs(pairs, self.source, self.target)


@dataclass(frozen=True)
class TrainingSample:
    """The training pairs of one size."""

    train: PairFiles
    counts: dict[str, int]
    """Pairs `read`; dropped as `held_out`, `empty` or `long`; and `sampled`."""


def held_out_sets(store: Store, configuration: Configuration) -> list[PairFiles]:
    """Return a plain copy of each test set, with every line kept, and last the dev set."""
    tests = [_copy(store, configuration, corpus) for corpus in configuration.tests]
    if isinstance(size := configuration.dev, RawCorpus):
        return [*tests, _copy(store, configuration, size)]

    def make(folder: Path) -> None:
        usable, _ = _usable(configuration, tests)
        if 2 * size > len(usable):
            raise PretransError(f"a dev set of {size} is over half the {len(usable)} usable pairs")
        _write_chosen(configuration, Random(1).sample(usable, size), folder)

    inputs = [configuration.train, tests, configuration.top.max_characters, size]
    return [*tests, PairFiles.inside(store.step("held-out", inputs, make), DEV_NAME)]


def draw(
    store: Store, configuration: Configuration, held_out: list[PairFiles], size: Size
) -> TrainingSample:
    """Return `size` training pairs that repeat no held-out one. Smaller samples are in larger."""
    top = configuration.top

    def make(folder: Path) -> None:
        usable, counts = _usable(configuration, held_out)
        if not usable or (size != "all" and size > len(usable)):
            raise PretransError(
                f"the size {size} needs more training pairs: of {counts['read']},"
                f" {len(usable)} are usable ({counts['held_out']} repeat a dev or test sentence,"
                f" {counts['empty']} have an empty side, and {counts['long']} are too long)"
            )
        if top.sample == "random":
            Random(0).shuffle(usable)
        chosen = usable if size == "all" else usable[:size]
        counts["sampled"] = _write_chosen(configuration, chosen, folder)
        (folder / "counts.json").write_text(json.dumps(counts))

    inputs = [configuration.train, held_out, top.sample, top.max_characters, size]
    folder = store.step("samples", inputs, make)
    return TrainingSample(
        PairFiles.inside(folder), json.loads((folder / "counts.json").read_text())
    )


def plain(line: str) -> str:
    """Return `line` as it is compared with others: without spaces or compatibility forms."""
    return "".join(unicodedata.normalize("NFKC", line).split())


def _pairs(configuration: Configuration, corpus: RawCorpus, check: bool) -> Iterator[TextPair]:
    first, second, *_ = *corpus.files, None
    for pair in read_pairs(first, second, languages=configuration.languages, check=check):
        yield one_line(pair.source), one_line(pair.target)


def _training_pairs(configuration: Configuration, check: bool) -> Iterator[TextPair]:
    return chain.from_iterable(_pairs(configuration, each, check) for each in configuration.train)


def _copy(store: Store, configuration: Configuration, corpus: RawCorpus) -> PairFiles:
    def make(folder: Path) -> None:
        if not PairFiles.inside(folder).write(_pairs(configuration, corpus, check=True)):
            raise PretransError("this file is empty", corpus.files[0])

    folder = store.step("held-out", [corpus.files, configuration.languages], make)
    return PairFiles.inside(folder, corpus.name)


def _usable(
    configuration: Configuration, held_out: list[PairFiles]
) -> tuple[list[int], dict[str, int]]:
    """The numbers of the training pairs that may be used, and how many others are dropped, why."""
    unseen = [pair for corpus in held_out for pair in corpus.read()]
    sources, targets = ({plain(pair[side]) for pair in unseen} for side in (0, 1))
    counts = dict.fromkeys(("held_out", "empty", "long"), 0)
    usable = []
    for number, (source, target) in enumerate(_training_pairs(configuration, check=True)):
        if not (source and target):
            counts["empty"] += 1
        elif plain(source) in sources or plain(target) in targets:
            counts["held_out"] += 1
        elif max(len(source), len(target)) > configuration.top.max_characters:
            counts["long"] += 1
        else:
            usable.append(number)
    return usable, counts | {"read": len(usable) + sum(counts.values())}


def _write_chosen(configuration: Configuration, numbers: list[int], folder: Path) -> int:
    chosen, pairs = set(numbers), enumerate(_training_pairs(configuration, check=False))
    return PairFiles.inside(folder).write(pair for number, pair in pairs if number in chosen)
