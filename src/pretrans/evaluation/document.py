"""What a report says, apart from any format. All strings are plain text."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Table:
    caption: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    text_columns: int = 1
    """This many columns are set flush left; the rest hold figures."""
    folded: bool = False
    """On the HTML page, shown only on a click."""


@dataclass(frozen=True)
class Plot:
    """Only on the HTML page."""

    caption: str
    svg: str


@dataclass(frozen=True)
class Samples:
    """Sentences, each a list of (label, text). Only on the HTML page, so that the other formats
    can be published without the corpus."""

    caption: str
    items: Sequence[Sequence[tuple[str, str]]]


Block = str | Table | Plot | Samples


@dataclass(frozen=True)
class Section:
    title: str
    blocks: Sequence[Block]


@dataclass(frozen=True)
class Report:
    title: str
    sections: Sequence[Section]
    data: Mapping[str, Any] = field(default_factory=dict)
    """The content of the JSON file."""
