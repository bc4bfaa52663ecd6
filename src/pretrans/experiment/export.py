"""Packing a trained model into a folder that `pretrans translate` needs nothing beside."""

import shutil
from dataclasses import asdict
from pathlib import Path

from ctranslate2.converters import OpenNMTPyConverter

from pretrans.experiment.plan import Plan, PlannedRun
from pretrans.experiment.training.job import write_json
from pretrans.slots.recipe import save_recipe
from pretrans.slots.translator import MODEL_FILE, NETWORK_FOLDER, SUBWORD_FILES


def export_model(plan: Plan, run: PlannedRun, checkpoint: Path, folder: Path) -> None:
    """Write a run's recipe, subword models and network into the empty `folder`."""
    # Unpickling is safe here: the harness wrote this checkpoint itself.
    converter = OpenNMTPyConverter(str(checkpoint), unsafe_deserialization=True)
    converter.convert(str(folder / NETWORK_FOLDER))
    for path, name in zip(plan.subwords(run.text), SUBWORD_FILES, strict=True):
        shutil.copyfile(path, folder / name)
    save_recipe(plan.pretranslator(run.text.name).recipe, folder)
    about = {
        "experiment": plan.configuration.name,
        "arm": run.text.name,
        "size": run.size,
        "seed": run.seed,
        "pack": run.text.pack_version,
        "decoding": asdict(run.text.decoding),
        "clauses": run.text.arm.clauses,
    }
    write_json(folder / MODEL_FILE, about)
