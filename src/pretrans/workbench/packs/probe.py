"""Finding a pattern in text, by giving a pack one more pass whose only rule keeps the matches."""

from collections.abc import Iterable
from pathlib import Path

from pretrans.compiler.assemble import Assembler, Grammar
from pretrans.compiler.compile import compile_grammar
from pretrans.compiler.problems import Place, Problem, RuleError
from pretrans.errors import PretransError
from pretrans.files import cache
from pretrans.files.sources import Sources, unchanged
from pretrans.pack.examples import Event
from pretrans.pack.pack import Pack
from pretrans.program.levels import HIGHEST_LEVEL, PAPER_LEVELS, rank
from pretrans.program.model import TEST, Pass, Program
from pretrans.workbench.packs.draft import PackDraft
from pretrans.workbench.sentence.walk import ignoring_taken, marks_tested

PROBE = "pretrans-probe"  # the name of the added pass and of its rule
FILE = "pattern"  # stands for the file in messages about the pattern
HEADING = f"level {HIGHEST_LEVEL}\npass {PROBE}\n"
OPENING = f"keep {PROBE}: "


def probing_pack(
    draft: PackDraft, pattern: str, level: str | None, untouched: bool = False, cached: bool = False
) -> tuple[Pack, str]:
    """Return a pack whose last pass finds `pattern`, and the level at which to run it.

    The pattern may use the pack's classes, patterns and lists, and end in `if` or `unless`. It
    reads the tokens that `level` leaves. Without a level it reads those of C0 or, if it names a
    mark, those left by the last pass that makes the mark. With `untouched`, it does not match
    words that a rule has taken, and the level is by default the draft's. `cached` is for a
    pattern that comes back in run after run.
    """
    level = draft.level(level) if level or untouched else None
    pattern, sources = " ".join(pattern.splitlines()).strip(), Sources(draft.unsaved)
    compiling = _compile_once if cached and not draft.unsaved else _compile
    base = draft.build(compiling(draft, pattern, sources))
    program, (*passes, probe) = base.program, base.program.passes
    if not untouched:
        program, probe = _seeing_taken(program, probe)
    tests = [program.tests[test] for kind, test, _ in probe.nodes if kind == TEST]
    marks = set() if level else marks_tested(program, tests)
    level = level or PAPER_LEVELS[0]
    needed = [
        index + 1
        for index, pass_ in enumerate(passes)
        if rank(pass_.level) <= rank(level) or any(rule.mark in marks for rule in pass_.rules)
    ]
    passes = passes[: max(needed, default=0)]
    level = max([level, *(pass_.level for pass_ in passes)], key=rank)
    probe = probe._replace(level=level, rules=[rule._replace(level=level) for rule in probe.rules])
    program = program._replace(passes=[*passes, probe])
    return Pack(program, base.lexicons, base.dictionary, base.analyser), level


def probe_matches(happened: Iterable[Event]) -> list[Event]:
    """Return the matches of the pattern, among the events of a line in a probing pack."""
    return [e for e in happened if e.rule.name == PROBE and e.outcome.effect == "kept"]


def _compile_once(draft: PackDraft, pattern: str, sources: Sources) -> Program:
    key = ("probe", pattern, draft.entry, draft.entry.resolve())
    if (stored := cache.fetch(key)) and unchanged(stored[0]):
        program = Program.from_json(stored[1])
        if program.outlines == draft.program.outlines:
            return program
    program = _compile(draft, pattern, sources)
    cache.store(key, [sources.seen, program])
    return program


def _compile(draft: PackDraft, pattern: str, sources: Sources) -> Program:
    if not pattern:
        raise PretransError("the pattern is empty")
    assembler = Assembler(Grammar(draft.entry.resolve().parent.name), sources)
    assembler.read(draft.entry)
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
    """Make a problem point into the pattern as the user wrote it."""
    if problem.place.file != FILE:
        return problem
    column = max(problem.place.column - len(OPENING), 1)
    message = problem.message.partition(" It should look like: keep")[0]
    return Problem(Place(FILE, 1, column, pattern, problem.place.length), message)


def _seeing_taken(program: Program, probe: Pass) -> tuple[Program, Pass]:
    """Let the probe's pattern match words that earlier rules took."""
    tests, nodes, body = list(program.tests), list(probe.nodes), probe.rules[0].bodies
    for index in range(body[0].exit, body[-1].stop):
        operation, argument, following = nodes[index]
        if operation == TEST:
            nodes[index] = (TEST, len(tests), following)
            tests.append(ignoring_taken(tests[argument]))
    return program._replace(tests=tests), probe._replace(nodes=nodes)
