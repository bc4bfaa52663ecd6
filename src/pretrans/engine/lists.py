"""A pack's tables and lexicons, as the engine looks things up in them."""

from collections.abc import Mapping, Sequence

from pretrans.analysers.normalise import fold
from pretrans.program.glossary import KEPT
from pretrans.program.model import IGNORING_CASE, Code, ColumnTest, Program
from pretrans.program.texts import Needle
from pretrans.program.values import NoValue, TextWithFields, Value, number
from pretrans.terms.lexicon import Lexicon, Sense
from pretrans.terms.rows import Rows


class Lists:
    """One that ignores case also holds each term in lower case, unless that has its own row."""

    def __init__(self, program: Program, lexicons: Mapping[str, Lexicon]) -> None:
        self.looseness = program.looseness
        self._given = lexicons
        self._lexicons: dict[str, Lexicon] = {}
        self._needles: dict[str, Needle] = {}
        self.tables: dict[str, dict[str, Code]] = {}
        for name, rows in program.tables.items():
            lowered = {key.lower(): cell for key, cell in rows.items()}
            self.tables[name] = lowered | rows if self.ignores_case(name) else rows

    def ignores_case(self, name: str) -> bool:
        """Whether a table or lexicon was declared with `ignoring case`."""
        return bool(self.looseness.get(name, 0) & IGNORING_CASE)

    def lexicon(self, name: str) -> Lexicon:
        """The lexicon of this name, whose `rows` are `Rows`."""
        if name not in self._lexicons:
            rows = self._given[name].rows
            if self.ignores_case(name):
                rows = {**{term.lower(): senses for term, senses in rows.items()}, **rows}
            self._lexicons[name] = self._given[name]._replace(rows=Rows.of(rows))
        return self._lexicons[name]

    def has(self, name: str, term: str) -> bool:
        """Whether a table or lexicon has a row for exactly this folded term."""
        return term in (self.tables[name] if name in self.tables else self.lexicon(name).rows)

    def term_for(self, name: str, text: str) -> str | None:
        """The term of a table or lexicon that a computed text stands for, if there is one."""
        if self.has(name, term := fold(text)):
            return term
        return term.lower() if self.ignores_case(name) and self.has(name, term.lower()) else None

    def cell(self, table: str, key: str) -> Value:
        """The value in a table's row."""
        kind, text = self.tables[table][key]
        return number(text.replace("_", "")) if kind == "number" else str(text)

    def senses(self, name: str, term: str, tests: Sequence[ColumnTest] = ()) -> list[Sense]:
        """The rows of a term that pass these tests on their columns."""
        senses = self.lexicon(name).senses(term)
        return [s for s in senses if all(_passes(s, term, t) for t in tests)] if tests else senses

    def look_up(self, name: str, text: str) -> tuple[Value, str | None]:
        """The value of `name[text]` and, for a lexicon, its row as file:line. Raises NoValue."""
        if (term := self.term_for(name, text)) is not None:
            if name in self.tables:
                return self.cell(name, term), None
            if not (sense := self.senses(name, term)[-1]).condition:
                return value_of(sense, sense.translation), sense.origin
        raise NoValue(f"'{name}' has no row for '{text[:30]}'")

    def needle(self, table: str) -> Needle:
        """What finds the keys of a table inside a text."""
        if table not in self._needles:
            rows = {key: str(cell[1]) for key, cell in self.tables[table].items()}
            self._needles[table] = Needle.of_table(rows, self.ignores_case(table))
        return self._needles[table]


def value_of(sense: Sense, text: str) -> Value:
    """`text`, carrying the row's cells as its fields. An empty cell is an absent value."""
    if not sense.cells:
        return text
    return TextWithFields.of(text, {name: cell or None for name, cell in sense.cells.items()})


def _passes(sense: Sense, term: str, test: ColumnTest) -> bool:
    column, negated, values = test
    if column == KEPT:
        return sense.translation == term
    cell = sense.cells.get(column, "")
    return (fold(cell) in values if values else bool(cell)) != bool(negated)
