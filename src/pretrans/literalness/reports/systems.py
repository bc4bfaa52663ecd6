"""What is compared: a test set, and its translations by trained models and by other systems."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from tqdm import tqdm

from pretrans.batch.parallel import in_batches
from pretrans.errors import PretransError
from pretrans.evaluation.comparison import Run
from pretrans.files.access import FilePath
from pretrans.files.lines import read_lines
from pretrans.literalness.corpus.bitext import Bitext
from pretrans.literalness.corpus.labels import read_labels
from pretrans.literalness.models.cache import ResultCache
from pretrans.literalness.models.record import TrainingRecord, read_record
from pretrans.literalness.models.translator import StyleTranslator
from pretrans.literalness.settings import STYLES

CHUNK = 4096  # lines that are translated and cached together


@dataclass(frozen=True)
class StyleTestSet:
    """Test pairs, and the positions of those that are labelled non-literal."""

    sources: list[str]
    references: list[str]
    non_literal: list[int] = field(default_factory=list)
    examples: list[str] = field(default_factory=list)
    """Sentences that are translated after the sources, to be shown and not scored."""


def read_test_set(
    test: Bitext,
    labels: FilePath | None = None,
    examples: FilePath | None = None,
    numbered: Bitext | None = None,
) -> StyleTestSet:
    """Return the pairs of `test`, with the files of `labels` and of `examples` if there are any.

    `numbered` is the corpus whose rows the labels count, if that is not the test set.
    """
    test.require_pairs()
    pairs, rows = list(test.pairs()), []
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
            marked = {(row.source, row.target) for row in numbered.rows_at(rows).values()}
            rows = [at for at, pair in enumerate(pairs) if pair in marked]
        if not rows:
            raise PretransError("no pair of the test set is marked non-literal here", labels)
    shown = [line for line in read_lines(examples) if line.strip()] if examples else []
    return StyleTestSet([pair[0] for pair in pairs], [pair[1] for pair in pairs], rows, shown)


def read_models(folders: Sequence[Path]) -> dict[Path, TrainingRecord]:
    """Return each folder's record. Models of one name must differ in their seed alone."""
    records = {folder: read_record(folder) for folder in folders}
    seen: dict[str, list[TrainingRecord]] = {}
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
    systems: Sequence[tuple[str, Path]],
    records: Sequence[TrainingRecord],
    size: int,
    encoding: str | None,
) -> list[Run]:
    """Read (name, file) translations of `size` lines. Files of one name count as its seeds."""
    runs: list[Run] = []
    for name, path in systems:
        lines = list(read_lines(path, encoding))
        if len(lines) != size:
            raise PretransError(f"this has {len(lines)} lines but the test set has {size}", path)
        if any(name == record.name for record in records):
            raise PretransError(f"a model is also named {name!r}; name this system otherwise", path)
        runs.append(Run(name, 1 + sum(run.arm == name for run in runs), lines))
    return runs


def arm_name(name: str, style: str) -> str:
    """Return what reports call the model `name` when it translates in `style`."""
    return name if style == "free" else f"{name}, forced {style}"


def translate_test_set(
    models: dict[Path, TrainingRecord], test: StyleTestSet, cache: ResultCache | None, beams: int
) -> list[Run]:
    """Translate the sources, then the examples, with each model in each style that it has."""
    runs, sources = [], test.sources + test.examples
    for folder, record in models.items():
        translator, seed = StyleTranslator(str(folder), cache, beams=beams), record.settings.seed
        for style in STYLES if record.settings.method == "mdl" else ["free"]:
            arm = arm_name(record.name, style)
            lines: list[str] = []
            with tqdm(total=len(sources), desc=f"{arm}, seed {seed}", unit=" lines") as progress:
                for chunk in in_batches(sources, CHUNK):
                    lines += translator.translate(chunk, style)
                    progress.update(len(chunk))
            runs.append(Run(arm, seed, lines))
    return runs
