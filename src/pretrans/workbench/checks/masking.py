"""Rules that can never fire, because an earlier one takes all that they match."""

from collections import deque
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from pretrans.engine.graph import Graph, bits
from pretrans.pack.pack import Pack
from pretrans.program.levels import rank
from pretrans.program.model import LOOKUP, TEST, Pass, Rule
from pretrans.workbench.checks.entailment import Entailment
from pretrans.workbench.checks.tree import Caution
from pretrans.workbench.packs.draft import PackDraft
from pretrans.workbench.wording import place

MAX_STATES = 5000  # explored for one pair of rules, before the question is left open


class _Body(NamedTuple):
    """A rule's pattern. `first` and `last` have a bit for each test that can start or end it."""

    rule: Rule
    order: int  # among the rules of the pack
    home: "_PassGraph"
    first: int
    last: int
    stage: int  # how many earlier passes make new tokens or phrases


class _PassGraph:
    """The patterns of one pass, to be followed all at once."""

    def __init__(self, pass_: Pass, entailment: Entailment) -> None:
        self.graph = Graph(pass_.nodes)
        self.starts = self.ends = 0
        self._ending_at: dict[int, _Body] = {}
        self._nodes_of: dict[int, int] = {}  # by test
        self._entailment = entailment
        self._tests_at = cache(self._find_tests)

    def add(self, rule: Rule, order: int, stage: int) -> _Body:
        (entry, exit_, stop), graph = rule.bodies[0], self.graph
        body = _Body(rule, order, self, graph.first([entry]), graph.before(1 << exit_), stage)
        self.starts |= body.first
        self.ends |= body.last
        self._ending_at |= dict.fromkeys(bits(body.last), body)
        for node in range(exit_, stop):
            if graph.nodes[node][0] == TEST:
                test = graph.nodes[node][1]
                self._nodes_of[test] = self._nodes_of.get(test, 0) | 1 << node
        return body

    def passed(self, live: int, given: int) -> int:
        """Return the `live` nodes that every token passes if it passes the test `given`."""
        candidates, passed = self._entailment.candidates(given), 0
        for test in self._tests_at(live) & candidates:
            if self._entailment.entails(given, test):
                passed |= self._nodes_of[test]
        return passed & live

    def _find_tests(self, nodes: int) -> set[int]:
        return {self.graph.nodes[node][1] for node in bits(nodes)}

    def matching(self, tests: list[int]) -> list[_Body]:
        """Return the patterns that match every run of tokens that passes these tests in turn."""
        live, passed = self.starts, 0
        for test in tests:
            if not (passed := self.passed(live, test)):
                return []
            live = self.graph.after(passed)
        found = {
            self._ending_at[node].order: self._ending_at[node] for node in bits(passed & self.ends)
        }
        return [found[order] for order in sorted(found)]


def masked_rules(draft: PackDraft) -> Iterator[Caution]:
    """Yield a warning for each masked rule, at that rule or at the user's rule that masks it."""
    pack, places = draft.pack, {rule.name.text: rule.name.place for rule in draft.grammar.rules}
    entailment = Entailment(pack)
    homes, bodies, stage = [], list[_Body](), 0
    for pass_ in pack.program.passes:
        homes.append(home := _PassGraph(pass_, entailment))
        for rule in (rule for rule in pass_.rules if rule.name in places):
            bodies.append(home.add(rule, len(bodies), stage))
        stage += any(rule.mark or rule.verb not in ("rule", "keep") for rule in pass_.rules)
    for later in bodies:
        name, way = later.rule.name, _shortest_way(later)
        is_own = draft.owns(places[name].file)
        # Only a rule that matches this one way through the pattern can match all of them.
        for earlier in (
            each for home in homes[: homes.index(later.home) + 1] for each in home.matching(way)
        ):
            other = earlier.rule.name
            if (
                earlier.order < later.order
                and (is_own or draft.owns(places[other].file))
                and _masks(earlier, later, pack)
            ):
                # A failed `require` leaves the span as written, and no other rule gets it.
                note = ", even where its `require` fails" * bool(earlier.rule.requirements)
                if is_own:
                    message = f"'{name}' can never fire: '{other}' ({place(earlier.rule.origin)})"
                    yield (
                        places[name],
                        f"{message} comes first and takes all that it matches{note}.",
                    )
                else:
                    message = (
                        f"'{other}' takes all that '{name}' ({place(later.rule.origin)}) matches"
                    )
                    yield places[other], f"{message}{note}. If that is meant, write: without {name}"
                break


def _shortest_way(body: _Body) -> list[int]:
    """Return the tests along one of the shortest ways through a pattern."""
    graph = body.home.graph
    waiting, seen = deque((node, list[int]()) for node in bits(body.first)), body.first
    while waiting:
        node, way = waiting.popleft()
        way = [*way, graph.nodes[node][1]]
        if body.last >> node & 1:
            return way
        following = graph.after(1 << node) & ~seen
        waiting += ((each, way) for each in bits(following))
        seen |= following
    return []


def _masks(earlier: _Body, later: _Body, pack: Pack) -> bool:
    if not (_competes(earlier, later) and _covers(earlier, later)) or _may_give_way(earlier, pack):
        return False
    # Tokens made in between were not there for the earlier rule, so proof is needed.
    return earlier.stage == later.stage or _misses_its_examples(pack, later.rule)


def _competes(earlier: _Body, later: _Body) -> bool:
    """Whether the earlier rule is allowed wherever the later one is, and locks what it takes."""
    one, other = earlier.rule, later.rule
    applies = rank(one.level) <= rank(other.level) and rank(other.until) <= rank(one.until)
    locks = one.verb in ("rule", "keep", "keep whole") or earlier.home is later.home
    contexts = {context.written for context in other.contexts}
    return applies and locks and all(context.written in contexts for context in one.contexts)


def _may_give_way(body: _Body, pack: Pack) -> bool:
    """Whether a rule has a `when`, or reads a lexicon in which the context chooses a sense."""
    _, exit_, stop = body.rule.bodies[0]
    names = {name for kind, name, _ in body.home.graph.nodes[exit_:stop] if kind == LOOKUP}
    with_senses = (name for name, lexicon in pack.lexicons.items() if lexicon.conditions)
    return bool(body.rule.conditions) or not names.isdisjoint(with_senses)


def _misses_its_examples(pack: Pack, rule: Rule) -> bool:
    texts = [example.text for example in rule.examples if not example.never]
    steps = [step for text in texts for step in pack.steps(text, rule.level)]
    return bool(texts) and all(f.rule.name != rule.name for step in steps for f in step.firings)


def _covers(earlier: _Body, later: _Body) -> bool:
    """Follow every way through the later pattern, with the tests sure to be met in the earlier."""
    graph = later.home.graph
    stack = [(node, earlier.first) for node in bits(later.first)]
    seen = set(stack)
    while stack:
        node, live = stack.pop()
        passed = earlier.home.passed(live, graph.nodes[node][1])
        if not passed or len(seen) > MAX_STATES:
            return False
        if later.last >> node & 1 and not passed & earlier.last:
            return False
        following = {(n, earlier.home.graph.after(passed)) for n in bits(graph.after(1 << node))}
        stack += following - seen
        seen |= following
    return True
