"""A grid's configuration file: the corpus, the rankings, and the arms to train on each."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

from yaml import MappingNode, Node, SequenceNode

from pretrans.files.configuration import Between, Count, YamlFile
from pretrans.literalness.settings import (
    ARITHMETICS,
    KEEP_CHOICES,
    SCORING_METHODS,
    FineTuningSettings,
    ScoringSettings,
)

KEYS = ["corpus", "test", "rankings", "mdl", "curriculum", "seeds", "training"]
KEYS += ["labels", "examples", "comet", "beams"]
PERCENTAGE = Annotated[float, Between(0.01, 100)]
FRACTION = Annotated[float, Between(0, 0.999)]
SCORING_KEYS: dict[str, Any] = {
    "method": Literal[SCORING_METHODS],
    "guard": bool,
    "arithmetic": Literal[ARITHMETICS],
    "bertscore_layer": Annotated[int, Between(0, 100)],
    **dict.fromkeys(["encoder", "mt_column", "mt_model", "mt_prefix", "bertscore_model"], str),
}
TRAINING_KEYS: dict[str, Any] = {
    **dict.fromkeys(["model", "prefix", "source_lang", "target_lang"], str),
    **dict.fromkeys(["epochs", "updates", "batch_size"], Count),
    **dict.fromkeys(["warmup", "label_smoothing"], FRACTION),
    "learning_rate": Annotated[float, Between(1e-12, 1)],
    "max_length": Annotated[int, Between(4, 10**5)],
    "keep": Literal[KEEP_CHOICES],
}


@dataclass(frozen=True)
class StyleGrid:
    """The content of a grid's file."""

    corpus: list[Path]
    """One file of pairs, or two line-aligned files."""
    test: Path | None
    """The test pairs, or None to hold some out of the corpus."""
    rankings: dict[str, ScoringSettings]
    percentages: dict[str, list[float]]
    """For mdl and for curriculum, the percentages of the pairs that are taken as non-literal."""
    seeds: list[int]
    training: FineTuningSettings
    labels: Path | None
    examples: Path | None
    comet: str | None
    beams: int


def read_grid(path: Path) -> StyleGrid:
    """Read a grid, whose paths are relative to its file. An unknown key is an error."""
    file = YamlFile(path)
    nodes = _given(file, file.root, KEYS)

    def one(key: str, kind: Any = str) -> Any:
        return file.value(kind, nodes[key], f"`{key}`") if key in nodes else None

    def several(key: str, kind: Any) -> list[Any]:
        values = (file.value(kind, item, f"`{key}`") for item in _items(nodes.get(key)))
        return list(dict.fromkeys(values))

    def beside(key: str) -> Path | None:
        return path.parent / one(key) if key in nodes else None

    corpus = several("corpus", str)
    if len(corpus) not in (1, 2):
        file.fail(
            nodes.get("corpus", file.root), "`corpus` must name one file, or two aligned ones"
        )
    percentages = {method: several(method, PERCENTAGE) for method in ("mdl", "curriculum")}
    for method, values in percentages.items():
        if 100 in values:
            file.fail(nodes[method], f"`{method}` must be under 100, to leave some literal pairs")
    return StyleGrid(
        [path.parent / name for name in corpus],
        beside("test"),
        _rankings(file, nodes.get("rankings")) or {"words": ScoringSettings("words")},
        percentages,
        several("seeds", Annotated[int, Between(0, 2**31)]) or [1, 2, 3],
        FineTuningSettings(**_settings(file, nodes.get("training"), TRAINING_KEYS)),
        beside("labels"),
        beside("examples"),
        _model(file, one("comet")) if "comet" in nodes else None,
        one("beams", Annotated[int, Between(1, 100)]) or 1,
    )


def _rankings(file: YamlFile, node: Node | None) -> dict[str, ScoringSettings]:
    method = SCORING_KEYS["method"]
    if not isinstance(node, MappingNode):
        names = (file.value(method, item, "a ranking") for item in _items(node))
        return {name: ScoringSettings(name) for name in names}
    rankings = {}
    for (key, _), (name, options) in zip(node.value, file.entries(node).items(), strict=True):
        if not name.replace("-", "").replace("_", "").isalnum():
            file.fail(key, f"the ranking `{name}` must be named with letters, digits, - and _")
        values = _settings(file, options, SCORING_KEYS)
        if "method" not in values:
            values["method"] = file.value(method, key, "a ranking with no `method`")
        rankings[name] = ScoringSettings(**values)
    return rankings


def _settings(file: YamlFile, node: Node | None, kinds: dict[str, Any]) -> dict[str, Any]:
    values = {}
    for key, child in _given(file, node, list(kinds)).items():
        value = file.value(kinds[key], child, f"`{key}`")
        values[key] = _model(file, value) if key.endswith(("model", "encoder")) else value
    return values


def _given(file: YamlFile, node: Node | None, keys: list[str]) -> dict[str, Node]:
    """The entries of a mapping, less those that are left empty."""
    entries = file.entries(node, keys) if node and not _is_empty(node) else {}
    return {key: child for key, child in entries.items() if not _is_empty(child)}


def _is_empty(node: Node) -> bool:
    return node.value == "" or node.tag.endswith(":null")


def _items(node: Node | None) -> list[Node]:
    return list(node.value) if isinstance(node, SequenceNode) else [node] if node else []


def _model(file: YamlFile, name: str) -> str:
    """A model's name, or its folder if there is one of that name beside the file."""
    folder = file.path.parent / name
    return str(folder) if folder.exists() else name
