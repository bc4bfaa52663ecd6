"""What a pack's rules do with each of its lexicons."""

from collections.abc import Iterator

from pretrans.program.levels import DEFAULT_LEVEL, rank
from pretrans.program.model import LOOKUP, WHERE, Node, Program, Rule

REWRITES = "rule"  # the verb of a rule that translates, unlike `keep` or `mark`


def readers(program: Program) -> dict[str, list[Rule]]:
    """Return, for each lexicon, the rules that translate with it, or else any that match it."""
    found: dict[str, list[Rule]] = {}
    for rule, nodes in _patterns(program):
        for name in _lists_in(nodes):
            if name not in program.tables:
                found.setdefault(name, []).append(rule)
    return {
        name: [rule for rule in rules if rule.verb == REWRITES] or rules
        for name, rules in found.items()
    }


def lowest_levels(program: Program) -> dict[str, str]:
    """Return the level from which each lexicon that rules match is used."""
    by_name = readers(program).items()
    return {name: min((rule.level for rule in rules), key=rank) for name, rules in by_name}


def translating(program: Program, level: str | None = None) -> list[str]:
    """Return the lexicons whose translations a rule writes, at `level` or else at any.

    The others are mere lists of words.
    """
    rules = readers(program)
    return [
        name
        for name in program.lexicons
        if any(
            rule.verb == REWRITES and (level is None or rule.applies_at(level))
            for rule in rules.get(name, ())
        )
    ]


def general_lexicons(program: Program) -> dict[str, str]:
    """Return the lexicons that suit any new term of their class, with the level that they need.

    Some rule translates such a lexicon's terms by themselves: it asks for no context, no column
    and no second list. A list of surnames, used only before a title, is not one. The level is that
    of the last such rule, and at least the default. If a pack has none, all that translate count.
    """
    levels: dict[str, list[str]] = {}
    for rule, nodes in _patterns(program):
        names = _lists_in(nodes)
        is_alone = len(names) == 1 and all(context.negated for context in rule.contexts)
        if rule.verb == REWRITES and is_alone and not _tested_columns(nodes):
            levels.setdefault(names[0], []).append(rule.level)
    names, lowest = translating(program), lowest_levels(program)
    return {
        name: max(DEFAULT_LEVEL, *levels.get(name, [lowest[name]]), key=rank)
        for name in [name for name in names if name in levels] or names
    }


def required_columns(program: Program) -> dict[str, set[str]]:
    """Return, for each lexicon that every rule chooses from with `where`, the columns tested."""
    tested = {rule.name: _tested_columns(nodes) for rule, nodes in _patterns(program)}
    return {
        name: set().union(*(tested[rule.name] for rule in rules))
        for name, rules in readers(program).items()
        if all(tested[rule.name] for rule in rules)
    }


def _patterns(program: Program) -> Iterator[tuple[Rule, list[Node]]]:
    for pass_ in program.passes:
        for rule in pass_.rules:
            yield rule, pass_.nodes[rule.bodies[0].exit : rule.bodies[0].stop]


def _lists_in(nodes: list[Node]) -> list[str]:
    return list(dict.fromkeys(name for kind, name, _ in nodes if kind == LOOKUP))


def _tested_columns(nodes: list[Node]) -> set[str]:
    return {test[0] for kind, tests, _ in nodes if kind == WHERE for test in tests}
