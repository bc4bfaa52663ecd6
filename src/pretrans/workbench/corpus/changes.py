"""The differences between two ways of pretranslating a corpus, counted by rule."""

from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple

from pretrans.pack.pack import Pack
from pretrans.workbench.wording import share

MAX_DISTINCT = 20_000  # changes listed under one rule; further ones are only counted
KINDS = ("gained", "lost", "altered", "recut")


class DiffSide(NamedTuple):
    """One of the two ways of pretranslating. `label` names it in reports."""

    label: str
    pack: Pack
    level: str


class Cause(NamedTuple):
    """The rule behind a change."""

    rule: str
    level: str
    origin: str


@dataclass(kw_only=True, slots=True)
class ChangeCounts:
    """How often something changed, and what the reference translation says of those times."""

    count: int = 0
    judged: int = 0  # the line has a reference, and a rule wrote words on one side at least
    old_judged: int = 0  # it did so on the old side
    new_judged: int = 0
    old_agreed: int = 0  # the reference has the old translation
    new_agreed: int = 0
    better: int = 0  # it has the new translation and not the old
    worse: int = 0

    @property
    def agreement(self) -> str:
        """How often the reference has the old and the new translation, as "20% → 75%"."""
        old, new = share(self.old_agreed, self.old_judged), share(self.new_agreed, self.new_judged)
        return f"{old} → {new}" if old and new else new or (old and f"was {old}")

    def add(self, other: "ChangeCounts") -> None:
        self.count += other.count
        if other.judged:
            self.judged += other.judged
            self.old_judged += other.old_judged
            self.new_judged += other.new_judged
            self.old_agreed += other.old_agreed
            self.new_agreed += other.new_agreed
            self.better += other.better
            self.worse += other.worse

    def judge(self, old: bool | None, new: bool | None) -> None:
        """Note whether the reference agrees with each side, which is None if it has no words."""
        if old is not None or new is not None:
            self.judged += 1
            self.old_judged += old is not None
            self.new_judged += new is not None
            self.old_agreed += old is True
            self.new_agreed += new is True
            self.better += new is True and not old
            self.worse += old is True and not new

    def counts_as_json(self, judged: bool) -> dict[str, Any]:
        names = [each.name for each in fields(ChangeCounts)] if judged else ["count"]
        return {name: getattr(self, name) for name in names}


@dataclass(slots=True)
class Change(ChangeCounts):
    """Some source words with their two outputs, and the first place where that was seen.

    `kind` is gained (only the new side translates them), lost (only the old side does), altered
    (both do, differently) or recut (neither does, but they are cut into other tokens).
    """

    source: str
    old: str
    new: str
    kind: str
    old_rules: tuple[str, ...]
    new_rules: tuple[str, ...]
    old_rows: tuple[str, ...]  # the lexicon rows used, as file:line
    new_rows: tuple[str, ...]
    line: int
    start: int  # in the characters of that line
    end: int
    left: str  # some of the text on each side
    right: str

    def as_json(self, judged: bool) -> dict[str, Any]:
        names = ("source", "old", "new", "kind", "old_rules", "new_rules", "old_rows", "new_rows")
        names_of_place = ("line", "start", "end", "left", "right")
        described = {name: getattr(self, name) for name in (*names, *names_of_place)}
        return described | self.counts_as_json(judged)


@dataclass
class ChangeGroup(ChangeCounts):
    """The changes that one rule causes."""

    rule: str
    level: str
    origin: str
    gained: int = 0
    lost: int = 0
    altered: int = 0
    recut: int = 0
    changes: dict[tuple[str, str, str], Change] = field(default_factory=dict)

    @property
    def tally(self) -> str:
        """The changes of each kind, as "3 gained, 1 lost"."""
        return ", ".join(f"{n} {kind}" for kind in KINDS if (n := getattr(self, kind)))

    def commonest(self, limit: int | None) -> list[Change]:
        """Return the `limit` most frequent changes, or all of them for None."""
        ranked = sorted(self.changes.values(), key=lambda c: (-c.count, c.line, c.start))
        return ranked[:limit]

    def as_json(self, limit: int | None, judged: bool) -> dict[str, Any]:
        described = {name: getattr(self, name) for name in ("rule", "level", "origin", *KINDS)}
        changes = [change.as_json(judged) for change in self.commonest(limit)]
        return described | self.counts_as_json(judged) | {"changes": changes}


class BatchChanges(NamedTuple):
    """What differs in some lines."""

    lines: int
    changed: int
    has_reference: bool
    changes: Iterable[tuple[Cause, Change]]


@dataclass
class CorpusDiff:
    """A running count of the changes from the side labelled `old` to that labelled `new`."""

    old: str
    new: str
    lines: int = 0
    changed: int = 0  # lines
    has_reference: bool = False
    by_kind: dict[str, ChangeCounts] = field(
        default_factory=lambda: {kind: ChangeCounts() for kind in KINDS}
    )
    by_rule: dict[str, ChangeGroup] = field(default_factory=dict)

    @property
    def groups(self) -> list[ChangeGroup]:
        """The rules that cause changes, those that cause the most first."""
        return sorted(self.by_rule.values(), key=lambda group: (-group.count, group.rule))

    def add(self, batch: BatchChanges) -> None:
        """Count in more lines. They may come in any order."""
        self.lines += batch.lines
        self.changed += batch.changed
        self.has_reference |= batch.has_reference
        for cause, change in batch.changes:
            if (group := self.by_rule.get(cause.rule)) is None:
                group = self.by_rule[cause.rule] = ChangeGroup(*cause)
            group.add(change)
            setattr(group, change.kind, getattr(group, change.kind) + change.count)
            self.by_kind[change.kind].add(change)
            key = (change.source, change.old, change.new)
            if (known := group.changes.get(key)) is None:
                if len(group.changes) < MAX_DISTINCT:
                    group.changes[key] = change
            elif known.line <= change.line:
                known.add(change)
            else:
                change.add(known)
                group.changes[key] = change

    def as_json(self, limit: int | None) -> dict[str, Any]:
        """Return plain data, with at most `limit` changes under each rule."""
        judged = self.has_reference
        return {
            "old": self.old,
            "new": self.new,
            "lines": self.lines,
            "changed_lines": self.changed,
            "kinds": {kind: each.counts_as_json(judged) for kind, each in self.by_kind.items()},
            "rules": [group.as_json(limit, judged) for group in self.groups],
        }
