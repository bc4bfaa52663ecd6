"""Several passes in one reading of the line, for the many lines on which they do not interfere.

The last passes of a cascade touch nearly every line, and mostly different tokens. Their rules run
together here, an earlier pass winning wherever two could start. That is what the cascade would do,
unless an earlier pass could start inside a later one's match, or a rule moves token boundaries.
Such a line is in conflict, and goes through the cascade.
"""

from collections.abc import Sequence

from pretrans.engine.actions import Action
from pretrans.engine.automata.bimachine import CONFLICT, Backward, Bimachine, Forward
from pretrans.engine.graph import Graph
from pretrans.engine.symbols.alphabet import Symbol
from pretrans.program.model import Fragment, Node, Rule


class Fused(Bimachine):
    """The rules of several machines. Each machine is a tier, and an earlier tier wins."""

    def __init__(self, slot: int, machines: Sequence[Bimachine]) -> None:
        nodes: list[Node] = []
        rules = []
        self._parts: list[tuple[int, int]] = []  # each pass's index, and where its nodes start
        tiers = []
        for machine in machines:
            by = len(nodes)
            nodes += [(op, it, [n + by for n in then]) for op, it, then in machine.graph.nodes]
            rules += [(_shifted(rule, by), action) for rule, action in machine.rules]
            self._parts.append((machine.index, by))
            tiers.append((1 << len(nodes)) - 1)
        super().__init__(-1, slot, Graph(nodes), rules, machines[0].edge)
        self.tiers = tiers

    def _accepts(self, symbol: Symbol) -> int:
        return sum([symbol.accepts[index] << offset for index, offset in self._parts])

    def _decide(self, state: Forward, future: Backward) -> tuple[int, Action | None, bool]:
        active, ended, event = super()._decide(state, future)
        if event:
            return next((active & tier for tier in self.tiers if active & tier), 0), ended, True
        earlier = max((tier for tier in self.tiers if not active & tier), default=0)
        if active and state.starts & future.live & earlier:
            return CONFLICT, None, True
        return active, None, False


def _shifted(rule: Rule, by: int) -> Rule:
    return rule._replace(
        bodies=[_moved(body, by) for body in rule.bodies],
        contexts=[
            c._replace(left=c.left and _moved(c.left, by), right=c.right and _moved(c.right, by))
            for c in rule.contexts
        ],
    )


def _moved(fragment: Fragment, by: int) -> Fragment:
    return Fragment(fragment.entry + by, fragment.exit + by, fragment.stop + by)
