"""`pretrans literalness`: rank bitext by how freely it is translated, and train on the ranking."""

from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from pretrans.errors import PretransError
from pretrans.files.access import content_suffix, writing, writing_text
from pretrans.literalness.settings import ARITHMETICS, METHODS, RANKINGS, STYLES, Scoring, Training

EXTRA = {"matplotlib", "numpy", "pycld2", "sacrebleu", "scipy", "torch", "transformers", "yaml"}
EXTRA |= {"huggingface_hub", "safetensors"}
INPUT = click.Path(exists=True, dir_okay=False, path_type=Path)
FILE = click.Path(dir_okay=False, path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)
POSITIVE, SEED = click.IntRange(1), click.IntRange(0, 2**31)

cache_option = click.option(
    "--cache", type=FOLDER, help="Keep embeddings and translations here, not in the user's cache."
)
encoding_option = click.option("--encoding", default="utf-8", help="The input's text encoding.")
beams_option = click.option("--beams", type=click.IntRange(1, 100), default=1, help="1 is greedy.")


class NeedsExtra(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except ModuleNotFoundError as error:
            if (error.name or "").partition(".")[0] not in EXTRA:
                raise
            raise PretransError(
                f"{error.name} is not installed. This command needs the literalness extra:"
                " run pip install '.[literalness]' in pretrans's folder"
            ) from None


@click.group("literalness", cls=NeedsExtra, context_settings={"show_default": True})
def command() -> None:
    """Split bitext by how freely it is translated, and train on the split."""


def say(message: str) -> None:
    click.echo(message, err=True)


def given(*names: str) -> list[str]:
    """Those of the current command's options that the user typed."""
    source = click.get_current_context().get_parameter_source
    return [name for name in names if source(name) is not ParameterSource.DEFAULT]


def refuse(names: list[str], reason: str) -> None:
    if names:
        raise click.UsageError(f"--{names[0].replace('_', '-')} {reason}")


def protect(output: Path | None, *inputs: Path | None) -> None:
    if output and output.is_file() and any(one and output.samefile(one) for one in inputs):
        raise PretransError("the output would replace an input; choose another name", output)


def percentage(_context: click.Context, _option: click.Parameter, text: str) -> float:
    try:
        value = float(text.strip().removesuffix("%").replace(",", "."))
    except ValueError:
        raise click.BadParameter(f"{text} is not a percentage, such as 20") from None
    if not 0 <= value <= 100:
        raise click.BadParameter(f"{text} is not between 0 and 100 percent")
    if 0 < value < 1 and "%" not in text:
        raise click.BadParameter(f"write {value * 100:g}% or {value:g}%, whichever {text} means")
    return value


@command.command()
@click.argument("file", type=INPUT)
@click.argument("target_file", type=INPUT, required=False)
@click.option("-o", "--output", type=FILE, help="The scored TSV; by default, standard output.")
@click.option(
    "--method",
    type=click.Choice(RANKINGS),
    default=Scoring.method,
    help="words: how well the words match. alignment and nmt: Yu et al.'s two scores."
    " cost: Vecalign's cost alone.",
)
@click.option("--guard/--no-guard", default=True, help="Flag noisy pairs.")
@click.option("--encoder", default=Scoring.encoder, help="A sentence-transformers model.")
@click.option("--arithmetic", type=click.Choice(ARITHMETICS), default=Scoring.arithmetic)
@click.option("--mt-column", default=Scoring.mt_column, help="nmt: the machine translation.")
@click.option("--mt-model", default="", help="nmt: translate with this model instead.")
@click.option("--mt-prefix", default="", help="nmt: text that this model wants before a source.")
@click.option("--bertscore-model", default="", help="nmt: by default, BERTScore's own choice.")
@click.option("--bertscore-layer", type=click.IntRange(0), default=0, help="nmt: 0 chooses one.")
@click.option("--source-lang", help="Which language of a TMX file is the source.")
@click.option("--target-lang", help="Which language of a TMX file is the target.")
@encoding_option
@cache_option
def score(
    file: Path,
    target_file: Path | None,
    output: Path | None,
    source_lang: str | None,
    target_lang: str | None,
    encoding: str,
    cache: Path | None,
    **options: Any,
) -> None:
    """Write every pair back with a score; higher means less literal.

    FILE is TSV with the columns doc, source and target, or TMX, or the first of two line-aligned
    files. The column `noise` says why a pair is flagged. An interrupted run resumes.
    """
    from pretrans.literalness.bitext import open_bitext
    from pretrans.literalness.cache import open_cache
    from pretrans.literalness.scoring import rank, write_scored

    if options["method"] != "nmt":
        of_nmt = [name for name in options if name.startswith(("mt_", "bertscore_"))]
        refuse(given(*of_nmt), "goes with --method nmt")
    if output and content_suffix(output) in (".xlsx", ".csv", ".tmx"):
        raise PretransError("the scores are written as TSV; end the name in .tsv", output)
    protect(output, file, target_file)
    with (
        open_bitext(
            file, target_file, encoding=encoding, source_lang=source_lang, target_lang=target_lang
        ) as bitext,
        open_cache(cache) as results,
        writing_text(output) as scored,
    ):
        ranking = rank(bitext, Scoring(**options), results)
        write_scored(bitext, ranking, scored)
    flags = Counter(filter(None, ranking.noise))
    reasons = "".join(f", {count:,} {reason}" for reason, count in flags.most_common())
    say(f"Scored {len(bitext):,} pairs; flagged {flags.total():,}{reasons.replace(',', ':', 1)}.")


@command.command()
@click.argument("scored", type=INPUT)
@click.option("-o", "--output", type=FOLDER, required=True, help="The folder for the sets.")
@click.option(
    "--top",
    default="20",
    callback=percentage,
    metavar="PERCENT",
    help="How many of the unflagged pairs are non-literal.",
)
@click.option("--holdout", is_flag=True, help="First set 5% aside as dev and 5% as test.")
@click.option("--seed", type=SEED, default=1, help="Chooses the documents set aside.")
@encoding_option
def split(scored: Path, output: Path, top: float, holdout: bool, seed: int, encoding: str) -> None:
    """Write the non-literal, literal and noisy sets, a plot and a page of examples."""
    from pretrans.literalness import split as splitting
    from pretrans.literalness.bitext import open_bitext
    from pretrans.literalness.overview import PAGE

    with open_bitext(scored, encoding=encoding) as bitext:
        sizes = splitting.split(bitext, output, top, holdout, seed)
    for name, size in sizes.items():
        click.echo(f"{size:>9,}  {output / name}.tsv")
    click.echo(f"Examples and scores: {output / PAGE}")


@command.command()
@click.argument("scored", type=INPUT, nargs=-1, required=True)
@click.option("--sample", type=FILE, help="Write pairs to label to this .tsv or .xlsx file.")
@click.option("--top", type=click.IntRange(0), default=200, help="Pairs from each ranking's top.")
@click.option("--random", "at_random", type=click.IntRange(0), default=200, help="Random pairs.")
@click.option("--labels", type=INPUT, help="The labelled file; by default, SCORED's label column.")
@click.option("-o", "--plot", type=FILE, help="Plot top-N precision to this .png, .svg or .pdf.")
@click.option("--seed", type=SEED, default=1, help="Give the same when drawing and measuring.")
@encoding_option
def precision(
    scored: tuple[Path, ...],
    sample: Path | None,
    top: int,
    at_random: int,
    labels: Path | None,
    plot: Path | None,
    seed: int,
    encoding: str,
) -> None:
    """Draw pairs to label, or measure rankings against labels.

    Several SCORED files are rankings of one corpus. Labels are 1 (non-literal), 0 or noise.
    """
    from pretrans.literalness import figures
    from pretrans.literalness import precision as measuring
    from pretrans.literalness.bitext import open_bitext
    from pretrans.literalness.labels import own_labels, read_labels
    from pretrans.literalness.ranking import read_rankings
    from pretrans.literalness.table import write_sheet

    kind = plot.suffix.lower()[1:] if plot else "png"
    if kind not in figures.FORMATS:
        raise PretransError("a plot's name must end in .png, .svg or .pdf", plot)
    if sample:
        refuse(given("labels", "plot"), "is for measuring, and --sample for drawing")
        if sample.is_file():
            raise PretransError("this file may hold labels already; choose another name", sample)
    with open_bitext(scored[0]) as bitext:
        rankings = read_rankings(bitext, scored[1:])
        if sample:
            sheet = measuring.draw_sample(bitext, [*rankings.values()], top, at_random, seed)
            write_sheet(sample, sheet)
            click.echo(
                f"Label the {len(sheet) - 1} pairs of {sample}: 1 (non-literal), 0 or noise."
            )
            return
        marks = read_labels(labels, bitext, encoding) if labels else own_labels(bitext)
    findings = measuring.measure(rankings, marks, seed, labels or scored[0])
    click.echo("\n".join(findings.lines()))
    if plot:
        with writing(plot) as file:
            figure = figures.precision_plot(findings.curves(), findings.baseline())
            file.write(figures.image(figure, kind))


@command.command()
@click.argument("source", type=click.Path(exists=True, path_type=Path), metavar="SPLIT_OR_CONFIG")
@click.option("-o", "--output", type=FOLDER, required=True, help="The model's or grid's folder.")
@click.option("--method", type=click.Choice(METHODS), default=Training.method)
@click.option("--model", default=Training.model, help="A Hugging Face name, or a folder.")
@click.option("--prefix", default="", help="Text to put before each source.")
@click.option("--seed", type=SEED, default=Training.seed)
@click.option("--epochs", type=POSITIVE, default=Training.epochs, help="In each stage.")
@click.option("--batch-size", type=POSITIVE, default=Training.batch_size, help="In pairs.")
@click.option(
    "--learning-rate", type=click.FloatRange(0, 1, min_open=True), default=Training.learning_rate
)
@click.option(
    "--warmup",
    type=click.FloatRange(0, 1, max_open=True),
    default=Training.warmup,
    help="The share of the steps over which the rate rises.",
)
@click.option("--max-length", type=click.IntRange(4), default=Training.max_length, help="Tokens.")
@click.option("--dev", type=INPUT, help="Chooses the best epoch; by default, the split's dev.tsv.")
@click.option("--name", help="The arm's name in reports, which its seeds share.")
@click.option("--corpus", type=INPUT, help="For a grid: this corpus, not the one it names.")
@cache_option
def train(
    source: Path,
    output: Path,
    dev: Path | None,
    name: str | None,
    corpus: Path | None,
    cache: Path | None,
    **options: Any,
) -> None:
    """Fine-tune a model on a split, or run a whole grid from its YAML file.

    Run the same command again to resume. With a grid, options replace its training settings.
    """
    if source.is_dir():
        from pretrans.literalness import training

        refuse(given("corpus"), "goes with a grid's file, not with a split")
        settings = Training(**options)
        plain = settings.method == "baseline"
        name = name or ("baseline" if plain else f"{settings.method} {source.resolve().name}")
        record = training.train(training.plan(source, settings, dev), output, name)
        click.echo(f"{output} is trained; last loss {record.losses[-1]:.3f}")
        return

    from pretrans.evaluation.writers import write_report
    from pretrans.literalness.cache import open_cache
    from pretrans.literalness.grid import read_grid
    from pretrans.literalness.study import run_grid

    if content_suffix(source) not in (".yaml", ".yml"):
        raise PretransError("give a folder made by `split`, or a grid's .yaml file", source)
    refuse(given("method", "seed", "dev", "name"), "goes with a split; a grid sets its own")
    grid = read_grid(source)
    typed = {option: options[option] for option in given(*options)}
    grid = replace(grid, training=replace(grid.training, **typed))
    with open_cache(cache) as results:
        report = run_grid(replace(grid, corpus=[corpus]) if corpus else grid, output, results, say)
    click.echo("\n".join(map(str, write_report(report, output))))


@command.command()
@click.argument("model")
@click.argument("file", type=INPUT, required=False)
@click.option("-o", "--output", type=FILE, help="By default, standard output.")
@click.option("--style", type=click.Choice(STYLES), default="free", help="Needs an mdl model.")
@click.option("--prefix", default="", help="Text before each source; by default, as in training.")
@beams_option
@encoding_option
def translate(
    model: str,
    file: Path | None,
    output: Path | None,
    style: str,
    prefix: str,
    beams: int,
    encoding: str,
) -> None:
    """Translate each line of FILE or of standard input, or the sources of a .tsv file."""
    from tqdm import tqdm

    from pretrans.literalness.bitext import chunks, read_sources
    from pretrans.literalness.translation import Translator

    protect(output, file)
    translator = Translator(model, prefix=prefix, beams=beams)
    with writing_text(output) as translations:
        lines = tqdm(read_sources(file, encoding), unit=" lines", mininterval=2, delay=2)
        for sources in chunks(lines, 512):
            translations.writelines(f"{line}\n" for line in translator.translate(sources, style))


@command.command()
@click.argument("test", type=INPUT)
@click.argument("models", type=click.Path(exists=True, file_okay=False, path_type=Path), nargs=-1)
@click.option("-o", "--output", type=FOLDER, required=True, help="The folder for the report.")
@click.option("--labels", type=INPUT, help="Marks the non-literal pairs of TEST.")
@click.option(
    "--system",
    "systems",
    type=(str, INPUT),
    multiple=True,
    metavar="NAME FILE",
    help="Also score these translations. Repeat a name for each of its seeds.",
)
@click.option("--baseline", help="The arm that the others are tested against.")
@click.option("--comet", help="A COMET model, such as Unbabel/wmt22-comet-da, or its checkpoint.")
@click.option(
    "--tokenize",
    type=click.Choice(["13a", "zh", "char", "intl", "none"]),
    help="For BLEU; by default it suits the references' language.",
)
@beams_option
@encoding_option
@cache_option
def evaluate(
    test: Path,
    models: tuple[Path, ...],
    output: Path,
    labels: Path | None,
    systems: tuple[tuple[str, Path], ...],
    baseline: str | None,
    comet: str | None,
    tokenize: str | None,
    beams: int,
    encoding: str,
    cache: Path | None,
) -> None:
    """Translate TEST with MODELS, freely and forced, and report BLEU, chrF and COMET.

    Models of one name are the seeds of one arm; significance needs two or more.
    """
    from pretrans.evaluation.writers import markdown, write_report
    from pretrans.literalness import assessment
    from pretrans.literalness.bitext import open_bitext
    from pretrans.literalness.cache import open_cache
    from pretrans.literalness.comet import comet_metric

    if not models and not systems:
        raise click.UsageError("give the folders of trained models, or --system NAME FILE")
    with open_bitext(test, encoding=encoding) as bitext:
        benchmark = assessment.read_benchmark(bitext, labels)
    records = assessment.read_models(models)
    others = assessment.read_systems(systems, [*records.values()], len(bitext), encoding)
    with open_cache(cache) as results:
        metrics = assessment.text_metrics(benchmark.references, tokenize)
        metrics += [comet_metric(comet, results)] if comet else []
        runs = assessment.translate_all(records, benchmark.sources, results, beams) + others
        report = assessment.assess(benchmark, runs, [*records.values()], metrics, baseline)
    page, *_ = write_report(report, output)
    click.echo(markdown(report))
    say(f"The report is {page}, with Markdown, LaTeX and JSON beside it.")
