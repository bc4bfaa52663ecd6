"""Running a pack over some lines, and noting each firing and each word left untranslated."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pretrans.analysers.normalise import fold
from pretrans.engine.rewriting import spelling
from pretrans.engine.tokens import Token, edits_of
from pretrans.pack.pack import Pack
from pretrans.program.levels import rank
from pretrans.workbench.corpus.agreement import reference_words
from pretrans.workbench.corpus.coverage import ROW, WORD, BatchCoverage, Occurrence, Tally
from pretrans.workbench.corpus.lines import CorpusLine
from pretrans.workbench.corpus.rows import LexiconRows
from pretrans.workbench.packs.draft import PackDraft
from pretrans.workbench.packs.probe import PROBE, probing_pack

MAX_REMEMBERED = 100_000  # tokens


@dataclass(eq=False, slots=True)
class _History:
    """What happened at a token, which is the same wherever that token object stands."""

    findings: list[tuple[str, str, Occurrence]]  # as in a Tally: kind, name and sample
    outputs: list[str]  # for each finding, the words that a reference should have
    levels: frozenset[str]  # those that rewrote something here


class CoverageMeter:
    """Call it with some lines to get their counts, to be added to a `Coverage`.

    `pack` comes from `metering_pack`, and so ends in a pass that finds the words worth listing.
    """

    def __init__(self, pack: Pack, level: str) -> None:
        self._pack, self._level, self._rows = pack, level, LexiconRows(pack)
        rows = [row for row in pack.program.spelling if rank(row.level) <= rank(level)]
        self._respelt = {word for row in rows for word in row.old.split()}
        self._histories: dict[Token, _History] = {}

    def __reduce__(self) -> tuple[type["CoverageMeter"], tuple[Pack, str]]:
        return CoverageMeter, (self._pack, self._level)

    def __call__(self, lines: Sequence[CorpusLine]) -> BatchCoverage:
        """Either every line of a corpus has a reference, which may be empty, or none has."""
        if len(self._histories) > MAX_REMEMBERED:
            self._histories.clear()
        counts: dict[_History, int] = {}
        judged: dict[_History, list[list[int]]] = {}
        edited: dict[str, int] = {}
        texts = [line.text for line in lines]
        results = self._pack.tokens_of_lines(texts, self._level, events=True)
        for line, tokens in zip(lines, results, strict=True):
            histories = self._histories_in(line, tokens)
            for history in histories:
                counts[history] = counts.get(history, 0) + 1
            for level in frozenset().union(*[history.levels for history in histories]):
                edited[level] = edited.get(level, 0) + 1
            if line.reference:
                _judge(histories, line.reference, judged)
        tallies = [
            Tally(*finding, count, *(judged[history][index] if history in judged else (0, 0)))
            for history, count in counts.items()
            for index, finding in enumerate(history.findings)
        ]
        characters = sum([len(line.text) for line in lines])
        has_reference = any(line.reference is not None for line in lines)
        return BatchCoverage(len(lines), characters, has_reference, tallies, edited)

    def _histories_in(self, line: CorpusLine, tokens: list[Token]) -> list[_History]:
        known = self._histories
        try:
            return [known[token] for token in tokens if token.events]
        except KeyError:
            at = 0
            for index, token in enumerate(tokens):
                if token.events and token not in known:
                    levels = [e.rule.level for e in token.events if e.outcome.effect == "rewritten"]
                    findings = list(self._findings(line, tokens, index, at))
                    outputs = [] if line.reference is None else map(self._judged_words, findings)
                    known[token] = _History(findings, [*outputs], frozenset(levels))
                at += len(token.raw)
            return [known[token] for token in tokens if token.events]

    def _findings(
        self, line: CorpusLine, tokens: list[Token], index: int, at: int
    ) -> Iterator[tuple[str, str, Occurrence]]:
        """Yield what started in the token with this index, which is at the offset `at`."""
        token, (number, source, reference) = tokens[index], line
        for start, end, rule, (effect, result, _) in token.events:
            if rule.name != PROBE:
                output = result if effect == "rewritten" else None
                yield effect, rule.name, Occurrence(number, source, at + start, at + end, output)
            elif _are_untouched(tokens, index, end):
                text = fold(source[at + start : at + end])
                yield WORD, text, Occurrence(number, source, at + start, at + end)
        if token.rewrite and reference is not None:
            for edit in self._rows.edits_in(
                edits_of(tokens[index : index + token.rewrite.tokens], at)
            ):
                yield (
                    ROW,
                    edit.origin,
                    Occurrence(number, source, edit.start, edit.end, edit.output),
                )

    def _judged_words(self, finding: tuple[str, str, Occurrence]) -> str:
        """Return a finding's output, without the words that `spelling` may yet change."""
        _, name, sample = finding
        if not (sample.output and self._respelt) or name == spelling.RULE:
            return sample.output or ""
        return " ".join([word for word in sample.output.split() if word not in self._respelt])


def metering_pack(draft: PackDraft, level: str, words: str | None = None) -> Pack:
    """Return the pack for a `CoverageMeter`.

    `words` is a pattern for the words that a glossary might hold. Each analyser has a default.
    """
    pattern = draft.pack.analyser.term_pattern if words is None else words
    return probing_pack(draft, pattern, level)[0]


def _judge(histories: list[_History], text: str, judged: dict[_History, list[list[int]]]) -> None:
    """Add to `judged`, for each finding that wrote words, one judgement and any agreement."""
    reference = reference_words(text)
    for history in histories:
        if history.levels and reference:
            if history not in judged:
                judged[history] = [[0, 0] for _ in history.findings]
            for output, counts in zip(history.outputs, judged[history], strict=True):
                if output and (agrees := reference.agree(output)) is not None:
                    counts[0] += 1
                    counts[1] += agrees


def _are_untouched(tokens: list[Token], index: int, length: int) -> bool:
    """Whether no rewrite covers the tokens from `index` on that make up `length` characters."""
    while length > 0 and index < len(tokens):
        if tokens[index].rewrite or not tokens[index].out:
            return False
        length, index = length - len(tokens[index].raw), index + 1
    return True
