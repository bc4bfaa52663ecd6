"""Rebuild the word lists in lexicons/ja: python -m lexicons.ja.build KFTT.ja.gz KFTT.en.gz"""

from pathlib import Path

import click
from lexicons.ja.build.candidates import Candidates
from lexicons.ja.build.dictionaries import read_entries, write_rows
from lexicons.ja.build.evidence import count_sightings, read_lines
from lexicons.ja.build.expressions import Expressions
from lexicons.ja.build.names import Names
from lexicons.ja.build.numeral_words import numeral_words

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


def build(japanese: Path, english: Path, dictionaries: Path, output: Path) -> None:
    """Write every generated list into `output`, from EDICT, ENAMDICT and a gzipped corpus."""
    edict, enamdict = (read_entries(dictionaries / name) for name in ("edict", "enamdict"))
    (output / "names").mkdir(parents=True, exist_ok=True)

    expressions = Expressions(edict)
    compounds = [(term, term, kind) for term, kind in expressions.compounds()]
    write_rows(output / "compounds.tsv", "term translation kind", compounds)
    write_rows(output / "idioms.tsv", "term translation", {(t, t) for t in expressions.idioms()})

    candidates = Candidates(enamdict, edict)
    candidates.add_clan_members(read_lines(japanese))
    spellings = {term: set(kinds) for term, kinds in candidates.kinds.items()}
    names = Names(candidates, count_sightings(japanese, english, spellings), edict)
    folder = output / "names"
    write_rows(folder / "surnames.tsv", "term translation origin", names.surnames.values())
    write_rows(folder / "given-names.tsv", "term translation origin", names.given_names.values())
    write_rows(folder / "whole-names.tsv", "term translation kind origin", names.whole_names())

    found = numeral_words({"edict": edict, "enamdict": enamdict})
    words = [(term, term, origin) for term, origin in found]
    write_rows(output / "numeral-words.tsv", "term translation origin", words)


@click.command()
@click.argument("japanese", type=FILE)
@click.argument("english", type=FILE)
@click.option(
    "--dictionaries", type=FOLDER, default="/usr/share/edict", help="Folder of edict and enamdict."
)
@click.option(
    "-o", "--output", type=Path, default=Path(__file__).parents[1], help="Folder to write into."
)
def main(japanese: Path, english: Path, dictionaries: Path, output: Path) -> None:
    """Rebuild the shared lists. JAPANESE and ENGLISH are KFTT's training set, gzipped."""
    build(japanese, english, dictionaries, output)


if __name__ == "__main__":
    main()
