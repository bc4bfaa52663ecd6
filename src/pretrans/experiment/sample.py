"""The training pairs that all arms share: filtered on raw text, then sampled."""

import json
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from random import Random

from pretrans.errors import PretransError
from pretrans.experiment.configuration import Configuration, Corpus
from pretrans.experiment.settings import Size
from pretrans.experiment.store import Store
from pretrans.files.access import writing_text
from pretrans.files.lines import read_parallel

# Characters that other tools take for the end of a line or a field.
BREAKS = dict.fromkeys(map(ord, "\0\t\v\f\r\x1c\x1d\x1e\x85\u2028\u2029"), " ")


@dataclass(frozen=True)
class Sample:
    train: Corpus
    counts: dict[str, int]
    """Pairs `read`; dropped as `held_out`, `empty` or `long`; and `sampled`."""


def pairs(corpus: Corpus) -> Iterator[tuple[str, str]]:
    for source, target in read_parallel(corpus.source, corpus.target):
        yield source.translate(BREAKS).strip(), target.translate(BREAKS).strip()


def held_out(store: Store, corpus: Corpus) -> Corpus:
    """A plain copy of a dev or test set, with every line kept."""

    def make(folder: Path) -> None:
        if not _write(folder, pairs(corpus)):
            raise PretransError("this file is empty", corpus.source)

    folder = store.step("held-out", [corpus.source, corpus.target], make)
    return Corpus(corpus.name, folder / "source.txt", folder / "target.txt")


def draw(store: Store, configuration: Configuration, size: Size) -> Sample:
    """A smaller sample is part of every larger one."""
    outline = configuration.outline

    def read() -> Iterator[tuple[str, str]]:
        return chain.from_iterable(map(pairs, configuration.train))

    def make(folder: Path) -> None:
        unseen = [pair for corpus in configuration.held_out for pair in pairs(corpus)]
        sources, targets = ({_plain(pair[side]) for pair in unseen} for side in (0, 1))
        counts = dict.fromkeys(("held_out", "empty", "long"), 0)
        kept = []
        for number, (source, target) in enumerate(read()):
            if not (source and target):
                counts["empty"] += 1
            elif _plain(source) in sources or _plain(target) in targets:
                counts["held_out"] += 1
            elif max(len(source), len(target)) > outline.max_characters:
                counts["long"] += 1
            else:
                kept.append(number)
        counts["read"] = len(kept) + sum(counts.values())
        if not kept or (size != "all" and size > len(kept)):
            raise PretransError(
                f"the size {size} needs more training pairs: of {counts['read']},"
                f" {len(kept)} are usable ({counts['held_out']} repeat a dev or test sentence,"
                f" {counts['empty']} have an empty side, and {counts['long']} are too long)"
            )
        if outline.sample == "random":
            Random(0).shuffle(kept)
        chosen = set(kept if size == "all" else kept[:size])
        counts["sampled"] = _write(folder, (p for n, p in enumerate(read()) if n in chosen))
        (folder / "counts.json").write_text(json.dumps(counts))

    inputs = [configuration.train, configuration.held_out, outline.sample, outline.max_characters]
    folder = store.step("samples", [inputs, size], make)
    counts = json.loads((folder / "counts.json").read_text())
    return Sample(Corpus("train", folder / "source.txt", folder / "target.txt"), counts)


def _plain(line: str) -> str:
    return "".join(unicodedata.normalize("NFKC", line).split())


def _write(folder: Path, pairs: Iterator[tuple[str, str]]) -> int:
    count = 0
    with writing_text(folder / "source.txt") as left, writing_text(folder / "target.txt") as right:
        for source, target in pairs:
            left.write(source + "\n")
            right.write(target + "\n")
            count += 1
    return count
