"""Running a grid, from raw bitext to the report. Whatever is already done is not done again."""

from collections.abc import Callable, Iterator
from dataclasses import asdict, replace
from pathlib import Path

from pretrans.errors import PretransError
from pretrans.evaluation.document import Report, Section, Table
from pretrans.files.access import writing_text
from pretrans.literalness import assessment, hub, training
from pretrans.literalness.bitext import open_bitext
from pretrans.literalness.cache import Cache
from pretrans.literalness.comet import comet_metric
from pretrans.literalness.grid import Grid
from pretrans.literalness.record import Record
from pretrans.literalness.scoring import rank, write_scored
from pretrans.literalness.split import split

Arm = tuple[str, str, Path]  # its name, its method and its split


def run_grid(grid: Grid, folder: Path, cache: Cache, say: Callable[[str], None]) -> Report:
    if folder.is_dir() and any(folder.iterdir()) and not (folder / "scores").is_dir():
        raise PretransError("this folder is not empty; choose another for the run", folder)
    hub.identity(grid.training.model)  # a missing model should not wait for hours of scoring
    neural = [comet_metric(grid.comet, cache)] if grid.comet else []
    with open_bitext(grid.corpus[0], *grid.corpus[1:]) as corpus:
        (folder / "scores").mkdir(parents=True, exist_ok=True)
        rankings = {name: rank(corpus, one, cache) for name, one in grid.rankings.items()}
        # What any ranking's guard flags, all drop, so that every arm has the same pairs.
        flags = zip(*(ranking.noise for ranking in rankings.values()), strict=True)
        noise = [max(reasons) for reasons in flags]
        for name, ranking in rankings.items():
            with writing_text(folder / "scores" / f"{name}.tsv") as file:
                write_scored(corpus, replace(ranking, noise=noise), file)
        sizes: dict[str, dict[str, int]] = {}
        arms = list(_arms(grid, folder, sizes))
        with open_bitext(arms[0][2] / "test.tsv") as test:
            benchmark = assessment.read_benchmark(test, grid.labels, corpus)
    models: dict[Path, Record] = {}
    for seed in grid.seeds:
        for name, method, sets in arms:
            work = training.plan(sets, replace(grid.training, method=method, seed=seed))
            label = name.replace("%", "").replace(" ", "-")
            model = folder / "models" / f"{label}-{work.recipe()[:8]}-seed{seed}"
            models[model] = training.train(work, model, name)
            say(f"{len(models)} of {len(arms) * len(grid.seeds)} models are trained: {model}")
    runs = assessment.translate_all(models, benchmark.sources, cache, grid.beams)
    metrics = [*assessment.text_metrics(benchmark.references), *neural]
    report = assessment.assess(benchmark, runs, list(models.values()), metrics)
    rows = [[name, *(f"{size:,}" for size in one.values())] for name, one in sizes.items()]
    data = Section("Data", [Table("Pairs", ["Split", *next(iter(sizes.values()))], rows)])
    shared = asdict(replace(grid.training, model=Path(grid.training.model).name))
    used = {key: value for key, value in shared.items() if key not in ("method", "seed")}
    return Report(
        report.title, [data, *report.sections], {"splits": sizes, "training": used, **report.data}
    )


def _arms(grid: Grid, folder: Path, sizes: dict[str, dict[str, int]]) -> Iterator[Arm]:
    """Makes each split that an arm needs, and notes its sizes."""
    wanted = [
        (f"{method} {top:g}% {ranking}", method, ranking, top)
        for method, tops in grid.tops.items()
        for ranking in grid.rankings
        for top in tops
    ]
    first = wanted[0][2:] if wanted else (next(iter(grid.rankings)), 0.0)
    for name, method, ranking, top in [("baseline", "baseline", *first), *wanted]:
        sets = folder / "splits" / f"{ranking}-{top:g}"
        if sets.name not in sizes:
            with open_bitext(folder / "scores" / f"{ranking}.tsv") as scored:
                sizes[sets.name] = split(scored, sets, top, holdout=True)
        yield name, method, sets
