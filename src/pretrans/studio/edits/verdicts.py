"""Recording what the user thinks of an output: as an `example`, a `never` or a golden line."""

import re
import unicodedata
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from pretrans.errors import PretransError
from pretrans.pack.examples import Event
from pretrans.program.model import Example
from pretrans.studio.edits.statements import quoted, statement_at, with_lines
from pretrans.studio.project import Json, Project
from pretrans.studio.storage.folder import Rewriter
from pretrans.studio.storage.merge import split_lines
from pretrans.workbench.sentence.pieces import joined, pieces_of
from pretrans.workbench.sentence.tags import TaggedLine, events_in
from pretrans.workbench.testing import golden
from pretrans.workbench.testing.suite import golden_cases

GOLDEN = f"sentences{golden.SUFFIX}"


class ShownChange(NamedTuple):
    """A change as the page lists it: `sentence[start:end]` was `old`, and `rule` made it `new`."""

    rule: str
    sentence: str
    start: int
    end: int
    old: str
    new: str


class GivenVerdicts:
    """Reads back from the pack's examples and golden files which changes have been judged."""

    def __init__(self, project: Project, level: str) -> None:
        self._project, self._version, self._level = project, project.usable(), level

    def on(self, change: ShownChange) -> str | None:
        """Return "accepted", "rejected", or None if nothing in the pack speaks of the change."""
        rule = self._version.rules.get(change.rule)
        if rule and (example := _example_for(change, rule.examples)):
            event = _own_firing(self._project, change, self._level)
            holds = event and not example.never and example.output in (None, event.outcome.result)
            return "accepted" if holds else "rejected"
        if change.sentence.strip() not in self._golden:
            return None
        expected, (_, actual) = self._golden[change.sentence.strip()], self._outputs(change)
        return "accepted" if expected == actual else "rejected"

    def _outputs(self, change: ShownChange) -> tuple[str, str]:
        return _outputs(self._project, change, self._level)

    @cached_property
    def _golden(self) -> dict[str, str]:
        return {
            sentence.text: sentence.expected[self._level].output
            for _, sentence in _golden_sentences(self._project)
            if self._level in sentence.expected
        }


def judge(project: Project, change: ShownChange, accept: bool, level: str, as_golden: bool) -> Json:
    """Record that a change is right or wrong.

    Where one of the user's own rules fires, the verdict goes under that rule, and otherwise into
    a golden file. While the edit that made the change is unsaved, so is the verdict.
    """
    project.faultless()
    if re.search("[\r\n]", change.sentence):
        raise PretransError("This text has several lines, and a test sentence has one.")
    verb = "Accepted" if accept else "Rejected"
    event = None if as_golden else _own_firing(project, change, level)
    # A rule file is read as NFC, and an example's braces know nothing of inline tags.
    if event and unicodedata.normalize("NFC", TaggedLine(change.sentence).plain) == change.sentence:
        name, rewriter, what = _example(project, change, event, accept)
    else:
        old, new = _outputs(project, change, level)
        name, rewriter = _golden_line(project, change.sentence, {level: new if accept else old})
        what = f"a golden line in {name}"
    note = "" if accept else " It fails until the rule is mended."
    return _write(project, f"{verb}: {what}.{note}", f"{verb[:-2]} {change.new}", name, rewriter)


def add_sentence(project: Project, sentence: str, level: str) -> Json:
    """Put a sentence into a golden file, with the output that it has now."""
    if not sentence.strip():
        raise PretransError("Type a sentence first.")
    output = joined(pieces_of(project.faultless().pack.tokens(sentence, level)))
    name, rewriter = _golden_line(project, sentence, {level: output})
    return _write(project, f"Added to {name}.", "Add a golden sentence", name, rewriter)


def accept_outputs(project: Project, name: str, sentence: str) -> Json:
    """Make the present outputs of a golden sentence the expected ones."""
    pack, path = project.faultless().pack, project.folder.path_of(name)
    cases = golden_cases(pack, path, pack.levels[-1], project.folder.text(name))
    outputs = {case.text: case.outputs or {} for case in cases if case.text == sentence}

    def rewriter(text: str) -> str:
        return golden.with_outputs(text, path, outputs)

    return _write(project, f"Accepted in {name}.", "Accept an output", name, rewriter)


def _write(project: Project, message: str, label: str, name: str, rewriter: Rewriter) -> Json:
    save = not project.folder.unsaved()
    project.folder.rewrite(label, {name: rewriter}, save=save)
    return {"message": message + " Save to keep it, with your edit." * (not save), "undoable": True}


def _own_firing(project: Project, change: ShownChange, level: str) -> Event | None:
    """Return the firing behind a change, if its rule is in a file of the user's."""
    for event in events_in(project.usable().pack, change.sentence, level):
        took = event.outcome.effect not in ("refused", "declined")
        is_rule = event.rule.name in project.usable().rules  # spelling is none, and has no examples
        if took and is_rule and event.rule.name == change.rule and _overlap(event[:2], change):
            return event if project.folder.name_of(_file_of(event.rule.origin)) else None
    return None


def _example(
    project: Project, change: ShownChange, event: Event, accept: bool
) -> tuple[str, Rewriter, str]:
    rule, version = event.rule, project.latest
    sentence = quoted(change.sentence, (event.start, event.end))
    output = event.outcome.result if event.outcome.effect == "rewritten" else None
    if not accept:
        output = _earlier_output(project, change, event)
    keyword = "example" if accept or output is not None else "never"
    clause = f"{keyword} {sentence}" + ("" if output is None else f" -> {quoted(output)}")
    file, earlier = _file_of(rule.origin), _example_for(change, rule.examples)
    statement = statement_at(version.draft, file, int(rule.origin.rpartition(":")[2]))
    assert statement
    is_here = earlier is not None and _file_of(earlier.origin) == file

    def rewriter(text: str) -> str:
        lines = split_lines(text)
        at = int(earlier.origin.rpartition(":")[2]) - 1 if is_here and earlier else None
        if at is not None and re.match(r"\s*(todo\s+)?(example|never)\b", lines[at]):
            return "".join([*lines[:at], f"{_indent(lines[at])}{clause}\n", *lines[at + 1 :]])
        is_clause = re.match(
            r"\s+(if|unless|example|never)\b", last := lines[statement.last_line - 1]
        )
        indent = _indent(last) if is_clause else "    "
        return with_lines(text, statement.last_line, f"{indent}{clause}\n")

    article = "an" if keyword == "example" else "a"
    return (
        str(project.folder.name_of(file)),
        rewriter,
        f"{article} '{keyword}' line under {rule.name}",
    )


def _earlier_output(project: Project, change: ShownChange, event: Event) -> str | None:
    """Return what the same rule wrote there before the edit, if only its output has changed."""
    for old in (project.saved, project.opened):
        if old.works and event.rule.level in old.pack.levels:
            for was in events_in(old.pack, change.sentence, event.rule.level):
                same = (was[:2], was.rule.name) == (event[:2], event.rule.name)
                if same and was.outcome.effect == "rewritten" and was.outcome.result == change.old:
                    return change.old
    return None


def _example_for(change: ShownChange, examples: list[Example]) -> Example | None:
    for example in examples:
        if example.text == change.sentence and _overlap(example.span or change[2:4], change):
            return example
    return None


def _outputs(project: Project, change: ShownChange, level: str) -> tuple[str, str]:
    """Return the sentence's output without this one change, and with it."""
    pieces = pieces_of(project.usable().pack.tokens(change.sentence, level))
    before = joined([piece for piece in pieces if piece.end <= change.start])
    after = joined([piece for piece in pieces if piece.start >= change.end])
    return " ".join(filter(None, [before, change.old, after])), joined(pieces)


def _golden_line(
    project: Project, sentence: str, outputs: Mapping[str, str]
) -> tuple[str, Rewriter]:
    """The sentence goes into the golden file that has it already, or else into the usual one."""
    names = [name for name, known in _golden_sentences(project) if known.text == sentence.strip()]
    name = names[0] if names else GOLDEN
    path = project.folder.path_of(name)
    return name, lambda text: golden.with_outputs(text, path, {sentence: outputs}, add=True)


def _golden_sentences(project: Project) -> list[tuple[str, golden.GoldenSentence]]:
    faulty = {project.name_of(error.place.file) for error in project.latest.errors}
    return [
        (name, sentence)
        for name in project.folder.names()
        if name.lower().endswith(golden.SUFFIX) and "/" not in name and name not in faulty
        for sentence in golden.read_golden(Path(name), project.folder.text(name))
    ]


def _overlap(span: tuple[int, int], change: ShownChange) -> bool:
    return span[0] < change.end and change.start < span[1]


def _file_of(origin: str) -> Path:
    return Path(origin.rpartition(":")[0])


def _indent(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]
