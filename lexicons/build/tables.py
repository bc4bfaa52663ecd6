"""Reading label files and writing lexicon folders."""

from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

LABELS = Path(__file__).parent / "labels"
LEAVE_OUT = "-"
MODEL_LABELLED = "model-labelled"
CC_BY_SA = "cc-by-sa"
OPTIONAL_COLUMNS = ("gender", "plural", "feminine")


class Row(NamedTuple):
    """What a lexicon says of a term. The licence group names the file that the row goes in."""

    translation: str
    origin: str
    licence_group: str = CC_BY_SA
    gender: str = ""
    plural: str = ""
    feminine: str = ""


def read_labels(name: str) -> dict[str, str]:
    """Map each term of a label file to its translation, or to LEAVE_OUT."""
    path = LABELS / f"{name}.tsv"
    labels: dict[str, str] = {}
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines()[1:], 2):
        term, _, translation = line.partition("\t")
        if not translation or "\t" in translation or term in labels:
            raise ValueError(f"{path}:{number}: expected a new term, a tab and one translation")
        labels[term] = translation
    return labels


def with_labels(rows: Mapping[str, Row], labels: Mapping[str, str]) -> dict[str, Row]:
    """Let labels replace, add and remove dictionary rows."""
    labelled = {term: Row(text, MODEL_LABELLED, MODEL_LABELLED) for term, text in labels.items()}
    return {term: row for term, row in {**rows, **labelled}.items() if row.translation != LEAVE_OUT}


def write_lexicon(folder: Path, rows: Mapping[str, Row]) -> None:
    """Write one file per licence group, sorted by code point, in place of those there."""
    filled = [name for name in OPTIONAL_COLUMNS if any(getattr(r, name) for r in rows.values())]
    columns = ["translation", *filled, "origin"]
    groups = defaultdict[str, list[str]](lambda: ["\t".join(["term", *columns]) + "\n"])
    for term, row in sorted(rows.items()):
        cells = (getattr(row, name) for name in columns)
        groups[row.licence_group].append("\t".join([term, *cells]) + "\n")
    folder.mkdir(parents=True, exist_ok=True)
    for group, lines in groups.items():
        (folder / f"{group}.tsv").write_text("".join(lines), encoding="utf-8", newline="\n")
    for path in folder.glob("*.tsv"):
        if path.stem not in groups:
            path.unlink()
