"""An arm's source text."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property, partial
from itertools import chain
from pathlib import Path

from tqdm import tqdm

from pretrans.experiment import lexicons
from pretrans.experiment.configuration import Corpus
from pretrans.experiment.sample import pairs
from pretrans.experiment.settings import Arm
from pretrans.experiment.store import Store, digest, write_lines
from pretrans.experiment.versions import engine_version
from pretrans.files.lines import read_lines
from pretrans.lexicon.fit import fit
from pretrans.pack.pack import Pack, load


class Pretranslator:
    """Whatever it fits or counts, it takes from `train` alone. The pack loads only if needed."""

    def __init__(
        self, store: Store, arm: Arm, version: str, train: Corpus, dictionary: Path | None
    ) -> None:
        self.store, self.arm, self.train, self.dictionary = store, arm, train, dictionary
        analyser = sorted(dictionary.glob("*.dic")) if dictionary else []
        self.base = digest(version, engine_version(), analyser)
        glossaries = [*map(Path, arm.glossary)]
        learnt = [train, arm.fit, arm.rare, arm.shuffle] if self.learns else []
        self.key = digest(self.base, arm.level, arm.mode, glossaries, learnt)

    @property
    def learns(self) -> bool:
        return bool(self.arm.fit or self.arm.rare or self.arm.shuffle)

    def text(self, corpus: Corpus) -> Corpus:
        def make(folder: Path) -> None:
            lines = self._lines(corpus, f"{self.arm.level} of {corpus.name}")
            write_lines(folder / "source.txt", map(self._apply, lines))

        folder = self.store.step("texts", [self.key, corpus.source], make)
        return Corpus(corpus.name, folder / "source.txt", corpus.target)

    def training_text(self) -> Corpus:
        plain = self.text(self.train)
        if not self.arm.lexicon_pairs:
            return plain

        def make(folder: Path) -> None:
            used = self._uses(self.pack)
            rows = [
                row for each in self.pack.lexicons.values() for row in lexicons.rows(each, used)
            ]
            added = [(self._apply(term), translation) for term, translation, count in rows if count]
            for side, path in enumerate((plain.source, plain.target)):
                lines = chain(read_lines(path), (pair[side] for pair in added))
                write_lines(folder / ("source.txt", "target.txt")[side], lines)

        folder = self.store.step("texts", [self.key, self.train, "with the lexicon"], make)
        return Corpus(plain.name, folder / "source.txt", folder / "target.txt")

    @cached_property
    def pack(self) -> Pack:
        arm = self.arm
        source = self._fitted() if arm.fit else arm.pack
        pack = load(source, glossaries=arm.glossary, dictionary=self.dictionary)
        if not (arm.rare or arm.shuffle):
            return pack
        used, changed = self._uses(pack), {}
        for name, lexicon in pack.lexicons.items():
            lexicon = lexicons.only_rare(lexicon, used, arm.rare) if arm.rare else lexicon
            changed[name] = lexicons.shuffled(lexicon, used) if arm.shuffle else lexicon
        return Pack(pack.program, changed, self.dictionary)

    def _fitted(self) -> Path:
        def make(folder: Path) -> None:
            read = partial(pairs, self.train)
            fit(self.arm.pack, read, folder / "fitted", dictionary=self.dictionary)

        return self.store.step("lexicons", [self.base, self.arm.pack, self.train], make) / "fitted"

    def _uses(self, pack: Pack) -> Counter[str]:
        return lexicons.uses(pack, self.arm.level, self._lines(self.train, "counting terms"))

    def _apply(self, line: str) -> str:
        return self.pack.apply(line, self.arm.level, format="tokens", mode=self.arm.mode).output

    def _lines(self, corpus: Corpus, task: str) -> Iterator[str]:
        lines = read_lines(corpus.source)
        return iter(tqdm(lines, task, unit=" lines", delay=2, leave=False, disable=None))
