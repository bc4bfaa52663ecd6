"""Rebuild every shipped lexicon: python -m lexicons.build NLTK_DATA CORPORA."""

from pathlib import Path

import click

from lexicons.ja.build.__main__ import build as build_shared_lists

from .packs import LexiconBuild
from .sources.folders import SourceFolders
from .tables import write_lexicon

FOLDER = click.Path(file_okay=False, path_type=Path)
EXISTING_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.command()
@click.argument("nltk_data", type=EXISTING_FOLDER)
@click.argument("corpora", type=EXISTING_FOLDER)
@click.option("--share", type=FOLDER, default="/usr/share", help="Where Debian puts its data.")
@click.option(
    "-o", "--output", type=FOLDER, default=Path(__file__).parents[1], help="Where to write."
)
def main(nltk_data: Path, corpora: Path, share: Path, output: Path) -> None:
    """Rebuild the ja-fr and ja-en lexicons, and the lists that they share.

    NLTK_DATA is the folder of NLTK's data, and CORPORA that of the parallel corpora.
    docs/lexicon-data.md says what each must hold, and lists the packages to install.
    """
    build = LexiconBuild(SourceFolders(nltk_data, corpora, share))
    try:
        packs = {"ja-fr": build.ja_fr(), "ja-en": build.ja_en()}
    except FileNotFoundError as error:
        message = f"{error.filename} is missing; docs/lexicon-data.md lists what the build needs"
        raise click.ClickException(message) from error
    for pack, lexicons in packs.items():
        for name, rows in lexicons.items():
            write_lexicon(output / pack / name, rows)
            click.echo(f"{pack}/{name}: {len(rows)} rows")
    # These come last, since they depend on what the packs can translate.
    japanese, english = (corpora / f"ja-en/kftt.train.{code}.gz" for code in ("ja", "en"))
    build_shared_lists(japanese, english, share / "edict", output / "ja")


if __name__ == "__main__":
    main()
