"""What a pack's rules do with each of its lexicons."""

from pretrans.program.levels import rank
from pretrans.program.model import LOOKUP, Program, Rule

REWRITES = "rule"  # the verb of a rule that translates, unlike `keep` or `mark`


def readers(program: Program) -> dict[str, list[Rule]]:
    """Return, for each lexicon, the rules that translate with it, or else any that match it."""
    found: dict[str, list[Rule]] = {}
    for pass_ in program.passes:
        for rule in pass_.rules:
            nodes = pass_.nodes[rule.bodies[0].exit : rule.bodies[0].stop]
            for name in dict.fromkeys(name for kind, name, _ in nodes if kind == LOOKUP):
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
