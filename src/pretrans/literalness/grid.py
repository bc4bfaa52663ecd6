"""A grid's configuration file: the corpus, the rankings, and the arms to train on each."""

import difflib
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import yaml

from pretrans.errors import PretransError
from pretrans.files.lines import read_lines
from pretrans.literalness.settings import ARITHMETICS, RANKINGS, Scoring, Training

KEYS = ("corpus", "rankings", "mdl", "curriculum", "seeds", "training", "labels", "comet", "beams")
CHOICES = {"method": RANKINGS, "arithmetic": ARITHMETICS}
BOUNDS: dict[str, tuple[float, float]] = {
    "mdl": (0.01, 100),
    "curriculum": (0.01, 100),
    "seeds": (0, 2**31),
    "beams": (1, 100),
    "bertscore_layer": (0, 100),
    "epochs": (1, 10**5),
    "batch_size": (1, 10**5),
    "learning_rate": (1e-12, 1),
    "warmup": (0, 1),
    "max_length": (4, 10**5),
}


@dataclass(frozen=True)
class Grid:
    corpus: list[Path]
    rankings: dict[str, Scoring]
    tops: dict[str, list[float]]
    """The percentages taken as non-literal, for mdl and for curriculum."""
    seeds: list[int]
    training: Training
    labels: Path | None
    comet: str | None
    beams: int


def read_grid(path: Path) -> Grid:
    """Paths are relative to the file. An unknown key or a wrong value is an error."""
    try:
        return _grid(yaml.safe_load("\n".join(read_lines(path))), path.parent)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        message = f"this is not valid YAML: {getattr(error, 'problem', error)}"
        raise PretransError(message, path, mark and mark.line + 1) from None
    except (ValueError, RecursionError) as error:
        raise PretransError(str(error), path) from None


def _grid(document: Any, folder: Path) -> Grid:
    data = _mapping(document, KEYS, "the file")

    def beside(name: str) -> str:
        """A model's name, or its folder if there is one of that name beside the file."""
        return str(folder / name) if name and (folder / name).exists() else name

    def settings(given: Any, defaults: dict[str, Any], where: str) -> dict[str, Any]:
        values = {}
        for key, value in _mapping(given, defaults, where).items():
            value = _value(value, type(defaults[key]), key)
            values[key] = beside(value) if key.endswith(("model", "encoder")) else value
        return values

    corpus = _list(data.get("corpus"), str, "corpus")
    if len(corpus) not in (1, 2):
        raise ValueError("corpus must name one file, or two line-aligned ones")
    named = data.get("rankings") or ["words"]
    if not isinstance(named, dict):
        named = dict.fromkeys(_list(named, str, "rankings"))
    rankings = {}
    for name, given in named.items():
        if not isinstance(name, str) or not name.replace("-", "").replace("_", "").isalnum():
            raise ValueError(f"the ranking {name!r} must be named with letters, digits, - and _")
        values = settings(given, asdict(Scoring()), f"the ranking {name}")
        _value(values.setdefault("method", name), str, "method")
        rankings[name] = Scoring(**values)
    tops = {method: _list(data.get(method), float, method) for method in ("mdl", "curriculum")}
    free = {
        key: value for key, value in asdict(Training()).items() if key not in ("method", "seed")
    }
    return Grid(
        [folder / name for name in corpus],
        rankings,
        tops,
        _list(data.get("seeds"), int, "seeds") or [1, 2, 3],
        Training(**settings(data.get("training"), free, "training")),
        folder / _value(data["labels"], str, "labels") if data.get("labels") else None,
        beside(_value(data["comet"], str, "comet")) if data.get("comet") else None,
        _value(data.get("beams", 1), int, "beams"),
    )


def _mapping(value: Any, keys: Collection[str], where: str) -> Mapping[str, Any]:
    if not isinstance(value, dict | None):
        raise ValueError(f"{where} must hold lines of the form `key: value`")
    for key in value or {}:
        if key not in keys:
            close = difflib.get_close_matches(str(key), keys, 1)
            hint = f"did you mean {close[0]}?" if close else f"the keys are {', '.join(keys)}"
            raise ValueError(f"unknown key {key!r} in {where}; {hint}")
    return value or {}


def _list(value: Any, kind: type, key: str) -> list[Any]:
    values = value if isinstance(value, list) else [] if value is None else [value]
    return list(dict.fromkeys(_value(one, kind, key) for one in values))


def _value(value: Any, kind: Any, key: str) -> Any:
    if kind is float and type(value) in (int, str):  # YAML reads 5e-5 and 20% as text
        with suppress(ValueError):
            value = float(str(value).removesuffix("%") if key in ("mdl", "curriculum") else value)
    if type(value) is not kind:
        wanted = {str: "text", int: "a whole number", float: "a number", bool: "true or false"}
        raise ValueError(f"{key} must be {wanted[kind]}")
    if key in CHOICES and value not in CHOICES[key]:
        raise ValueError(f"{key} must be one of {', '.join(CHOICES[key])}, not {value}")
    if key in BOUNDS and not BOUNDS[key][0] <= value < BOUNDS[key][1]:
        low, high = BOUNDS[key]
        raise ValueError(f"{key} must be at least {low:g} and under {high:g}, not {value}")
    return value
