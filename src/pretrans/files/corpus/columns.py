"""Finding a table's header, and the columns that hold its sources and their translations."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pretrans.errors import PretransError, did_you_mean
from pretrans.files.corpus.options import CorpusFile
from pretrans.files.corpus.passages import Pair, Pairs
from pretrans.files.languages import LETTER, NAMES, code_of, matching_tags, reads_as, script_share
from pretrans.files.tables.delimited import Record
from pretrans.files.tables.headings import SOURCE, TRANSLATION, role_of
from pretrans.files.tables.reader import HEADER_WITHIN, column_name

SAMPLE_ROWS = 500  # from which the content of a column is judged
MAX_COLUMNS = 2**14  # as in Excel
DOC_NAMES = ("doc", "document", "doc_id", "docid")
# Headings that corpora have and glossaries do not.
CORPUS_ROLES = {
    "msgid": SOURCE, "input": SOURCE, "reference": TRANSLATION, "ref": TRANSLATION,
    "trg": TRANSLATION, "msgstr": TRANSLATION, "output": TRANSLATION,
}  # fmt: skip
TEXT_NAMES = ("text", "sentence", "segment")
SENTENCE_MARK = re.compile("[.!?。！？、,]")


class NoSuchColumn(PretransError):
    """No column of a table holds the texts that are looked for."""


class TableLayout(NamedTuple):
    start: int  # how many rows, of the title and the header, stand above the first text
    header: list[str]  # empty if the table has none
    width: int
    source: int
    target: int | None  # None if it was not asked for


def find_layout(records: Sequence[Record], corpus: CorpusFile, paired: bool) -> TableLayout:
    """Return the layout of a table, given its first rows. Only a `paired` table needs a target."""
    rows = [cells for _, cells in records[: HEADER_WITHIN + SAMPLE_ROWS]]
    start, header = _find_header(rows, corpus)
    body = [cells for cells in rows[start:] if any(map(str.strip, cells))]
    widths = Counter(map(len, body))
    width = len(header) or max(widths, key=lambda n: (widths[n], n), default=1)
    if not header and corpus.options.column is None and width > 1:
        top = enumerate(rows[:HEADER_WITHIN])
        start = next((n for n, cells in top if not _is_title(cells, width, corpus)), 0)
    if width > MAX_COLUMNS:
        raise PretransError(f"this table is over the limit of {MAX_COLUMNS:,} columns", corpus.name)
    columns: list[list[str]] = [[] for _ in range(width)]
    for cells in body:
        for column, cell in zip(columns, cells, strict=False):
            column.append(cell)
    line = records[max(start - 1, 0)][0] if records else 1
    chooser = ColumnChooser(header or [""] * width, columns, corpus, "column", line)
    source = chooser.source(paired)
    return TableLayout(start, header, width, source, chooser.target(source) if paired else None)


def table_pairs(records: Iterable[Record], header: list[str], source: int, target: int) -> Pairs:
    """Return the pairs of rows that are as wide as `header`."""
    names = [column_name(cell) for cell in header]
    doc = next((names.index(name) for name in DOC_NAMES if name in names), None)
    rows = (
        Pair(line, cells[source], cells[target], "" if doc is None else cells[doc].strip(), cells)
        for line, cells in records
    )
    return Pairs(rows, header, source, target, doc)


def made_up_header(layout: TableLayout) -> list[str]:
    """Return names for the columns of a table that has no header."""
    names = {layout.source: "source", layout.target: "target"}
    return [names.get(index, f"column{index + 1}") for index in range(layout.width)]


def column_number(choice: str | None) -> int | None:
    """Return the number that the user gave for a column, or None for a name or no choice."""
    return int(choice[:9]) if choice and choice.isascii() and choice.isdigit() else None


def _side(heading: str, corpus: CorpusFile) -> str | None:
    """SOURCE, TRANSLATION or a language's code, if that is what a heading says."""
    name = heading.rpartition(".")[2] or heading  # of translation.ja
    for language in filter(None, (corpus.source_language, corpus.target_language)):
        if len(name) < 12 and matching_tags(language, [name]):
            return code_of(language)
    role = CORPUS_ROLES.get(column_name(name)) or role_of(name)
    return role if role in (SOURCE, TRANSLATION) or role in NAMES else None


def _find_header(rows: list[list[str]], corpus: CorpusFile) -> tuple[int, list[str]]:
    options = corpus.options
    choices = (options.column, options.target_column, options.language, options.target_language)
    names = {column_name(name) for name in choices if name and column_number(name) is None}
    top = [[cell for cell in cells if cell.strip()] for cells in rows[:HEADER_WITHIN]]
    for index, cells in enumerate(top):
        sides = {_side(cell, corpus) for cell in cells[:200] if _is_label(cell)}
        if names.intersection(map(column_name, cells)) or len(sides - {None}) > 1:
            return index + 1, rows[index]
    filled = [index for index, cells in enumerate(top) if cells]
    first = next((index for index in filled if len(top[index]) > 1), min(filled, default=None))
    if first is not None and _looks_like_header(top[first], rows[first + 1 :], corpus):
        return first + 1, rows[first]
    return 0, []


def _is_title(cells: list[str], width: int, corpus: CorpusFile) -> bool:
    """A title has fewer cells than the rows, or one that is not in the source language."""
    filled = [cell for cell in cells if cell.strip()]
    is_foreign = len(filled) == 1 and script_share(filled, corpus.source_language) == 0
    return len(cells) < width or not filled or is_foreign


def _is_label(cell: str) -> bool:
    return len(cell.split()) <= 3 and len(cell) <= 40 and not SENTENCE_MARK.match(cell.strip()[-1:])


def _looks_like_header(cells: list[str], below: list[list[str]], corpus: CorpusFile) -> bool:
    """Judge a first row that does not name both sides. 日本語 and japonais are a pair."""
    if not all(_is_label(cell) and not cell.strip().isdigit() for cell in cells):
        return False
    named = [cell for cell in cells if _side(cell, corpus) or column_name(cell) in TEXT_NAMES]
    if len(named) == 1 and len(named[0].split()) <= 2:
        return True
    language = corpus.source_language
    texts = [cell for row in below[:HEADER_WITHIN] for cell in row]
    return script_share(cells, language) == 0 and bool(script_share(texts, language))


class ColumnChooser:
    """Chooses among columns or fields: by the user's option, the headings, and then the script."""

    def __init__(
        self,
        names: list[str],
        samples: list[list[str]],
        corpus: CorpusFile,
        noun: str,
        line: int | None = None,
    ) -> None:
        """`samples` has some texts of each column. `noun` is "column" or "field"."""
        self._names, self._samples, self._corpus = names, samples, corpus
        self._noun, self._line = noun, line
        self._sides = [_side(name, corpus) for name in names]

    def source(self, paired: bool) -> int:
        """Return the index of the source texts. In a `paired` table they come first if in doubt."""
        options, language = self._corpus.options, self._corpus.source_language
        if (choice := options.column or options.field) is not None:
            return self._chosen(choice)
        given = options.target_column or options.target_field
        every = list(range(len(self._names)))
        taken = set() if given is None else {self._chosen(given)}
        if options.target_language:
            taken.update(self._headed(options.target_language, every))
        free = [index for index in every if index not in taken]
        found = self._find(language, SOURCE, free, explicit=options.language is not None)
        if paired and len(found) == 2 == len(self._texts(free)):
            return found[0]
        what = f"the text in the language {language}" if language else "the source text"
        return self._only(found, what, f"--{self._noun}")

    def target(self, source: int) -> int:
        """Return the index of the translations of the column at `source`."""
        options, language = self._corpus.options, self._corpus.target_language
        if (choice := options.target_column or options.target_field) is not None:
            if self._chosen(choice) == source:
                raise self._error(f"the source and the target are both the {self._noun} {choice}")
            return self._chosen(choice)
        free = [index for index in range(len(self._names)) if index != source]
        found = self._find(language, TRANSLATION, free, options.target_language is not None)
        what = f"the translations into {language}" if language else "the translations"
        return self._only(found, what, f"--target-{self._noun}")

    def _find(self, language: str | None, role: str, free: list[int], explicit: bool) -> list[int]:
        if language and (headed := self._headed(language, free)):
            return headed
        if language:
            free = [index for index in free if self._sides[index] not in NAMES]
        shares = {index: script_share(self._samples[index], language) for index in free}
        fitting = [index for index, share in shares.items() if share is None or share >= 0.3]
        if self._corpus.sides.share_a_script:
            other = self._corpus.target_language if role == SOURCE else self._corpus.source_language
            fitting = [n for n in fitting if not reads_as(self._samples[n], other)] or fitting
        if by_role := [index for index in fitting if self._sides[index] == role]:
            plain = ("source", "target")
            return [n for n in by_role if column_name(self._names[n]) in plain] or by_role
        if len(self._names) == 1 and free:
            return free
        texts = self._texts(fitting)
        if explicit and all(shares[index] is None for index in texts):
            return []
        named = [n for n in texts if column_name(self._names[n]) in TEXT_NAMES]
        if role == TRANSLATION:
            named = [n for n in texts if self._sides[n]] or named
        return named or texts or [index for index in free if self._sides[index] == role]

    def _headed(self, language: str, free: list[int]) -> list[int]:
        leaves = {n: self._names[n].rpartition(".")[2] for n in free}
        tagged = set(matching_tags(language, leaves.values()))
        return [n for n in free if leaves[n] in tagged] or [
            n for n in free if self._sides[n] == code_of(language)
        ]

    def _texts(self, indexes: list[int]) -> list[int]:
        """Those columns that hold words; if possible, not the ones of notes and labels."""
        worded = [n for n in indexes if any(re.search(LETTER, cell) for cell in self._samples[n])]
        plain = [
            n
            for n in worded
            if self._sides[n]
            or not (role_of(self._names[n]) or column_name(self._names[n]) in DOC_NAMES)
        ]
        label = re.compile(r"[!-~]*[\d_/][!-~]*|")  # such as doc7 or talks/12
        return [n for n in plain if not all(map(label.fullmatch, self._samples[n]))] or plain

    def _chosen(self, choice: str) -> int:
        number = column_number(choice) if self._noun == "column" else None
        if number == 0:
            raise PretransError("columns are numbered from 1")
        if number is not None:
            if number > len(self._names) and any(self._samples):
                count = len(self._names)
                raise self._error(f"this table has {count} column(s), not {number}", NoSuchColumn)
            return number - 1
        found = [n for n, name in enumerate(self._names) if name == choice]
        if self._noun == "column" or not found:
            found = [
                n for n, name in enumerate(self._names) if column_name(name) == column_name(choice)
            ]
        if len(found) > 1:
            raise self._error(f"two columns are named '{choice}'. Give the number of one")
        if not found:
            hint = did_you_mean(choice, filter(None, self._names))
            where = "no header has a column" if self._noun == "column" else "there is no field"
            raise self._error(f"{where} named '{choice}'.{hint}", NoSuchColumn)
        return found[0]

    def _only(self, found: list[int], what: str, option: str) -> int:
        if len(found) == 1:
            return found[0]
        listed = ", ".join(
            self._names[n] or str(n + 1) for n in (found or range(len(self._names)))[:20]
        )
        if found:
            message = f"the {self._noun}s {listed} could each hold {what}. Choose with {option}"
            raise self._error(message)
        message = f"no {self._noun} seems to hold {what}. Choose with {option} among: {listed}"
        raise self._error(message, NoSuchColumn)

    def _error(self, message: str, kind: type[PretransError] = PretransError) -> PretransError:
        return kind(message, self._corpus.name, self._line)
