"""Filling in a row's other columns, such as a gender, when its translation changes."""

from collections import Counter
from collections.abc import Mapping
from functools import cached_property

from pretrans.files.glossary.rows import Row
from pretrans.lexicon.entries import all_senses, columns_of
from pretrans.terms.lexicon import Lexicon, Sense, condition_of

# A column describes the term, not its translation, if this share of the translations that
# several terms have come with different cells in it. There must be this many such translations.
VARYING, ENOUGH = 0.1, 5


class ColumnGuide:
    """What the rows of one lexicon show about its columns."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon

    def cells(self, translation: str, old: Sense | None) -> dict[str, str]:
        """Return the cells for a row that gets `translation`, and was `old` if it is not new.

        A cell that describes the term stays. Any other is the one on which the lexicon's rows with
        that translation agree, or else is empty: the old gender would be a guess.
        """
        if old and old.translation == translation:
            return dict(columns_of(old))
        cells = dict(columns_of(old)) if old else {}
        for column in self._lexicon.columns:
            if not (old and column in self._about_terms):
                values = self._values[column].get(translation, set())
                cells[column] = min(values) if len(values) == 1 else ""
        return cells

    def completed(self, term: str, row: Row) -> Mapping[str, str]:
        """Return the cells of a new row for a folded term, with those that the lexicon can add."""
        if not self._lexicon.columns:
            return row.columns
        own = {column: cell for column, cell in row.columns.items() if cell}
        if row.translation not in self._translations:
            return own
        condition = condition_of(row.columns)
        old = next((s for s in self._lexicon.senses(term) if s.condition == condition), None)
        is_same = old is not None and old.translation == row.translation
        return self.cells(row.translation, old if is_same else None) | own

    def changed_rows(self, term: str, translations: Mapping[str, str], origin: str) -> list[Row]:
        """Return all the rows for a term, with new `translations` by the condition of the sense.

        A later row for a term replaces all its senses, so those that stay are written again.
        """
        senses = {sense.condition: sense for sense in self._lexicon.senses(term)}
        rows = []
        for condition in senses | dict.fromkeys(translations):
            old = senses.get(condition)
            text = translations.get(condition) or senses[condition].translation
            credit = origin if condition in translations else "unchanged"
            rows.append(Row(term, text, credit, 0, "", self.cells(text, old)))
        return rows

    @cached_property
    def _rows(self) -> list[Sense]:
        return [sense for _, sense in all_senses(self._lexicon)]

    @cached_property
    def _translations(self) -> set[str]:
        return {sense.translation for sense in self._rows}

    @cached_property
    def _values(self) -> dict[str, dict[str, set[str]]]:
        """For each column, the filled cells that go with each translation."""
        values: dict[str, dict[str, set[str]]] = {column: {} for column in self._lexicon.columns}
        for sense in self._rows:
            for column, cell in sense.cells.items():
                if cell:
                    values[column].setdefault(sense.translation, set()).add(cell)
        return values

    @cached_property
    def _about_terms(self) -> set[str]:
        found = set()
        for column, values in self._values.items():
            counts = Counter(sense.translation for sense in self._rows if sense.cells[column])
            shared = [text for text, count in counts.items() if count > 1]
            varying = sum(len(values[text]) > 1 for text in shared)
            if len(shared) >= ENOUGH and varying >= VARYING * len(shared):
                found.add(column)
        return found
