"""Reading the rows of a lexicon or a glossary."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from pretrans.corpus.lines import read_lines


class Row(NamedTuple):
    term: str
    translation: str  # the term itself where it is to be left alone
    origin: str
    line: int


def read_terms(path: Path) -> Iterator[Row]:
    for number, line in enumerate(read_lines(path), 1):
        term, translation, origin, *_ = [*line.split("\t"), "", ""]
        if term and (number, term) != (1, "term"):
            yield Row(term, translation or term, origin, number)
