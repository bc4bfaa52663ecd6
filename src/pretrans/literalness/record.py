"""training.json: how the model in a folder was trained, and whether it is finished."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

from pretrans.errors import PretransError
from pretrans.files.access import writing_text
from pretrans.literalness.settings import Training

RECORD = "training.json"


@dataclass(frozen=True)
class Record:
    name: str
    recipe: str
    """A digest of the data, the first model and every setting but the seed."""
    settings: Training
    finished: bool = False
    losses: list[float] = field(default_factory=list)
    """After each epoch: on the dev set if there is one, or else on the training pairs."""


def write_record(record: Record, folder: Path) -> None:
    with writing_text(folder / RECORD) as file:
        file.write(json.dumps(asdict(record), ensure_ascii=False, indent=1) + "\n")


def read_record(folder: Path, *, unfinished: bool = False) -> Record:
    path = folder / RECORD
    if not path.is_file():
        raise PretransError(f"there is no {RECORD} here, so `train` did not make this", folder)
    try:
        data = json.loads(path.read_bytes())
        record = Record(**data | {"settings": Training(**data["settings"])})
    except (ValueError, TypeError, KeyError) as error:
        raise PretransError(f"this file is damaged ({error})", path) from None
    if not (record.finished or unfinished):
        raise PretransError("training is not finished; run `train` again to resume it", folder)
    return record
