"""Why a rule did or did not fire in a sentence."""

from itertools import accumulate
from typing import NamedTuple

from pretrans.analysers.normalise import fold
from pretrans.errors import PretransError, did_you_mean
from pretrans.pack.examples import Event, events
from pretrans.pack.pack import Pack
from pretrans.program.model import TAKEN, Context, Fragment, Rule, Test
from pretrans.workbench.sentence.reasons import Failure, failures
from pretrans.workbench.sentence.trace import outcome_of
from pretrans.workbench.sentence.walk import Walk, Walker, edge_atoms, holds, marks_tested
from pretrans.workbench.wording import MAX_LISTED, listed, place

MAX_TOKENS = 500  # every start is tried, so the work grows with the square
MAX_MISSES = 8


class Finding(NamedTuple):
    start: int
    end: int
    verdict: str  # fired, refused, blocked, taken, stopped or skipped
    message: str
    details: tuple[str, ...] = ()


class Diagnosis(NamedTuple):
    rule: Rule
    pass_name: str
    tokens: list[str]  # what the rule's pass read
    findings: list[Finding]


def find_rule(pack: Pack, name: str) -> Rule:
    rules = {rule.name: rule for rule in pack.program.rules}
    if name not in rules:
        hint = did_you_mean(name, rules) or " Is --pack missing?"
        raise PretransError(f"{pack.name} has no rule '{name}'.{hint}")
    return rules[name]


def diagnose(pack: Pack, text: str, rule: Rule, level: str, at: str | None = None) -> Diagnosis:
    """With `at`, only what the rule makes of the places where those words stand."""
    inquiry = _Inquiry(pack, text, rule)
    findings = inquiry.findings(inquiry.starts(at))
    if rule.level > level:
        message = f"the rule is in level {rule.level}, and --level stops at {level}"
        findings = [Finding(0, len(text), "skipped", message)]
    shown = [
        f"{token.text}:{token.mark}" if token.mark else token.text for token in inquiry.step.tokens
    ]
    return Diagnosis(rule, inquiry.step.pass_.name, shown, findings)


class _Inquiry:
    """Positions here count tokens of the rule's pass; findings count characters."""

    def __init__(self, pack: Pack, text: str, rule: Rule) -> None:
        steps = pack.steps(text, rule.level)
        index = next(n for n, step in enumerate(steps) if rule in step.pass_.rules)
        self.step = step = steps[index]
        if len(step.tokens) > MAX_TOKENS:
            raise PretransError(f"--rule explains a sentence of up to {MAX_TOKENS} tokens")
        self._program, self._text, self._rule = pack.program, text, rule
        self._earlier, self._rivals = list(events(steps[:index])), list(events([step]))
        self._walker = Walker(pack.program, step.pass_)
        self._atoms = [symbol.atoms for symbol in step.symbols]
        edge = edge_atoms(pack.program)
        self._edged = [edge, *self._atoms, edge]
        self._offsets = [0, *accumulate(len(token.raw) for token in step.tokens)]

    def starts(self, at: str | None) -> list[int]:
        texts = [token.text.replace(" ", "") for token in self.step.tokens]
        if at is None:
            return list(range(len(texts)))
        line, words = "".join(texts), fold(at).replace(" ", "")
        owners = [index for index, text in enumerate(texts) for _ in text]
        starts = {owners[n] for n in range(len(line)) if words and line.startswith(words, n)}
        if not starts:
            raise PretransError(f"--at {at} is not in this sentence")
        return sorted(starts)

    def findings(self, starts: list[int]) -> list[Finding]:
        body = self._rule.bodies[0]
        found: list[Finding] = []
        misses: list[tuple[float, Finding]] = []
        fired = {f.start: f.end for f in self.step.firings if f.rule.name == self._rule.name}
        told = 0  # a match or a miss inside an earlier one adds nothing
        for start in starts:
            walk = self._walker.walk(body, self._atoms, start, over_taken=True)
            ends = {fired[start]} if start in fired else set()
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
            findings.append(Finding(len(self._text), len(self._text), "stopped", message))
        return sorted(findings, key=lambda finding: finding.start)

    def _no_start(self, starts: list[int]) -> Finding:
        tests = self._walker.walk(self._rule.bodies[0], [], 0, over_taken=True).waiting
        words: dict[str, dict[str, None]] = {}  # by the reason for which they fail
        for start in starts:
            reasons = {failure.reason for failure in self._failures(tests, start)}
            if len(reasons) == 1 and (reason := reasons.pop()):
                words.setdefault(reason, {})[self.step.tokens[start].text] = None
        details = [f"{' '.join(texts)}: {reason}" for reason, texts in words.items()]
        message = f"no token passes its first test, {listed(test.written for test in tests)}"
        return Finding(0, 0, "stopped", message, (*details,))

    def _failures(self, tests: list[Test], at: int) -> list[Failure]:
        if not 0 <= at < len(self._atoms):
            return []
        return failures(self._program, tests, self.step.tokens[at], self._atoms[at])

    def _span(self, start: int, end: int) -> tuple[int, int]:
        return self._offsets[start] + self.step.tokens[start].gap, self._offsets[end]

    def _words(self, start: int, end: int) -> str:
        """Those between two positions of the line with its edges."""
        if min(end - 1, len(self._atoms)) <= max(start - 1, 0):
            return "the edge of the line"
        first, last = self._span(max(start - 1, 0), min(end - 1, len(self._atoms)))
        return f"'{self._text[first:last]}'"

    def _match(self, start: int, end: int) -> Finding:
        span = self._span(start, end)
        rivals = _overlapping(self._rivals, span)
        if rivals and rivals[0][:3] == (*span, self._rule):
            verdict = "refused" if rivals[0].outcome.effect == "refused" else "fired"
            return Finding(*span, verdict, outcome_of(rivals[0]))
        blocks = [b for context in self._rule.contexts if (b := self._block(context, start, end))]
        if taken := [n for n in range(start, end) if TAKEN in self._atoms[n]]:
            taker = _overlapping(self._earlier, self._span(taken[0], taken[0] + 1))[-1]
            message = f"the pattern matches, but in an earlier pass {self._account(taker)}"
            return Finding(*span, "taken", message, tuple(f"also, {block}" for block in blocks))
        if blocks:
            return Finding(
                *span, "blocked", f"the pattern matches, but {blocks[0]}", (*blocks[1:],)
            )
        rival = rivals[0]
        why = "is longer" if rival.end > span[1] else "comes first in the pass"
        why = "starts earlier" if rival.start < span[0] else why
        message = f"the pattern matches, but another match {why}: {self._account(rival)}"
        return Finding(*span, "taken", message)

    def _account(self, event: Event) -> str:
        rule, text = event.rule, self._text[event.start : event.end]
        return f"{rule.name} ({place(rule.origin)}) took '{text}' ({outcome_of(event)})"

    def _block(self, context: Context, start: int, end: int) -> str | None:
        """How a context stands in the way of a match, if it does."""
        sides: dict[str, str | None] = {}
        if context.left:
            sides["before"] = self._left_words(context.left, start + 1)
        if context.right:
            ends = self._walker.walk(context.right, self._edged, end + 1).ends
            sides["after"] = self._words(end + 1, ends[-1]) if ends else None
        if all(sides.values()) != context.negated:
            return None
        if context.negated:
            seen = " and ".join(f"{words} stands {side} it" for side, words in sides.items())
            return f"`{context.written}` forbids it: {seen}"
        failed: list[Failure] = []
        if context.right and not sides["after"]:
            walk = self._walker.walk(context.right, self._edged, end + 1)
            seen = f"{self._words(end + 1, walk.stop + 1)} stands after it"
            failed = self._failures(walk.waiting, walk.stop - 1)
        elif context.left:
            seen = f"{self._words(start, start + 1)} stands before it"
            tests = self._walker.last_tests(context.left)
            if not any(holds(test.need, test.forbid, self._edged[start]) for test in tests):
                failed = self._failures(tests, start - 1)
        reason = f", and {failed[0].reason}" if len(failed) == 1 and failed[0].reason else ""
        return f"`{context.written}` does not hold: {seen}{reason}"

    def _left_words(self, side: Fragment, stop: int) -> str | None:
        before = self._edged[:stop]
        starts = (n for n in range(stop) if stop in self._walker.walk(side, before, n).ends)
        return next((self._words(start, stop) for start in starts), None)

    def _miss(self, start: int, walk: Walk) -> tuple[float, Finding]:
        """A match that broke off, and how far it had come."""
        if walk.stop == len(self._atoms):
            wanted = listed(test.written for test in walk.waiting)
            message = f"the line ends where the pattern needs {wanted}"
            return walk.stop - start, Finding(*self._span(start, walk.stop), "stopped", message)
        token = self.step.tokens[walk.stop]
        failed = self._failures(walk.waiting, walk.stop)
        after = f"after {self._words(start + 1, walk.stop + 1)}, " if walk.stop > start else ""
        message = f"{after}the token '{token.text}' fails {listed(f.written for f in failed)}"
        details = [f"{f.written}: {f.reason}" for f in failed if f.reason][:MAX_LISTED]
        earlier = _overlapping(self._earlier, self._span(walk.stop, walk.stop + 1))
        makers = [event for event in earlier if event.rule.verb not in ("rule", "keep", "split")]
        if makers and token.mark not in marks_tested(self._program, walk.waiting):
            details.append(f"the token was made when {self._account(makers[-1])}")
        finding = Finding(*self._span(start, walk.stop + 1), "stopped", message, (*details,))
        return walk.stop - start + 0.5 * any(failure.near for failure in failed), finding


def _overlapping(happened: list[Event], span: tuple[int, int]) -> list[Event]:
    return [event for event in happened if event.start < span[1] and span[0] < event.end]
