"""Trained models on a test set, free and forced, whole and on its non-literal pairs."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from statistics import mean
from typing import Any

from tqdm import tqdm

from pretrans.errors import PretransError
from pretrans.evaluation.comparison import Run, compare
from pretrans.evaluation.document import Block, Plot, Report, Samples, Section, Table
from pretrans.evaluation.metrics import Metric, bleu, chrf
from pretrans.evaluation.plots import curve_plot
from pretrans.evaluation.tables import METHOD, comparison_blocks, overview
from pretrans.files.access import FilePath
from pretrans.files.lines import read_lines
from pretrans.literalness.bitext import Bitext, chunks
from pretrans.literalness.cache import Cache
from pretrans.literalness.labels import read_labels
from pretrans.literalness.languages import majority
from pretrans.literalness.record import Record, read_record
from pretrans.literalness.settings import STYLE_TOKENS, STYLES
from pretrans.literalness.translation import Translator

CHUNK = 512
SHOWN = 8  # sample sentences
# BLEU's tokeniser for languages written without spaces.
TOKENISERS = {"zh": "zh", **dict.fromkeys(["ja", "th", "lo", "km", "my", "bo"], "char")}


@dataclass(frozen=True)
class Benchmark:
    sources: list[str]
    references: list[str]
    non_literal: list[int] | None = None


def read_benchmark(
    test: Bitext, labels: FilePath | None, numbered: Bitext | None = None
) -> Benchmark:
    """`numbered` is the corpus whose rows the labels count, if that is not the test set."""
    pairs = [(row.source, row.target) for row in test]
    if not pairs:
        raise PretransError("there are no pairs in this file", test.name)
    rows = None
    if labels is not None:
        marks = read_labels(labels, numbered or test)
        if marks.chosen_by_score:
            raise PretransError(
                "a score chose some of these pairs, and testing on them would flatter the models"
                " that learnt from it. Label a sample drawn with `precision --sample FILE --top 0`",
                labels,
            )
        rows = sorted(at for at, label in marks.values.items() if label)
        if numbered:
            marked = {(row.source, row.target) for row in numbered.pick(rows).values()}
            rows = [at for at, pair in enumerate(pairs) if pair in marked]
        if not rows:
            raise PretransError("no pair of the test set is marked non-literal here", labels)
    return Benchmark([pair[0] for pair in pairs], [pair[1] for pair in pairs], rows)


def text_metrics(references: Sequence[str], tokenize: str | None = None) -> list[Metric]:
    return [bleu(tokenize or TOKENISERS.get(majority(references) or "", "13a")), chrf()]


def read_models(folders: Sequence[Path]) -> dict[Path, Record]:
    """Models of one name are the seeds of one arm, so they must differ in nothing else."""
    records = {folder: read_record(folder) for folder in folders}
    seen: dict[str, list[Record]] = {}
    for folder, record in records.items():
        for other in seen.setdefault(record.name, []):
            if other.recipe != record.recipe or other.settings.seed == record.settings.seed:
                raise PretransError(
                    f"another model is also named {record.name!r}, and is not just another seed of"
                    " this one; change the name in training.json",
                    folder,
                )
        seen[record.name].append(record)
    return records


def read_systems(
    systems: Sequence[tuple[str, Path]], records: Sequence[Record], size: int, encoding: str
) -> list[Run]:
    """Translations made elsewhere. Files of one name count as its seeds."""
    runs: list[Run] = []
    for name, path in systems:
        lines = list(read_lines(path, encoding))
        if len(lines) != size:
            raise PretransError(f"this has {len(lines)} lines but the test set has {size}", path)
        if any(name == record.name for record in records):
            raise PretransError(f"a model is also named {name!r}; name this system otherwise", path)
        runs.append(Run(name, 1 + sum(run.arm == name for run in runs), lines))
    return runs


def forced(name: str, style: str) -> str:
    return name if style == "free" else f"{name}, forced {style}"


def translate_all(
    models: dict[Path, Record], sources: Sequence[str], cache: Cache, beams: int
) -> list[Run]:
    runs = []
    for folder, record in models.items():
        translator, seed = Translator(str(folder), cache, beams=beams), record.settings.seed
        for style in STYLES if record.settings.method == "mdl" else ["free"]:
            arm = forced(record.name, style)
            lines: list[str] = []
            with tqdm(total=len(sources), desc=f"{arm}, seed {seed}", unit=" lines") as progress:
                for chunk in chunks(sources, CHUNK):
                    lines += translator.translate(chunk, style)
                    progress.update(len(chunk))
            runs.append(Run(arm, seed, lines))
    return runs


def assess(
    test: Benchmark,
    runs: Sequence[Run],
    records: Sequence[Record],
    metrics: Sequence[Metric],
    baseline: str | None = None,
) -> Report:
    arms = [run.arm for run in runs]
    plain = [record.name for record in records if record.settings.method == "baseline"]
    baseline = baseline or [*plain, *arms][0]
    if baseline not in arms:
        raise PretransError(f"--baseline {baseline} is none of: {'; '.join(dict.fromkeys(arms))}")
    subsets: dict[str, Sequence[int]] = {"the whole test set": range(len(test.sources))}
    if test.non_literal:
        subsets["the pairs labelled non-literal"] = test.non_literal
    half = len(test.references) // 2
    trivial = [
        Run("a copy of the source", 1, test.sources),
        Run("another sentence's reference", 1, test.references[half:] + test.references[:half]),
    ]
    sections = []
    data: dict[str, Any] = {"comparisons": [], "trivial": []}
    for name, rows in subsets.items():
        real, floor = (
            compare(
                name,
                [test.references[at] for at in rows],
                [Run(run.arm, run.seed, [run.hypotheses[at] for at in rows]) for run in group],
                metrics,
                baseline,
                sources=[test.sources[at] for at in rows],
            )
            for group in (runs, trivial)
        )
        means, *details = comparison_blocks(real)
        table = overview(floor)
        beside = Table("Trivial systems", table.header, table.rows)
        sections.append(Section(f"On {name}", [means, beside, *details]))
        data["comparisons"].append(asdict(real))
        data["trivial"].append(asdict(floor))
    changed = data["changed_by_style"] = _changed(runs)
    if changed:
        shares = [[name, f"{share:.1%}"] for name, share in changed.items()]
        table = Table("Translations that differ between the two styles", ["Arm", "Share"], shares)
        sections.append(Section("What the token does", [table]))
    data["losses"] = [
        {"arm": record.name, "seed": record.settings.seed, "losses": record.losses}
        for record in records
    ]
    sections.append(Section("Training and samples", [*_curves(records), _samples(test, runs)]))
    return Report("Training on literalness", [*sections, Section("Method", [METHOD])], data)


def _changed(runs: Sequence[Run]) -> dict[str, float]:
    outputs = {(run.arm, run.seed): run.hypotheses for run in runs}
    differences: dict[str, list[bool]] = {}
    for arm, seed in outputs:
        one, other = (outputs.get((forced(arm, style), seed)) for style in STYLE_TOKENS)
        if one and other:
            differences.setdefault(arm, []).extend(map(str.__ne__, one, other))
    return {arm: float(mean(differ)) for arm, differ in differences.items()}


def _curves(records: Sequence[Record]) -> list[Block]:
    curves: dict[str, list[list[tuple[float, float]]]] = {}
    for record in records:
        curves.setdefault(record.name, []).append([*enumerate(record.losses, 1)])
    caption = "Loss after each epoch, on the dev set if there was one"
    return [Plot(caption, curve_plot(curves, "epoch", "loss per token"))] if curves else []


def _samples(test: Benchmark, runs: Sequence[Run]) -> Samples:
    rows = test.non_literal or range(len(test.sources))
    outputs: dict[str, Sequence[str]] = {"source": test.sources, "reference": test.references}
    for run in runs:
        outputs.setdefault(run.arm, run.hypotheses)
    shown = rows[:: max(1, len(rows) // SHOWN)][:SHOWN]
    items = [[(name, lines[at]) for name, lines in outputs.items()] for at in shown]
    return Samples("Translations by each arm's first seed", items)
