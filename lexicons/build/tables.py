"""Reading label files and writing lexicon folders."""

import csv
from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

LABELS = Path(__file__).parent / "labels"
LEAVE_OUT = "-"
MODEL_LABELLED = "model-labelled"
CC_BY_SA = "cc-by-sa"
SENSES = "senses"
# The heading of each field of a row that a file has only if some row fills it.
OPTIONAL_COLUMNS = {
    "gender": "gender",
    "plural": "plural",
    "adjective": "adjective",
    "feminine": "feminine",
    "only_if": "if",
    "unless": "unless",
}


class BuiltRow(NamedTuple):
    """What a lexicon says of a term. The licence group names the file that the row goes in."""

    translation: str
    origin: str
    licence_group: str = CC_BY_SA
    gender: str = ""
    plural: str = ""
    adjective: str = ""
    feminine: str = ""
    only_if: str = ""
    unless: str = ""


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


def with_labels(rows: Mapping[str, BuiltRow], labels: Mapping[str, str]) -> dict[str, BuiltRow]:
    """Let labels replace, add and remove dictionary rows."""
    labelled = {
        term: BuiltRow(text, MODEL_LABELLED, MODEL_LABELLED) for term, text in labels.items()
    }
    return {term: row for term, row in {**rows, **labelled}.items() if row.translation != LEAVE_OUT}


def context(cell: str, topics: Mapping[str, str]) -> str:
    """Write out a context: `{sport}` is the words of a topic, and `near` stays in one sentence."""
    text = cell.format_map(topics)
    return f'{text} not past "。"' if text.startswith("near ") else text


def read_senses(language: str) -> dict[str, dict[str, list[BuiltRow]]]:
    """Map each lexicon, then each term, to its rows in senses.tsv that have this language."""
    topics = read_labels("topics")
    senses = defaultdict[str, dict[str, list[BuiltRow]]](dict)
    with open(LABELS / "senses.tsv", encoding="utf-8", newline="") as file:
        for cells in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE, restval=""):
            if cells[language]:
                row = BuiltRow(cells[language], MODEL_LABELLED, SENSES)
                only_if, unless = (context(cells[name], topics) for name in ("if", "unless"))
                row = row._replace(only_if=only_if, unless=unless)
                senses[cells["lexicon"]].setdefault(cells["term"], []).append(row)
    return senses


def write_lexicon(folder: Path, rows: Iterable[tuple[str, BuiltRow]]) -> None:
    """Write one file per group, in place of those there, with the columns that its rows fill.

    Terms are sorted by code point, and the rows of one term keep their order.
    """
    groups = defaultdict[str, list[tuple[str, BuiltRow]]](list)
    for term, row in sorted(rows, key=lambda pair: pair[0]):
        groups[row.licence_group].append((term, row))
    folder.mkdir(parents=True, exist_ok=True)
    for group, pairs in groups.items():
        filled = [name for name in OPTIONAL_COLUMNS if any(getattr(r, name) for _, r in pairs)]
        fields = ["translation", *filled, "origin"]
        lines = [["term", *(OPTIONAL_COLUMNS.get(name, name) for name in fields)]]
        lines += [[term, *(getattr(row, name) for name in fields)] for term, row in pairs]
        text = "".join("\t".join(cells) + "\n" for cells in lines)
        (folder / f"{group}.tsv").write_text(text, encoding="utf-8", newline="\n")
    for path in folder.glob("*.tsv"):
        if path.stem not in groups:
            path.unlink()
