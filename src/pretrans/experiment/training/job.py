"""All that passes between the harness and the process that trains and translates."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Self

from pretrans.experiment.settings import Copying, Decoding, Model, OwnCommands, Training
from pretrans.files.access import writing_text
from pretrans.files.lines import read_lines

SOFTWARE = "software.json"  # what trained the model; it is written when training ends

History = list[dict[str, Any]]


@dataclass(frozen=True)
class TrainingJob:
    """Train one model in `folder`, then translate some files with it."""

    folder: str
    files: dict[str, str]
    """The path of every input, by name: `train_source`, `train_target`, `source_subwords` and
    `target_subwords`; `dev_source` and `dev_target`, which are prepared as training pairs are;
    `dev_input`, `dev_slots` and `dev_reference`, for BLEU; and each name in `translate`."""
    language: str
    """The target language."""
    shared_vocabulary: bool
    model: Model
    training: Training
    copying: Copying
    seed: int
    commands: OwnCommands | None
    """The user's own back end. None means OpenNMT-py."""
    translate: dict[str, Decoding]

    def to_json(self) -> str:
        """Return the job as one line of JSON."""
        return json.dumps(asdict(self))

    @classmethod
    def from_json(cls, text: str) -> Self:
        """Return the job that `to_json` wrote."""
        fields = json.loads(text)
        kinds = {"model": Model, "training": Training, "copying": Copying, "commands": OwnCommands}
        for name, kind in kinds.items():
            fields[name] = fields[name] and kind(**fields[name])
        fields["translate"] = {name: Decoding(**how) for name, how in fields["translate"].items()}
        return cls(**fields)

    def candidates(self, name: str) -> list[list[str]]:
        """Return the translations, best first, that the worker found for each line of a file."""
        return [json.loads(line) for line in read_lines(candidates_file(Path(self.folder), name))]


def candidates_file(folder: Path, name: str) -> Path:
    """Return where a job's translations of the file `name` are: a JSON list for each line."""
    return folder / f"{name}.jsonl"


def checkpoint_file(folder: Path, update: int) -> Path:
    """Return where OpenNMT-py's checkpoint after this many updates is."""
    return folder / f"update-{update}.pt"


def read_history(folder: Path) -> History:
    """Return, for each checkpoint so far: `update`, training `loss`, `dev_bleu` and `seconds`."""
    path = folder / "history.json"
    return list(json.loads(path.read_bytes())) if path.exists() else []


def write_json(path: Path, data: object) -> None:
    """Write `data` as JSON that people can read. The file appears only once it is whole."""
    with writing_text(path) as file:
        file.write(json.dumps(data, ensure_ascii=False, indent=1) + "\n")


def chosen_update(history: History) -> int:
    """Return the update whose checkpoint is best on the dev set, and the later one in a tie."""
    return int(max(history, key=lambda point: (point["dev_bleu"], point["update"]))["update"])


def chosen_checkpoint(folder: Path) -> Path | None:
    """Return the checkpoint that a job translates with, if its folder still has it."""
    history = read_history(folder)
    path = checkpoint_file(folder, chosen_update(history)) if history else None
    return path if path and path.exists() else None


def trained_checkpoint(folder: Path) -> Path | None:
    """Like `chosen_checkpoint`, but None until the job's training has ended."""
    return chosen_checkpoint(folder) if (folder / SOFTWARE).exists() else None
