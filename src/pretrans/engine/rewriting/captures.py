"""What a match captured."""

from collections.abc import Hashable
from typing import Any

from pretrans.engine.graph import Move
from pretrans.engine.lists import value_of
from pretrans.engine.rewriting.expressions import CapturedPart, Evaluator, Scope
from pretrans.engine.rewriting.resources import Resources
from pretrans.engine.rewriting.surroundings import ContextFinder, Question, WhichSense, WhichWords
from pretrans.engine.symbols.scan import Line
from pretrans.engine.tokens import spell
from pretrans.program.model import (
    CAPTURE,
    ENTER,
    LOOKUP,
    OPEN,
    PHRASE,
    WHERE,
    YIELD,
    ColumnTest,
)
from pretrans.program.values import NoValue, Value, show


class NoSense(Exception):
    """None of a term's senses fits its context, so the rule gives way to others."""


# A lexicon row that a rule's own pattern matched: the start and the end of its tokens, its
# translation, and its origin.
UsedRow = tuple[int, int, str, str]


class Match(Evaluator):
    """The one reading of a matched span: the first alternative and the longest repeat that fit.

    Positions count the tokens of the line.
    """

    def __init__(
        self,
        line: Line,
        start: int,
        end: int,
        resources: Resources,
        finders: dict[int, ContextFinder],
    ) -> None:
        """`finders` has the rule's contexts that capture, by index."""
        super().__init__(line.tokens, resources.lists)
        self.line, self.start, self.end = line, start, end
        self._resources, self._finders = resources, finders
        self._outer_scopes: list[Scope] = []
        self._opened: list[tuple[int, int]] = []
        self._parts: list[CapturedPart] = []
        self._columns: list[ColumnTest] = []
        self._outside: dict[int, Scope] = {}
        self.rows: list[UsedRow] = []
        self.asked: list[tuple[Question, Hashable]] = []  # of the surroundings, with the answers

    def read(self, steps: list[Move], start: int) -> None:
        """Follow a way through a pattern, which matched from `start`."""
        for operation, argument, offset in steps:  # a context may take in the edges of the line
            self._step(operation, argument, max(0, min(start + offset, len(self.tokens))))

    def _step(self, operation: int, argument: Any, at: int) -> None:
        parts = self._parts
        if operation in (OPEN, ENTER):
            self._opened.append((at, len(parts)))
            if operation == ENTER:
                self._outer_scopes.append(self.scope)
                self.scope = {}
            return
        if operation == WHERE:
            self._columns = argument
            return
        start, depth = self._opened.pop()
        if operation == LOOKUP:
            value = self._look_up(argument, start, at)
        elif operation == PHRASE:
            phrase = self.tokens[start].phrase
            value = None if phrase is None else phrase.value
        elif operation == YIELD and argument is not None:
            value = self.evaluate(argument)
        else:
            value = self._value(start, at, parts[depth:])
        while len(parts) > depth:
            parts.pop()
        parts.append(CapturedPart(start, at, value))
        if operation == YIELD:
            self.scope = self._outer_scopes.pop()
        elif operation == CAPTURE:
            self.scope[argument] = parts[-1]

    def is_one_row(self) -> bool:
        """Whether the whole match is one term of a lexicon."""
        return len(self.rows) == 1 and (self.rows[0][0], self.rows[0][1]) == (self.start, self.end)

    def value(self) -> Value:
        """The value of the whole match."""
        return self._value(self.start, self.end, self._parts)

    def _value(self, start: int, end: int, parts: list[CapturedPart]) -> Value:
        """That of a span's only part; else its text, with each part replaced by its value."""
        tokens = self.tokens
        if len(parts) == 1 and parts[0].start == start and parts[0].end == end:
            return parts[0].value
        if start == end:
            return None
        if not parts and end - start == 1 and tokens[start].value is not None:
            return tokens[start].value
        texts = []
        for part in parts:
            texts += [token.key for token in tokens[start : part.start]]
            first = tokens[part.start] if part.start < part.end else None
            is_spaced = first is not None and (first.gap > 0 or first.phrase is not None)
            texts.append(" " * is_spaced + show(part.value))
            start = part.end
        return "".join([*texts, *[token.key for token in tokens[start:end]]]).removeprefix(" ")

    def _look_up(self, name: str, start: int, end: int) -> Value:
        tokens, columns, self._columns = self.tokens[start:end], self._columns, []
        for term in self._resources.terms(name, tokens):
            if name in self.lists.tables:
                return self.lists.cell(name, term)
            senses, index = self.lists.senses(name, term, columns), 0
            if senses and senses[0].condition:
                contexts = [self._resources.sense_contexts(sense.condition) for sense in senses]
                question = WhichSense(contexts, start - self.start, end - self.start)
                self.asked.append((question, index := question.answer(self.line, self.start)))
            if senses and index >= 0:
                sense = senses[index]
                # A term that is its own translation stays as it stands, even when inflected.
                text = spell(tokens) if sense.translation == term else sense.translation
                if self.start <= start < self.end:
                    self.rows.append((start, end, text, sense.origin))
                    self.row = self.row or sense.origin
                return value_of(sense, text)
        raise NoSense(f"no sense of '{spell(tokens)[:30]}' in '{name}' fits here")

    def outside(self, context: int) -> Scope:
        """The captures of one of the rule's contexts."""
        if context not in self._outside:
            finder, symbols = self._finders[context], self.line.symbols
            question = WhichWords(finder, self.end - self.start)
            self.asked.append((question, question.answer(self.line, self.start)))
            if not (sides := finder.find(symbols, self.start, self.end)):
                raise NoValue("the words of its context are too far away")
            own = self.scope, self._parts, self._outer_scopes
            self.scope, self._parts, self._outer_scopes = {}, [], []
            try:
                for side, start, end in sides:
                    accepts = [side.accepts(symbols, at) for at in range(start, end)]
                    self.read(side.graph.reading(side.words, accepts), start)
                self._outside[context] = self.scope
            finally:
                self.scope, self._parts, self._outer_scopes = own
        return self._outside[context]
