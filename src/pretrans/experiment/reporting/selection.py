"""Which recorded runs a report is made of.

They are the runs of the present text. An arm that has none is reported from its runs with an
earlier pack, so that editing a pack, or upgrading pretrans, makes no result unreadable.
"""

import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass, fields, replace
from pathlib import Path
from typing import Any

from pretrans.experiment.plan import Plan, PlannedRun
from pretrans.experiment.reporting.results import RECORD, Results, read_record, text_options
from pretrans.experiment.settings import Decoding
from pretrans.experiment.store import digest
from pretrans.files.lines import read_lines

SUFFIX = ".txt.gz"


@dataclass(frozen=True)
class FinishedRun:
    """A recorded run, with a translation of each held-out set."""

    arm: str
    seed: int
    pack: str
    hypotheses: dict[str, Path]
    """By held-out set."""
    record: dict[str, Any]
    planned: PlannedRun | None
    """None if the run was made from an earlier text."""

    def about(self, test: str) -> dict[str, Any]:
        """Return what the record says of the translation of `test`; older records say nothing."""
        name = self.hypotheses[test].name.removesuffix(SUFFIX)
        return dict(self.record["translations"].get(name, {}))


def finished_runs(plan: Plan, arm: str, results: Results) -> list[FinishedRun]:
    """Return an arm's finished runs at one size: at most one for each seed, all of one pack."""
    present = [
        FinishedRun(
            arm,
            run.seed,
            run.text.pack_version,
            {test: results.hypotheses(run, test) for test in run.translations},
            read_record(results.folder(run)),
            run,
        )
        for run in plan.runs(arm)
        if results.finished(run)
    ]
    if present:
        return present
    earlier = [run for run in _recorded(plan, arm, results.output) if _comparable(run, plan)]
    by_seed = {run.seed: run for run in reversed(earlier) if run.pack == earlier[0].pack}
    return [by_seed[seed] for seed in plan.configuration.top.seeds if seed in by_seed]


def _recorded(plan: Plan, arm: str, output: Path) -> Iterator[FinishedRun]:
    """The arm's runs in the last report, which knows of arms that share a model, then the rest."""
    listed: dict[tuple[int, str], dict[str, Path]] = {}
    for row in _reported_rows(output):
        if (row.get("arm"), row.get("size")) == (arm, plan.size) and row.get("pack"):
            listed.setdefault((row["seed"], row["pack"]), {})[row["test"]] = (
                output / row["hypotheses"]
            )
    for (seed, pack), files in listed.items():
        if ((folder := next(iter(files.values())).parent) / RECORD).exists():
            yield FinishedRun(arm, seed, pack, files, read_record(folder), None)
    for path in sorted(output.glob(f"runs/*/{RECORD}"), key=lambda path: -path.stat().st_mtime):
        record = read_record(path.parent)
        if record["size"] == plan.size and _share_a_model(plan, arm, record.get("arm", "")):
            files = _latest_translations(path.parent, record, plan.settings.arms[arm].decoding)
            yield FinishedRun(arm, record["seed"], record["pack"], files, record, None)


def _share_a_model(plan: Plan, name: str, other_name: str) -> bool:
    """Whether two arms differ at most in how they decode."""
    arm, other = plan.settings.arms[name], plan.settings.arms.get(other_name)
    return bool(
        other and arm == replace(other, decoding=arm.decoding, like=arm.like, sizes=arm.sizes)
    )


def _latest_translations(folder: Path, record: dict[str, Any], how: Decoding) -> dict[str, Path]:
    """For each held-out set, a run's last translation that is not known to be decoded otherwise."""
    files = {}
    for file in sorted(folder.glob(f"*{SUFFIX}"), key=lambda path: path.stat().st_mtime):
        about = record["translations"].get(file.name.removesuffix(SUFFIX), {})
        if "decoding" not in about or _same(about["decoding"], how):
            files[file.name.rpartition("-")[0]] = file
    return files


def _reported_rows(output: Path) -> list[dict[str, Any]]:
    try:
        data = json.loads((output / "results.json").read_bytes())
        return [*data["runs"], *data["dev_runs"]]
    except (OSError, ValueError, KeyError, TypeError):
        return []  # the report that is being made replaces it


def _comparable(run: FinishedRun, plan: Plan) -> bool:
    """Whether all that the record says of its data and settings is as they are now."""
    arm = plan.settings.arms[run.arm]
    now: dict[str, Any] = {
        "vocabulary": arm.vocabulary,
        "model": arm.model,
        "training": plan.training,
    }
    if not all(_same(run.record[key], now[key]) for key in now):
        return False
    facts = {"sample": digest(plan.sample.train), "backend": plan.backend}
    if _share_a_model(plan, run.arm, run.record["arm"]):
        facts["options"] = text_options(arm)
    if any(run.record.get(key, value) != value for key, value in facts.items()):
        return False
    for corpus in plan.held_out:
        if corpus.name not in run.hypotheses or not run.hypotheses[corpus.name].exists():
            return False
        about, references = run.about(corpus.name), digest(corpus.target)
        lengths = {
            sum(1 for _ in read_lines(f)) for f in (corpus.target, run.hypotheses[corpus.name])
        }
        if len(lengths) > 1 or about.get("references", references) != references:
            return False
        if "decoding" in about and not _same(about["decoding"], arm.decoding):
            return False
    return True


def _same(recorded: dict[str, Any], settings: Any) -> bool:
    """Whether `settings` equal the recorded ones. A key that the record lacks has its default."""
    defaults = {field.name: field.default for field in fields(settings)}
    return defaults | recorded == asdict(settings)
