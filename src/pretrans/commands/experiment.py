"""`pretrans experiment`: train on each arm's pretranslation, compare, and export a model."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from pretrans.errors import PretransError, require_extra

if TYPE_CHECKING:
    from pretrans.experiment.configuration import Configuration
    from pretrans.experiment.plan import Plan
    from pretrans.experiment.training.scheduler import Task

FOLDER = click.Path(file_okay=False, path_type=Path)
TO_REPORT = ("filelock", "matplotlib", "numpy", "sacrebleu", "scipy", "sentencepiece")
OPENNMT = ("onmt", "torch", "ctranslate2")
cpu_option = click.option("--cpu", is_flag=True, help="Train on the processor, even with a GPU.")


def _configured(*output_names: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Adds CONFIG, and the options that replace its folders."""
    options = (
        click.option(
            "--work", type=FOLDER, help="Folder for texts and checkpoints.  [default: OUT/work]"
        ),
        click.option(
            *output_names, "output", type=FOLDER, metavar="OUT", help="Folder of the results."
        ),
        click.option("--data", type=FOLDER, help="Folder of the corpora."),
        click.argument("config", type=click.Path(exists=True, dir_okay=False, path_type=Path)),
    )

    def decorate(function: Callable[..., None]) -> Callable[..., None]:
        for option in options:
            function = option(function)
        return function

    return decorate


@click.group("experiment")
def command() -> None:
    """Measure whether pretranslation helps a neural MT model."""


@command.command()
@_configured("-o", "--output")
@click.option("--arm", "arms", multiple=True, help="Train only this arm. May be repeated.")
@click.option("--size", "sizes", multiple=True, help="Train only at this size. May be repeated.")
@click.option("--seed", "seeds", multiple=True, help="Train only this seed. May be repeated.")
@click.option(
    "-j",
    "--jobs",
    type=click.IntRange(1),
    help="How many models train at one time.  [default: one on each GPU, or else on each core]",
)
@cpu_option
@click.option("--cluster", metavar="ADDRESS", help="Train on the Dask cluster at this address.")
@click.option("--dry-run", is_flag=True, help="Prepare the text and list the runs; train nothing.")
def run(
    arms: Sequence[str],
    sizes: Sequence[str],
    seeds: Sequence[str],
    jobs: int | None,
    cpu: bool,
    cluster: str | None,
    dry_run: bool,
    **paths: Any,
) -> None:
    """Go from raw parallel text to the report. Run it again to resume."""
    configuration = _read(**paths)
    if not (configuration.commands or cluster or dry_run):
        require_extra("experiment", *OPENNMT)
    from pretrans.experiment.reporting.results import Results
    from pretrans.experiment.reporting.scoring import check_outside_translations

    arms = _chosen("--arm", arms, [name for each in configuration.settings for name in each.arms])
    sizes = _chosen("--size", sizes, [each.size for each in configuration.settings])
    seeds = _chosen("--seed", seeds, configuration.top.seeds)
    plans, results = _plans(configuration), Results(configuration.output)
    check_outside_translations(plans[0])
    wanted = [
        (plan, each)
        for plan in plans
        for name in plan.settings.arms
        if name in arms and str(plan.settings.size) in sizes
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
    failed = _train(results.tasks(pending), jobs, cpu, cluster) if pending else []
    if any(results.finished(each) for _, each in wanted):
        _report(plans)
    if failed:
        labels = "; ".join(task.label for task in failed)
        raise PretransError(f"these runs failed, and are in no mean: {labels}")


@command.command()
@_configured("-o", "--output")
def report(**paths: Any) -> None:
    """Score the finished runs, and write Markdown, LaTeX, JSON and HTML."""
    _report(_plans(_read(**paths)))


@command.command()
@_configured("-o", "--output")
def describe(**paths: Any) -> None:
    """Give each arm's size, variety, proximity and lengths, without training."""
    configuration = _read(**paths)
    from pretrans.evaluation.writers import markdown, write_report
    from pretrans.experiment.reporting import description

    described = description.describe(_plans(configuration))
    written = write_report(described, configuration.output / "description")
    click.echo(markdown(described))
    click.echo(f"Wrote {', '.join(map(str, written))}", err=True)


@command.command()
@_configured("--results")
@click.option("--arm", required=True, help="The arm whose model to export.")
@click.option("--size", help="Its number of training pairs.  [default: the arm's largest]")
@click.option("--seed", help="Its seed.  [default: the first whose model is trained]")
@click.option(
    "-o", "--output", "folder", type=FOLDER, required=True, metavar="MODEL", help="Folder to write."
)
@click.option("--force", is_flag=True, help="Replace the model that the folder holds.")
@cpu_option
def export(
    arm: str,
    size: str | None,
    seed: str | None,
    folder: Path,
    force: bool,
    cpu: bool,
    **paths: Any,
) -> None:
    """Write an arm's model as a folder for `pretrans translate`, training it first if need be."""
    configuration = _read(**paths)
    if configuration.commands:
        message = "only OpenNMT-py's models can be exported. Use `prepare` with another toolkit"
        raise PretransError(message, paths["config"])
    require_extra("experiment", *OPENNMT)
    from pretrans.experiment.export import export_model
    from pretrans.experiment.plan import Plan
    from pretrans.experiment.reporting.results import Results
    from pretrans.experiment.training.job import trained_checkpoint
    from pretrans.slots.folder import recipe_folder

    [arm] = _chosen("--arm", [arm], [name for each in configuration.settings for name in each.arms])
    having = {str(each.size): each for each in configuration.settings if arm in each.arms}
    sizes = _chosen("--size", [size] if size else [], list(having))
    seeds = _chosen("--seed", [seed] if seed else [], configuration.top.seeds)
    with recipe_folder(folder, force) as draft:
        plan = Plan(configuration, having[max(sizes, key=lambda s: float(s.replace("all", "inf")))])
        runs = [each for each in plan.runs(arm) if str(each.seed) in seeds]
        chosen = next((each for each in runs if trained_checkpoint(plan.folder(each))), runs[0])
        if not trained_checkpoint(plan.folder(chosen)):
            click.echo(f"The work folder has no model of {chosen.label}. Training it.", err=True)
            _train(Results(configuration.output).tasks([(plan, chosen)]), 1, cpu, None)
        if not (checkpoint := trained_checkpoint(plan.folder(chosen))):
            raise PretransError(f"{chosen.label} failed, so nothing was exported")
        export_model(plan, chosen, checkpoint, draft)
    click.echo(f"Wrote {folder}: {chosen.label}.", err=True)


def _read(config: Path, **folders: Path | None) -> "Configuration":
    require_extra("experiment", *TO_REPORT)
    from pretrans.experiment.configuration import read_configuration

    return read_configuration(config, **folders)


def _chosen(option: str, given: Sequence[str], known: Sequence[object]) -> Sequence[str]:
    """The values of an option, or all that the configuration has. 10K is read as 10000."""
    from pretrans.files.configuration import whole_number

    names = list(dict.fromkeys(map(str, known)))
    values = [name if name in names else str(whole_number(name) or name) for name in given]
    if strange := [name for name in values if name not in names]:
        raise PretransError(f"{option} {strange[0]}: the configuration has {', '.join(names)}")
    return values or names


def _plans(configuration: "Configuration") -> list["Plan"]:
    from pretrans.experiment.plan import Plan

    return [Plan(configuration, settings) for settings in configuration.settings]


def _train(tasks: list["Task"], jobs: int | None, cpu: bool, cluster: str | None) -> list["Task"]:
    from pretrans.experiment.training.processes import LocalWorkers, devices
    from pretrans.experiment.training.scheduler import run_tasks

    if not cluster:
        return run_tasks(tasks, LocalWorkers(devices(jobs, cpu)))
    require_extra("cluster", "distributed")
    from pretrans.experiment.training.cluster import ClusterWorkers

    return run_tasks(tasks, ClusterWorkers(cluster, jobs, cpu))


def _report(plans: Sequence["Plan"]) -> None:
    from pretrans.evaluation.document import Report
    from pretrans.evaluation.writers import markdown, write_report
    from pretrans.experiment.reporting.report import build_report
    from pretrans.experiment.reporting.results import Results

    output = plans[0].configuration.output
    built = build_report(plans, Results(output))
    written = write_report(built, output)
    click.echo(markdown(Report(built.title, built.sections[:1])))
    click.echo(f"Wrote {', '.join(map(str, written))}", err=True)
