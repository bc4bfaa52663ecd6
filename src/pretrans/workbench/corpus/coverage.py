"""How much of a corpus a pack's rules reach, and which words they leave."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from pretrans.analysers.normalise import fold
from pretrans.pack.examples import Event, events
from pretrans.pack.pack import Pack
from pretrans.program.model import Rule
from pretrans.workbench.packs.draft import PackDraft
from pretrans.workbench.packs.probe import Probe

CONTEXT = 30  # characters kept on each side of a sample
SAMPLES = 3  # different ones for each rule
GLOSSARY_HEADER = "term\ttranslation\torigin"


class Sample(NamedTuple):
    line: int
    left: str
    text: str
    right: str
    output: str | None = None


@dataclass
class Use:
    rule: Rule
    firings: int = 0
    refused: int = 0  # matches that were left as written for want of a value
    samples: list[Sample] = field(default_factory=list)


@dataclass
class Level:
    firings: int = 0
    edits: int = 0
    lines: int = 0  # with an edit
    characters: int = 0  # rewritten


class Word(NamedTuple):
    text: str
    times: int
    sample: Sample

    @property
    def glossary_row(self) -> str:
        return f"{self.text}\t\tseen {self.times} time{'s' * (self.times != 1)}"


class Coverage:
    def __init__(self, pack: Pack, level: str) -> None:
        self.pack, self.level = pack, level
        self.lines = self.characters = 0
        self.uses = {rule.name: Use(rule) for rule in pack.program.rules if rule.level <= level}
        self.levels = {each: Level() for each in sorted({u.rule.level for u in self.uses.values()})}
        self._words: Counter[str] = Counter()
        self._first: dict[str, Sample] = {}

    @property
    def fired(self) -> list[Use]:
        used = (use for use in self.uses.values() if use.firings or use.refused)
        return sorted(used, key=lambda use: (use.rule.level, -use.firings))

    @property
    def silent(self) -> list[Rule]:
        return [use.rule for use in self.uses.values() if not use.firings]

    def untranslated(self, limit: int | None) -> list[Word]:
        return [Word(text, n, self._first[text]) for text, n in self._words.most_common(limit)]

    def add(self, number: int, line: str, happened: list[Event], words: list[Event]) -> None:
        self.lines += 1
        self.characters += len(line)
        edits = sorted(
            (e for e in happened if e.outcome.effect == "rewritten"), key=lambda e: e.end
        )
        for event in happened:
            self._add_firing(number, line, event)
        for level in {edit.rule.level for edit in edits}:
            self.levels[level].lines += 1
        ends = [edit.end for edit in edits]
        for word in words:
            near = bisect_left(ends, word.start + 1)
            if near == len(edits) or edits[near].start >= word.end:
                self._add_word(_sample(number, line, word))

    def _add_firing(self, number: int, line: str, event: Event) -> None:
        use, level = self.uses[event.rule.name], self.levels[event.rule.level]
        if event.outcome.effect == "refused":
            use.refused += 1
            return
        use.firings += 1
        level.firings += 1
        if rewritten := event.outcome.effect == "rewritten":
            level.edits += 1
            level.characters += event.end - event.start
        if len(use.samples) < SAMPLES:
            sample = _sample(number, line, event, event.outcome.result if rewritten else None)
            if all(sample.text != other.text for other in use.samples):
                use.samples.append(sample)

    def _add_word(self, sample: Sample) -> None:
        # A word that has a row was held back by a rule, and a glossary would overrule that.
        # One that starts with a sign could be read as a formula by a spreadsheet.
        text = fold(sample.text)
        if text[:1].isalnum() and all(
            text not in each.rows for each in self.pack.lexicons.values()
        ):
            self._words[text] += 1
            self._first.setdefault(text, sample)

    def as_json(self, limit: int | None) -> dict[str, Any]:
        return {
            "pack": self.pack.name,
            "lines": self.lines,
            "characters": self.characters,
            "levels": {name: vars(level) for name, level in self.levels.items()},
            "rules": [
                {"rule": use.rule.name, "level": use.rule.level, "origin": use.rule.origin}
                | {"firings": use.firings, "refused": use.refused}
                for use in self.uses.values()
            ],
            "never_fired": [rule.name for rule in self.silent],
            "untranslated": [
                {"term": word.text, "count": word.times, "line": word.sample.line}
                for word in self.untranslated(limit)
            ],
        }


def measure(
    draft: PackDraft, level: str, words: str | None, lines: Iterable[tuple[int, str]]
) -> Coverage:
    """`words` is a pattern for what a glossary might hold. Each analyser has a default."""
    pack = draft.pack
    if words is None:
        default = Path(__file__).with_name("words") / f"{pack.program.analyser}.txt"
        words = default.read_text(encoding="utf-8")
    probe, coverage = Probe(pack, draft.entry, words, level), Coverage(pack, level)
    for number, line in lines:
        *steps, found = probe.steps(line)
        coverage.add(number, line, list(events(steps)), list(events([found])))
    return coverage


def _sample(number: int, line: str, event: Event, output: str | None = None) -> Sample:
    start, end = event.start, event.end
    left, right = line[max(start - CONTEXT, 0) : start], line[end : end + CONTEXT]
    return Sample(number, left, line[start:end], right, output)
