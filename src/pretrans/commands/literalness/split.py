"""`pretrans literalness split`."""

from pathlib import Path

import click

from pretrans.commands.literalness.options import (
    FOLDER,
    INPUT,
    SEED,
    encoding_option,
    require_libraries,
)
from pretrans.files.corpus.options import CorpusOptions


def _percentage(_context: click.Context, _option: click.Parameter, text: str) -> float:
    try:
        value = float(text.strip().removesuffix("%").replace(",", "."))
    except ValueError:
        raise click.BadParameter(f"{text} is not a percentage, such as 20") from None
    if not 0 <= value <= 100:
        raise click.BadParameter(f"{text} is not between 0 and 100 percent")
    if 0 < value < 1 and "%" not in text:
        raise click.BadParameter(f"write {value * 100:g}% or {value:g}%, whichever {text} means")
    return value


@click.command("split")
@click.argument("scored", type=INPUT)
@click.option("-o", "--output", type=FOLDER, required=True, help="The folder for the sets.")
@click.option(
    "--top",
    default="20",
    callback=_percentage,
    metavar="PERCENT",
    help="Share of the unflagged pairs that is taken as non-literal.",
)
@click.option("--holdout", is_flag=True, help="First set 5% aside as dev and 5% as test.")
@click.option("--seed", type=SEED, default=1, help="Decides which documents are set aside.")
@encoding_option
def command(
    scored: Path, output: Path, top: float, holdout: bool, seed: int, encoding: str | None
) -> None:
    """Write the non-literal, literal and noisy sets, a plot and a page of examples."""
    require_libraries(neural=False)
    from pretrans.literalness.corpus.bitext import open_bitext
    from pretrans.literalness.splitting.overview import PAGE
    from pretrans.literalness.splitting.sets import split

    with open_bitext(scored, options=CorpusOptions(encoding=encoding)) as bitext:
        sizes = split(bitext, output, top, holdout, seed)
    for name, size in sizes.items():
        click.echo(f"{size:>9,}  {output / name}.tsv")
    click.echo(f"Examples and scores: {output / PAGE}")
