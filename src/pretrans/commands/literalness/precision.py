"""`pretrans literalness precision`."""

from pathlib import Path

import click

from pretrans.commands.literalness.options import (
    FILE,
    INPUT,
    SEED,
    encoding_option,
    refuse,
    require_libraries,
    typed,
)
from pretrans.errors import PretransError
from pretrans.files.access import check_output, writing

PAIRS = click.IntRange(0)


@click.command("precision")
@click.argument("scored", type=INPUT, nargs=-1, required=True)
@click.option("--sample", type=FILE, help="Write pairs to label to this .tsv, .csv or .xlsx file.")
@click.option("--top", type=PAIRS, default=200, help="Pairs to draw from the top of each ranking.")
@click.option("--random", "at_random", type=PAIRS, default=200, help="Pairs to draw at random.")
@click.option("--labels", type=INPUT, help="The labelled file; by default, SCORED's label column.")
@click.option("-o", "--plot", type=FILE, help="Plot top-N precision to this .png, .svg or .pdf.")
@click.option(
    "--seed", type=SEED, default=1, help="Decides the random pairs; give it again when measuring."
)
@encoding_option
def command(
    scored: tuple[Path, ...],
    sample: Path | None,
    top: int,
    at_random: int,
    labels: Path | None,
    plot: Path | None,
    seed: int,
    encoding: str | None,
) -> None:
    """Draw pairs to label, or measure rankings against labels.

    Several SCORED files are rankings of one corpus. Labels are 1 (non-literal), 0 or noise.
    """
    require_libraries(neural=False)
    from pretrans.evaluation import plots
    from pretrans.files.tables.writer import save_table
    from pretrans.literalness.corpus.bitext import open_bitext
    from pretrans.literalness.corpus.labels import own_labels, read_labels
    from pretrans.literalness.corpus.ranking import read_rankings
    from pretrans.literalness.reports.precision import draw_sample, measure_precision

    kind = plot.suffix.lower()[1:] if plot else "png"
    if kind not in ("png", "svg", "pdf"):
        raise PretransError("a plot's name must end in .png, .svg or .pdf", plot)
    if sample:
        refuse(typed("labels", "plot"), "is for measuring, and --sample for drawing")
        if sample.is_file():
            raise PretransError("this file may hold labels already; choose another name", sample)
    check_output(sample or plot, *scored, labels)
    with open_bitext(scored[0]) as bitext:
        rankings = read_rankings(bitext, scored[1:])
        if sample:
            header, *rows = draw_sample(bitext, [*rankings.values()], top, at_random, seed)
            save_table(sample, header, rows)
            click.echo(f"Label the {len(rows)} pairs of {sample}: 1 (non-literal), 0 or noise.")
            return
        marks = read_labels(labels, bitext, encoding) if labels else own_labels(bitext)
    findings = measure_precision(rankings, marks, seed, labels or scored[0])
    click.echo("\n".join(findings.lines()))
    if plot:
        with writing(plot) as file:
            file.write(plots.plot(findings.draw, kind))
