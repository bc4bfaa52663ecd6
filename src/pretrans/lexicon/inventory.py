"""The rows of lexicons and glossaries as they stand in their files, mistakes included."""

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from pathlib import Path
from typing import NamedTuple

from pretrans.analysers.normalise import fold
from pretrans.files.access import FilePath
from pretrans.files.glossary.options import FOR_LEXICONS, GlossaryOptions
from pretrans.files.glossary.reader import read_rows
from pretrans.files.glossary.rows import NO_COLUMNS, Row, Unused
from pretrans.files.languages import Languages
from pretrans.lexicon.entries import NO_LEXICON, NUMBERED, STAND_IN
from pretrans.pack.pack import Pack
from pretrans.program.model import Program
from pretrans.terms.lexicon import MAX_TERM, SENSE_COLUMNS, condition_of

UNUSED, DUPLICATE, CONFLICT, NEVER_MATCHES = "unused", "duplicate", "conflict", "never-matches"
COLUMNS = ("kind", "place", "term", "translation", "detail")  # of a report of findings


class ListedRow(NamedTuple):
    """A row, and the file that has it."""

    file: str
    row: Row

    @property
    def place(self) -> str:
        sheet = f"[{self.row.sheet}]" if self.row.sheet else ""
        return f"{self.file}{sheet}:{self.row.line}"

    @property
    def left_alone(self) -> bool:
        return self.row.translation == self.row.term


class RowFinding(NamedTuple):
    """Something wrong or doubtful in a row."""

    kind: str
    listed: ListedRow
    detail: str

    @property
    def cells(self) -> tuple[str, ...]:
        """The finding as a row under COLUMNS."""
        row = self.listed.row
        return self.kind, self.listed.place, row.term, row.translation, self.detail


class Inventory(NamedTuple):
    """The rows that count in a lexicon, and the findings about those that do not."""

    # By folded term, a row for each sense: the first that is given in the last layer that has it.
    senses: dict[str, list[ListedRow]]
    findings: list[RowFinding]

    def trial_rows(self, only: Set[str] | None = None) -> Iterator[Row]:
        """Yield one row for each term, which a rule may use in any context, for `TermProbe`.

        `only` names the columns that rules know. A row that has none of them loads faster without.
        """
        for number, (term, senses) in enumerate(self.senses.items()):
            row = senses[-1].row
            columns = row.columns
            if only is not None and only.isdisjoint(columns):
                columns = NO_COLUMNS
            elif condition_of(columns):
                columns = {
                    name: cell for name, cell in columns.items() if name not in SENSE_COLUMNS
                }
            text = STAND_IN if row.translation == row.term else row.translation
            yield Row(term, text, "", number, "", columns)


def pack_inventories(program: Program) -> dict[str, Inventory]:
    """Return the inventory of each of a pack's lexicons."""
    languages = program.languages
    return {name: take_inventory(layers, languages) for name, layers in program.lexicons.items()}


def trial_pack(
    program: Program, inventories: Mapping[str, Inventory], dictionary: FilePath | None
) -> Pack:
    """Return a pack with the trial rows of the inventories, which loads whatever their faults."""
    lexicons = {
        name: NO_LEXICON.with_rows(NUMBERED, inventory.trial_rows())
        for name, inventory in inventories.items()
    }
    return Pack(program, lexicons, dictionary)


def take_inventory(
    layers: Iterable[Sequence[str]], languages: Languages, options: GlossaryOptions = FOR_LEXICONS
) -> Inventory:
    """Read the files of each layer. A later layer's row for a term replaces an earlier one's."""
    inventory = Inventory({}, [])
    for layer in layers:
        by_term: dict[str, list[ListedRow]] = {}
        for file in layer:
            for row in read_rows(Path(file), languages, options):
                if isinstance(row, Row) and len(row.term) > MAX_TERM:
                    row = Unused(row, f"the term is longer than {MAX_TERM} characters", True)
                if isinstance(row, Row):
                    by_term.setdefault(fold(row.term), []).append(ListedRow(file, row))
                else:
                    finding = RowFinding(UNUSED, ListedRow(file, row.row), row.reason)
                    inventory.findings.append(finding)
        for term, rows in by_term.items():
            if len(rows) > 1:
                rows = _distinct_senses(rows, inventory.findings)
            # Senses with a context are added to the inherited ones, unless there is a plain row.
            if term in inventory.senses and condition_of(rows[-1].row.columns):
                rows = rows + inventory.senses[term]
            inventory.senses[term] = rows
    return inventory


def _distinct_senses(rows: list[ListedRow], findings: list[RowFinding]) -> list[ListedRow]:
    """Return the first row of each sense, the plain one last. The others go into `findings`."""
    by_condition: dict[str, list[ListedRow]] = {}
    for listed in rows:
        by_condition.setdefault(condition_of(listed.row.columns), []).append(listed)
    for same in by_condition.values():
        findings += _repeats(same)
    return [by_condition[key][0] for key in sorted(by_condition, key=lambda key: not key)]


def _repeats(rows: list[ListedRow]) -> list[RowFinding]:
    def meaning(listed: ListedRow) -> str:
        return "" if listed.left_alone else listed.row.translation

    first = rows[0]
    other = next((listed for listed in rows if meaning(listed) != meaning(first)), None)
    if other is None:
        return [RowFinding(DUPLICATE, listed, _repetition(listed, first)) for listed in rows[1:]]
    rivals = (other if meaning(listed) == meaning(first) else first for listed in rows)
    return [
        RowFinding(CONFLICT, listed, f"{rival.place} translates it '{rival.row.translation}'")
        for listed, rival in zip(rows, rivals, strict=True)
    ]


def _repetition(listed: ListedRow, first: ListedRow) -> str:
    lost = [
        n for n, cell in listed.row.columns.items() if cell and cell != first.row.columns.get(n)
    ]
    return f"it repeats {first.place}" + f", whose {' and '.join(lost)} is used" * bool(lost)
