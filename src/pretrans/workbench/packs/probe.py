"""Searching text with a pattern: a pack with one more pass, whose only rule keeps what it finds."""

from collections.abc import Iterator
from pathlib import Path

from pretrans.compiler.assemble import Assembler, Grammar
from pretrans.compiler.compile import compile_grammar
from pretrans.compiler.problems import Place, Problem, RuleError
from pretrans.engine.transducer import Step
from pretrans.errors import PretransError
from pretrans.files.sources import Sources
from pretrans.pack.examples import events
from pretrans.pack.pack import Pack
from pretrans.program.glossary import GLOSSARY, with_glossary
from pretrans.program.model import LEVELS, TEST, Pass, Program
from pretrans.workbench.sentence.walk import ignoring_taken, marks_tested

NAME = "pretrans-probe"
FILE = "pattern"
HEADING = f"level {LEVELS[-1]}\npass {NAME}\n"
OPENING = f"keep {NAME}: "


class Probe:
    """The pattern may use the pack's classes, patterns and lists, and end in `if` or `unless`.

    It reads the tokens that `level` leaves. Without a level it reads those of C0 or, if it names
    a mark, those that the last pass to make that mark leaves.
    """

    def __init__(
        self, base: Pack, entry: Path, pattern: str, level: str | None, untouched: bool = False
    ) -> None:
        """`base` is the pack that starts at `entry`, as loaded with the user's options."""
        program = _compile(entry, " ".join(pattern.splitlines()).strip())
        *passes, probe = program.passes
        if not untouched:
            program, probe = _seeing_taken(program, probe)
        kept = {rule.name for rule in base.program.rules}
        passes = [
            pass_._replace(rules=[rule for rule in pass_.rules if rule.name in kept])
            for pass_ in passes
        ]
        program = program._replace(passes=passes)
        if GLOSSARY in base.lexicons:
            program = with_glossary(program, max(map(len, base.lexicons[GLOSSARY].rows), default=1))
        tests = [program.tests[test] for kind, test, _ in probe.nodes if kind == TEST]
        marks = set() if level else marks_tested(program, tests)
        needed = [
            index + 1
            for index, pass_ in enumerate(program.passes)
            if pass_.level <= (level or LEVELS[0]) or any(r.mark in marks for r in pass_.rules)
        ]
        passes = [*program.passes[: max(needed, default=0)], probe]
        self.pack = Pack(program._replace(passes=passes), base.lexicons, base.dictionary)

    def steps(self, line: str) -> list[Step]:
        """The last is the probe's own."""
        return self.pack.steps(line, LEVELS[-1])

    def spans(self, line: str) -> Iterator[tuple[int, int]]:
        for event in events(self.steps(line)[-1:]):
            if event.outcome.effect != "refused":
                yield event.start, event.end


def _compile(entry: Path, pattern: str) -> Program:
    if not pattern:
        raise PretransError("the pattern is empty")
    assembler = Assembler(Grammar(entry.resolve().parent.name), Sources())
    assembler.read(entry)
    grammar = assembler.grammar
    # A shell takes the quotes off "午後", and only a word can be meant.
    if pattern.isalnum() and not pattern.isascii() and pattern not in grammar.shapes:
        pattern = f'"{pattern}"'
    assembler.read_text(HEADING + OPENING + pattern, Path(FILE))
    try:
        return compile_grammar(grammar)
    except RuleError as error:
        raise RuleError(_in_pattern(problem, pattern) for problem in error.problems) from None


def _in_pattern(problem: Problem, pattern: str) -> Problem:
    if problem.place.file != FILE:
        return problem
    column = max(problem.place.column - len(OPENING), 1)
    message = problem.message.partition(" It should look like: keep")[0]
    return Problem(Place(FILE, 1, column, pattern), message)


def _seeing_taken(program: Program, probe: Pass) -> tuple[Program, Pass]:
    tests, nodes, body = list(program.tests), list(probe.nodes), probe.rules[0].bodies
    for index in range(body[0].exit, body[-1].stop):
        operation, argument, following = nodes[index]
        if operation == TEST:
            nodes[index] = (TEST, len(tests), following)
            tests.append(ignoring_taken(tests[argument]))
    return program._replace(tests=tests), probe._replace(nodes=nodes)
