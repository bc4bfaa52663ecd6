"""Running a grid, from raw bitext to the report. Whatever is already done is not done again."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import NamedTuple

from pretrans.errors import PretransError
from pretrans.evaluation.comparison import Run
from pretrans.evaluation.document import Report, Section, Table
from pretrans.evaluation.metrics import Metric
from pretrans.files.access import writing_text
from pretrans.literalness.corpus.bitext import Bitext, open_bitext
from pretrans.literalness.corpus.ranking import write_scored
from pretrans.literalness.grid.configuration import StyleGrid
from pretrans.literalness.models import hub
from pretrans.literalness.models.cache import ResultCache
from pretrans.literalness.models.record import RECORD_FILE, TrainingRecord, read_record
from pretrans.literalness.reports.comet import comet_metric
from pretrans.literalness.reports.styles import style_report, text_metrics
from pretrans.literalness.reports.systems import StyleTestSet, read_test_set, translate_test_set
from pretrans.literalness.scoring.methods import rank
from pretrans.literalness.splitting.holdout import sentence_key
from pretrans.literalness.splitting.sets import split, training_pairs
from pretrans.literalness.training.folder import train
from pretrans.literalness.training.plan import plan_training

STARTING_MODEL = "before fine-tuning"


class StyleArm(NamedTuple):
    """One way of training, and the folder of the split that it trains on."""

    name: str
    method: str
    split: Path


@dataclass(frozen=True)
class GridData:
    """What a grid trains and tests on."""

    arms: list[StyleArm]
    sizes: dict[str, dict[str, int]]
    """The number of pairs in each set of each split."""
    test: StyleTestSet


def run_grid(
    grid: StyleGrid, folder: Path, cache: ResultCache, say: Callable[[str], None]
) -> Report:
    """Score, split, train and translate in `folder`, and return the report. `say` is told news."""
    if folder.is_dir() and any(folder.iterdir()) and not (folder / "scores").is_dir():
        raise PretransError("this folder is not empty; choose another for the run", folder)
    hub.identity(grid.training.model)  # a missing model should not wait for hours of scoring
    neural = [comet_metric(grid.comet, cache)] if grid.comet else []
    data = prepare_data(grid, folder, cache)
    models: dict[Path, TrainingRecord] = {}
    for seed in grid.seeds:
        for arm in data.arms:
            plan = plan_training(arm.split, replace(grid.training, method=arm.method, seed=seed))
            label = arm.name.replace("%", "").replace(" ", "-")
            model = folder / "models" / f"{label}-{plan.recipe()[:8]}-seed{seed}"
            models[model] = train(plan, model, arm.name)
            say(f"{len(models)} of {len(data.arms) * len(grid.seeds)} models are trained: {model}")
    records, start = list(models.values()), Path(grid.training.model)
    if (start / RECORD_FILE).is_file():  # it can already translate
        models[start] = replace(read_record(start), name=STARTING_MODEL)
    runs = translate_test_set(models, data.test, cache, grid.beams)
    return grid_report(grid, data, runs, records, neural)


def prepare_data(grid: StyleGrid, folder: Path, cache: ResultCache) -> GridData:
    """Write the scores of each ranking and the splits that the arms need to `folder`."""
    with ExitStack() as stack:
        corpus = stack.enter_context(open_bitext(grid.corpus[0], *grid.corpus[1:]))
        test = None
        if grid.test:
            given = stack.enter_context(open_bitext(grid.test))
            test = read_test_set(given, grid.labels, grid.examples)
        _write_scores(grid, corpus, test, folder / "scores", cache)
        arms, sizes = _write_splits(grid, folder)
        if test is None:
            held_out = stack.enter_context(open_bitext(arms[0].split / "test.tsv"))
            test = read_test_set(held_out, grid.labels, grid.examples, corpus)
    return GridData(arms, sizes, test)


def grid_report(
    grid: StyleGrid,
    data: GridData,
    runs: Sequence[Run],
    records: Sequence[TrainingRecord],
    more_metrics: Sequence[Metric] = (),
) -> Report:
    """Return the report on `runs`, headed by the sizes of the splits and the training settings."""
    metrics = [*text_metrics(data.test, training_pairs(data.arms[0].split)), *more_metrics]
    report = style_report(data.test, runs, records, metrics)
    rows = [[name, *(f"{size:,}" for size in one.values())] for name, one in data.sizes.items()]
    pairs = Table("Pairs", ["Split", *next(iter(data.sizes.values()))], rows)
    settings = asdict(replace(grid.training, model=Path(grid.training.model).name))
    for unused in ("method", "seed", "epochs" if grid.training.updates else "updates"):
        del settings[unused]
    shown = ", ".join(f"{key} {value}" for key, value in settings.items() if value)
    sections = [Section("Data", [pairs, f"Every arm is trained with: {shown}."]), *report.sections]
    return Report(
        report.title, sections, {"splits": data.sizes, "training": settings, **report.data}
    )


def _write_scores(
    grid: StyleGrid, corpus: Bitext, test: StyleTestSet | None, folder: Path, cache: ResultCache
) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    languages = grid.training.source_lang, grid.training.target_lang
    rankings = {name: rank(corpus, one, cache, languages) for name, one in grid.rankings.items()}
    # What any ranking's guard flags, all drop, so that every arm has the same pairs.
    noise = [max(flags) for flags in zip(*(one.noise for one in rankings.values()), strict=True)]
    if test:
        tested = set(map(sentence_key, test.sources + test.references))
        for at, pair in enumerate(corpus.pairs()):
            if not tested.isdisjoint(filter(None, map(sentence_key, pair))):
                noise[at] = "in-test-set"
    for name, ranking in rankings.items():
        with writing_text(folder / f"{name}.tsv") as file:
            write_scored(corpus, replace(ranking, noise=noise), file)


def _write_splits(
    grid: StyleGrid, folder: Path
) -> tuple[list[StyleArm], dict[str, dict[str, int]]]:
    wanted = [
        (f"{method} {top:g}% {ranking}", method, ranking, top)
        for method, tops in grid.percentages.items()
        for ranking in grid.rankings
        for top in tops
    ]
    first = wanted[0][2:] if wanted else (next(iter(grid.rankings)), 0.0)
    arms, sizes = [], {}
    for name, method, ranking, top in [("baseline", "baseline", *first), *wanted]:
        sets = folder / "splits" / f"{ranking}-{top:g}"
        if sets.name not in sizes:
            with open_bitext(folder / "scores" / f"{ranking}.tsv") as scored:
                sizes[sets.name] = split(scored, sets, top, holdout=grid.test is None)
        arms.append(StyleArm(name, method, sets))
    return arms, sizes
