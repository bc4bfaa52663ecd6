"""training.json: how the model in a folder was trained, and whether it is finished."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

from pretrans.errors import PretransError
from pretrans.files.access import writing_text
from pretrans.literalness.settings import FineTuningSettings

RECORD_FILE = "training.json"


@dataclass(frozen=True)
class TrainingRecord:
    """The content of training.json."""

    name: str
    """The name of the model's arm in reports, which its other seeds share."""
    recipe: str
    """A digest of the data, the starting model and every setting but the seed."""
    settings: FineTuningSettings
    finished: bool = False
    losses: list[float] = field(default_factory=list)
    """After each epoch: on the dev pairs if they were used, or else on the training pairs."""
    languages: list[str] = field(default_factory=list)
    """The source and target codes that a multilingual model was given."""


def write_record(record: TrainingRecord, folder: Path) -> None:
    """Save `record` in a model's folder."""
    with writing_text(folder / RECORD_FILE) as file:
        file.write(json.dumps(asdict(record), ensure_ascii=False, indent=1) + "\n")


def read_record(folder: Path, *, allow_unfinished: bool = False) -> TrainingRecord:
    """Return the record in a model's folder. Raise PretransError if it is missing or damaged."""
    path = folder / RECORD_FILE
    if not path.is_file():
        raise PretransError(f"there is no {RECORD_FILE} here, so `train` did not make this", folder)
    try:
        data = json.loads(path.read_bytes())
        record = TrainingRecord(**data | {"settings": FineTuningSettings(**data["settings"])})
    except (ValueError, TypeError, KeyError) as error:
        raise PretransError(f"this file is damaged ({error})", path) from None
    if not (record.finished or allow_unfinished):
        raise PretransError("training is not finished; run `train` again to resume it", folder)
    return record
