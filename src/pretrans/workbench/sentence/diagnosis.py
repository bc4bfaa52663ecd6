"""Why a rule did or did not fire in a sentence."""

from itertools import accumulate
from typing import NamedTuple

from pretrans.analysers.normalise import fold
from pretrans.engine.transducer import Step
from pretrans.errors import PretransError, did_you_mean
from pretrans.pack.examples import FAILURES, Event, events
from pretrans.pack.pack import Pack
from pretrans.program.levels import rank
from pretrans.program.model import TAKEN, Program, Rule, Test
from pretrans.workbench.sentence.contexts import ContextReader
from pretrans.workbench.sentence.phrases import shown_tokens
from pretrans.workbench.sentence.reasons import Failure, failures
from pretrans.workbench.sentence.tags import TaggedLine
from pretrans.workbench.sentence.trace import outcome_of
from pretrans.workbench.sentence.walk import Walk, Walker, marks_tested
from pretrans.workbench.wording import MAX_LISTED, listed, place

MAX_TOKENS = 500  # every start is tried, so the work grows with the square
MAX_MISSES = 8
TOOK = ("fired", "refused")  # the verdicts where the rule had its turn and used it


class RuleFinding(NamedTuple):
    """What a rule made of the characters from `start` up to `end`."""

    start: int
    end: int
    verdict: str  # fired, refused, declined, blocked, taken, stopped or skipped
    message: str
    details: tuple[str, ...] = ()


class Diagnosis(NamedTuple):
    """What one rule made of one sentence."""

    rule: Rule
    pass_name: str
    tokens: list[str]  # what the rule's pass read; if it repeats, in its last round
    findings: list[RuleFinding]


def find_rule(pack: Pack, name: str) -> Rule:
    """Return the pack's rule of this name. Raises PretransError if there is none."""
    rules = {rule.name: rule for rule in pack.program.rules}
    if name not in rules:
        hint = did_you_mean(name, rules) or " Is --pack missing?"
        raise PretransError(f"{pack.name} has no rule '{name}'.{hint}")
    return rules[name]


def diagnose(
    pack: Pack, text: str, rule: Rule, level: str, at: str | int | None = None
) -> Diagnosis:
    """Say where a rule fires in a sentence at `level`, and why not at its nearest misses.

    `at` asks only about the places where certain words start, or the token at a character offset.
    """
    line = TaggedLine(text)
    steps = pack.steps(text, level if rule.applies_at(level) else rule.level)
    rounds = [n for n, step in enumerate(steps) if any(r is rule for r in step.pass_.rules)]
    inquiries = [_Inquiry(pack.program, line, rule, steps[: index + 1]) for index in rounds]
    # Earlier rounds of a pass that repeats count only for what the rule took in them.
    findings = [each for inquiry in inquiries[:-1] for each in inquiry.firings(at)]
    for finding in inquiries[-1].findings(at):
        inside = (
            f.start <= finding.start and finding.end <= f.end for f in findings if f.verdict in TOOK
        )
        if finding.verdict in TOOK or len(rounds) == 1 or not any(inside):
            findings.append(finding)
    findings = [
        RuleFinding(*line.span(f.start, f.end), f.verdict, f.message, f.details) for f in findings
    ]
    if not rule.applies_at(level):
        findings = [RuleFinding(0, len(text), "skipped", _out_of_level(rule, level))]
    last = steps[rounds[-1]]
    findings.sort(key=lambda finding: finding.start)
    return Diagnosis(rule, last.pass_.name, shown_tokens(last.tokens), findings)


def _out_of_level(rule: Rule, level: str) -> str:
    if rank(rule.level) > rank(level):
        return f"the rule is in level {rule.level}, and --level stops at {level}"
    return f"the rule applies only until {rule.until}, and the level is {level}"


class _Inquiry:
    """A look at a rule in the last of `steps`.

    Positions here count the tokens of that step. Findings count the characters of the line
    without its tags.
    """

    def __init__(self, program: Program, line: TaggedLine, rule: Rule, steps: list[Step]) -> None:
        self._step = step = steps[-1]
        if len(step.tokens) > MAX_TOKENS:
            raise PretransError(f"--rule explains a sentence of up to {MAX_TOKENS} tokens")
        self._program, self._line, self._rule = program, line, rule
        self._earlier = [e for e in events(steps[:-1]) if e.outcome.effect != "declined"]
        self._rivals = [e for e in events([step]) if e.outcome.effect != "declined"]
        self._own = {(f.start, f.end): f.outcome for f in step.firings if f.rule.name == rule.name}
        self._walker = Walker(program, step.pass_)
        self._atoms = [symbol.atoms for symbol in step.symbols]
        self._contexts = ContextReader(program, self._walker, step.tokens, self._atoms, self._quote)
        self._offsets = [0, *accumulate(len(token.raw) for token in step.tokens)]

    def firings(self, at: str | int | None) -> list[RuleFinding]:
        """Return only the places that the rule took."""
        starts = self._starts(at)
        found = (self._match(start, end) for start, end in self._own if start in starts)
        return [finding for finding in found if finding.verdict in TOOK]

    def findings(self, at: str | int | None) -> list[RuleFinding]:
        """Return the places that the rule's pattern matches, and its nearest misses."""
        body, starts = self._rule.bodies[0], self._starts(at)
        found: list[RuleFinding] = []
        misses: list[tuple[float, RuleFinding]] = []
        told = 0  # a match or a miss inside an earlier one adds nothing
        for start in starts:
            walk = self._walker.walk(body, self._atoms, start, over_taken=True)
            ends = {end for first, end in self._own if first == start}
            if walk.ends and walk.ends[-1] > told:
                ends.add(walk.ends[-1])  # the longest match, which a context may have cut short
            found += [self._match(start, end) for end in sorted(ends)]
            if walk.stop >= told + (walk.stop > start) and walk.stop not in walk.ends:
                misses.append(self._miss(start, walk))
            told = max(told, walk.stop)
        # The places where the rule could not even start matter only if there is no other.
        ranked = sorted((m for m in misses if m[0] or len(starts) == 1), key=lambda m: -m[0])
        if not ranked and not found:
            return [self._no_start(starts)]
        findings = [*found, *(finding for _, finding in ranked[:MAX_MISSES])]
        if len(ranked) > MAX_MISSES:
            message = f"and at {len(ranked) - MAX_MISSES} more places. Choose one with --at WORDS"
            end = len(self._line.plain)
            findings.append(RuleFinding(end, end, "stopped", message))
        return findings

    def _starts(self, at: str | int | None) -> list[int]:
        texts = [token.text.replace(" ", "") for token in self._step.tokens]
        if at is None:
            return list(range(len(texts)))
        if isinstance(at, int):
            ends = (self._line.span(0, offset)[1] for offset in self._offsets[1:])
            return [index for index, end in enumerate(ends) if at < end][:1]
        line, words = "".join(texts), fold(at).replace(" ", "")
        owners = [index for index, text in enumerate(texts) for _ in text]
        starts = {owners[n] for n in range(len(line)) if words and line.startswith(words, n)}
        if not starts:
            raise PretransError(f"--at {at} is not in this sentence")
        return sorted(starts)

    def _no_start(self, starts: list[int]) -> RuleFinding:
        tests = self._walker.walk(self._rule.bodies[0], [], 0, over_taken=True).waiting
        words: dict[str, dict[str, None]] = {}  # by the reason for which they fail
        for start in starts:
            reasons = {failure.reason for failure in self._failures(tests, start)}
            if len(reasons) == 1 and (reason := reasons.pop()):
                words.setdefault(reason, {})[self._step.tokens[start].text] = None
        details = [f"{' '.join(texts)}: {reason}" for reason, texts in words.items()]
        message = f"no token passes its first test, {listed(test.written for test in tests)}"
        return RuleFinding(0, 0, "stopped", message, (*details,))

    def _failures(self, tests: list[Test], at: int) -> list[Failure]:
        return failures(self._program, tests, self._step.tokens[at], self._atoms[at])

    def _span(self, start: int, end: int) -> tuple[int, int]:
        return self._offsets[start] + self._step.tokens[start].gap, self._offsets[end]

    def _quote(self, start: int, end: int) -> str:
        first, last = self._span(start, end)
        return f"'{self._line.plain[first:last]}'"

    def _match(self, start: int, end: int) -> RuleFinding:
        """Say what became of tokens that the pattern matches."""
        span = self._span(start, end)
        if outcome := self._own.get((start, end)):
            [event] = self._line.placed([Event(*span, self._rule, outcome)])
            effect = event.outcome.effect
            return RuleFinding(*span, effect if effect in FAILURES else "fired", outcome_of(event))
        obstacles = (self._contexts.obstacle(each, start, end) for each in self._rule.contexts)
        blocks = list(dict.fromkeys(filter(None, obstacles)))
        free = self._walker.walk(self._rule.bodies[0], self._atoms[:end], start)
        if end not in free.ends:
            taken = (
                n for n in range(min(free.stop, end - 1), start - 1, -1) if TAKEN in self._atoms[n]
            )
            first = next(taken, start)
            taker = _overlapping(self._earlier, self._span(first, first + 1))[-1]
            message = f"the pattern matches, but in an earlier pass {self._account(taker)}"
            return RuleFinding(*span, "taken", message, tuple(f"also, {each}" for each in blocks))
        if blocks:
            message = f"the pattern matches, but {blocks[0]}"
            return RuleFinding(*span, "blocked", message, (*blocks[1:],))
        for rival in _overlapping(self._rivals, span)[:1]:
            why = "is longer" if rival.end > span[1] else "comes first in the pass"
            why = "starts earlier" if rival.start < span[0] else why
            message = f"the pattern matches, but another match {why}: {self._account(rival)}"
            return RuleFinding(*span, "taken", message)
        message = "the pattern matches, but the rule gave way too often here to be tried again"
        return RuleFinding(*span, "declined", message)

    def _account(self, event: Event) -> str:
        rule, text = event.rule, self._line.plain[event.start : event.end]
        return f"{rule.name} ({place(rule.origin)}) took '{text}' ({outcome_of(event)})"

    def _miss(self, start: int, walk: Walk) -> tuple[float, RuleFinding]:
        """Return a match that broke off, after a measure of how far it had come."""
        if walk.stop == len(self._atoms):
            wanted = listed(test.written for test in walk.waiting)
            message = f"the line ends where the pattern needs {wanted}"
            return walk.stop - start, RuleFinding(*self._span(start, walk.stop), "stopped", message)
        token = self._step.tokens[walk.stop]
        failed = self._failures(walk.waiting, walk.stop)
        after = f"after {self._quote(start, walk.stop)}, " if walk.stop > start else ""
        message = f"{after}the token '{token.text}' fails {listed(f.written for f in failed)}"
        details = [f"{f.written}: {f.reason}" for f in failed if f.reason][:MAX_LISTED]
        earlier = _overlapping(self._earlier, self._span(walk.stop, walk.stop + 1))
        makers = [event for event in earlier if event.rule.verb not in ("rule", "keep", "split")]
        if makers and token.mark not in marks_tested(self._program, walk.waiting):
            details.append(f"the token was made when {self._account(makers[-1])}")
        finding = RuleFinding(*self._span(start, walk.stop + 1), "stopped", message, (*details,))
        return walk.stop - start + 0.5 * any(failure.near for failure in failed), finding


def _overlapping(happened: list[Event], span: tuple[int, int]) -> list[Event]:
    return [event for event in happened if event.start < span[1] and span[0] < event.end]
