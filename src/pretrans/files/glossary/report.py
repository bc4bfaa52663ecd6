"""Telling users how much of their glossary is used."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:  # loading a pack imports this module, and must stay quick
    from pretrans.files.glossary.rows import Row, Unused

SHOWN_REASONS = 4


class GlossaryReport(NamedTuple):
    """How many rows of one glossary give a term, and why the others do not."""

    file: str
    translated: int
    kept: int  # terms that are left as they are written
    passed_over: Sequence[tuple[str, int, int]]  # a reason, its number of rows, and its first line

    def reasons(self) -> str:
        """Return the commonest reasons for passing over a row, for a message."""
        said = [
            f"line {line}{f' and {count - 1:,} more' * (count > 1)}: {reason}"
            for reason, count, line in self.passed_over[:SHOWN_REASONS]
        ]
        return "; ".join(said + ["…"] * (len(self.passed_over) > SHOWN_REASONS))

    def __str__(self) -> str:
        used, unused = self.translated + self.kept, sum(row[1] for row in self.passed_over)
        kept = f" ({self.kept:,} kept as written)" * bool(self.kept)
        why = f" ({self.reasons()})" * bool(unused)
        terms = f"{used:,} term{'s' * (used != 1)}"
        return f"{self.file}: {terms} used{kept}, {unused:,} passed over{why}"


def report_on(file: str, rows: Sequence["Row"], unused: Sequence["Unused"]) -> GlossaryReport:
    """Return the report on a file that gave these `rows`, and passed over those `unused`."""
    distinct = {(row.term, row.translation) for row in rows}
    kept = sum(term == translation for term, translation in distinct)
    first_lines = {each.reason: each.row.line for each in reversed(unused)}
    counts = Counter(each.reason for each in unused).most_common()
    passed_over = [(reason, count, first_lines[reason]) for reason, count in counts]
    return GlossaryReport(file, len(distinct) - kept, kept, passed_over)
