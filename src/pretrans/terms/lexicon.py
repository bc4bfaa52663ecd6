"""A lexicon ready for matching: its rows, by folded term."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple, Self

from pretrans.analysers.normalise import fold
from pretrans.errors import PretransError
from pretrans.terms.rows import Rows
from pretrans.terms.senses import NEXT_SENSE as NEXT_SENSE
from pretrans.terms.senses import Sense as Sense
from pretrans.terms.senses import unpack_senses

if TYPE_CHECKING:
    from pretrans.files.glossary.rows import Row

MAX_TERM = 500  # characters
SENSE_COLUMNS = ("if", "unless")  # they hold the contexts in which a row applies
NEXT_CONTEXT = "\x1f"  # within a condition


class Lexicon(NamedTuple):
    """The rows of a lexicon's files, those of later layers in place of earlier ones."""

    files: list[str]
    rows: Mapping[str, str]  # from a folded term to its packed senses
    columns: Sequence[str] = ()  # the names of those beyond term, translation, if and unless
    conditions: Sequence[Sequence[str]] = ()  # each that a row has, with the first such row

    @property
    def outline(self) -> list[list[str]]:
        """What compiling a pack depends on: the columns, and the conditions of the senses."""
        return [list(self.columns), [condition for condition, _ in self.conditions]]

    def find(self, term: str) -> tuple[str, str] | None:
        """The translation of a folded term where no context decides, and its row as file:line."""
        senses = self.senses(term)
        return senses[-1][:2] if senses and not senses[-1].condition else None

    def senses(self, term: str) -> list[Sense]:
        """The rows of a folded term in the order of trial. Only the last can lack a condition."""
        return unpack_senses(self.rows.get(term), self.files, self.columns)

    def with_rows(self, name: str, rows: Iterable["Row"]) -> "Lexicon":
        """A copy with one more layer, whose rows are said to come from the file `name`."""
        return self.with_layer([(name, rows)])

    def with_layer(
        self, files: Iterable[tuple[str, Iterable["Row"]]], takes_senses: bool = True
    ) -> "Lexicon":
        """A copy with the rows of these named files on top. Raises PretransError.

        Within the layer, a term has one translation for each condition. A row without a condition
        hides all the term's earlier rows, and rows with one are tried before them. If
        `takes_senses`, the message about a conflict suggests such a condition.
        """
        layer = _Layer(self, takes_senses)
        for name, rows in files:
            layer.add_file(name, rows)
        return layer.lexicon()

    def with_translations(self, translations: Mapping[str, str]) -> Self:
        """A copy in which every sense of each of these terms has the translation given."""
        changed = {
            term: NEXT_SENSE.join(
                translation + sense[sense.index("\t") :]
                for sense in self.rows[term].split(NEXT_SENSE)
            )
            for term, translation in translations.items()
        }
        return self._replace(rows=Rows.of(self.rows) | changed)


def condition_of(columns: Mapping[str, str]) -> str:
    """The contexts in a row's columns `if` and `unless` as one text, or "" if it has none."""
    if not (columns.get("if") or columns.get("unless")):
        return ""
    return NEXT_CONTEXT.join(" ".join(columns.get(name, "").split()) for name in SENSE_COLUMNS)


class _Layer:
    """Packs the rows of files that lie over a lexicon."""

    def __init__(self, base: Lexicon, takes_senses: bool) -> None:
        self._base, self._takes_senses = Rows.of(base.rows), takes_senses
        self._files, self._columns = list(base.files), list(base.columns)
        self._conditions = {pair[0]: pair[1] for pair in base.conditions}
        self._plain: dict[str, str] = {}  # the rows without a condition
        self._conditional: dict[str, dict[str, str]] = {}  # the others, by term and condition

    def add_file(self, name: str, rows: Iterable["Row"]) -> None:
        self._files.append(name)
        seen = set(self._columns).union(SENSE_COLUMNS)
        for row in rows:
            if not seen.issuperset(row.columns):
                self._columns += [column for column in row.columns if column not in seen]
                seen.update(row.columns)
            self._add(row, name)

    def _add(self, row: "Row", name: str) -> None:
        if not (term := fold(row.term)):
            return
        if len(term) > MAX_TERM:
            message = f"this term is longer than the limit of {MAX_TERM} characters"
            raise PretransError(message, name, row.line)
        translation = term if row.translation == row.term else " ".join(row.translation.split())
        packed = f"{translation}\t{len(self._files) - 1}\t{row.line}"
        if condition := condition_of(row.columns):
            self._conditions.setdefault(condition, f"{name}:{row.line}")
        if row.columns:
            cells = [" ".join(row.columns.get(column, "").split()) for column in self._columns]
            packed = "\t".join([packed, condition, *cells]).rstrip("\t")
        if condition:
            earlier = self._conditional.setdefault(term, {}).setdefault(condition, packed)
        else:
            earlier = self._plain.setdefault(term, packed)
        if earlier is not packed and not earlier.startswith(translation + "\t"):
            from pretrans.files.glossary.rows import in_sheet

            other, file, line, *_ = earlier.split("\t")
            raise PretransError(
                f"{in_sheet(row.sheet)}'{row.term}' is translated '{translation}' here, but"
                f" '{other}' at {self._files[int(file)]}:{line}. Keep one of the two."
                + " Or say in a column `if` where each applies."
                * self._takes_senses,
                name,
                row.line,
            )

    def lexicon(self) -> Lexicon:
        rows = self._plain
        for term, senses in self._conditional.items():
            others = rows.get(term) or self._base.get(term)
            rows[term] = NEXT_SENSE.join([*senses.values(), *filter(None, [others])])
        conditions = [list(pair) for pair in self._conditions.items()]
        return Lexicon(self._files, self._base | rows, self._columns, conditions)
