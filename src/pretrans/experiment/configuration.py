"""An experiment's configuration file, read and checked before anything runs."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from yaml import Node

from pretrans.experiment.arms import ArmReader, beside
from pretrans.experiment.settings import Arm, Decoding, Model, OwnCommands, Size, Training
from pretrans.files.access import COMPRESSORS
from pretrans.files.configuration import Count, YamlFile
from pretrans.files.languages import Languages, code_of
from pretrans.slots.training_folder import pack_for

DEV_NAME = "dev"  # of a dev set that is split off the training pairs


@dataclass(frozen=True)
class TopLevel:
    """The keys at the top of the file."""

    train: tuple[str, ...]
    dev: str
    arms: Node
    test: tuple[str, ...] = ()
    data: str = "."
    source: str = "ja"
    target: str = "fr"
    output: str | None = None
    pack: str | None = None
    dictionary: str | None = None
    sizes: tuple[Size, ...] = ("all",)
    sample: Literal["random", "first"] = "random"
    max_characters: Count = 500
    seeds: tuple[Count, ...] = (1, 2, 3)
    primary: tuple[str, ...] = ()
    scores: tuple[str, ...] = ()
    backend: OwnCommands | None = None
    translations: Node | None = None
    decoding: Node | None = None
    vocabulary: Node | None = None
    model: Node | None = None
    training: Node | None = None


@dataclass(frozen=True)
class RawCorpus:
    """A corpus as the user has it: two line-aligned files, or one file with both sides."""

    name: str
    files: tuple[Path, ...]


@dataclass(frozen=True)
class SizeSettings:
    """What is trained at one size. The first arm is the baseline."""

    size: Size
    model: Model
    training: Training
    decoding: Decoding
    arms: dict[str, Arm]


@dataclass(frozen=True)
class Configuration:
    """A checked configuration, with every path resolved."""

    name: str
    top: TopLevel
    train: list[RawCorpus]
    dev: RawCorpus | int
    """A corpus, or the number of pairs to split off the training pairs."""
    tests: list[RawCorpus]
    settings: list[SizeSettings]
    primary: tuple[str, str] | None
    """The arm, and the arm that it is compared with."""
    translations: dict[str, dict[str, list[Path]]]
    """Translations made elsewhere, by system and test set. Each file counts as a seed."""
    scores: list[Path]
    commands: OwnCommands | None
    dictionary: Path | None
    output: Path
    work: Path

    @property
    def languages(self) -> Languages:
        """The languages of the two sides."""
        return Languages(code_of(self.top.source), code_of(self.top.target))


def read_configuration(
    path: Path, data: Path | None = None, output: Path | None = None, work: Path | None = None
) -> Configuration:
    """Read a configuration, whose paths are relative to it. The three folders override its own."""
    file = YamlFile(path)
    top = file.record(TopLevel, file.root)
    nodes, base = file.entries(file.root), path.parent
    for key in ("train", "sizes", "seeds"):
        if not getattr(top, key):
            file.fail(nodes[key], f"`{key}` is empty")
    corpora = _Corpora(file, top, data or beside(base, top.data))
    train, dev = [corpora.find("train", stem) for stem in top.train], corpora.dev()
    tests = [corpora.find("test", stem) for stem in top.test]
    names = [DEV_NAME if isinstance(dev, int) else dev.name, *(test.name for test in tests)]
    if len(set(names)) < len(names):
        file.fail(nodes["test"], "the dev set and each test set need names of their own")
    settings = [_size_settings(file, top, size) for size in top.sizes]
    arms = list(file.entries(top.arms))
    output = output or beside(base, top.output or f"{path.stem}-results")
    return Configuration(
        name=path.stem,
        top=top,
        train=train,
        dev=dev,
        tests=tests,
        settings=settings,
        primary=_primary(file, top.primary, arms),
        translations=corpora.translations(names, arms),
        scores=[corpora.file(nodes["scores"], name) for name in top.scores],
        commands=top.backend
        and replace(top.backend, folder=str(beside(base, top.backend.folder).resolve())),
        dictionary=beside(base, top.dictionary).resolve() if top.dictionary else None,
        output=output,
        work=work or output / "work",
    )


class _Corpora:
    """Finds the files that a configuration names, in its `data` folder."""

    def __init__(self, yaml: YamlFile, top: TopLevel, folder: Path) -> None:
        self.yaml, self.top, self.folder = yaml, top, folder
        self.nodes = yaml.entries(yaml.root)

    def find(self, key: str, stem: str) -> RawCorpus:
        sides = f"{stem}.{self.top.source}", f"{stem}.{self.top.target}"
        if beside(self.folder, stem).is_file() and not self._existing(sides[0]):
            return RawCorpus(Path(stem).name, (beside(self.folder, stem),))
        return RawCorpus(Path(stem).name, tuple(self.file(self.nodes[key], name) for name in sides))

    def dev(self) -> RawCorpus | int:
        name, node = self.top.dev, self.nodes["dev"]
        is_number = name.rstrip("kK").replace(",", "").replace("_", "").isdigit()
        if is_number and not self._existing(f"{name}.{self.top.source}"):
            return int(self.yaml.value(Count, node, "`dev`"))
        return self.find("dev", name)

    def file(self, node: Node, name: str) -> Path:
        if not (found := self._existing(name)):
            hint = "Give the folder of the corpora as `data`, or with --data"
            self.yaml.fail(node, f"there is no file {beside(self.folder, name)}. {hint}")
        return found

    def translations(self, tests: list[str], arms: list[str]) -> dict[str, dict[str, list[Path]]]:
        found: dict[str, dict[str, list[Path]]] = {}
        systems = self.yaml.entries(self.top.translations) if self.top.translations else {}
        for system, node in systems.items():
            if system in arms:
                self.yaml.fail(node, f"`{system}` is also the name of an arm")
            found[system] = {
                test: [self.file(files, n) for n in self.yaml.value(tuple[str, ...], files, test)]
                for test, files in self.yaml.entries(node, tests).items()
            }
        return found

    def _existing(self, name: str) -> Path | None:
        paths = (beside(self.folder, name + suffix) for suffix in ("", *COMPRESSORS))
        return next((path for path in paths if path.is_file()), None)


def _size_settings(file: YamlFile, top: TopLevel, size: Size) -> SizeSettings:
    model = file.record(Model, top.model, size) if top.model else Model()
    training = file.record(Training, top.training, size) if top.training else Training()
    if top.training and {"batch_tokens", "batch_sentences"} <= set(file.entries(top.training)):
        file.fail(top.training, "give `batch_sentences` or `batch_tokens`, not both")
    decoding = file.record(Decoding, top.decoding, size) if top.decoding else Decoding()
    pack = top.pack or pack_for(top.source, top.target)
    reader = ArmReader(file, size, top.vocabulary, pack=pack, model=model, decoding=decoding)
    arms: dict[str, Arm] = {}
    for name, node in file.entries(top.arms).items():
        arm = reader.read(name, node)
        if strange := set(arm.sizes) - set(top.sizes):
            file.fail(node, f"the size {strange.pop()} is not among the experiment's `sizes`")
        if arm.literal and not top.scores:
            file.fail(node, "`literal` needs `scores`: a file from `pretrans literalness score`")
        if arm.mode == "factors" and not top.backend:
            file.fail(node, "`mode: factors` needs a `backend` that reads source factors")
        if top.backend and (arm.hints or arm.swaps):
            file.fail(node, "`hints` and `swaps` are drawn during training, so only by OpenNMT-py")
        if not arm.sizes or size in arm.sizes:
            arms[name] = arm
        elif not arms:
            file.fail(node, f"`{name}` is the baseline, being first, so it runs at every size")
    if not arms:
        file.fail(top.arms, "`arms` is empty")
    return SizeSettings(size, model, training, decoding, arms)


def _primary(file: YamlFile, given: tuple[str, ...], arms: list[str]) -> tuple[str, str] | None:
    if not given:
        return None
    arm, against, *more = (*given, arms[0]) if len(given) == 1 else given
    if more or arm == against or not {arm, against} <= set(arms):
        file.fail(
            file.entries(file.root)["primary"],
            "`primary` names an arm to compare with the baseline, or two arms, as in [best, C4]."
            f" The arms are {', '.join(arms)}",
        )
    return arm, against
