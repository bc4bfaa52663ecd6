"""Running the examples that stand inside rules."""

from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from pretrans.engine.actions import Outcome
from pretrans.engine.transducer import Step
from pretrans.pack.pack import Pack
from pretrans.program.model import Example, Rule

ACCOUNTS = {
    "rewritten": "took '{}' and wrote '{}'",
    "kept": "kept '{}'",
    "marked": "marked '{}' with the value '{}'",
    "joined": "joined '{}'",
    "split": "split '{}' into '{}'",
    "refused": "left '{}' as written: {}",
}


class Event(NamedTuple):
    """A firing, by character offset in the line."""

    start: int
    end: int
    rule: Rule
    outcome: Outcome


class Verdict(NamedTuple):
    rule: Rule
    example: Example
    fault: str | None  # how the rule departs from the example

    @property
    def passed(self) -> bool:
        """A `todo` example is expected to have a fault."""
        return (self.fault is not None) == self.example.todo


def events(steps: list[Step]) -> Iterator[Event]:
    for step in steps:
        if step.firings:
            offsets = [0, *accumulate(len(token.raw) for token in step.tokens)]
            for start, end, rule, outcome in step.firings:
                yield Event(offsets[start] + step.tokens[start].gap, offsets[end], rule, outcome)


def run_examples(pack: Pack) -> Iterator[Verdict]:
    for rule in pack.program.rules:
        for example in rule.examples:
            happened = list(events(pack.steps(example.text, rule.level)))
            yield Verdict(rule, example, _fault(rule, example, happened))


def _fault(rule: Rule, example: Example, happened: list[Event]) -> str | None:
    text = example.text
    start, end = example.span or (0, len(text))
    near = [event for event in happened if event.start < end and start < event.end]
    own = [e for e in near if e.rule.name == rule.name and e.outcome.effect != "refused"]
    if example.never:
        return f"it fired: {_account(own, text)}" if own else None
    exact = [event for event in own if (event.start, event.end) == (start, end)]
    if not exact and example.span is None and len(own) == 1:
        exact = own  # without braces, the one place where the rule fires is meant
    if not exact:
        return f"it did not take '{text[start:end]}': {_account(near, text) or 'no rule did'}"
    if example.output not in (None, exact[0].outcome.result):
        return f"it gave '{exact[0].outcome.result}', not '{example.output}'"
    return None


def _account(happened: list[Event], text: str) -> str:
    return "; ".join(
        f"{rule.name} " + ACCOUNTS[outcome.effect].format(text[start:end], outcome.result)
        for start, end, rule, outcome in happened
    )
