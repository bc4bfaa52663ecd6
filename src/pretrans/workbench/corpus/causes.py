"""Choosing the rule to name for a change, among the firings that only one side has."""

from collections.abc import Collection, Sequence

from pretrans.engine.tokens import Event, Token, events_of
from pretrans.program.model import TAKEN
from pretrans.workbench.corpus.changes import Cause
from pretrans.workbench.corpus.stretches import Window
from pretrans.workbench.sentence.trace import FINAL_EFFECTS

ANALYSER = Cause("(analyser)", "C0", "")  # no rule differs, but the line is cut differently


class UnsharedFirings:
    """The firings in some old and new tokens that only one of the two sides has."""

    def __init__(self, old: Sequence[Token], new: Sequence[Token]) -> None:
        before, after = events_of(list(old)), events_of(list(new))
        if before and after:
            shared = {*map(_identity, before)}.intersection(map(_identity, after))
            before, after = ([e for e in s if _identity(e) not in shared] for s in (before, after))
        self._at: dict[int, list[tuple[int, Event, bool]]] = {}  # by character
        for rank, event in enumerate(after + before):
            for at in range(event.start, event.end):
                self._at.setdefault(at, []).append((rank, event, rank < len(after)))

    def cause(self, start: int, end: int, edited: Collection[str]) -> Cause:
        """Return the rule behind a change in these characters.

        A rule among those `edited` comes first. Next is one that wrote the new output, then one
        that wrote the old. Then the widest firing wins, and a keep wins over a mark.
        """
        near = {entry[0]: entry for at in range(start, end) for entry in self._at.get(at, ())}

        def merit(entry: tuple[int, Event, bool]) -> tuple[int, ...]:
            rank, (first, last, rule, outcome), is_new = entry
            wrote, is_final = outcome.effect == "rewritten", outcome.effect in FINAL_EFFECTS
            return rule.name in edited, wrote * (1 + is_new), last - first, is_final, -rank

        if not near:
            return ANALYSER
        rule = max(near.values(), key=merit)[1].rule
        return Cause(rule.name, rule.level, rule.origin)


def only_firing(window: Window) -> Cause | None:
    """Return the rule of a window's one firing, if it has no other and no words are kept in it.

    This is by far the commonest case, and spares a look at the whole line.
    """
    rule = None
    for token in (*window[0], *window[1]):
        if token.events:
            if rule or len(token.events) > 1 or not token.rewrite:
                return None
            rule = token.events[0].rule
        elif token.out and TAKEN in token.symbol.atoms:
            return None
    return rule and Cause(rule.name, rule.level, rule.origin)


def _identity(event: Event) -> tuple[object, ...]:
    return event.start, event.end, event.rule.name, event.outcome.effect, event.outcome.result
