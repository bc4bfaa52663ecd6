"""What a pack did to one sentence: its output at each level, and every firing."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from pretrans.pack.examples import Event
from pretrans.pack.pack import Pack
from pretrans.program.levels import PAPER_LEVELS, rank
from pretrans.render import Edit
from pretrans.workbench.sentence.pieces import Piece, joined, pieces_of, source_pieces
from pretrans.workbench.sentence.tags import events_in

# The effects that settle what becomes of a span. The others prepare tokens for later passes.
FINAL_EFFECTS = ("rewritten", "kept", "refused")


class TraceRow(NamedTuple):
    """One line of an explanation. A `depth` above 0 marks a part of the rewrite above it."""

    depth: int
    start: int
    end: int
    level: str
    effect: str
    outcome: str  # in words
    rule: str
    origin: str  # of the rule
    row: str  # the lexicon row as file:line, if one was used


class Trace(NamedTuple):
    """A sentence, its output at each level, and the matches that led to the highest."""

    source: str
    levels: dict[str, list[Piece]]  # the output at each level, lowest first
    events: list[Event]  # from left to right, and at one place in the order of the passes

    @property
    def edits(self) -> list[Edit]:
        """The edits at the highest level."""
        *_, last = self.levels.values()
        return [piece.edit for piece in last if piece.edit]

    @property
    def marked_source(self) -> list[Piece]:
        """The source, cut round those edits."""
        return source_pieces(self.source, self.edits)

    def shown(self, everything: bool) -> list[Event]:
        """Return the rewrites, keeps and refusals, and with `everything` all the other events."""
        return [e for e in self.events if everything or e.outcome.effect in FINAL_EFFECTS]

    def rows(self, everything: bool = False) -> list[TraceRow]:
        """Return the events that `shown` gives, with each nested rewrite above its parts."""
        origins = {(e.start, e.end, e.rule.name): e.rule.origin for e in self.events}
        nested = {
            (edit.start, edit.end, edit.rule, edit.output): list(_part_rows(edit, origins, 1))
            for edit in self.edits
        }
        parts = {
            (row.start, row.end, row.rule, row.outcome) for rows in nested.values() for row in rows
        }
        rows = []
        for event in self.shown(everything):
            start, end, rule, (effect, result, row) = event
            below = nested.pop((start, end, rule.name, result), None)
            if below is not None or (start, end, rule.name, outcome_of(event)) not in parts:
                described = (rule.level, effect, outcome_of(event), rule.name, rule.origin)
                rows += [TraceRow(0, start, end, *described, row or ""), *(below or ())]
        return rows

    def as_json(self) -> dict[str, Any]:
        return {
            "source": self.source,
            "levels": {level: joined(pieces) for level, pieces in self.levels.items()},
            "edits": [edit.as_json() for edit in self.edits],
            "firings": [
                {
                    "start": start,
                    "end": end,
                    "text": self.source[start:end],
                    "effect": outcome.effect,
                    "result": outcome.result,
                    "level": rule.level,
                    "rule": rule.name,
                    "origin": rule.origin,
                    "row": outcome.row,
                }
                for start, end, rule, outcome in self.events
            ],
        }


def _part_rows(
    edit: Edit, origins: dict[tuple[int, int, str], str], depth: int
) -> Iterator[TraceRow]:
    for part in edit.parts:
        start, end, output, level, rule, source = part
        # A row that the outer rule looked up itself has no event of its own.
        origin = origins.get((start, end, rule)) or origins.get((edit.start, edit.end, rule), "")
        row = "" if source == origin or part.parts else source
        yield TraceRow(depth, start, end, level, "rewritten", _arrow(output), rule, origin, row)
        yield from _part_rows(part, origins, depth + 1)


def _arrow(output: str) -> str:
    return f"→ {output or '(nothing)'}"


def levels_of(pack: Pack, highest: str | None = None) -> list[str]:
    """Return a pack's levels, up to the last that does anything, and at most up to `highest`."""
    busy = [rule.level for rule in pack.program.rules] + [
        row.level for row in pack.program.spelling
    ]
    top = max(busy, key=rank, default=PAPER_LEVELS[0])
    return [level for level in pack.levels if rank(level) <= min(rank(top), rank(highest or top))]


def trace(pack: Pack, text: str, level: str | None = None) -> Trace:
    """Follow a sentence through every level up to `level`, which by default is the highest."""
    level = level or pack.levels[-1]
    levels = {each: pieces_of(pack.tokens(text, each)) for each in levels_of(pack, level)}
    return Trace(text, levels, sorted(events_in(pack, text, level), key=lambda e: e.start))


def outcome_of(event: Event) -> str:
    """Say in a few words what became of an event's span."""
    effect, result = event.outcome.effect, event.outcome.result
    match effect:
        case "rewritten":
            return _arrow(result)
        case "kept" if event.rule.verb == "rule":
            return "unchanged"
        case "refused":
            return f"left alone: {result}"
        case "declined":
            return f"gave way: {result}"
        case "marked":
            return f"marked {event.rule.mark}, value {result}"
        case "split":
            return f"split: {result}"
    return effect
