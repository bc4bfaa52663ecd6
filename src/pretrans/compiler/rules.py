"""Compiling one rule: its pattern, its contexts and its expressions."""

from pretrans.compiler import syntax
from pretrans.compiler.atoms import Atoms
from pretrans.compiler.contexts import compile_context
from pretrans.compiler.expressions import Captures, captured, check_capture, compile_expression
from pretrans.compiler.nfa import Builder
from pretrans.compiler.problems import Problem, collecting, mistake
from pretrans.program.levels import HIGHEST_LEVEL, rank
from pretrans.program.model import Code, Context, Example, Rule
from pretrans.program.values import FIELDS

MAX_TWO_WAYS = 4  # contexts that can be satisfied on either side; each doubles a rule's size


def compile_rule(
    rule: syntax.RuleStatement, level: str, builder: Builder, atoms: Atoms, problems: list[Problem]
) -> Rule:
    """A rule in a pass of `level`, whose nodes go to `builder`. Mistakes go to `problems`."""
    place, own = rule.name.place, captured(rule.body)
    with collecting(problems):
        level = _lowest_level(rule, level)
        _check_verb(rule, level)
        _check_phrase(rule, own)
    captures: dict[str, int | None] = dict.fromkeys(own)
    contexts: list[Context] = []
    for context in rule.contexts:
        sides = () if context.negated else filter(None, (context.left, context.right))
        names = set().union(*map(captured, sides)) - set(captures)
        captures |= dict.fromkeys(names, len(contexts))
        with collecting(problems):
            if len(builder.nodes) <= builder.room:
                contexts += compile_context(context, builder, atoms, searched=bool(names))
    two_ways = sum(context.has_two_ways for context in contexts)
    if two_ways > MAX_TWO_WAYS:
        raise mistake(
            place, f"a rule may have {MAX_TWO_WAYS} `unless` lines with two sides, or `if near`."
        )

    def code(tree: syntax.Expression) -> Code:
        return _code(tree, captures, atoms, problems)

    takes_phrases = rule.verb in ("rule", "keep")
    return Rule(
        name=rule.name.text,
        verb=rule.verb,
        level=level,
        origin=str(place),
        mark=rule.mark.text if rule.mark else None,
        bodies=[builder.body(rule.body, place, takes_phrases) for _ in range(2**two_ways)],
        contexts=contexts,
        requirements=[code(requirement) for requirement in rule.requirements],
        output=code(rule.output) if rule.output else None,
        examples=[
            Example(e.text, e.span, e.output, e.never, e.todo, str(e.place)) for e in rule.examples
        ],
        conditions=tuple(code(condition) for condition in rule.conditions),
        head=rule.head.text if rule.head else min(own) if len(own) == 1 else None,
        fields=tuple((name.text, code(value)) for name, value in rule.fields),
        until=rule.until.text if rule.until else HIGHEST_LEVEL,
    )


def _code(tree: syntax.Expression, captures: Captures, atoms: Atoms, found: list[Problem]) -> Code:
    with collecting(found):
        return compile_expression(tree, captures, atoms)
    return []


def _lowest_level(rule: syntax.RuleStatement, level: str) -> str:
    if rule.since:
        if rank(rule.since.text) < rank(level):
            message = f"this rule's pass is in level {level}, so it cannot apply below that."
            raise mistake(rule.since.place, message)
        level = rule.since.text
    if rule.until and rank(rule.until.text) < rank(level):
        raise mistake(rule.until.place, f"this rule starts at {level}, so it would never apply.")
    return level


def _check_verb(rule: syntax.RuleStatement, level: str) -> None:
    place = rule.name.place
    if rule.verb == "rule" and rule.output is None:
        raise mistake(place, 'this rule has no output. Add -> "text", or use keep to protect.')
    if rule.verb == "rule" and level == "C0":
        raise mistake(place, "C0 only segments. Put rewrites under level C1 or above.")
    if rule.output and rule.verb not in ("rule", "split"):
        raise mistake(rule.output.name.place, f"'{rule.verb}' leaves the text as it is: no output.")
    if rule.mark and rule.verb in ("keep", "split"):
        message = "only rule, mark, join and keep whole make something that can have a class."
        raise mistake(rule.mark.place, message)


def _check_phrase(rule: syntax.RuleStatement, own: set[str]) -> None:
    for name in filter(None, (rule.head, *(name for name, _ in rule.fields))):
        if rule.verb != "rule" or not rule.mark:
            raise mistake(
                name.place,
                "`head` and `set` describe a phrase for later rules. Give this one a class:"
                f" rule {rule.name.text} as Phrase: …",
            )
        if name is not rule.head and name.text in FIELDS:
            raise mistake(name.place, f"every capture has a '{name.text}'. Choose another name.")
    if rule.head:
        check_capture(rule.head, dict.fromkeys(own))
