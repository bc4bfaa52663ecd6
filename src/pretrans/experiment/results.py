"""Finished runs. Each is a small folder, runs/KEY, that holds no corpus text and no checkpoint,
and that is all another machine needs in order not to repeat the run."""

import json
from collections.abc import Iterable
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

from pretrans.errors import PretransError
from pretrans.experiment.job import Job, chosen_update, read_history
from pretrans.experiment.plan import Plan, PlannedRun
from pretrans.experiment.scheduler import Task
from pretrans.experiment.store import write_lines
from pretrans.experiment.versions import installed
from pretrans.files.access import writing_text
from pretrans.files.lines import read_lines


class Results:
    def __init__(self, output: Path) -> None:
        self.output = output

    def hypotheses(self, run: PlannedRun, test: str) -> Path:
        return self._folder(run) / f"{run.translations[test]}.txt.gz"

    def finished(self, run: PlannedRun) -> bool:
        files = [self.hypotheses(run, test) for test in run.translations]
        return all(file.exists() for file in (self._folder(run) / "run.json", *files))

    def untranslated(self, run: PlannedRun) -> dict[str, str]:
        """The source file of each translation that the run lacks, by the translation's name."""
        return {
            run.translations[corpus.name]: str(corpus.source)
            for corpus in run.text.held_out
            if not self.hypotheses(run, corpus.name).exists()
        }

    def tasks(self, pending: Iterable[tuple[Plan, PlannedRun]]) -> list[Task]:
        """One for each model, however many arms share it."""
        tasks: dict[str, Task] = {}
        for plan, run in pending:
            if run.key not in tasks:
                job = plan.job(run)
                tasks[run.key] = Task(run.label, job, partial(self.save, run, job))
            tasks[run.key].job.translate.update(self.untranslated(run))
        return list(tasks.values())

    def record(self, run: PlannedRun) -> dict[str, Any]:
        return _read(self._folder(run) / "run.json")

    def sizes(self) -> set[int]:
        return {_read(path)["size"] for path in self.output.glob("runs/*/run.json")}

    def save(self, run: PlannedRun, job: Job) -> None:
        folder, history = self._folder(run), read_history(Path(job.folder))
        folder.mkdir(parents=True, exist_ok=True)
        for name in job.translate:
            write_lines(folder / f"{name}.txt.gz", read_lines(Path(job.folder, f"{name}.txt")))
        if (folder / "run.json").exists():
            return
        record = {
            "arm": run.text.name,
            "size": run.size,
            "seed": run.seed,
            "pack": run.text.pack_version,
            "vocabulary": asdict(run.text.arm.vocabulary),
            "model": asdict(job.model),
            "training": asdict(job.training),
            "software": installed("pretrans", "OpenNMT-py", "torch", "sentencepiece"),
            "chosen_update": chosen_update(history),
            "history": history,
        }
        with writing_text(folder / "run.json") as file:
            file.write(json.dumps(record, ensure_ascii=False, indent=1) + "\n")

    def _folder(self, run: PlannedRun) -> Path:
        return self.output / "runs" / run.key


def _read(path: Path) -> dict[str, Any]:
    try:
        record = json.loads(path.read_bytes())
    except ValueError:
        record = None
    if not isinstance(record, dict) or not {"size", "history", "chosen_update"} <= set(record):
        raise PretransError("this record is damaged. Restore it, or delete it to run again", path)
    return record
