"""`pretrans literalness evaluate`."""

from pathlib import Path

import click

from pretrans.commands.literalness.options import (
    FOLDER,
    INPUT,
    beams_option,
    cache_option,
    encoding_option,
    require_libraries,
    say,
)
from pretrans.errors import PretransError
from pretrans.files.corpus.options import CorpusOptions

EXISTING_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.command("evaluate")
@click.argument("test", type=INPUT)
@click.argument("models", type=EXISTING_FOLDER, nargs=-1)
@click.option("-o", "--output", type=FOLDER, required=True, help="The folder for the report.")
@click.option("--labels", type=INPUT, help="A table that marks the non-literal pairs of TEST.")
@click.option(
    "--system",
    "systems",
    type=(str, INPUT),
    multiple=True,
    metavar="NAME FILE",
    help="Also score these translations. Repeat a name for each of its seeds.",
)
@click.option("--baseline", help="The arm that the others are tested against.")
@click.option(
    "--split",
    type=EXISTING_FOLDER,
    help="The split whose training pairs show what a word's usual translations are; by default,"
    " TEST's folder.",
)
@click.option("--examples", type=INPUT, help="Sentences whose translations the report shows.")
@click.option("--comet", help="A COMET model, such as Unbabel/wmt22-comet-da, or its checkpoint.")
@click.option(
    "--tokenize",
    type=click.Choice(["13a", "zh", "char", "intl", "none"]),
    help="BLEU's tokeniser; by default it suits the references' language.",
)
@beams_option
@encoding_option
@cache_option
def command(
    test: Path,
    models: tuple[Path, ...],
    output: Path,
    labels: Path | None,
    systems: tuple[tuple[str, Path], ...],
    baseline: str | None,
    split: Path | None,
    examples: Path | None,
    comet: str | None,
    tokenize: str | None,
    beams: int,
    encoding: str | None,
    cache: Path | None,
) -> None:
    """Translate TEST with MODELS, freely and forced, and report quality and rewording.

    Models of one name are the seeds of one arm; significance needs two or more.
    """
    require_libraries(neural=bool(models or comet))
    from pretrans.evaluation.writers import markdown, write_report
    from pretrans.literalness.corpus.bitext import open_bitext
    from pretrans.literalness.models.cache import open_cache
    from pretrans.literalness.reports.comet import comet_metric
    from pretrans.literalness.reports.styles import style_report, text_metrics
    from pretrans.literalness.reports.systems import (
        read_models,
        read_systems,
        read_test_set,
        translate_test_set,
    )
    from pretrans.literalness.splitting.sets import training_pairs

    if not models and not systems:
        raise click.UsageError("give the folders of trained models, or --system NAME FILE")
    if split and not (split / "literal.tsv").is_file():
        raise PretransError("there is no literal.tsv here; give a folder made by `split`", split)
    with open_bitext(test, options=CorpusOptions(encoding=encoding)) as bitext:
        test_set = read_test_set(bitext, labels, examples)
    records = read_models(models)
    others = read_systems(systems, [*records.values()], len(bitext), encoding)
    with open_cache(cache) as results:
        metrics = text_metrics(test_set, training_pairs(split or test.parent), tokenize)
        metrics += [comet_metric(comet, results)] if comet else []
        runs = translate_test_set(records, test_set, results, beams) + others
        report = style_report(test_set, runs, [*records.values()], metrics, baseline)
    page, *_ = write_report(report, output)
    click.echo(markdown(report))
    say(f"The report is {page}, with Markdown, LaTeX and JSON beside it.")
