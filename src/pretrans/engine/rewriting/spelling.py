"""The spelling stage: elision and contraction in what rules wrote."""

from typing import Final

import regex

from pretrans.engine.memory import SMALL
from pretrans.engine.rewriting.reshaping import plain_word
from pretrans.engine.symbols.alphabet import Clause
from pretrans.engine.tokens import Event, Outcome, Rewrite, Token, edits_of, write_over
from pretrans.engine.vocabulary import TokenMaker
from pretrans.program.glossary import RULE as GLOSSARY_RULE
from pretrans.program.model import Respelling, Rule, Test

RULE: Final = "spelling"
MAX_MERGED: Final = 32  # adjacent edits that become one
GLUED: Final = ("'", "’", "-")  # a new spelling that ends in one of these touches the next word
NEXT_WORD = regex.compile(r"\w[\w-]*")
PREVIOUS_WORD = regex.compile(r"(?r)(\w[\w-]*['’]?) ?")


class SpellingRule:
    """One row, ready to apply."""

    def __init__(self, row: Respelling, tests: list[Test], vocabulary: TokenMaker) -> None:
        self.rule = Rule(RULE, "rule", row.level, row.origin, None, [], [], [], None, [])
        self._row, self._vocabulary = row, vocabulary
        opening = r"(?<![\w-])" if row.old[0].isalnum() else ""
        closing = r"(?![\w'’-])" if row.old[-1].isalnum() else ""
        self._pattern = regex.compile(f"{opening}{regex.escape(row.old)}{closing}( ?)")
        self._previous, self._following = [
            None if test is None else Clause(tests[test].need, tests[test].forbid, 0)
            for test in (row.previous, row.following)
        ]

    def apply(self, text: str) -> str:
        """The text with the row applied wherever it fits."""
        if self._row.old not in text:
            return text
        return " ".join(self._pattern.sub(self._respelt, text).split())

    def _respelt(self, match: regex.Match[str]) -> str:
        previous = PREVIOUS_WORD.match(match.string, 0, match.start())
        following = NEXT_WORD.match(match.string, match.end())
        fits = self._passes(previous[1] if previous else "", self._previous)
        if fits and self._passes(following[0] if following else "", self._following):
            return self._row.new + ("" if self._row.new.endswith(GLUED) else match[1])
        return match[0]

    def _passes(self, word: str, test: Clause | None) -> bool:
        if test is None or not word:
            return test is None
        return test.holds(self._vocabulary.alone(word, plain_word(word)).symbol)


class Speller:
    """Respells the outputs of a line. Adjacent edits become one where a row reaches across them.

    What a glossary wrote is left exactly as it is.
    """

    def __init__(self, rows: list[Respelling], tests: list[Test], vocabulary: TokenMaker) -> None:
        self._rows = [SpellingRule(row, tests, vocabulary) for row in rows]
        self._memory = vocabulary.memory
        self._known: dict[str, tuple[str, Rule | None]] = self._memory.register({})

    def _respell(self, text: str) -> tuple[str, Rule | None]:
        """The text after all the rows, and the last row that changed it."""
        if text not in self._known:
            new, rule = text, None
            for row in self._rows:
                if (changed := row.apply(new)) != new:
                    new, rule = changed, row.rule
            self._known[text] = new, rule
            self._memory.weight += SMALL + len(text) // 64
        return self._known[text]

    def apply(self, tokens: list[Token]) -> list[tuple[int, int, Event]]:
        """Change a line's list of tokens, and return each span that changed with its event."""
        changes = []
        for bounds, outputs in _runs(tokens):
            first = 0
            while first < len(outputs):
                last = first + self._inseparable(outputs[first:])
                text, rule = self._respell(_joined(outputs[first:last]))
                if rule is not None:
                    start, end = bounds[first], bounds[last]
                    changes.append((start, end, _rewrite(tokens, start, end, text, rule)))
                first = last
        return changes

    def _inseparable(self, outputs: list[str]) -> int:
        """The fewest outputs, from the first on, that can be respelt apart from the rest."""
        whole = self._respell(_joined(outputs))[0]
        for count in range(1, len(outputs)):
            halves = [
                self._respell(_joined(half))[0] for half in (outputs[:count], outputs[count:])
            ]
            if _joined(halves) == whole:
                return count
        return len(outputs)


def _runs(tokens: list[Token]) -> list[tuple[list[int], list[str]]]:
    """Each run of adjacent edits: the positions at which they start or end, and their outputs."""
    runs: list[tuple[list[int], list[str]]] = []
    for start, token in enumerate(tokens):
        rewrite = token.rewrite
        if rewrite is not None and rewrite.rule != GLOSSARY_RULE:
            if not runs or runs[-1][0][-1] != start or len(runs[-1][1]) == MAX_MERGED:
                runs.append(([start], []))
            runs[-1][0].append(start + rewrite.tokens)
            runs[-1][1].append(rewrite.output)
    return runs


def _joined(texts: list[str]) -> str:
    return " ".join([text for text in texts if text])


def _rewrite(line: list[Token], start: int, end: int, output: str, rule: Rule) -> Event:
    tokens = [token.copy() for token in line[start:end]]
    first = tokens[0]
    parts = tuple(edits_of(tokens, -first.gap))
    write_over(tokens, output)
    first.rewrite = Rewrite(len(tokens), output, rule.level, RULE, rule.origin, parts)
    event = Event(first.gap, sum([len(t.raw) for t in tokens]), rule, Outcome("rewritten", output))
    first.events = [*first.events, event]
    line[start:end] = tokens
    return event
