"""The files that the benchmark gives to commands. Each is made once, in the working folder."""

import hashlib
import itertools
import random
from collections import deque
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import pretrans
from pretrans.files.access import writing_text
from pretrans.files.lines import read_lines

RULE_SHAPES = [
    '"{}" "の" n:Noun -> "{{n}} de x"',
    'n:Noun "{}" -> "x {{n}}"',
    'n:Num "{}" -> "{{n}} x"',
    '"{}" | "{}" -> "x" if _ "を"',
]


class TextKind(NamedTuple):
    """One kind of text: a line-aligned Japanese corpus, and the pack for its target language."""

    name: str
    pack: str
    source: Path
    target: Path


class Sample(NamedTuple):
    source: Path
    target: Path
    lines: int


class Inputs:
    def __init__(self, folder: Path) -> None:
        self.folder = folder / "inputs"
        self.folder.mkdir(parents=True, exist_ok=True)

    def file(self, name: str, lines: Iterable[str]) -> Path:
        """Return the file `name`. `lines` is read only if it has not been written yet."""
        if not (path := self.folder / name).exists():
            path.parent.mkdir(exist_ok=True)
            with writing_text(path) as file:
                file.writelines(f"{line}\n" for line in lines)
        return path

    def sample(self, text: TextKind, count: int) -> Sample:
        """Return the last `count` pairs, or all. Those who tune the code use a corpus's first."""

        def last(path: Path) -> Iterable[str]:
            yield from deque(read_lines(path), count)

        source, target = (self.file(_name(path, count), last(path)) for path in text[2:])
        return Sample(source, target, source.read_bytes().count(b"\n"))

    def enlarged(self, text: TextKind, count: int) -> Path:
        """Return the corpus, over and over. Every tenth line gets a new number and a new name, so
        that the vocabulary keeps growing, as it does in a real corpus."""
        again = itertools.chain.from_iterable(map(read_lines, itertools.repeat(text.source)))
        lines = enumerate(itertools.islice(again, count))
        marked = (line if n % 10 else f"{line}（{n:,}円、id_{n}）" for n, line in lines)
        return self.file("enlarged-" + _name(text.source, count), marked)

    def glossary(self, count: int, real: Path | None) -> Path:
        """Return the first rows of a `real` TSV glossary, or else made-up compounds of nouns."""
        if real:
            return self.file(f"{_name(real, count)}.tsv", itertools.islice(read_lines(real), count))
        return self.file(f"glossary-{count}.tsv", _compounds(count))

    def pack_with_rules(self, count: int) -> Path:
        """Return a pack that adds `count` rules of four common shapes to ja-fr."""
        return self.file(f"rules-{count}/pack.rules", _rules(count)).parent

    def pack_with_terms(self, count: int) -> Path:
        """Return a pack that adds `count` compounds to the nouns of ja-fr."""
        self.file(f"terms-{count}/more.tsv", _compounds(count))
        lines = ["extends ja-fr", 'extend lexicon nouns "more.tsv"']
        return self.file(f"terms-{count}/pack.rules", lines).parent


def _name(path: Path, count: int) -> str:
    return f"{hashlib.md5(bytes(path.resolve())).hexdigest()[:8]}-{count}.txt"


def _nouns() -> list[str]:
    return [term for term in pretrans.load("ja-fr").lexicons["nouns"].rows if term.isalpha()]


def _compounds(count: int) -> Iterable[str]:
    chance, nouns = random.Random(0), _nouns()
    terms: dict[str, None] = {}
    while len(terms) < count:
        terms["".join(chance.sample(nouns, 2))] = None
    yield from (f"{term}\tmot {number}" for number, term in enumerate(terms))


def _rules(count: int) -> Iterable[str]:
    chance, nouns = random.Random(0), _nouns()
    yield "extends ja-fr"
    for level, shape in enumerate(RULE_SHAPES, 1):
        yield f"level C{level}\npass added-{level} last"
        for number in range(count // len(RULE_SHAPES)):
            yield f"rule added-{level}-{number}: {shape.format(*chance.sample(nouns, 2))}"
