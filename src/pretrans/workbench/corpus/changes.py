"""What differs between two ways of pretranslating a corpus, and which rule is behind it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple

from pretrans.pack.examples import Event, events
from pretrans.pack.pack import Pack
from pretrans.render import as_tokens
from pretrans.workbench.sentence.pieces import Piece, joined, pieces_of
from pretrans.workbench.sentence.trace import FINAL_EFFECTS

BATCH = 500  # lines
MAX_DISTINCT = 20_000  # changes listed under one rule; further ones are only counted
CONTEXT = 40  # characters kept on each side of a change
ANALYSER = "(analyser)"  # stands for the rule where the two sides only cut the line differently


class DiffSide(NamedTuple):
    label: str
    pack: Pack
    level: str


@dataclass
class Change:
    """One stretch of source with its two outputs, and the first place where it was seen."""

    source: str
    old: str
    new: str
    old_rules: list[str]
    new_rules: list[str]
    line: int
    left: str
    right: str
    count: int = 0


@dataclass
class ChangeGroup:
    rule: str
    level: str
    origin: str
    count: int = 0
    changes: dict[tuple[str, str, str], Change] = field(default_factory=dict)

    def commonest(self, limit: int | None) -> list[Change]:
        return sorted(self.changes.values(), key=lambda change: -change.count)[:limit]


@dataclass
class Comparison:
    old: DiffSide
    new: DiffSide
    lines: int = 0
    changed: int = 0
    by_rule: dict[str, ChangeGroup] = field(default_factory=dict)

    @property
    def groups(self) -> list[ChangeGroup]:
        return sorted(self.by_rule.values(), key=lambda group: (-group.count, group.rule))

    def as_json(self, limit: int | None) -> dict[str, Any]:
        rules = [
            vars(group) | {"changes": [vars(change) for change in group.commonest(limit)]}
            for group in self.groups
        ]
        sides = {"old": self.old.label, "new": self.new.label}
        return sides | {"lines": self.lines, "changed_lines": self.changed, "rules": rules}


def compare(old: DiffSide, new: DiffSide, lines: Iterable[tuple[int, str]]) -> Comparison:
    comparison, lines = Comparison(old, new), iter(lines)
    while batch := list(islice(lines, BATCH)):
        texts = [text for _, text in batch]
        outputs = (side.pack.tokens_of_lines(texts, side.level) for side in (old, new))
        comparison.lines += len(batch)
        for (number, text), before, after in zip(batch, *outputs, strict=True):
            if as_tokens(before) != as_tokens(after):
                comparison.changed += 1
                _add_line(comparison, number, text, pieces_of(before), pieces_of(after))
    return comparison


def _add_line(
    comparison: Comparison, number: int, text: str, before: list[Piece], after: list[Piece]
) -> None:
    stretches = [s for s in _stretches(before, after) if joined(s.old) != joined(s.new)]
    old_events, new_events = (
        _by_stretch(stretches, events(side.pack.steps(text, side.level)))
        for side in (comparison.old, comparison.new)
    )
    for (start, end, old, new), were, are in zip(stretches, old_events, new_events, strict=True):
        cause = _cause(were, are)
        name, level, origin = cause or (ANALYSER, "C0", "")
        group = comparison.by_rule.setdefault(name, ChangeGroup(name, level, origin))
        group.count += 1
        key = (text[start:end], joined(old), joined(new))
        if key not in group.changes and len(group.changes) < MAX_DISTINCT:
            context = text[max(start - CONTEXT, 0) : start], text[end : end + CONTEXT]
            group.changes[key] = Change(*key, _rules(old), _rules(new), number, *context)
        if change := group.changes.get(key):
            change.count += 1


class Stretch(NamedTuple):
    start: int
    end: int
    old: list[Piece]
    new: list[Piece]


def _stretches(before: list[Piece], after: list[Piece]) -> Iterator[Stretch]:
    """The line, cut wherever both sides have a boundary."""
    sided = [(piece, side) for side, pieces in enumerate((before, after)) for piece in pieces]
    stretch = None
    for piece, side in sorted(sided, key=lambda entry: entry[0].start):
        if stretch is None or piece.start >= stretch.end:
            if stretch:
                yield stretch
            stretch = Stretch(piece.start, piece.end, [], [])
        stretch = stretch._replace(end=max(stretch.end, piece.end))
        (stretch.new if side else stretch.old).append(piece)
    if stretch:
        yield stretch


def _by_stretch(stretches: list[Stretch], happened: Iterable[Event]) -> list[list[Event]]:
    owner = {at: n for n, s in enumerate(stretches) for at in range(s.start, s.end)}
    found: list[list[Event]] = [[] for _ in stretches]
    for event in happened:
        for index in {owner[at] for at in range(event.start, event.end) if at in owner}:
            found[index].append(event)
    return found


def _rules(pieces: list[Piece]) -> list[str]:
    return list(dict.fromkeys(piece.edit.rule for piece in pieces if piece.edit))


def _cause(were: list[Event], are: list[Event]) -> tuple[str, str, str] | None:
    """Of the firings that only one side has, the widest rewrite or keep, else the first."""

    def key(event: Event) -> tuple[object, ...]:
        return event.start, event.end, event.rule.name, event.outcome.effect, event.outcome.result

    shared = set(map(key, were)) & set(map(key, are))
    differing = [event for event in (*are, *were) if key(event) not in shared]
    if not differing:
        return None
    # `max` takes the first of equals, which is on the new side.
    rule = max(differing, key=lambda e: (e.end - e.start, e.outcome.effect in FINAL_EFFECTS)).rule
    return rule.name, rule.level, rule.origin
