"""The result of `diff`, as lines for the terminal."""

from collections.abc import Iterator

from pretrans.commands.rules.output.terminal import by_level, faint, paint, strong, table
from pretrans.workbench.corpus.changes import Change, CorpusDiff
from pretrans.workbench.wording import counted, place, share

CONTEXT = 10  # characters on each side of a change


def comparison_lines(comparison: CorpusDiff, limit: int | None) -> Iterator[str]:
    """Yield the changes under each rule, at most `limit` of them, and then the totals."""
    for group in comparison.groups:
        tally = f"{counted(group.count, 'change')}: {group.tally}"
        heading = (by_level(group.level, group.level), strong(group.rule), tally)
        yield "  ".join([*heading, faint(place(group.origin))]).rstrip()
        if group.judged:
            yield f"    reference agrees: {group.agreement}; {_verdict(group.better, group.worse)}"
        changes = group.commonest(limit)
        yield from table((_row(change, group.level) for change in changes), "    ", right=[0])
        if rest := group.count - sum(change.count for change in changes):
            yield faint(f"    and {rest} more: see --limit")
        yield ""
    sides = f"{strong(comparison.old)} → {strong(comparison.new)}"
    yield f"{sides}: {comparison.changed} of {counted(comparison.lines, 'line')} change"
    if comparison.has_reference:
        yield from _totals(comparison)


def _verdict(better: int, worse: int) -> str:
    return f"{paint(f'{better} better', 'green')}, {paint(f'{worse} worse', 'red')}"


def _row(change: Change, level: str) -> list[str]:
    left, right = faint(change.left[-CONTEXT:]), faint(change.right[:CONTEXT])
    return [
        str(change.count),
        paint(change.old or "(nothing)"),
        f"→ {by_level(change.new or '(nothing)', level)}",
        change.agreement,
        faint(f"line {change.line}"),
        f"{left}{{{paint(change.source)}}}{right}",
    ]


def _totals(comparison: CorpusDiff) -> Iterator[str]:
    rows = [[*map(faint, ("", "changes", "reference has the old", "has the new"))]]
    for kind, counts in comparison.by_kind.items():
        if counts.judged:
            old = share(counts.old_agreed, counts.old_judged)
            new = share(counts.new_agreed, counts.new_judged)
            rows.append([kind, str(counts.count), old, new])
    if len(rows) > 1:
        yield from table(rows, right=(1, 2, 3))
    kinds = comparison.by_kind.values()
    better, worse = sum(each.better for each in kinds), sum(each.worse for each in kinds)
    yield f"By the reference: {_verdict(better, worse)}"
