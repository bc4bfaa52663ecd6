"""Searching a corpus for a pattern of the rule language."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pretrans.engine.tokens import Event, new_tuple
from pretrans.pack.pack import Pack
from pretrans.workbench.corpus.lines import CorpusLine
from pretrans.workbench.packs.probe import probe_matches
from pretrans.workbench.sentence.tags import TaggedLine


class SearchHit(NamedTuple):
    """The pattern matches `source[start:end]`, where `source` is the line numbered `line`."""

    line: int
    start: int
    end: int
    source: str

    @property
    def text(self) -> str:
        return self.source[self.start : self.end]

    def as_json(self) -> dict[str, object]:
        where = {"line": self.line, "start": self.start, "end": self.end}
        return where | {"text": self.text, "source": self.source}


@dataclass
class Searcher:
    """Call it with some lines to get their matches. Its fields come from `probing_pack`."""

    pack: Pack
    level: str

    def __call__(self, lines: Sequence[CorpusLine]) -> list[SearchHit]:
        results = self.pack.events_of_lines([line.text for line in lines], self.level)
        return [
            new_tuple(SearchHit, (line.number, event.start, event.end, line.text))
            for line, (_, happened) in zip(lines, results, strict=True)
            if happened
            for event in _placed(probe_matches(happened), line.text)
        ]


def _placed(matches: list[Event], text: str) -> list[Event]:
    return TaggedLine(text).placed(matches) if matches and "<" in text else matches
