"""The rows of a pack's lexicons as they stand in their files, mistakes included."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from pretrans.analysers.normalise import fold
from pretrans.files.glossary.reader import read_rows
from pretrans.files.glossary.rows import Row, Unused
from pretrans.files.languages import Languages
from pretrans.program.model import Program
from pretrans.terms.store import MAX_TERM

UNUSED, DUPLICATE, CONFLICT = "unused", "duplicate", "conflict"
NEVER_MATCHES = "never-matches"
COLUMNS = ("kind", "place", "term", "translation", "detail")  # of a report of findings


class Listed(NamedTuple):
    file: str
    row: Row

    @property
    def place(self) -> str:
        sheet = f"[{self.row.sheet}]" if self.row.sheet else ""
        return f"{self.file}{sheet}:{self.row.line}"

    @property
    def left_alone(self) -> bool:
        return self.row.translation == self.row.term


class Finding(NamedTuple):
    kind: str
    listed: Listed
    detail: str

    @property
    def cells(self) -> tuple[str, ...]:
        row = self.listed.row
        return self.kind, self.listed.place, row.term, row.translation, self.detail


class Inventory(NamedTuple):
    rows: dict[str, Listed]  # by folded term: its first row in the last layer that has it
    findings: list[Finding]

    @property
    def translations(self) -> dict[str, str]:
        return {
            term: term if listed.left_alone else listed.row.translation
            for term, listed in self.rows.items()
        }


def pack_inventories(program: Program) -> dict[str, Inventory]:
    languages = program.languages
    return {name: take_inventory(layers, languages) for name, layers in program.lexicons.items()}


def take_inventory(layers: Iterable[Sequence[str]], languages: Languages) -> Inventory:
    inventory = Inventory({}, [])
    for layer in layers:
        by_term: dict[str, list[Listed]] = {}
        for file in layer:
            for row in read_rows(Path(file), languages):
                if isinstance(row, Row) and len(row.term) > MAX_TERM:
                    row = Unused(row, f"the term is longer than {MAX_TERM} characters")
                if isinstance(row, Row):
                    by_term.setdefault(fold(row.term), []).append(Listed(file, row))
                else:
                    inventory.findings.append(Finding(UNUSED, Listed(file, row.row), row.reason))
        for term, rows in by_term.items():
            inventory.rows[term] = rows[0]
            if len(rows) > 1:
                inventory.findings.extend(_repeats(rows))
    return inventory


def _repeats(rows: list[Listed]) -> list[Finding]:
    def meaning(listed: Listed) -> str:
        return "" if listed.left_alone else listed.row.translation

    first = rows[0]
    other = next((listed for listed in rows if meaning(listed) != meaning(first)), None)
    if other is None:
        return [Finding(DUPLICATE, listed, f"it repeats {first.place}") for listed in rows[1:]]
    rivals = (other if meaning(listed) == meaning(first) else first for listed in rows)
    return [
        Finding(CONFLICT, listed, f"{rival.place} translates it '{rival.row.translation}'")
        for listed, rival in zip(rows, rivals, strict=True)
    ]
