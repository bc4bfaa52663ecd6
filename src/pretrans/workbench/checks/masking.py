"""Rules that can never fire, because an earlier one takes all that they match."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from pretrans.compiler.assemble import Grammar
from pretrans.engine.graph import Graph, bits
from pretrans.pack.pack import Pack
from pretrans.program.model import Rule
from pretrans.workbench.checks.entailment import Entailment
from pretrans.workbench.checks.tree import Caution
from pretrans.workbench.wording import place

MAX_STATES = 5000  # explored for one pair of rules, before the question is left open


class Body(NamedTuple):
    rule: Rule
    graph: Graph
    first: int
    last: int
    stage: int  # how many earlier passes make new tokens


def masked_rules(grammar: Grammar, pack: Pack, owns: Callable[[str], bool]) -> Iterator[Caution]:
    places = {rule.name.text: rule.name.place for rule in grammar.rules}
    entailment = Entailment(pack)
    bodies: list[Body] = []
    stage = 0
    for pass_ in pack.program.passes:
        graph = Graph(pass_.nodes)
        for rule in (rule for rule in pass_.rules if rule.name in places):
            entry, exit_, _ = rule.bodies[0]
            bodies.append(Body(rule, graph, graph.first([entry]), graph.before(1 << exit_), stage))
        stage += any(rule.verb not in ("rule", "keep") for rule in pass_.rules)
    for index, later in enumerate(bodies):
        name = later.rule.name
        for earlier in bodies[:index]:
            other = earlier.rule.name
            if not (owns(places[name].file) or owns(places[other].file)):
                continue
            if not (_competes(earlier, later) and _covers(earlier, later, entailment)):
                continue
            # Tokens made in between were not there for the earlier rule, so proof is needed.
            if earlier.stage != later.stage and not _misses_its_examples(pack, later.rule):
                continue
            # A failed `require` leaves the span as written, and no other rule gets it.
            note = ", even where its `require` fails" * bool(earlier.rule.requirements)
            if owns(places[name].file):
                message = f"'{name}' can never fire: '{other}' ({place(earlier.rule.origin)})"
                yield places[name], f"{message} comes first and takes all that it matches{note}."
            else:
                message = f"'{other}' takes all that '{name}' ({place(later.rule.origin)}) matches"
                yield places[other], f"{message}{note}. If that is meant, write: without {name}"
            break


def _misses_its_examples(pack: Pack, rule: Rule) -> bool:
    texts = [example.text for example in rule.examples if not example.never]
    steps = [step for text in texts for step in pack.steps(text, rule.level)]
    return bool(texts) and all(f.rule.name != rule.name for step in steps for f in step.firings)


def _competes(earlier: Body, later: Body) -> bool:
    """The earlier rule is allowed wherever the later one is, and locks what it takes."""
    mine, theirs = ({context.written for context in b.rule.contexts} for b in (earlier, later))
    locks = earlier.rule.verb in ("rule", "keep", "keep whole")
    return mine <= theirs and (locks or earlier.graph is later.graph)


def _covers(earlier: Body, later: Body, entailment: Entailment) -> bool:
    """Follows every way through the later pattern, with the tests sure to be met in the other."""
    stack = [(node, earlier.first) for node in bits(later.first)]
    seen = set(stack)
    while stack:
        node, live = stack.pop()
        given = later.graph.nodes[node][1]
        passed = sum(
            1 << n for n in bits(live) if entailment.test(given, earlier.graph.nodes[n][1])
        )
        if not passed or len(seen) > MAX_STATES:
            return False
        if later.last >> node & 1 and not passed & earlier.last:
            return False
        following = {(n, earlier.graph.after(passed)) for n in bits(later.graph.after(1 << node))}
        stack += following - seen
        seen |= following
    return True
