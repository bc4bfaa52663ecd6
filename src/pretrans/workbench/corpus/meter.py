"""Running a pack over some lines, and noting each firing and each word left untranslated."""

from collections.abc import Sequence
from typing import Final

from pretrans.analysers.normalise import fold
from pretrans.engine.rewriting import spelling
from pretrans.engine.tokens import Token, edits_of, new_tuple
from pretrans.pack.pack import Pack
from pretrans.program.levels import rank
from pretrans.workbench.corpus.agreement import ReferenceWords, reference_words
from pretrans.workbench.corpus.coverage import ROW, SAMPLES, BatchCoverage, Occurrence, Tally
from pretrans.workbench.corpus.lines import CorpusLine
from pretrans.workbench.corpus.rows import LexiconRows
from pretrans.workbench.packs.draft import PackDraft
from pretrans.workbench.packs.probe import PROBE, probing_pack

MAX_SAMPLED: Final = 200_000  # words that a meter remembers having given a sample of


class _Counts:
    """A `Tally` in the making."""

    def __init__(self, most_samples: int) -> None:
        self.times = self.characters = self.judged = self.agreed = 0
        self.samples: dict[str, Occurrence] = {}  # by their words
        self.wanted = most_samples

    def add(self, line: CorpusLine, start: int, end: int, output: str | None) -> None:
        self.times += 1
        self.characters += end - start
        if self.wanted and (text := line.text[start:end]) not in self.samples:
            self.samples[text] = _occurrence(line, start, end, output)
            self.wanted -= 1

    def tally(self, kind: str, name: str) -> Tally:
        counts = (self.times, self.characters, self.judged, self.agreed)
        return Tally(kind, name, list(self.samples.values()), *counts)


class CoverageMeter:
    """Call it with some lines to get their counts, to be added to a `Coverage`.

    `pack` comes from `metering_pack`, and so ends in a pass that finds the words worth listing.
    """

    def __init__(self, pack: Pack, level: str) -> None:
        self._pack, self._level, self._rows = pack, level, LexiconRows(pack)
        rows = [row for row in pack.program.spelling if rank(row.level) <= rank(level)]
        self._respelt = {word for row in rows for word in row.old.split()}
        self._sampled: set[str] = set()
        self._start_batch()

    def __reduce__(self) -> tuple[type["CoverageMeter"], tuple[Pack, str]]:
        return CoverageMeter, (self._pack, self._level)

    def _start_batch(self) -> None:
        self._counts: dict[str, dict[str, _Counts]] = {}  # by kind and name, as in a Tally
        self._edited: dict[str, int] = {}
        self._words: dict[str, int] = {}
        self._samples: dict[str, Occurrence] = {}
        if len(self._sampled) > MAX_SAMPLED:
            self._sampled.clear()

    def __call__(self, lines: Sequence[CorpusLine]) -> BatchCoverage:
        """Either every line of a corpus has a reference, which may be empty, or none has."""
        self._start_batch()
        texts = [line.text for line in lines]
        results = self._pack.tokens_of_lines(texts, self._level, events=True)
        for line, tokens in zip(lines, results, strict=True):
            self._count_line(line, tokens)
        return BatchCoverage(
            lines=len(lines),
            characters=sum(map(len, texts)),
            has_reference=any(line.reference is not None for line in lines),
            tallies=[c.tally(k, n) for k, own in self._counts.items() for n, c in own.items()],
            edited=self._edited,
            words=self._words,
            samples=self._samples,
        )

    def _count_line(self, line: CorpusLine, tokens: list[Token]) -> None:
        reference = reference_words(line.reference)
        levels: list[str] = []
        at = 0
        for index, token in enumerate(tokens):
            for event in token.events:
                start, end, rule, outcome = event
                name, effect = rule.name, outcome.effect
                if name == PROBE:
                    if _are_untouched(tokens, index, end):
                        self._count_word(line, at + start, at + end)
                    continue
                output = outcome.result if effect == "rewritten" else None
                counts = self._counts_of(effect, name)
                counts.add(line, at + start, at + end, output)
                if output is not None and rule.level not in levels:
                    levels.append(rule.level)
                if output and reference is not None:
                    self._judge(counts, output, reference, is_final=name == spelling.RULE)
            if token.rewrite is not None and line.reference is not None:
                self._count_rows(line, tokens[index : index + token.rewrite.tokens], at, reference)
            at += len(token.raw)
        for level in levels:
            self._edited[level] = self._edited.get(level, 0) + 1

    def _count_word(self, line: CorpusLine, start: int, end: int) -> None:
        word = fold(line.text[start:end])
        self._words[word] = self._words.get(word, 0) + 1
        if word not in self._sampled:
            self._sampled.add(word)
            self._samples[word] = _occurrence(line, start, end, None)

    def _count_rows(
        self, line: CorpusLine, tokens: list[Token], at: int, reference: ReferenceWords | None
    ) -> None:
        for edit in self._rows.edits_in(edits_of(tokens, at)):
            counts = self._counts_of(ROW, edit.origin)
            counts.add(line, edit.start, edit.end, edit.output)
            if reference is not None:
                self._judge(counts, edit.output, reference, is_final=False)

    def _counts_of(self, kind: str, name: str) -> _Counts:
        by_name = self._counts.get(kind)
        if by_name is None:
            by_name = self._counts[kind] = {}
        counts = by_name.get(name)
        if counts is None:
            counts = by_name[name] = _Counts(1 if kind == ROW else SAMPLES)
        return counts

    def _judge(
        self, counts: _Counts, output: str, reference: ReferenceWords, is_final: bool
    ) -> None:
        """Unless an output is final, the words that `spelling` may yet change do not count."""
        if self._respelt and not is_final:
            output = " ".join([word for word in output.split() if word not in self._respelt])
        if (agrees := reference.agree(output)) is not None:
            counts.judged += 1
            counts.agreed += agrees


def metering_pack(draft: PackDraft, level: str, words: str | None = None) -> Pack:
    """Return the pack for a `CoverageMeter`.

    `words` is a pattern for the words that a glossary might hold. Each analyser has a default.
    """
    pattern = draft.pack.analyser.term_pattern if words is None else words
    return probing_pack(draft, pattern, level, cached=words is None)[0]


def _occurrence(line: CorpusLine, start: int, end: int, output: str | None) -> Occurrence:
    occurrence: Occurrence = new_tuple(Occurrence, (line.number, line.text, start, end, output))
    return occurrence


def _are_untouched(tokens: list[Token], index: int, length: int) -> bool:
    """Whether no rewrite covers the tokens from `index` on that make up `length` characters."""
    while length > 0 and index < len(tokens):
        if tokens[index].rewrite or not tokens[index].out:
            return False
        length, index = length - len(tokens[index].raw), index + 1
    return True
