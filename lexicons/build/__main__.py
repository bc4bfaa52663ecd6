"""Rebuild every shipped lexicon: python -m lexicons.build NLTK_DATA."""

from pathlib import Path

import click
from wordfreq import zipf_frequency

from . import cldr, edrdg, routes, wordnet
from .assemble import assemble
from .english import english_names, english_nouns
from .french import Vocabulary
from .french_names import french_names
from .french_nouns import french_nouns
from .names import latin_names
from .sources import Sources
from .tables import Row, read_labels, write_lexicon

FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command()
@click.argument("nltk_data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--share", type=FOLDER, default="/usr/share", help="Where Debian puts its data.")
@click.option(
    "-o", "--output", type=FOLDER, default=Path(__file__).parents[1], help="Where to write."
)
def main(nltk_data: Path, share: Path, output: Path) -> None:
    """Rebuild the ja-fr and ja-en lexicons. docs/lexicon-data.md lists the packages to install."""
    sources = Sources(nltk_data, share)
    try:
        packs = build(sources)
    except FileNotFoundError as error:
        message = f"{error.filename} is missing; docs/lexicon-data.md lists the packages to install"
        raise click.ClickException(message) from error
    for pack, lexicons in packs.items():
        for kind, rows in lexicons.items():
            write_lexicon(output / pack / kind, rows)
            click.echo(f"{pack}/{kind}: {len(rows)} rows")


def _currency(spelling: str) -> float:
    return float(zipf_frequency(spelling, "en") + zipf_frequency(spelling, "fr")) / 2


def build(sources: Sources) -> dict[str, dict[str, dict[str, Row]]]:
    edict, enamdict = edrdg.read(sources.edict), edrdg.read(sources.enamdict)
    latin = latin_names(enamdict, edict, _currency)
    name_labels, noun_labels = read_labels("fr-names"), read_labels("fr-nouns")

    french, entries = Vocabulary(sources.french_spelling), edrdg.dominant_nouns(edict)
    ja_fr = assemble(
        french_names(sources, latin, french),
        french_nouns(entries, routes.noun_routes(sources, entries), french),
        name_labels,
        noun_labels,
    )

    english = wordnet.read_english_senses(sources.english_wordnet)
    to_french = routes.english_to_french(sources, sources.wordnet("fra"))
    places = cldr.translations(sources.cldr, "ja", "en")
    ja_en = assemble(
        english_names(latin, edict, enamdict, name_labels, places),
        english_nouns(edict, noun_labels, english, to_french),
        read_labels("en-names"),
        read_labels("en-nouns"),
    )
    return {"ja-fr": ja_fr, "ja-en": ja_en}


if __name__ == "__main__":
    main()
