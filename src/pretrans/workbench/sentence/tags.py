"""Rules read a line without its inline tags. This finds their matches in the line with them."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from itertools import accumulate

from pretrans.engine.tokens import Event, Outcome
from pretrans.files.markup import split_tags
from pretrans.pack.examples import events
from pretrans.pack.pack import Pack

UNDONE = Outcome("refused", "an inline tag stands among these words")


class TaggedLine:
    """A line that may have inline tags. `plain` is what the rules read."""

    def __init__(self, text: str) -> None:
        # A subclass of str carries an analysis of the text as it is.
        self.plain, tags = split_tags(text) if "<" in text and type(text) is str else (text, [])
        self._offsets = [offset for offset, _ in tags]
        self._shifts = list(accumulate((len(tag) for _, tag in tags), initial=0))

    def span(self, start: int, end: int) -> tuple[int, int]:
        """Return where `plain[start:end]` is in the line, without the tags just outside it."""
        first = start + self._shifts[bisect_right(self._offsets, start)]
        return first, max(first, end + self._shifts[bisect_left(self._offsets, end)])

    def placed(self, happened: Iterable[Event]) -> list[Event]:
        """Return events with offsets in the line. A rewrite across a tag becomes a refusal."""
        if not self._offsets:
            return list(happened)
        result = []
        for start, end, rule, outcome in happened:
            first, last = self.span(start, end)
            is_undone = outcome.effect == "rewritten" and last - first > end - start
            result.append(Event(first, last, rule, UNDONE if is_undone else outcome))
        return result


def events_in(pack: Pack, text: str, level: str) -> list[Event]:
    """Return every match in a sentence in the order of time, with those that gave way."""
    return TaggedLine(text).placed(events(pack.steps(text, level)))
