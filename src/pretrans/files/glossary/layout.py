"""Which columns of a table hold the terms, their translations and the rest."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from pretrans.errors import did_you_mean
from pretrans.files.glossary.header import (
    SAMPLE,
    find_header,
    glossary_role,
    language_named,
    names_languages,
)
from pretrans.files.glossary.marks import mark_of, may_hold_marks
from pretrans.files.glossary.options import TERM_OPTION, TRANSLATION_OPTION, GlossaryOptions
from pretrans.files.languages import JAPANESE, NAMES, Languages, reads_as
from pretrans.files.tables.delimited import Record
from pretrans.files.tables.headings import ORIGIN, SOURCE, TERM, TRANSLATION, language_in

PART_OF_SPEECH = re.compile(
    r"(?:proper |common )?noun|verb|adjective|adverb|nom(?: propre| commun)?|verbe|adjectif|adverbe"
    r"|(?:n|v|adj|adv|propn|n\.? ?[fm]|[fm])\.?",
    re.IGNORECASE,
)
SHOWN_COLUMNS = 5  # in a message


class Layout(NamedTuple):
    """Where things are in a table. Columns are counted from 0."""

    start: int  # the index of the first record after the title and the header
    header: list[str]
    width: int
    term: int
    translation: int | None  # a list of words has none
    origin: int | None
    marks: list[int]  # the columns that may say that a row is forbidden or is to be kept
    languages: list[int]  # the columns that name each row's own languages: [source,] target
    japanese: bool  # the terms are in Japanese script, and the translations are not


class Unclear(Exception):
    """The layout cannot be known. The argument is the message for the user."""

    line = 1


class TableColumn(NamedTuple):
    number: int
    heading: str
    role: str | None
    cells: list[str]  # the first that are filled

    @property
    def japanese(self) -> float:
        """The share of its cells that are in Japanese script."""
        return sum(bool(JAPANESE.search(cell)) for cell in self.cells) / max(len(self.cells), 1)

    @property
    def worded(self) -> bool:
        """Whether it has letters. Question marks count: a wrong encoding leaves them of words."""
        return any(sign.isalpha() or sign == "?" for cell in self.cells for sign in cell)

    @property
    def words_per_cell(self) -> float:
        return sum(len(cell.split()) for cell in self.cells) / max(len(self.cells), 1)

    def repeats(self, times: int) -> bool:
        """Return whether its cells occur that many times each, on average."""
        return times * len(set(self.cells)) <= len(self.cells)

    def __str__(self) -> str:
        return f"{self.number + 1} ('{(self.heading or ''.join(self.cells[:1]))[:30]}')"


def find_layout(
    records: Sequence[Record], languages: Languages, options: GlossaryOptions
) -> Layout:
    """Return the layout of `records`, none of which is empty, or raise Unclear.

    The options decide, then the headings. Where those say nothing, the content does.
    """
    choices = (options.term_column, options.translation_column)
    start, header = find_header(records, [str(c) for c in choices if c and not str(c).isdecimal()])
    sample = [cells for _, cells in records[start : start + SAMPLE]]
    width = len(header) or max(len(cells) for _, cells in records)
    columns = [
        TableColumn(n, heading, glossary_role(heading), _filled_cells(sample, n))
        for n, heading in enumerate(header or [""] * width)
    ]
    try:
        tagged = [] if options.is_lexicon else _language_columns(columns)
        free = [column for column in columns if column not in tagged]
        directed = len(tagged) == 2 and len(set(map(language_named, tagged[0].cells)) - {None}) > 1
        term = _chosen(columns, options.term_column) or _term(free, languages, directed)
        others = [column for column in free if column is not term]
        translation = _chosen(columns, options.translation_column)
        if translation is term:
            raise Unclear(f"column {term} holds the terms. Name theirs with {TERM_OPTION}.")
        translation = translation or _translation(others, term, languages, options)
    except Unclear as unclear:
        unclear.line = records[start - bool(header)][0]
        raise
    rest = [column for column in others if column is not translation]
    by_role = {column.role: column.number for column in rest}
    return Layout(
        start if header or translation else 0,
        header,
        width,
        term.number,
        translation and translation.number,
        by_role.get(ORIGIN, by_role.get(SOURCE)),
        _mark_columns(columns, rest, {term.role, translation and translation.role}),
        [column.number for column in tagged],
        term.japanese > 0.5 and languages.target not in ("ja", "zh"),
    )


def _filled_cells(rows: list[list[str]], number: int) -> list[str]:
    return [cells[number] for cells in rows if number < len(cells) and cells[number]]


def _language_columns(columns: list[TableColumn]) -> list[TableColumn]:
    """Return the columns that give each row's source and target language, or its target alone."""
    tagged = [c for c in columns if names_languages(c.cells)]
    headed = [c for c in tagged if re.search("lang|locale|言語", c.heading, re.IGNORECASE)]
    if len(columns) - len(headed) > 1 and 0 < len(headed) <= 2:
        return sorted(headed, key=lambda column: column.role == TRANSLATION)
    unheaded = [column for column in tagged if not column.heading][-2:]
    return unheaded if len(unheaded) == 2 and len(columns) > 3 else []


def _chosen(columns: list[TableColumn], choice: str | int | None) -> TableColumn | None:
    """Return the column that the user named."""
    if choice is None:
        return None
    name = str(choice).strip().casefold()
    found = [c for c in columns if name and c.heading.casefold() == name]
    found = found or [c for c in columns if name == str(c.number + 1)]
    if len(found) > 1:
        raise Unclear(f"columns {_listed(found)} have the same heading. Give a number.")
    if not found:
        hint = did_you_mean(name, [column.heading for column in columns])
        raise Unclear(f"there is no column '{choice}', only {_listed(columns)}.{hint}")
    return found[0]


def _listed(columns: list[TableColumn]) -> str:
    *others, last = map(str, columns[:SHOWN_COLUMNS])
    more = " (and more)" * (len(columns) > SHOWN_COLUMNS)
    return " and ".join(filter(None, [", ".join(others), last])) + more


def _term(columns: list[TableColumn], languages: Languages, directed: bool) -> TableColumn:
    """Return the column of terms. A `directed` table has rows that go different ways."""
    codes = [column.role for column in columns if column.role in NAMES]
    source = languages.source_among(codes)
    generic = [c for role in (TERM, SOURCE) for c in columns if c.role == role]
    if source and (languages.source or source == "ja" or len(codes) > 1):
        named = [column for column in columns if column.role == source]
    else:
        named = generic
    free = [column for column in columns if column.role is None and column.cells]
    if languages.source in (None, "ja") and not (directed or any(c.japanese for c in named)):
        # "Source" may head the French of a glossary that was made for the other direction.
        reverse = [column for column in columns if column.role == TRANSLATION and named]
        if written := [c for c in (*generic, *free, *reverse) if c.japanese >= 0.5]:
            return written[0]
    if languages.share_a_script and not (named or directed):
        own = [column for column in free if reads_as(column.cells, languages.source)]
        if own and reads_as(free[0].cells, languages.target):  # made for the other direction
            return own[0]
    if found := named or [column for column in free if column.worded] or free:
        return found[0]
    raise Unclear(f"no column holds the terms. Head that column 'term', or give {TERM_OPTION}.")


def _translation(
    columns: list[TableColumn], term: TableColumn, languages: Languages, options: GlossaryOptions
) -> TableColumn | None:
    advice = "Head only the one to use 'translation'"
    advice += "." if options.is_lexicon else f", or name it with {TRANSLATION_OPTION}."
    foreign = [c for c in columns if c.role in NAMES and c.role != term.role]
    in_target = [column for column in foreign if column.role == languages.target]
    generic = [column for column in columns if column.role == TRANSLATION]
    if options.is_lexicon:
        named = in_target or [c for c in generic if c.heading.lower() == TRANSLATION] or generic
    else:
        named = sorted(in_target + generic)
        named = [column for column in named if column.cells] or named[:1]
    if not named and foreign and languages.target:
        message = f"the pack translates into {languages.target}, but no column is headed so."
        raise Unclear(f"{message} {advice}")
    found = named or foreign or _by_content(columns, term, options.is_lexicon)
    if len(found) > 1:
        raise Unclear(f"columns {_listed(found)} could each hold the translations. {advice}")
    return found[0] if found else None


def _by_content(
    columns: list[TableColumn], term: TableColumn, is_lexicon: bool
) -> list[TableColumn]:
    """Return the columns that could hold the translations, where no heading says which does."""
    found = [c for c in columns if c.role in (None, TERM, SOURCE) and c.cells]
    # Readings and row numbers give way to any other column.
    found = [c for c in found if c.japanese <= max(term.japanese - 0.5, 0)] or found
    found = [c for c in found if c.worded] or [c for c in found if c.number > term.number]
    if is_lexicon:
        found = [c for c in found if len(c.cells) < 4 or not c.repeats(2)] or found
        if not any(column.heading for column in (term, *columns)):
            return [c for c in found if c.number > term.number][:1] or found[-1:]
        return found
    found = [column for column in found if not _holds_labels(column)] or found
    first, *later = found or [term]
    return found[:1] + [column for column in later if not _comments_on(column, first)]


def _holds_labels(column: TableColumn) -> bool:
    if len(column.cells) >= 12 and column.repeats(4):
        return True
    return all(PART_OF_SPEECH.fullmatch(cell) or mark_of("", cell) for cell in column.cells)


def _comments_on(column: TableColumn, earlier: TableColumn) -> bool:
    """Return whether a column plainly holds labels, definitions or a few notes beside `earlier`."""
    return (
        (column.repeats(2) and not earlier.repeats(2))
        or column.words_per_cell >= max(4, 3 * earlier.words_per_cell)
        or (not column.heading and 2 * len(column.cells) <= len(earlier.cells))
    )


def _mark_columns(
    columns: list[TableColumn], rest: list[TableColumn], used: set[str | None]
) -> list[int]:
    """Return the columns that may hold marks, but for those about a language that is not `used`.

    A heading that is repeated after each language's column belongs to that language.
    """
    times = Counter(column.heading for column in columns)
    marks, latest = [], None
    for column in columns:
        latest = column.role if column.role in NAMES else latest
        about = language_in(column.heading) or (latest if times[column.heading] > 1 else None)
        if column in rest and may_hold_marks(column.heading) and (not about or about in used):
            marks.append(column.number)
    return marks
