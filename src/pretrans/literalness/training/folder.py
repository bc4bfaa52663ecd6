"""Training into a folder: starting, resuming, or finding that the work is already done."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from pretrans.errors import PretransError
from pretrans.literalness.models.record import (
    RECORD_FILE,
    TrainingRecord,
    read_record,
    write_record,
)
from pretrans.literalness.training.plan import FineTuningPlan

if TYPE_CHECKING:
    from pretrans.literalness.training.trainer import OptimizerMaker


def train(
    plan: FineTuningPlan, folder: Path, name: str, optimizer: "OptimizerMaker | None" = None
) -> TrainingRecord:
    """Make `folder` hold the model that `plan` describes, and return its record.

    `name` is the model's arm in reports, and `optimizer` makes an optimiser to use in place of
    Adam. A folder that holds anything else is refused.
    """
    record = TrainingRecord(name, plan.recipe(), plan.settings)
    if (folder / RECORD_FILE).is_file():
        earlier = read_record(folder, allow_unfinished=True)
        if (earlier.recipe, earlier.settings.seed) != (record.recipe, plan.settings.seed):
            raise PretransError(
                "this folder holds a model trained on other data or with other settings;"
                " choose another folder, or delete it",
                folder,
            )
        if earlier.finished:
            return earlier
    elif folder.is_dir() and any(folder.iterdir()):
        raise PretransError("this folder is not empty; choose another for the model", folder)

    from pretrans.literalness.training.trainer import FineTuner, adam

    tuner = FineTuner(plan, folder, f"{name}, seed {plan.settings.seed}", optimizer or adam)
    record = replace(record, languages=tuner.languages)
    folder.mkdir(parents=True, exist_ok=True)
    write_record(record, folder)
    record = replace(record, finished=True, losses=tuner.run())
    write_record(record, folder)
    tuner.remove_checkpoints()
    return record
