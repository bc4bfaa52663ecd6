"""All that passes between the harness and the process that trains and translates."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Self

from pretrans.experiment.settings import Copying, Decoding, Model, Training
from pretrans.files.access import writing_text


@dataclass(frozen=True)
class Job:
    """Train, then write each of `translate`'s files, translated, to `folder`/NAME.txt."""

    folder: str
    train: tuple[str, str]
    """Pretranslated sources, and targets."""
    dev: tuple[str, str]
    subwords: tuple[str, str]
    """SentencePiece models: the same one twice for a shared vocabulary."""
    model: Model
    training: Training
    copying: Copying
    seed: int
    decoding: Decoding
    translate: dict[str, str]

    def to_json(self) -> str:
        return json.dumps(asdict(self))

    @classmethod
    def from_json(cls, text: str) -> Self:
        fields = json.loads(text)
        kinds = {"model": Model, "training": Training, "copying": Copying, "decoding": Decoding}
        for name, kind in kinds.items():
            fields[name] = kind(**fields[name])
        return cls(**fields)


def read_history(folder: Path) -> list[dict[str, Any]]:
    """For each checkpoint so far: its `update`, training `loss`, `dev_bleu` and `seconds`."""
    path = folder / "history.json"
    return list(json.loads(path.read_bytes())) if path.exists() else []


def write_history(folder: Path, history: list[dict[str, Any]]) -> None:
    with writing_text(folder / "history.json") as file:
        json.dump(history, file)


def chosen_update(history: list[dict[str, Any]]) -> int:
    """The checkpoint that is best on the dev set, and the later one in a tie."""
    return int(max(history, key=lambda point: (point["dev_bleu"], point["update"]))["update"])
