"""`pretrans experiment`: train on each arm's pretranslation, and compare."""

from collections.abc import Callable, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from pretrans.errors import PretransError

if TYPE_CHECKING:
    from pretrans.experiment.configuration import Configuration
    from pretrans.experiment.plan import Plan

FOLDER = click.Path(file_okay=False, path_type=Path)
TO_REPORT = ("matplotlib", "numpy", "sacrebleu", "scipy", "sentencepiece", "yaml")
TO_TRAIN = ("filelock", "onmt", "torch")


def _configured(function: Callable[..., None]) -> Callable[..., None]:
    for decorate in (
        click.option("--work", type=FOLDER, help="For texts and checkpoints. [default: OUT/work]"),
        click.option("-o", "--output", type=FOLDER, metavar="OUT", help="For results and reports."),
        click.option("--data", type=FOLDER, help="The folder of the corpora."),
        click.argument("config", type=click.Path(exists=True, dir_okay=False, path_type=Path)),
    ):
        function = decorate(function)
    return function


@click.group("experiment")
def command() -> None:
    """Measure whether pretranslation helps a neural MT model."""


@command.command()
@_configured
@click.option("--arm", "arms", multiple=True, help="Train only this arm. May be repeated.")
@click.option("--size", "sizes", multiple=True, help="Train only at this size. May be repeated.")
@click.option("--seed", "seeds", multiple=True, help="Train only this seed. May be repeated.")
@click.option(
    "-j", "--jobs", type=click.IntRange(1), help="Runs at one time. [default: GPUs, or else cores]"
)
@click.option("--cpu", is_flag=True, help="Use no GPU.")
@click.option("--dry-run", is_flag=True, help="Prepare the text and list the runs; train nothing.")
def run(
    arms: Sequence[str],
    sizes: Sequence[str],
    seeds: Sequence[str],
    jobs: int | None,
    cpu: bool,
    dry_run: bool,
    **paths: Any,
) -> None:
    """Go from raw parallel text to the report. Run it again to resume."""
    configuration = _read(TO_REPORT + TO_TRAIN, **paths)
    from pretrans.experiment.results import Results
    from pretrans.experiment.scheduler import Scheduler, devices

    settings = configuration.settings
    arms = _chosen("--arm", arms, [name for setting in settings for name in setting.arms])
    sizes = _chosen("--size", sizes, [setting.size for setting in settings])
    seeds = _chosen("--seed", seeds, configuration.outline.seeds)
    plans, results = _plans(configuration), Results(configuration.output)
    wanted = [
        (plan, each)
        for plan in plans
        for name in plan.setting.arms
        if name in arms and str(plan.setting.size) in sizes
        for each in plan.runs(name)
        if str(each.seed) in seeds
    ]
    if not wanted:
        raise PretransError("none of these arms runs at these sizes")
    wanted.sort(key=lambda pair: (pair[1].size, pair[1].seed))
    pending = [(plan, each) for plan, each in wanted if not results.finished(each)]
    if dry_run:
        for _, each in wanted:
            state = "finished" if results.finished(each) else "to run"
            click.echo(f"{state:8}  {each.key}  {each.label}")
        return
    click.echo(f"{len(wanted) - len(pending)} of {len(wanted)} runs are finished.", err=True)
    failed = Scheduler(devices(jobs, cpu)).run(results.tasks(pending)) if pending else []
    if any(results.finished(each) for _, each in wanted):
        _report(plans)
    if failed:
        labels = "; ".join(task.label for task in failed)
        raise PretransError(f"these runs failed, and are in no mean: {labels}")


@command.command()
@_configured
def report(**paths: Any) -> None:
    """Score the finished runs, and write Markdown, LaTeX, JSON and HTML."""
    _report(_plans(_read(TO_REPORT, **paths)))


@command.command()
@_configured
def describe(**paths: Any) -> None:
    """Give each arm's size, variety, proximity and lengths, without training."""
    configuration = _read(TO_REPORT, **paths)
    from pretrans.evaluation.writers import markdown, write_report
    from pretrans.experiment import description

    described = description.describe(_plans(configuration))
    written = write_report(described, configuration.output / "description")
    click.echo(markdown(described))
    click.echo(f"Wrote {', '.join(map(str, written))}", err=True)


def _read(modules: Sequence[str], config: Path, **folders: Path | None) -> "Configuration":
    if missing := [module for module in modules if not find_spec(module)]:
        raise PretransError(
            f"this needs the `experiment` extra ({', '.join(missing)} not found)."
            ' In the pretrans folder, run: pip install ".[experiment]"'
        )
    from pretrans.experiment.configuration import read_configuration

    return read_configuration(config, **folders)


def _chosen(option: str, given: Sequence[str], known: Sequence[object]) -> Sequence[str]:
    names = list(dict.fromkeys(map(str, known)))
    if strange := [name for name in given if name not in names]:
        raise PretransError(f"{option} {strange[0]}: the configuration has {', '.join(names)}")
    return given or names


def _plans(configuration: "Configuration") -> list["Plan"]:
    from pretrans.experiment.plan import Plan

    return [Plan(configuration, setting) for setting in configuration.settings]


def _report(plans: Sequence["Plan"]) -> None:
    from pretrans.evaluation.document import Report
    from pretrans.evaluation.writers import markdown, write_report
    from pretrans.experiment.report import build_report
    from pretrans.experiment.results import Results

    output = plans[0].configuration.output
    built = build_report(plans, Results(output))
    written = write_report(built, output)
    click.echo(markdown(Report(built.title, built.sections[:1])))
    click.echo(f"Wrote {', '.join(map(str, written))}", err=True)
