"""How much of a corpus a pack's rules reach, how often they are right, and what they leave."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from heapq import heapify, heappop, nsmallest
from itertools import islice
from typing import Any, NamedTuple

from pretrans.engine.rewriting import spelling
from pretrans.pack.pack import Pack
from pretrans.program.levels import rank
from pretrans.program.model import Rule
from pretrans.workbench.corpus.rows import LexiconRows

CONTEXT = 30  # characters shown on each side of a sample
SAMPLES = 3  # different ones kept for each rule
GLOSSARY_HEADER = "term\ttranslation\torigin"
ROW = "row"  # the kind of tally that is not of firings
CONTRADICTED_BELOW = 0.25  # the share of its uses with which the reference agrees


class Occurrence(NamedTuple):
    """The words `source[start:end]`, where `source` is the line numbered `line`."""

    line: int
    source: str
    start: int
    end: int
    output: str | None = None  # what a rule wrote for them

    @property
    def text(self) -> str:
        return self.source[self.start : self.end]

    @property
    def left(self) -> str:
        return self.source[max(self.start - CONTEXT, 0) : self.start]

    @property
    def right(self) -> str:
        return self.source[self.end : self.end + CONTEXT]


@dataclass(kw_only=True, slots=True)
class Agreement:
    """How often the reference has the words that a rule wrote."""

    judged: int = 0  # edits that wrote words, in lines that have a reference
    agreed: int = 0

    @property
    def agreement(self) -> float | None:
        return self.agreed / self.judged if self.judged else None

    def agreement_as_json(self, has_reference: bool) -> dict[str, Any]:
        names = ("judged", "agreed", "agreement") if has_reference else ()
        return {name: getattr(self, name) for name in names}


class Tally(NamedTuple):
    """The times that a rule had one effect, or a lexicon row was used, in a batch of lines."""

    kind: str  # the effect of a firing, or ROW
    name: str  # the rule's name, or the row's file:line
    samples: list[Occurrence]
    times: int
    characters: int
    judged: int
    agreed: int


@dataclass
class RuleUse(Agreement):
    """What one rule did in the corpus."""

    rule: Rule
    firings: int = 0
    refused: int = 0  # matches left as written, because a `require` failed or a value was missing
    samples: list[Occurrence] = field(default_factory=list)


@dataclass(slots=True)
class RowUse(Agreement):
    """The edits made with one lexicon row. `origin` is its file:line."""

    origin: str
    lexicon: str
    _rows: LexiconRows = field(repr=False)
    sample: Occurrence
    uses: int = 0

    @property
    def term(self) -> str:
        """As the row has it, which may be the base form of the words in the corpus."""
        return self._rows.entry_at(self.origin, self.sample.text)[0]

    @property
    def translation(self) -> str:
        return self._rows.entry_at(self.origin, self.sample.text)[1]


@dataclass
class LevelUse(Agreement):
    """What the rules of one level did in the corpus."""

    firings: int = 0
    edits: int = 0
    lines: int = 0  # with an edit
    characters: int = 0  # rewritten


class UntranslatedWord(NamedTuple):
    """A word that no rule rewrote and no lexicon has, with how often it was seen."""

    text: str
    times: int
    sample: Occurrence

    @property
    def glossary_row(self) -> str:
        return f"{self.text}\t\tseen {self.times} time{'s' * (self.times != 1)}"


class BatchCoverage(NamedTuple):
    """What happened in some lines."""

    lines: int
    characters: int
    has_reference: bool
    tallies: Iterable[Tally]
    edited: dict[str, int]  # for each level, the lines in which it rewrote something
    words: dict[str, int]  # how often each word was left untranslated
    samples: dict[str, Occurrence]  # of those words, unless an earlier batch gave one


class Coverage:
    """A running count of what the rules of `pack`, up to `level`, do to a corpus."""

    def __init__(self, pack: Pack, level: str) -> None:
        self.pack, self.level = pack, level
        self.lines = self.characters = 0
        self.has_reference = False
        rules = [rule for rule in pack.program.rules if rule.applies_at(level)]
        rules += [  # the first row stands for them all
            Rule(spelling.RULE, "rule", row.level, row.origin, None, [], [], [], None, [])
            for row in pack.program.spelling[::-1]
            if rank(row.level) <= rank(level)
        ]
        self.uses = {rule.name: RuleUse(rule) for rule in rules}
        self.levels = {each: LevelUse() for each in sorted({r.level for r in rules}, key=rank)}
        self._lexicon_rows = LexiconRows(pack)
        self._rows: dict[str, RowUse] = {}
        self._words = Counter[str]()
        self._samples: dict[str, Occurrence] = {}

    @property
    def fired(self) -> list[RuleUse]:
        """The rules that matched something, by level and then by frequency."""
        used = (use for use in self.uses.values() if use.firings or use.refused)
        return sorted(used, key=lambda use: (rank(use.rule.level), -use.firings))

    @property
    def silent(self) -> list[Rule]:
        """The rules that never fired."""
        return [use.rule for use in self.uses.values() if not use.firings]

    def untranslated(self, limit: int | None) -> list[UntranslatedWord]:
        """Return the most frequent words that no rule rewrote and no lexicon has."""
        heap = [(-self._words[text], at.line, at.start, text) for text, at in self._samples.items()]
        heapify(heap)
        commonest = (heappop(heap)[-1] for _ in range(len(heap)))
        listed = islice(filter(self._is_worth_listing, commonest), limit)
        return [UntranslatedWord(text, self._words[text], self._samples[text]) for text in listed]

    def _is_worth_listing(self, text: str) -> bool:
        # A word that has a row was held back by a rule, and a glossary would overrule that.
        # One that starts with a sign could be read as a formula by a spreadsheet.
        lexicons = self.pack.lexicons.values()
        return text[:1].isalnum() and all(text not in each.rows for each in lexicons)

    def glossary_lines(self, limit: int | None) -> list[str]:
        """Return those words as the lines of a TSV glossary whose translations are yet to come."""
        return [GLOSSARY_HEADER, *(word.glossary_row for word in self.untranslated(limit))]

    def rows(self) -> list[RowUse]:
        """Return the lexicon rows used, most frequent first. Only a reference brings them in."""
        return sorted(self._rows.values(), key=lambda row: (-row.uses, row.origin))

    def contradicted(self, limit: int | None) -> list[RowUse]:
        """Return the rows with which the reference seldom agrees, most misses first."""
        rows = [r for r in self._rows.values() if r.agreed < CONTRADICTED_BELOW * r.judged]
        return nsmallest(limit or len(rows), rows, lambda r: (r.agreed - r.judged, r.origin))

    def add(self, batch: BatchCoverage) -> None:
        """Count in more lines."""
        self.lines += batch.lines
        self.characters += batch.characters
        self.has_reference |= batch.has_reference
        for name, lines in batch.edited.items():
            self.levels[name].lines += lines
        self._words.update(batch.words)
        for text, sample in batch.samples.items():
            self._samples.setdefault(text, sample)
        for tally in batch.tallies:
            if tally.kind == ROW:
                row = self._rows.get(tally.name) or self._new_row(tally.name, tally.samples[0])
                row.uses += tally.times
                row.judged += tally.judged
                row.agreed += tally.agreed
            else:
                self._add_firings(tally)

    def _add_firings(self, tally: Tally) -> None:
        effect, name, samples, times, characters, judged, agreed = tally
        use = self.uses[name]
        if effect == "refused":
            use.refused += times
            return
        level = self.levels[use.rule.level]
        use.firings += times
        level.firings += times
        for sample in samples:
            if len(use.samples) < SAMPLES and all(sample.text != each.text for each in use.samples):
                use.samples.append(sample)
        if effect == "rewritten":
            level.edits += times
            level.characters += characters
        for each in (use, level) if judged else ():
            each.judged += judged
            each.agreed += agreed

    def _new_row(self, origin: str, sample: Occurrence) -> RowUse:
        name = self._lexicon_rows.lexicon_of(origin) or ""
        row = self._rows[origin] = RowUse(origin, name, self._lexicon_rows, sample)
        return row

    def as_json(self, limit: int | None) -> dict[str, Any]:
        """Return plain data, with at most `limit` untranslated words and contradicted rows."""
        judged = self.has_reference
        counted = ("firings", "edits", "lines", "characters")
        report = {
            "pack": self.pack.name,
            "level": self.level,
            "lines": self.lines,
            "characters": self.characters,
            "levels": {
                name: {key: getattr(use, key) for key in counted} | use.agreement_as_json(judged)
                for name, use in self.levels.items()
            },
            "rules": [
                {"rule": use.rule.name, "level": use.rule.level, "origin": use.rule.origin}
                | {"firings": use.firings, "refused": use.refused}
                | use.agreement_as_json(judged)
                for use in self.uses.values()
            ],
            "never_fired": [rule.name for rule in self.silent],
            "untranslated": [
                {"term": word.text, "count": word.times, "line": word.sample.line}
                for word in self.untranslated(limit)
            ],
        }
        if judged:
            report["rows"] = [_row_as_json(row) for row in self.rows()]
            report["contradicted"] = [_row_as_json(row) for row in self.contradicted(limit)]
        return report


def _row_as_json(row: RowUse) -> dict[str, Any]:
    names = ("origin", "lexicon", "term", "translation", "uses")
    described = {name: getattr(row, name) for name in names}
    return described | {"line": row.sample.line} | row.agreement_as_json(True)
