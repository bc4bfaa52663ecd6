"""Running two packs or levels over the same lines, and finding the rule behind each difference."""

from collections.abc import Sequence
from dataclasses import dataclass

from pretrans.engine.tokens import Event, Token, events_of
from pretrans.program.model import TAKEN
from pretrans.render import Edit
from pretrans.workbench.corpus.agreement import reference_words
from pretrans.workbench.corpus.changes import BatchChanges, Cause, Change, DiffSide
from pretrans.workbench.corpus.lines import CorpusLine
from pretrans.workbench.corpus.remembering import SharedAnalysis
from pretrans.workbench.corpus.rows import LexiconRows
from pretrans.workbench.corpus.stretches import (
    Stretch,
    Window,
    differing_stretches,
    differing_windows,
)
from pretrans.workbench.sentence.pieces import joined
from pretrans.workbench.sentence.trace import FINAL_EFFECTS

CONTEXT = 40  # characters kept on each side of a change
MAX_REMEMBERED = 100_000  # windows
ANALYSER = Cause("(analyser)", "C0", "")  # no rule differs, but the line is cut differently


@dataclass(eq=False, slots=True)
class _WindowChange:
    """What is the same at every place where a window occurs."""

    cause: Cause
    start: int  # from the start of the window
    end: int
    old: str
    new: str
    kind: str
    rules: tuple[tuple[str, ...], tuple[str, ...]]
    rows: tuple[tuple[str, ...], tuple[str, ...]]
    old_written: str  # only the words that rules wrote
    new_written: str

    def at(self, line: CorpusLine, offset: int) -> Change:
        text, start, end = line.text, offset + self.start, offset + self.end
        left, right = text[max(start - CONTEXT, 0) : start], text[end : end + CONTEXT]
        described = (text[start:end], self.old, self.new, self.kind, *self.rules, *self.rows)
        return Change(*described, line.number, start, end, left, right)


class Differ:
    """Call it with some lines to get their changes, to be added to a `Comparison`."""

    def __init__(self, old: DiffSide, new: DiffSide) -> None:
        self._given, self._analysis = (old, new), SharedAnalysis()
        packs = {side.pack: self._analysis.copy_of(side.pack) for side in (old, new)}
        self._sides = old._replace(pack=packs[old.pack]), new._replace(pack=packs[new.pack])
        self._rows = LexiconRows(old.pack), LexiconRows(new.pack)
        self._windows: dict[Window, list[_WindowChange]] = {}

    def __reduce__(self) -> tuple[type["Differ"], tuple[DiffSide, DiffSide]]:
        return Differ, self._given

    def __call__(self, lines: Sequence[CorpusLine]) -> BatchChanges:
        if len(self._windows) > MAX_REMEMBERED:
            self._windows.clear()
        texts = [line.text for line in lines]
        outputs = [side.pack.tokens_of_lines(texts, side.level, events=True) for side in self._sides]
        found: dict[_WindowChange, Change] = {}
        changed = 0
        for line, old, new in zip(lines, *outputs, strict=True):
            if old != new and (windows := differing_windows(old, new)):
                changed += self._add_line(found, line, windows, old, new)
        self._analysis.forget_texts()
        has_reference = any(line.reference is not None for line in lines)
        changes = [(seen.cause, change) for seen, change in found.items()]
        return BatchChanges(len(lines), changed, has_reference, changes)

    def _add_line(
        self,
        found: dict[_WindowChange, Change],
        line: CorpusLine,
        windows: list[tuple[int, Window]],
        old: list[Token],
        new: list[Token],
    ) -> bool:
        """Count the line's changes into `found`, and return whether it has any."""
        reference, any_change = reference_words(line.reference), False
        unshared: list[Event] | None = None  # in the whole line, which is seldom needed
        for offset, window in windows:
            if (known := self._windows.get(window)) is None:
                known = self._windows[window] = []
                for stretch in differing_stretches(window):
                    if (cause := _evident_cause(stretch, window)) is None:
                        unshared = unshared or _unshared(events_of(old), events_of(new))
                        cause = _cause(stretch, unshared, offset) or ANALYSER
                    known.append(self._describe(stretch, cause))
            for seen in known:
                if (change := found.get(seen)) is None:
                    change = found[seen] = seen.at(line, offset)
                change.count += 1
                any_change = True
                if reference:
                    change.judge(
                        reference.agree(seen.old_written), reference.agree(seen.new_written)
                    )
        return any_change

    def _describe(self, stretch: Stretch, cause: Cause) -> _WindowChange:
        start, end, old_pieces, new_pieces = stretch
        old = [piece.edit for piece in old_pieces if piece.edit]
        new = [piece.edit for piece in new_pieces if piece.edit]
        return _WindowChange(
            cause,
            start,
            end,
            joined(old_pieces),
            joined(new_pieces),
            ("altered" if old else "gained") if new else ("lost" if old else "recut"),
            (_rule_names(old), _rule_names(new)),
            (_row_origins(self._rows[0], old), _row_origins(self._rows[1], new)),
            " ".join([edit.output for edit in old]),
            " ".join([edit.output for edit in new]),
        )


def _row_origins(rows: LexiconRows, edits: list[Edit]) -> tuple[str, ...]:
    return tuple([edit.origin for edit in rows.edits_in(edits)]) if edits else ()


def _rule_names(edits: list[Edit]) -> tuple[str, ...]:
    return tuple(dict.fromkeys([edit.rule for edit in edits]))


def _evident_cause(stretch: Stretch, window: Window) -> Cause | None:
    """Return the cause that the window itself shows, unless a wider `keep` may be behind it."""
    old, new = window
    for token in (*old, *new):
        if token.out and not token.rewrite and TAKEN in token.symbol.atoms:
            return None
    return _cause(stretch, _unshared(events_of(list(old)), events_of(list(new))), 0)


def _unshared(old: list[Event], new: list[Event]) -> list[Event]:
    """Return the firings that only one side has, those of the new side first."""
    if not old or not new:
        return old or new
    before, after = ({_identity(event): event for event in side} for side in (old, new))
    only_new = [event for key, event in after.items() if key not in before]
    return only_new + [event for key, event in before.items() if key not in after]


def _identity(event: Event) -> tuple[object, ...]:
    return event.start, event.end, event.rule.name, event.outcome.effect, event.outcome.result


def _cause(stretch: Stretch, unshared: list[Event], offset: int) -> Cause | None:
    """Return the rule of the widest firing in a stretch that starts `offset` into the events' text.

    Of equally wide ones, a rewrite or keep comes before a mark, and then the first in the list.
    """
    start, end = offset + stretch.start, offset + stretch.end
    if near := [event for event in unshared if event.start < end and start < event.end]:
        rule = max(near, key=lambda e: (e.end - e.start, e.outcome.effect in FINAL_EFFECTS)).rule
        return Cause(rule.name, rule.level, rule.origin)
    return None
