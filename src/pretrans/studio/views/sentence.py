"""A sentence at every level, and all that is known of one of its words."""

from functools import lru_cache

from pretrans.analysers.normalise import fold
from pretrans.errors import PretransError
from pretrans.lexicon.roles import REWRITES, general_lexicons
from pretrans.pack.examples import Event
from pretrans.program.levels import rank
from pretrans.render import as_text
from pretrans.studio.project import Json, Project
from pretrans.studio.version import PackVersion
from pretrans.workbench.sentence.diagnosis import diagnose, find_rule
from pretrans.workbench.sentence.features import ClassFinder, token_table
from pretrans.workbench.sentence.pieces import Piece, pieces_of
from pretrans.workbench.sentence.tags import events_in
from pretrans.workbench.sentence.trace import outcome_of, trace

MAX_SENTENCE = 2000  # characters


def sentence_view(project: Project, text: str, level: str) -> Json:
    """Describe a sentence: a row of cells for each level, and its output at `level`.

    A cell spans the columns from `first` to `last`, and a column is a stretch of the source that
    no level cuts.
    """
    try:
        version = project.usable()
        _check_length(text)
        version.pack.tokens(text, version.pack.levels[-1])  # one engine then serves every level
        traced, level = trace(version.pack, text), version.draft.level(level)
    except PretransError as error:
        return {"source": text, "rows": [], "output": [], "error": project.shortened(str(error))}
    starts = sorted({piece.start for pieces in traced.levels.values() for piece in pieces})

    def cell(piece: Piece) -> Json:
        return {
            "start": piece.start,
            "end": piece.end,
            "text": piece.text,
            "first": starts.index(piece.start),
            "last": max(n for n, start in enumerate(starts) if start < piece.end),
            "level": piece.edit and piece.edit.level,
            "rule": piece.edit and piece.edit.rule,
        }

    titles = version.pack.program.titles
    rows = [
        {
            "level": name,
            "title": titles.get(name),
            "above": rank(name) > rank(level),
            "cells": [cell(piece) for piece in pieces],
        }
        for name, pieces in traced.levels.items()
        if starts
    ]
    output = _output(text, pieces_of(version.pack.tokens(text, level)))
    return {"source": text, "rows": rows, "output": output, "stale": version is not project.latest}


def _output(text: str, pieces: list[Piece]) -> list[Json]:
    """Cut the output in the text format round the translations in it."""
    edits = [piece.edit for piece in pieces if piece.edit]
    output, parts, at = as_text(text, edits), [], 0
    for count, edit in enumerate(edits, 1):
        end = len(as_text(text[: edit.end], edits[:count]))
        start = end - len(edit.output)
        parts += [{"text": output[at:start]}, {"text": output[start:end], "level": edit.level}]
        at = end
    return [part for part in [*parts, {"text": output[at:]}] if part["text"]]


def word_view(project: Project, text: str, start: int, end: int, level: str) -> Json:
    """Describe `text[start:end]`: its features, what the rules did there, and its lexicon row."""
    version = project.usable()
    _check_length(text)
    pack, words = version.pack, text[start:end]

    def events_at(level: str) -> list[Event]:
        return [e for e in events_in(pack, text, level) if e.start < end and start < e.end]

    events = events_at(level)
    tokens = [t for t in _classes(version).describe(text) if t["start"] < end and start < t["end"]]
    entry: Json = {"term": words, "sentence": text, "start": start, "end": end}
    if row := _entry(version, text, events):
        entry |= row
    elif not any(event.outcome.effect == "rewritten" for event in events):
        higher = _entry(version, text, events_at(pack.levels[-1]))
        entry |= higher or _unused_entry(version, words)
    classes = [(token["text"], " ".join(token["classes"])) for token in tokens if token["classes"]]
    columns, *cells = token_table([token | {"classes": []} for token in tokens])
    return {
        "words": words,
        "entry": entry,
        "features": {"columns": columns, "tokens": cells, "classes": classes},
        "events": [
            {
                "source": text[event.start : event.end],
                "outcome": outcome_of(event),
                "level": event.rule.level,
                "rule": event.rule.name,
                "place": (place := project.origin(event.rule.origin)),
                "inherited": bool(place["file"]) and place["file"] not in project.folder.names(),
                "row": event.outcome.row and project.origin(event.outcome.row),
            }
            for event in events
        ],
    }


def _entry(version: PackVersion, text: str, events: list[Event]) -> Json | None:
    """Describe the lexicon row with which the first of these events took its words."""
    for start, end, rule, (_, _, origin) in events:
        if origin and rule.verb == REWRITES and (lexicon := version.rows.lexicon_of(origin)):
            term, translation = version.rows.entry_at(origin, text[start:end])
            row = {"lexicon": lexicon, "term": term, "translation": translation, "origin": origin}
            return row | {"start": start, "end": end}
    return None


def _unused_entry(version: PackVersion, words: str) -> Json:
    """Describe the row that a lexicon has for words which no rule took with it."""
    for name in general_lexicons(version.pack.program):
        if row := version.pack.lexicons[name].find(fold(words)):
            return {"lexicon": name, "translation": row[0], "origin": row[1]}
    return {}


def why_view(project: Project, text: str, start: int, end: int, rule: str) -> Json:
    """Say what a rule made of `text[start:end]`, and why it did not fire there if it did not."""
    pack = project.usable().pack
    found = find_rule(pack, rule)
    findings = diagnose(pack, text, found, pack.levels[-1]).findings
    here = [finding for finding in findings if finding.start < end and start < finding.end]
    here = here or diagnose(pack, text, found, pack.levels[-1], start).findings
    return {
        "place": project.origin(found.origin),
        "findings": [
            {
                "verdict": finding.verdict,
                "message": project.shortened(finding.message),
                "details": [project.shortened(detail) for detail in finding.details],
            }
            for finding in here
        ],
    }


@lru_cache(maxsize=1)
def _classes(version: PackVersion) -> ClassFinder:
    return ClassFinder(version.draft, None)


def _check_length(text: str) -> None:
    if len(text) > MAX_SENTENCE:
        raise PretransError(f"The studio shows sentences of up to {MAX_SENTENCE:,} characters.")
