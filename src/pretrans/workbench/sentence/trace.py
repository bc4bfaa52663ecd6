"""What a pack did to one sentence: its output at each level, and every firing."""

from typing import Any, NamedTuple

from pretrans.pack.examples import Event, events
from pretrans.pack.pack import Pack
from pretrans.program.model import LEVELS
from pretrans.workbench.sentence.pieces import Piece, joined, pieces_of, source_pieces

# The effects that settle what becomes of a span. The others prepare tokens for later passes.
FINAL_EFFECTS = ("rewritten", "kept", "refused")


class Trace(NamedTuple):
    source: str
    levels: dict[str, list[Piece]]
    events: list[Event]  # from left to right, and at one place in the order of the passes

    @property
    def marked_source(self) -> list[Piece]:
        *_, last = self.levels.values()
        return source_pieces(self.source, [piece.edit for piece in last if piece.edit])

    def shown(self, everything: bool) -> list[Event]:
        return [e for e in self.events if everything or e.outcome.effect in FINAL_EFFECTS]

    def as_json(self) -> dict[str, Any]:
        return {
            "source": self.source,
            "levels": {level: joined(pieces) for level, pieces in self.levels.items()},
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


def levels_of(pack: Pack, highest: str = LEVELS[-1]) -> list[str]:
    """The levels up to the last that has rules."""
    top = max((rule.level for rule in pack.program.rules), default=LEVELS[0])
    return [level for level in LEVELS if level <= min(top, highest)]


def trace(pack: Pack, text: str, level: str) -> Trace:
    levels = {each: pieces_of(pack.tokens(text, each)) for each in levels_of(pack, level)}
    return Trace(text, levels, sorted(events(pack.steps(text, level)), key=lambda e: e.start))


def outcome_of(event: Event) -> str:
    """What became of the span, in a few words."""
    effect, result = event.outcome.effect, event.outcome.result
    match effect:
        case "rewritten":
            return f"→ {result or '(nothing)'}"
        case "kept" if event.rule.verb == "rule":
            return "unchanged"
        case "refused":
            return f"left alone: {result}"
        case "marked":
            return f"marked {event.rule.mark}, value {result}"
        case "split":
            return f"split: {result}"
    return effect
