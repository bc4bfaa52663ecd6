"""Rows that load and match, but look like mistakes."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from rapidfuzz import fuzz

from pretrans.errors import did_you_mean
from pretrans.files.glossary.marks import may_hold_marks
from pretrans.lexicon.inventory import ListedRow, RowFinding
from pretrans.lexicon.similar import CLOSE_TERMS, near_duplicates
from pretrans.terms.lexicon import SENSE_COLUMNS, condition_of

NEAR_DUPLICATE, LENGTH, COLUMN, SENSE = "near-duplicate", "length", "column", "sense"
# A translation is too long past SLACK characters plus LONGER for each of the term's, and too short
# below one for every SHORTER, unless it is in capitals.
SLACK, LONGER, SHORTER = 15, 6, 3
# A column is one of labels if this share of its cells, of which it has that many, hold one of a
# few values. It is expected of every row of a file if that share of the rows fill it.
USUAL, ENOUGH, FEW = 0.9, 10, 5
ODD = 0.02  # of the cells: a label that occurs once, or as seldom as this, may be misspelt


def doubts(senses: Mapping[str, list[ListedRow]]) -> Iterator[RowFinding]:
    """Yield the findings about the rows of one lexicon, which come by folded term."""
    rows = [listed for own in senses.values() for listed in own]
    yield from filter(None, map(_odd_length, rows))
    yield from _look_alikes({t: own[-1] for t, own in senses.items() if not own[-1].left_alone})
    yield from _idle_senses(own for own in senses.values() if len(own) > 1)
    yield from _odd_cells([listed for listed in rows if listed.row.columns])


def _odd_length(listed: ListedRow) -> RowFinding | None:
    term, translation = listed.row.term, listed.row.translation
    if len(translation) > SLACK + LONGER * len(term):
        question = "is it a definition?"
    elif SHORTER * len(translation) < len(term) and not translation.isupper():
        question = "is it cut short?"
    else:
        return None
    lengths = f"{len(translation)} characters for a term of {len(term)}"
    return RowFinding(LENGTH, listed, f"{lengths}: {question}")


def _look_alikes(rows: Mapping[str, ListedRow]) -> Iterator[RowFinding]:
    for term, other in near_duplicates({t: listed.row.translation for t, listed in rows.items()}):
        twin = rows[other]
        detail = f"{twin.place} has {twin.row.term}, '{twin.row.translation}'"
        yield RowFinding(NEAR_DUPLICATE, rows[term], detail)


def _idle_senses(terms: Iterable[list[ListedRow]]) -> Iterator[RowFinding]:
    """Yield a term's last sense with a context, if the plain row after it says the same."""
    for *_, last, plain in terms:
        cells = [
            {
                name: cell
                for name, cell in x.row.columns.items()
                if cell and name not in SENSE_COLUMNS
            }
            for x in (last, plain)
        ]
        same = last.row.translation == plain.row.translation and cells[0] == cells[1]
        if same and not condition_of(plain.row.columns):
            yield RowFinding(SENSE, last, f"{plain.place} gives the same in every other context")


def _odd_cells(rows: list[ListedRow]) -> Iterator[RowFinding]:
    by_column: dict[str, list[ListedRow]] = {}
    for listed in rows:
        for column in listed.row.columns:
            if not listed.left_alone:
                by_column.setdefault(column, []).append(listed)
    names = sorted([*SENSE_COLUMNS, *by_column], key=lambda n: -len(by_column.get(n, rows)))
    for column, own in by_column.items():
        if column not in SENSE_COLUMNS and not may_hold_marks(column):  # notes are free text
            yield from _misspelt_heading(column, own[0], names[: names.index(column)])
            yield from _odd_labels(column, own)


def _misspelt_heading(column: str, first: ListedRow, commoner: list[str]) -> Iterator[RowFinding]:
    lacking = [name for name in commoner if name not in first.row.columns]
    alike = [name for name in lacking if fuzz.ratio(name, column) >= CLOSE_TERMS]
    if alike and not column.startswith("column-"):
        detail = f"rules will know this file's column as '{column}'.{did_you_mean(column, alike)}"
        yield RowFinding(COLUMN, first, detail)


def _odd_labels(column: str, rows: list[ListedRow]) -> Iterator[RowFinding]:
    """Yield the rows that lack a cell which nearly all fill, or that have a label of their own."""
    counts = Counter(listed.row.columns[column] for listed in rows)
    filled = len(rows) - counts.pop("", 0)
    if filled < ENOUGH:
        return
    usual = {value: n for value, n in counts.most_common(FEW) if n > max(1, ODD * filled)}
    are_labels = sum(usual.values()) >= USUAL * filled
    for listed in rows:
        cell = listed.row.columns[column]
        if not cell and filled >= USUAL * len(rows):
            yield RowFinding(COLUMN, listed, f"it has no {column}, which nearly every row has")
        elif cell and are_labels and counts[cell] == 1:
            others = ", ".join(usual)
            yield RowFinding(
                COLUMN, listed, f"no other row's {column} is '{cell}'; most are {others}"
            )
