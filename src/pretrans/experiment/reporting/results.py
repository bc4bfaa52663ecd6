"""Finished runs.

Each is a small folder, runs/KEY, that holds no corpus text and no checkpoint, and that is all
another machine needs in order not to repeat the run.
"""

import json
from collections.abc import Iterable
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from typing import Any

from pretrans.errors import PretransError
from pretrans.experiment.plan import Plan, PlannedRun
from pretrans.experiment.reporting.insertions import count_insertions
from pretrans.experiment.settings import Arm
from pretrans.experiment.store import digest, write_lines
from pretrans.experiment.training.job import (
    SOFTWARE,
    TrainingJob,
    chosen_update,
    read_history,
    write_json,
)
from pretrans.experiment.training.scheduler import Task
from pretrans.experiment.versions import installed
from pretrans.files.lines import read_lines
from pretrans.slots.restoring import best_candidate, joined, restore
from pretrans.slots.slots_file import read_slots

RECORD = "run.json"


class Results:
    """The runs in an experiment's `output` folder."""

    def __init__(self, output: Path) -> None:
        self.output = output

    def folder(self, run: PlannedRun) -> Path:
        """Return the folder in which `run` is, or will be, recorded."""
        return self.output / "runs" / run.key

    def hypotheses(self, run: PlannedRun, test: str) -> Path:
        """Return the file of a run's translation of the held-out set `test`."""
        return self.folder(run) / f"{run.translations[test]}.txt.gz"

    def finished(self, run: PlannedRun) -> bool:
        """Return whether `run` is recorded with a translation of every held-out set."""
        return all(self._has(run, test) for test in run.translations)

    def tasks(self, pending: Iterable[tuple[Plan, PlannedRun]]) -> list[Task]:
        """Return a task for each model of the `pending` runs, however many arms share it."""
        by_key: dict[str, list[tuple[Plan, PlannedRun]]] = {}
        for plan, run in pending:
            by_key.setdefault(run.key, []).append((plan, run))
        tasks = []
        for (plan, first), *twins in by_key.values():
            runs, job = [first, *(run for _, run in twins)], plan.job(first)
            for run in runs:
                for test, name in run.translations.items():
                    if not self._has(run, test):
                        job.files[name] = str(run.text.cut[test].source)
                        job.translate[name] = run.text.decoding
            tasks.append(Task(first.label, job, partial(self._save, plan, runs, job)))
        return tasks

    def sizes(self) -> set[int]:
        """Return the sizes at which some run is recorded."""
        return {read_record(path.parent)["size"] for path in self.output.glob(f"runs/*/{RECORD}")}

    def _has(self, run: PlannedRun, test: str) -> bool:
        return (self.folder(run) / RECORD).exists() and self.hypotheses(run, test).exists()

    def _save(self, plan: Plan, runs: list[PlannedRun], job: TrainingJob) -> None:
        folder = self.folder(runs[0])
        folder.mkdir(parents=True, exist_ok=True)
        recorded = (folder / RECORD).exists()
        record = read_record(folder) if recorded else _new_record(plan, runs[0], job)
        for run in runs:
            for text in run.text.held_out:
                name, path = run.translations[text.name], self.hypotheses(run, text.name)
                if name in job.translate:
                    cut = run.text.cut[text.name]
                    beams = zip(job.candidates(name), read_slots(cut.slots), strict=True)
                    parts = [restore(best_candidate(beam, own), own) for beam, own in beams]
                    found = joined(parts, map(int, read_lines(cut.counts)))
                    write_lines(path, (each.text for each in found))
                    record["translations"][name] = {
                        "references": digest(text.reference),
                        "decoding": asdict(run.text.arm.decoding),
                        "insertions": count_insertions(text, cut, found, plan.target_words),
                    }
        write_json(folder / RECORD, record)


def read_record(folder: Path) -> dict[str, Any]:
    """Return the settings and learning curve of the run that is recorded in `folder`."""
    try:
        record = json.loads((folder / RECORD).read_bytes())
    except ValueError:
        record = None
    if not isinstance(record, dict) or not {"size", "history", "chosen_update"} <= set(record):
        message = "this record is damaged. Restore it, or delete it to run again"
        raise PretransError(message, folder / RECORD)
    return {"translations": {}} | record


def text_options(arm: Arm) -> dict[str, Any]:
    """Return the settings that shape an arm's text and are not at their defaults, as JSON data."""
    plain = asdict(Arm(arm.level, arm.pack, arm.vocabulary, arm.model, arm.decoding))
    given = asdict(replace(arm, glossary=tuple(Path(name).name for name in arm.glossary)))
    changed = {key: value for key, value in given.items() if value != plain[key]}
    options = {key: value for key, value in changed.items() if key not in ("like", "sizes")}
    return dict(json.loads(json.dumps({"level": arm.level} | options)))


def _new_record(plan: Plan, run: PlannedRun, job: TrainingJob) -> dict[str, Any]:
    history = read_history(Path(job.folder))
    software = json.loads(Path(job.folder, SOFTWARE).read_bytes())
    return {
        "arm": run.text.name,
        "size": run.size,
        "seed": run.seed,
        "pack": run.text.pack_version,
        "options": text_options(run.text.arm),
        "sample": digest(plan.sample.train),
        "vocabulary": asdict(run.text.arm.vocabulary),
        "model": asdict(job.model),
        "training": asdict(plan.training),
        "backend": plan.backend,
        "software": installed("pretrans") | software,
        "chosen_update": chosen_update(history) if history else None,
        "history": history,
        "translations": {},
    }
