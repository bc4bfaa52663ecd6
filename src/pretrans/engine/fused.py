"""Several passes in one reading of the line, for the many lines on which they do not interfere.

The last passes of a cascade touch nearly every line, and mostly different tokens. Their rules run
together here, an earlier pass winning wherever two could start. That is what the cascade would do,
unless an earlier pass could start inside a later one's match, or a rule moves token boundaries.
Such a line gets a CONFLICT among its matches, and goes through the cascade.
"""

from collections.abc import Sequence

from pretrans.engine.actions import Action
from pretrans.engine.alphabet import Symbol
from pretrans.engine.bimachine import Backward, Bimachine, Forward
from pretrans.engine.graph import Graph
from pretrans.program.model import TAKEN, TEST, Fragment, Node, Pass, Program, Rule

CONFLICT = Action(Rule("conflict", "join", "", "", None, [], [], [], None, []), 0, Graph([]))


def sees_locks(program: Program, pass_: Pass) -> bool:
    """Whether a context could ask what earlier passes took, which rules out fusing."""
    sides = [s for rule in pass_.rules for c in rule.contexts for s in (c.left, c.right) if s]
    nodes = [node for side in sides for node in pass_.nodes[side.exit : side.stop]]
    tests = [program.tests[test] for operation, test, _ in nodes if operation == TEST]
    clauses = [clause for atom in program.atoms if atom.kind == "class" for clause in atom.values]
    clauses += [[test.need, test.forbid] for test in tests]
    return any(TAKEN in need or TAKEN in forbid for need, forbid in clauses)


class Fused(Bimachine[Action]):
    def __init__(self, index: int, machines: Sequence[Bimachine[Action]]) -> None:
        nodes: list[Node] = []
        rules = []
        self._parts: list[tuple[int, int]] = []  # each pass's index, and where its nodes start
        self._tiers = []  # for each pass, the bits of its nodes and of those of earlier passes
        for machine in machines:
            by = len(nodes)
            nodes += [(op, it, [n + by for n in then]) for op, it, then in machine.graph.nodes]
            rules += [(_shifted(rule, by), action) for rule, action in machine.rules]
            self._parts.append((machine.index, by))
            self._tiers.append((1 << len(nodes)) - 1)
        super().__init__(index, Graph(nodes), rules)

    def _accepts(self, symbol: Symbol) -> int:
        return sum([symbol.accepts[index] << offset for index, offset in self._parts])

    def _decide(self, state: Forward[Action], future: Backward) -> tuple[int, Action | None, bool]:
        active, ended, event = super()._decide(state, future)
        if ended is not None and ended.reshapes:
            ended = CONFLICT
        if event:
            return next((active & tier for tier in self._tiers if active & tier), 0), ended, True
        earlier = max((tier for tier in self._tiers if not active & tier), default=0)
        if active and state.starts & future.live & earlier:
            return 0, CONFLICT, True
        return active, None, False


def _shifted(rule: Rule, by: int) -> Rule:
    def shift(fragment: Fragment) -> Fragment:
        return Fragment(*(node + by for node in fragment))

    return rule._replace(
        bodies=[shift(body) for body in rule.bodies],
        contexts=[
            c._replace(left=c.left and shift(c.left), right=c.right and shift(c.right))
            for c in rule.contexts
        ],
    )
