"""What to underline: errors, warnings, and examples and golden sentences that fail."""

from collections.abc import Iterator
from pathlib import Path

from lsprotocol import types

from pretrans.editor.documents import OpenDocuments
from pretrans.editor.positions import PositionConverter
from pretrans.errors import PretransError
from pretrans.files.shipped import ENTRY
from pretrans.workbench.checks import check
from pretrans.workbench.navigation.locations import (
    Location,
    location_of,
    split_lines,
    whole_line,
)
from pretrans.workbench.packs.draft import PackDraft
from pretrans.workbench.testing.suite import FAILING, Case, run_tests

Severity = types.DiagnosticSeverity
Underline = tuple[Location, Severity, str]
MAX_IN_FILE = 200


def diagnose_documents(
    documents: OpenDocuments, converter: PositionConverter, thorough: bool
) -> dict[Path, list[types.Diagnostic]]:
    """Return the diagnostics of the packs of all open documents, by file.

    Errors are quick to find. Warnings and failing tests are looked for only if `thorough`.
    """
    drafts = dict.fromkeys(filter(None, map(documents.pack_of, documents.texts)))
    underlines = dict.fromkeys(each for draft in drafts for each in _underlines(draft, thorough))
    found: dict[Path, list[types.Diagnostic]] = {}
    for location, severity, message in underlines:
        in_file = found.setdefault(Path(location.file).resolve(), [])
        if len(in_file) < MAX_IN_FILE:
            where = converter.range(location)
            in_file.append(types.Diagnostic(where, message, severity, source="pretrans"))
    return found


def _underlines(draft: PackDraft, thorough: bool) -> Iterator[Underline]:
    if draft.entry.name != ENTRY and draft.entry.with_name(ENTRY).is_file():
        message = f'{ENTRY} does not read this file. Add to it: include "{draft.entry.name}"'
        yield Location(str(draft.entry), 1, 1, 2), Severity.Information, message
    problems = check(draft, warnings=thorough)
    for problem in problems:
        severity = Severity.Error if problem.severity == "error" else Severity.Warning
        yield location_of(problem.place, draft), severity, problem.message
    if thorough and all(problem.severity != "error" for problem in problems):
        try:
            failing = [case for case in run_tests(draft) if case.status in FAILING]
        except PretransError as error:
            yield Location(str(draft.entry), 1, 1, 2), Severity.Error, str(error)
        else:
            yield from (_failure(draft, case) for case in failing)


def _failure(draft: PackDraft, case: Case) -> Underline:
    file, _, line = case.origin.rpartition(":")
    location = whole_line(file, int(line), split_lines(draft.text(file))[int(line) - 1])
    if case.status == "new":
        advice = "This sentence has no output yet. To record it, run: pretrans test --accept"
        return location, Severity.Information, advice
    outputs = [f"at {each.levels[0]} the output is: {each.actual}" for each in case.differences]
    return location, Severity.Warning, "This test fails: " + "\n".join([*outputs, *case.notes])
