"""Testing a pack: the examples in its rules, and its golden files."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from pretrans.pack.examples import Event, ExampleResult, run_examples
from pretrans.pack.pack import Pack
from pretrans.program.levels import rank
from pretrans.program.model import Example
from pretrans.workbench.packs.draft import PackDraft
from pretrans.workbench.sentence.pieces import Piece, joined, pieces_of
from pretrans.workbench.sentence.tags import events_in
from pretrans.workbench.sentence.trace import FINAL_EFFECTS, levels_of, outcome_of
from pretrans.workbench.testing.golden import GoldenSentence, golden_files, read_golden
from pretrans.workbench.wording import place

STATUSES = ("passed", "failed", "new", "todo", "overridden")
FAILING = ("failed", "new")


class OutputDifference(NamedTuple):
    """How a golden sentence's output differs from the one expected."""

    levels: list[str]  # all those at which the same words differ
    expected: str  # at the first of them
    actual: str


class Case(NamedTuple):
    """The result for one example or one golden sentence. `status` is one of STATUSES."""

    group: str  # the rule of an example, or the name of a golden file
    text: str
    origin: str
    status: str
    notes: tuple[str, ...] = ()
    differences: tuple[OutputDifference, ...] = ()
    # For a golden sentence that does not pass: its file, and the outputs to accept, by level.
    golden: Path | None = None
    outputs: dict[str, str] | None = None

    def as_json(self) -> dict[str, Any]:
        differences = [difference._asdict() for difference in self.differences]
        names = ("group", "text", "origin", "status", "notes", "outputs")
        return {name: getattr(self, name) for name in names} | {"differences": differences}


def run_tests(
    draft: PackDraft, level: str | None = None, files: Iterable[Path] | None = None
) -> list[Case]:
    """Run a pack's examples and golden files, and return a case for each example and sentence.

    `level` is the highest level tested; by default all are. `files` are golden files or folders
    of them; by default those in the pack's folder.
    """
    level = draft.pack.level(level) if level else draft.pack.levels[-1]
    cases = list(_example_cases(draft, level))
    for path in golden_files(files or [draft.entry.parent]):
        cases += golden_cases(draft.pack, path, level, draft.unsaved.get(path.resolve()))
    return cases


def _example_cases(draft: PackDraft, level: str) -> Iterator[Case]:
    """A pack may mean to change what it builds on, so inherited examples do not fail it."""
    pack = draft.pack
    verdicts = [
        verdict for verdict in run_examples(pack) if rank(verdict.rule.level) <= rank(level)
    ]
    for verdict in verdicts:
        rule, example, fault = verdict
        if verdict.passed:
            status = "todo" if example.todo else "passed"
        else:
            status = "failed" if draft.owns(example.origin.rpartition(":")[0]) else "overridden"
        notes = [fault or "this works now: remove its `todo`"] * (status != "passed")
        if status == "failed":
            notes += _why(pack, verdict)
        yield Case(rule.name, _written(example), example.origin, status, (*notes,))


def _written(example: Example) -> str:
    text = example.text
    if example.span:
        start, end = example.span
        text = f"{text[:start]}{{{text[start:end]}}}{text[end:]}"
    output = "" if example.output is None else f' -> "{example.output}"'
    return f'{"never" if example.never else "example"} "{text}"{output}'


def _why(pack: Pack, verdict: ExampleResult) -> tuple[str, ...]:
    """Say why a rule did not take the words of its example."""
    from pretrans.workbench.sentence.diagnosis import MAX_TOKENS, diagnose

    rule, example, _ = verdict
    if example.never or example.todo or len(example.text) > MAX_TOKENS:
        return ()
    start, end = example.span or (0, len(example.text))
    return tuple(
        line
        for finding in diagnose(pack, example.text, rule, rule.level).findings
        if finding.verdict not in ("fired", "refused")
        and (not finding.end or (finding.start < end and start < finding.end))
        for line in (finding.message, *(f"  {detail}" for detail in finding.details))
    )


def golden_cases(pack: Pack, path: Path, level: str, text: str | None = None) -> Iterator[Case]:
    """Test the sentences of one golden file, up to `level`. `text` is its unsaved text, if any."""
    for sentence in read_golden(path, text, pack.levels):
        levels = sorted((each for each in sentence.expected if rank(each) <= rank(level)), key=rank)
        case = Case(path.name, sentence.text, f"{path}:{sentence.line}", "passed")
        if not sentence.expected:
            outputs = {
                each: joined(pieces_of(pack.tokens(sentence.text, each)))
                for each in levels_of(pack, level)
            }
            yield case._replace(status="new", golden=path, outputs=outputs)
        elif levels:
            yield _compared(pack, sentence, levels, case, path)


def _compared(
    pack: Pack, sentence: GoldenSentence, levels: list[str], case: Case, path: Path
) -> Case:
    differences: list[OutputDifference] = []
    outputs, notes, previous = {}, [], None
    for level in levels:
        pieces = pieces_of(pack.tokens(sentence.text, level))
        expected, actual = sentence.expected[level].output, joined(pieces)
        if expected == actual:
            previous = None
            continue
        outputs[level] = actual
        stretches = list(_stretches(expected, pieces))
        if stretches == previous:
            differences[-1].levels.append(level)
            continue
        previous = stretches
        differences.append(OutputDifference([level], expected, actual))
        happened = events_in(pack, sentence.text, level)
        for start, end, _ in stretches:
            notes += _responsible(sentence.text, start, end, happened)
    if not differences:
        return case
    return case._replace(
        status="failed",
        notes=(*dict.fromkeys(notes),),
        differences=(*differences,),
        golden=path,
        outputs=outputs,
    )


def word_changes(old: list[str], new: list[str]) -> list[tuple[int, int, int, int]]:
    """Return where two lists of words differ, as (old start, old end, new start, new end)."""
    from rapidfuzz.distance import Indel

    changes, a, b = [], 0, 0
    for same in Indel.editops(old, new).as_matching_blocks():  # the last is empty, at the ends
        if (same.a, same.b) != (a, b):
            changes.append((a, same.a, b, same.b))
        a, b = same.a + same.size, same.b + same.size
    return changes


def _stretches(expected: str, pieces: list[Piece]) -> Iterator[tuple[int, int, list[str]]]:
    """The spans of the source whose output is unexpected, with the words expected there."""
    wanted = expected.split()
    words = [(word, piece) for piece in pieces for word in piece.text.split()]
    for a, b, first, last in word_changes(wanted, [word for word, _ in words]):
        if first == last:  # words are missing: look at both neighbours, and between them
            first, last = max(first - 1, 0), last + 1
        near = [piece for _, piece in words[first:last]] or pieces
        yield (near[0].start, near[-1].end, wanted[a:b]) if near else (0, 0, wanted[a:b])


def _responsible(text: str, start: int, end: int, happened: list[Event]) -> list[str]:
    """Name the rules that dealt with `text[start:end]`."""
    near = [event for event in happened if event.start < end and start < event.end]
    near = [event for event in near if event.outcome.effect in FINAL_EFFECTS] or near
    return [
        f"{text[e.start : e.end]} {outcome_of(e)}, by {e.rule.name}"
        f" ({', '.join(map(place, filter(None, (e.rule.origin, e.outcome.row))))})"
        for e in near
    ] or [f"no rule takes {text[start:end]}"]
