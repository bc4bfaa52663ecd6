"""The results of a pack's tests."""

from collections import Counter

from pretrans.errors import PretransError
from pretrans.studio.project import Json, Project
from pretrans.studio.version import PackVersion
from pretrans.workbench.testing.suite import (
    STATUSES,
    OutputDifference,
    run_tests,
    word_changes,
)


def tests_view(project: Project, version: PackVersion) -> Json:
    """Run the tests of a version, and describe those that need the user's attention."""
    if version.errors:
        message = "Mend the error that is listed under the editor first."
        return {"counts": {}, "tests": [], "error": message}
    try:
        cases = run_tests(version.draft)
    except PretransError as error:
        return {"counts": {}, "tests": [], "error": project.shortened(str(error))}
    examples = {e.origin: e.text for rule in version.rules.values() for e in rule.examples}
    own = set(project.folder.names())
    tests = []
    for case in sorted(cases, key=lambda case: STATUSES.index(case.status)):
        if case.status == "passed":
            continue
        place = project.origin(case.origin)
        if case.status == "todo" and place["file"] not in own:
            continue  # the known faults of the base pack are not the user's to mend
        tests.append(
            {
                "status": case.status,
                "text": case.text,
                "sentence": examples.get(case.origin, case.text),
                "place": place,
                "acceptable": bool(case.outputs),
                "notes": [project.shortened(note) for note in case.notes],
                "differences": [_difference(difference) for difference in case.differences],
            }
        )
    counts = Counter(test["status"] for test in tests)
    counts["passed"] = sum(case.status == "passed" for case in cases)
    return {"counts": {s: counts[s] for s in STATUSES if counts[s]}, "tests": tests}


def _difference(difference: OutputDifference) -> Json:
    expected, actual = difference.expected.split(), difference.actual.split()
    parts, at = [], 0
    for start, end, first, last in word_changes(expected, actual):
        parts += [("same", expected[at:start]), ("expected", expected[start:end])]
        parts.append(("actual", actual[first:last]))
        at = end
    parts.append(("same", expected[at:]))
    return {"levels": difference.levels, "parts": [(k, " ".join(w)) for k, w in parts if w]}
