"""Running two packs or levels over the same lines, and finding the rule behind each difference."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from pretrans.engine.tokens import Token
from pretrans.render import Edit
from pretrans.workbench.corpus.agreement import reference_words
from pretrans.workbench.corpus.causes import UnsharedFirings, only_firing
from pretrans.workbench.corpus.changes import BatchChanges, Cause, Change, DiffSide
from pretrans.workbench.corpus.clues import find_clues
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

CONTEXT = 40  # characters kept on each side of a change
MAX_REMEMBERED = 100_000  # windows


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
    """Call it with some lines to get their changes, to be added to a `CorpusDiff`."""

    def __init__(self, old: DiffSide, new: DiffSide, edited: Iterable[str] | None = None) -> None:
        """`edited` names the rules that differ, if the caller has already found them."""
        self._given, self._analysis = (old, new), SharedAnalysis()
        self._edited = frozenset(find_clues(old, new).rules if edited is None else edited)
        self._sides = [old, new]
        if old.pack is not new.pack:
            self._sides = [s._replace(pack=self._analysis.copy_of(s.pack)) for s in self._sides]
        self._rows = LexiconRows(old.pack), LexiconRows(new.pack)
        self._windows: dict[Window, list[_WindowChange]] = {}

    def __reduce__(self) -> tuple[type["Differ"], tuple[DiffSide, DiffSide]]:
        return Differ, self._given

    def __call__(self, lines: Sequence[CorpusLine]) -> BatchChanges:
        if len(self._windows) > MAX_REMEMBERED:
            self._windows.clear()
        texts = [line.text for line in lines]
        outputs = self._outputs(texts)
        found: dict[_WindowChange, Change] = {}
        changed = 0
        for line, old, new in zip(lines, *outputs, strict=True):
            if old != new and (windows := differing_windows(old, new)):
                changed += self._add_line(found, line, windows, old, new)
        self._analysis.forget_texts()
        has_reference = any(line.reference is not None for line in lines)
        changes = [(seen.cause, change) for seen, change in found.items()]
        return BatchChanges(len(lines), changed, has_reference, changes)

    def _outputs(self, texts: list[str]) -> list[list[list[Token]]]:
        old, new = self._sides
        if old.pack is new.pack:
            return old.pack.tokens_at_levels(texts, [old.level, new.level], events=True)
        return [side.pack.tokens_of_lines(texts, side.level, events=True) for side in self._sides]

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
        unshared: UnsharedFirings | None = None
        for offset, window in windows:
            if (known := self._windows.get(window)) is None:
                known = self._windows[window] = []
                for stretch in differing_stretches(window):
                    if (cause := only_firing(window)) is None:
                        unshared = unshared or UnsharedFirings(old, new)
                        cause = unshared.cause(
                            offset + stretch.start, offset + stretch.end, self._edited
                        )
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
