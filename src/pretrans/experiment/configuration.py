"""An experiment's configuration file, read and checked before anything runs."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

from yaml import Node

from pretrans.errors import PretransError
from pretrans.experiment.settings import Arm, Decoding, Model, Size, Training, Vocabulary
from pretrans.files.access import COMPRESSORS
from pretrans.files.configuration import Count, YamlFile
from pretrans.files.shipped import DEFAULT_PACK, find_pack, shipped_packs


@dataclass(frozen=True)
class Outline:
    """The keys at the top of the file."""

    train: tuple[str, ...]
    dev: str
    arms: Node
    test: tuple[str, ...] = ()
    data: str = "."
    source: str = "ja"
    target: str = "fr"
    output: str | None = None
    pack: str = DEFAULT_PACK
    dictionary: str | None = None
    sizes: tuple[Size, ...] = ("all",)
    sample: Literal["random", "first"] = "random"
    max_characters: Count = 500
    seeds: tuple[Count, ...] = (1, 2, 3)
    decoding: Decoding = field(default_factory=Decoding)
    vocabulary: Node | None = None
    model: Node | None = None
    training: Node | None = None


@dataclass(frozen=True)
class Corpus:
    name: str
    source: Path
    target: Path


@dataclass(frozen=True)
class Setting:
    """What is trained at one size. The first arm is the baseline."""

    size: Size
    model: Model
    training: Training
    arms: dict[str, Arm] = field(default_factory=dict)


@dataclass(frozen=True)
class Configuration:
    name: str
    outline: Outline
    train: list[Corpus]
    dev: Corpus
    tests: list[Corpus]
    settings: list[Setting]
    dictionary: Path | None
    output: Path
    work: Path

    @property
    def held_out(self) -> list[Corpus]:
        return [*self.tests, self.dev]


def read_configuration(
    path: Path, data: Path | None = None, output: Path | None = None, work: Path | None = None
) -> Configuration:
    """Paths in the file are relative to it. The three folders override the file's."""
    document = YamlFile(path)
    outline = document.record(Outline, document.root)
    nodes, base = document.entries(document.root), path.parent
    for key in ("train", "sizes", "seeds"):
        if not getattr(outline, key):
            document.fail(nodes[key], f"`{key}` is empty")
    data = data or _beside(base, outline.data)

    def corpus(key: str, stem: str) -> Corpus:
        sides = []
        for side in (outline.source, outline.target):
            names = [_beside(data, f"{stem}.{side}{suffix}") for suffix in ("", *COMPRESSORS)]
            if not (found := [name for name in names if name.is_file()]):
                hint = "Give the folder of the corpora as `data`, or with --data"
                document.fail(nodes[key], f"there is no file {names[0]}. {hint}")
            sides.append(found[0])
        return Corpus(Path(stem).name, *sides)

    train = [corpus("train", stem) for stem in outline.train]
    dev = corpus("dev", outline.dev)
    tests = [corpus("test", stem) for stem in outline.test]
    if len({each.name for each in (dev, *tests)}) <= len(tests):
        document.fail(nodes["test"], "the dev set and each test set need names of their own")
    dictionary = _beside(base, outline.dictionary).resolve() if outline.dictionary else None
    settings = [_setting(document, outline, size) for size in outline.sizes]
    output = output or _beside(base, outline.output or f"{path.stem}-results")
    return Configuration(
        path.stem, outline, train, dev, tests, settings, dictionary, output, work or output / "work"
    )


def _setting(document: YamlFile, outline: Outline, size: Size) -> Setting:
    setting = Setting(
        size,
        document.record(Model, outline.model, size) if outline.model else Model(),
        document.record(Training, outline.training, size) if outline.training else Training(),
    )
    if outline.training and {"batch_tokens", "batch_sentences"} <= set(
        document.entries(outline.training)
    ):
        document.fail(outline.training, "give `batch_sentences` or `batch_tokens`, not both")
    vocabulary = Vocabulary(shared=6000)
    if outline.vocabulary:
        vocabulary = document.record(Vocabulary, outline.vocabulary, size)
    arms: dict[str, Arm] = {}
    for name, node in document.entries(outline.arms).items():
        inherited = {"pack": outline.pack, "vocabulary": vocabulary}
        if parent := document.entries(node).get("like"):
            if (like := document.value(str, parent, "`like`")) not in arms:
                document.fail(parent, f"`like` names an earlier arm, and there is none `{like}`")
            inherited = vars(arms[like])
        arm = arms[name] = document.record(Arm, node, size, **inherited)
        if strange := set(arm.sizes) - set(outline.sizes):
            document.fail(node, f"the size {strange.pop()} is not among the experiment's `sizes`")
        on_lexicons = arm.fit or arm.rare or arm.shuffle or arm.lexicon_pairs or arm.glossary
        if on_lexicons and arm.level == "C0":
            document.fail(node, f"`{name}` has settings for lexicons, but C0 only segments")
        if not arm.sizes or size in arm.sizes:
            setting.arms[name] = _located(arm, document, node)
        elif len(arms) == 1:
            document.fail(node, f"`{name}` is the baseline, being first, so it runs at every size")
    if not arms:
        document.fail(outline.arms, "`arms` is empty")
    return setting


def _located(arm: Arm, document: YamlFile, node: Node) -> Arm:
    base = document.path.parent
    glossaries = [_beside(base, name) for name in arm.glossary]
    for glossary in glossaries:
        if not glossary.is_file():
            document.fail(node, f"there is no glossary {glossary}")
    try:
        find_pack(arm.pack, base)
    except PretransError as error:
        document.fail(node, error.message)
    pack = arm.pack if arm.pack in shipped_packs() else str((base / arm.pack).resolve())
    return replace(arm, pack=pack, glossary=tuple(map(str, glossaries)))


def _beside(folder: Path, name: str) -> Path:
    return folder / (Path(name).expanduser() if name.startswith("~/") else name)
