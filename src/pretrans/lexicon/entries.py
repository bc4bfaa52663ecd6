"""The rows of a loaded pack's lexicons as a numbered list, so that an edit can name its row."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from pretrans.files.glossary.rows import NO_COLUMNS, Row
from pretrans.pack.pack import Pack
from pretrans.terms.lexicon import NEXT_CONTEXT, SENSE_COLUMNS, Lexicon, Sense
from pretrans.terms.senses import unpack_senses

STAND_IN = "…"  # the translation of a term that is on trial
NUMBERED = "(entry)"  # the name of the file from which numbered rows seem to come
NO_LEXICON = Lexicon([], {})


class LexiconEntry(NamedTuple):
    """One sense of a term in a lexicon, or a word that the lexicon lacks."""

    lexicon: str
    term: str
    sense: Sense | None

    @property
    def translation(self) -> str:
        return self.sense.translation if self.sense else ""

    def row(self, number: int) -> Row:
        """Return the row that gives this entry the origin `(entry):number`."""
        columns = columns_of(self.sense) if self.sense else NO_COLUMNS
        return Row(self.term, self.translation or STAND_IN, "", number, "", columns)


def entries_of(pack: Pack, names: Iterable[str]) -> Iterator[LexiconEntry]:
    """Yield every sense of every term in the pack's lexicons `names`."""
    for name in names:
        for term, sense in all_senses(pack.lexicons[name]):
            yield LexiconEntry(name, term, sense)


def all_senses(lexicon: Lexicon) -> Iterator[tuple[str, Sense]]:
    """Yield every sense in a lexicon, after its term."""
    files, columns = lexicon.files, lexicon.columns
    for term, packed in lexicon.rows.items():
        for sense in unpack_senses(packed, files, columns):
            yield term, sense


def columns_of(sense: Sense) -> Mapping[str, str]:
    """Return the cells of a sense's row beyond its term and translation, with its contexts."""
    if not sense.condition:
        return sense.cells
    return sense.cells | dict(zip(SENSE_COLUMNS, sense.condition.split(NEXT_CONTEXT), strict=True))


def with_numbered_rows(pack: Pack, rows: Mapping[str, Iterable[Row]], replace: bool) -> Pack:
    """Return the pack with more `rows` in its lexicons, or with them in place of all it has there.

    An edit made with one of them has an origin from which `number_in` gives back its `line`.
    """
    lexicons = dict(pack.lexicons)
    for name, own in rows.items():
        base = NO_LEXICON._replace(columns=lexicons[name].columns) if replace else lexicons[name]
        lexicons[name] = base.with_rows(NUMBERED, own)
    return Pack(pack.program, lexicons, pack.dictionary, pack.analyser)


def number_in(origin: str | None) -> int | None:
    """Return the number of the row that has this origin, or None if it is not a numbered row."""
    file, _, line = (origin or "").rpartition(":")
    return int(line) if file == NUMBERED else None
