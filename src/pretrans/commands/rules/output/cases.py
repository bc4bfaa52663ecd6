"""The results of a test run, for people and for CI."""

from collections import Counter
from xml.etree import ElementTree

import click

from pretrans.commands.rules.output.terminal import by_level, faint, paint, strong
from pretrans.files.access import writing
from pretrans.workbench.testing.suite import FAILING, STATUSES, Case, OutputDifference, word_changes
from pretrans.workbench.wording import place

COLOURS = {"passed": "green", "failed": "red", "new": "yellow"}


def case_lines(case: Case) -> list[str]:
    """Return the lines that show a case: its status, place, differences and notes."""
    heading = strong(case.status.upper(), COLOURS.get(case.status))
    subject = paint(case.text) if case.golden else f"{strong(case.group)}: {paint(case.text)}"
    lines = [f"{heading} {faint(place(case.origin))}  {subject}"]
    if case.status == "new" and case.outputs:
        lines += [f"    {by_level(level, level)}  {paint(o)}" for level, o in case.outputs.items()]
    for difference in case.differences:
        lines += _difference_lines(difference)
    return [*lines, *(f"    {paint(note)}" for note in case.notes), ""]


def _difference_lines(difference: OutputDifference) -> list[str]:
    (level, *later), old, new = difference.levels, *(line.split() for line in difference[1:])
    changes = word_changes(old, new)
    removed = {n for a, b, _, _ in changes for n in range(a, b)}
    added = {n for _, _, a, b in changes for n in range(a, b)}

    def marked(words: list[str], changed: set[int], colour: str) -> str:
        return " ".join(
            strong(w, colour) if n in changed else paint(w) for n, w in enumerate(words)
        )

    return [
        f"    {by_level(level, level)}  expected  {marked(old, removed, 'red')}",
        f"        got       {marked(new, added, 'green')}",
        *[faint(f"        likewise at {', '.join(later)}")] * bool(later),
    ]


def counts(cases: list[Case]) -> dict[str, int]:
    """Return the number of cases with each status."""
    counter = Counter(case.status for case in cases)
    return {status: counter[status] for status in STATUSES}


def summary(pack: str, cases: list[Case]) -> str:
    """Return a line such as "ja-fr: 8 passed, 1 failed"."""
    parts = [
        paint(f"{count} {status}", COLOURS.get(status))
        for status, count in counts(cases).items()
        if count or status == "passed"
    ]
    return f"{strong(pack)}: {', '.join(parts)}"


def write_junit(path: str, pack: str, cases: list[Case]) -> None:
    """Write the cases to `path` as JUnit XML. Those that neither pass nor fail count as skipped."""
    failures = sum(case.status in FAILING for case in cases)
    skipped = sum(case.status != "passed" for case in cases) - failures
    figures = {"tests": len(cases), "failures": failures, "errors": 0, "skipped": skipped}
    attributes = {"name": paint(pack)} | {name: str(count) for name, count in figures.items()}
    root = ElementTree.Element("testsuites")
    suite = ElementTree.SubElement(root, "testsuite", attributes)
    for case in cases:
        file, _, line = paint(place(case.origin)).rpartition(":")
        names = {"classname": paint(f"{pack}.{case.group}"), "name": paint(case.text)}
        element = ElementTree.SubElement(suite, "testcase", names, file=file, line=line)
        if case.status != "passed":
            kind = "failure" if case.status in FAILING else "skipped"
            message = paint(case.notes[0]) if case.notes else "no output has been accepted yet"
            result = ElementTree.SubElement(element, kind, message=message)
            result.text = click.unstyle("\n".join(case_lines(case)))
    ElementTree.indent(root)
    with writing(path) as file_:
        file_.write(ElementTree.tostring(root, encoding="utf-8", xml_declaration=True) + b"\n")
