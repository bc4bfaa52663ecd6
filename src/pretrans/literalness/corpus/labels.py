"""Files that say which pairs are non-literal, matched to the rows of a corpus."""

from collections import defaultdict
from dataclasses import dataclass

from pretrans.errors import PretransError
from pretrans.files.access import FilePath
from pretrans.files.tables.reader import column_name, read_table
from pretrans.literalness.corpus.bitext import Bitext
from pretrans.literalness.corpus.words import letters_of

LABEL, ROW = "label", "row"
RANKED_ROW = "ranked_row"  # heads a sample that a score helped to choose
LABEL_WORDS: dict[str, bool | None] = {
    "": None,
    **dict.fromkeys(["1", "1.0", "yes", "y", "true", "non-literal", "nonliteral", "nlt"], True),
    **dict.fromkeys(["0", "0.0", "no", "n", "false", "literal", "lt", "noise", "noisy"], False),
}


@dataclass(frozen=True)
class PairLabels:
    """Whether each labelled pair of a corpus is non-literal."""

    values: dict[int, bool | None]
    """By position in the corpus; None for a pair left blank."""
    unmatched: int
    """The number of labelled pairs that are not in the corpus."""
    chosen_by_score: bool
    """Whether the sheet holds the top of a ranking, and so is not a random sample."""


def _parse_label(text: str, path: FilePath, line: int) -> bool | None:
    word = "-".join(text.casefold().split())
    if word not in LABEL_WORDS:
        message = f"the label {text!r} is not 1 (non-literal), 0 (literal), noise or blank"
        raise PretransError(message, path, line)
    return LABEL_WORDS[word]


def own_labels(bitext: Bitext) -> PairLabels:
    """Return the labels in the corpus's own `label` column."""
    column = bitext.require_column(LABEL, "Give --labels, or draw pairs to label with --sample")
    values = (_parse_label(row.cells[column], bitext.name, row.line) for row in bitext)
    return PairLabels(dict(enumerate(values)), 0, False)


def read_labels(path: FilePath, bitext: Bitext, encoding: str | None = None) -> PairLabels:
    """Read a table of labels, finding its pairs in `bitext` by their text, or else by row."""
    header, records = read_table(path, [LABEL], encoding)
    names = [column_name(cell) for cell in header]
    number = next((name for name in (RANKED_ROW, ROW) if name in names), None)
    has_text = "source" in names and "target" in names
    if not has_text and not number:
        raise PretransError("labels need the columns source and target, or row", path)
    entries = [(line, dict(zip(names, cells, strict=True))) for line, cells in records]
    places: dict[str, list[int]] = defaultdict(list)
    if has_text:
        wanted = {_letters(cells["source"], cells["target"]) for _, cells in entries}
        for at, row in enumerate(bitext):
            if (letters := _letters(row.source, row.target)) in wanted:
                places[letters].append(at)
    values: dict[int, bool | None] = {}
    unmatched = 0
    for line, cells in entries:
        label = _parse_label(cells[LABEL], path, line)
        digits = cells[number].strip().removesuffix(".0") if number else ""
        at = int(digits) - 1 if digits.isdecimal() and len(digits) < 12 else -1
        if has_text:
            same = places[_letters(cells["source"], cells["target"])]
            found = [at] if at in same else same
        elif 0 <= at < len(bitext):
            found = [at]
        else:
            message = f"{digits!r} is not a row of {bitext.name}, which has {len(bitext)}"
            raise PretransError(message, path, line)
        unmatched += not found
        for position in found:
            if label is not None and values.get(position) not in (None, label):
                raise PretransError("this pair has another label further up", path, line)
            values[position] = values.get(position) if label is None else label
    return PairLabels(values, unmatched, number == RANKED_ROW)


def _letters(source: str, target: str) -> str:
    """A pair without the quotes, apostrophes and spaces that a spreadsheet adds or drops."""
    return "\t".join(letters_of(text) for text in (source, target))
