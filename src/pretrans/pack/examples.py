"""Running the examples that stand inside rules."""

from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from pretrans.engine.tokens import Event
from pretrans.engine.transducer import Step
from pretrans.pack.pack import Pack
from pretrans.program.model import Example, Rule

__all__ = ["Event", "ExampleResult", "events", "run_examples"]

ACCOUNTS = {
    "rewritten": "took '{}' and wrote '{}'",
    "kept": "kept '{}'",
    "marked": "marked '{}' with the value '{}'",
    "joined": "joined '{}'",
    "split": "split '{}' into '{}'",
    "refused": "left '{}' as written: {}",
    "declined": "gave up '{}': {}",
}
FAILURES = ("refused", "declined")


class ExampleResult(NamedTuple):
    """How one example of a rule fared."""

    rule: Rule
    example: Example
    fault: str | None  # how the rule departs from the example

    @property
    def passed(self) -> bool:
        """A `todo` example is expected to have a fault."""
        return (self.fault is not None) == self.example.todo


def events(steps: list[Step]) -> Iterator[Event]:
    """The firings of these steps in the order of time, by character offset in the line."""
    for step in steps:
        if step.firings:
            offsets = [0, *accumulate(len(token.raw) for token in step.tokens)]
            for start, end, rule, outcome in step.firings:
                yield Event(offsets[start] + step.tokens[start].gap, offsets[end], rule, outcome)


def run_examples(pack: Pack) -> Iterator[ExampleResult]:
    """Run every example of every rule, at the rule's lowest level."""
    for rule in pack.program.rules:
        for example in rule.examples:
            happened = list(events(pack.steps(example.text, rule.level)))
            yield ExampleResult(rule, example, _fault(rule, example, happened))


def _fault(rule: Rule, example: Example, happened: list[Event]) -> str | None:
    text = example.text
    start, end = example.span or (0, len(text))
    near = [event for event in happened if event.start < end and start < event.end]
    own = [e for e in near if e.rule.name == rule.name and e.outcome.effect not in FAILURES]
    if example.never:
        return f"it fired: {_account(own, text)}" if own else None
    exact = [event for event in own if (event.start, event.end) == (start, end)]
    # Without braces, the one place where the rule fires is meant, leaving aside parts of it.
    is_one_place = all(own[-1].start <= event.start and event.end <= own[-1].end for event in own)
    if not exact and example.span is None and is_one_place:
        exact = own[-1:]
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
