"""What a rule does to the tokens that it matched."""

from collections.abc import Hashable
from itertools import accumulate
from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from pretrans.engine.graph import Graph, Move
from pretrans.engine.memory import LARGE, SMALL
from pretrans.engine.rewriting.captures import Match, NoSense
from pretrans.engine.rewriting.expressions import head_of
from pretrans.engine.rewriting.reshaping import merge, split
from pretrans.engine.rewriting.resources import Resources
from pretrans.engine.rewriting.surroundings import Question
from pretrans.engine.symbols.scan import Line
from pretrans.engine.tokens import (
    Event,
    Outcome,
    Phrase,
    Rewrite,
    Token,
    as_written,
    edits_of,
    new_tuple,
    spell,
    write_over,
)
from pretrans.program.edits import Edit
from pretrans.program.glossary import KEEPING_RULE, RULE
from pretrans.program.model import FIRST, HEAD, IN_PHRASE, LAST, Rule
from pretrans.program.values import NoValue, TextWithFields, Value, fields_of, show

__all__ = ["Action", "Outcome", "Ruling"]

MAX_PHRASE: Final = 100_000  # characters of a phrase's output, which later rules may double
MAX_NESTING: Final = 100  # of phrases within phrases
UNRECORDED: Final = Outcome("declined", "")  # stands in where nobody will ask for the outcome


@final
@mypyc_attr(acyclic=True)
class Ruling:
    """What a rule makes of certain tokens, or else a question on which that depends."""

    __slots__ = ("by_answer", "outcome", "question", "tokens")

    def __init__(self, tokens: list[Token], outcome: Outcome, question: Question | None = None):
        self.tokens = tokens  # that replace the match; none if the rule gives way
        self.outcome, self.question = outcome, question
        self.by_answer: dict[Hashable, Ruling] | None = None if question is None else {}


@final
class Action:
    """A rule, with what it has made of each span of tokens so far."""

    def __init__(
        self, rule: Rule, pass_index: int, repeats: bool, graph: Graph, resources: Resources
    ) -> None:
        self.rule, self._repeats = rule, repeats
        self._columns = resources.alphabet.columns[pass_index]
        self._graph, self._resources = graph, resources
        self._number: i64 = next(resources.action_numbers)
        self.reshapes = rule.verb not in ("rule", "keep")
        self._reads = (
            bool(rule.output or rule.requirements or rule.conditions) or rule.verb == "mark"
        )
        self._always_records = repeats or rule.name in (RULE, KEEPING_RULE)
        self._is_plain_keep = rule.verb == "keep" and not (self._reads or self._always_records)
        self._body = body = rule.bodies[0]
        self._first_node, self._body_bits = body.exit, (1 << body.stop - body.exit) - 1
        self._readings: dict[tuple[int, ...], list[Move]] = resources.memory.register({})
        self._finders = {
            index: resources.finder(context, graph.nodes)
            for index, context in enumerate(rule.contexts)
            if context.searches
        }
        self._rulings: dict[object, Ruling] = resources.memory.register({})

    def only_takes(self) -> bool:
        """Whether `taken` for each token is all that a match comes to, so it needs no memo."""
        return self._is_plain_keep and not self._resources.records

    def remembered(self, token: Token) -> Token | None:
        """What replaces a match of this one token, if the token itself remembers it."""
        return token.becomes if token.ruled_by == self._number else None

    def ruling(self, line: Line, start: int, end: int) -> Ruling:
        """What becomes of the rule's match of these tokens."""
        tokens = line.tokens
        key: object = tokens[start] if end - start == 1 else tuple(tokens[start:end])
        known = self._rulings.get(key)
        while known is not None:
            question, by_answer = known.question, known.by_answer
            if question is None or by_answer is None:
                return known
            known = by_answer.get(question.answer(line, start))
        match = Match(line, start, end, self._resources, self._finders)
        ruling, memo = self._perform(match), self._rulings
        first = tokens[start]
        # Most matches are of one token, which is quicker to ask than a memo, and takes less memory.
        if len(ruling.tokens) == 1 and not (self.reshapes or first.ruled_by or match.asked):
            first.ruled_by, first.becomes = self._number, ruling.tokens[0]
            self._resources.memory.weight += SMALL
            return ruling
        for question, answer in match.asked:
            further = memo.setdefault(key, Ruling([], UNRECORDED, question)).by_answer
            assert further is not None
            memo, key = further, answer
        memo[key] = ruling
        self._resources.memory.weight += LARGE + (end - start) // 16
        return ruling

    def _perform(self, match: Match) -> Ruling:
        rule, tokens = self.rule, match.tokens[match.start : match.end]
        first, length = tokens[0], sum(token.size for token in tokens)
        if self._repeats and any(
            e.rule is rule and e[:2] == (first.gap, length) for e in first.events
        ):
            return Ruling([], Outcome("declined", "it has already taken just these words"))
        gives_way = bool(rule.conditions)
        try:
            if self._reads:
                match.read(self._reading(match), match.start)
            for condition in rule.conditions:
                match.evaluate(condition)
            gives_way = False
            for requirement in rule.requirements:
                match.evaluate(requirement)
            gives_way = bool(rule.conditions)
            new, outcome = (
                self._reshape(tokens, match) if self.reshapes else self._take(tokens, match)
            )
        except NoSense as misfit:
            return Ruling([], Outcome("declined", str(misfit)))
        except NoValue as reason:
            if gives_way:
                return Ruling([], Outcome("declined", str(reason)))
            new, outcome = self._locked(tokens), Outcome("refused", str(reason))
        if self._always_records or self._resources.records:
            new[0].events = [*new[0].events, Event(first.gap, length, rule, outcome)]
        return Ruling(new, outcome if self._resources.records else UNRECORDED)

    def _reading(self, match: Match) -> list[Move]:
        """The way through the rule's pattern, which is the same for most of its matches."""
        symbols = match.line.symbols
        accepts = [self._columns.passed_by(symbols[at]) for at in range(match.start, match.end)]
        key = tuple([passed >> self._first_node & self._body_bits for passed in accepts])
        moves = self._readings.get(key)
        if moves is None:
            moves = self._readings[key] = self._graph.reading(self._body, accepts)
            self._resources.memory.weight += LARGE + len(moves) // 4
        return moves

    def _reshape(self, tokens: list[Token], match: Match) -> tuple[list[Token], Outcome]:
        rule, vocabulary = self.rule, self._resources.vocabulary
        if rule.verb == "split":
            spelling = show(match.evaluate(rule.output)) if rule.output else None
            pieces = split(tokens, spelling or None, vocabulary)
            return pieces, Outcome("split", " ".join([piece.text for piece in pieces]))
        if rule.verb == "mark":
            value = match.value()
            return [merge(tokens, rule, value, vocabulary)], Outcome("marked", show(value))
        merged = [merge(tokens, rule, None, vocabulary)]
        if rule.verb == "join":
            return merged, Outcome("joined", as_written(tokens))
        return self._locked(merged), Outcome("kept", as_written(tokens))

    def _take(self, tokens: list[Token], match: Match) -> tuple[list[Token], Outcome]:
        rule, written = self.rule, as_written(tokens)
        if rule.output is None:
            return self._locked(tokens), Outcome("kept", written, match.row)
        output = show(match.evaluate(rule.output))
        earlier = edits_of(tokens, -tokens[0].gap)
        new = self._locked(tokens) if rule.mark is None else self._phrase(tokens, output, match)
        # A term that is its own translation is left as it was typed.
        if match.row and not earlier and output in (written, spell(tokens)):
            return new, Outcome("kept", written, match.row)
        for index in range(1, len(new)):
            new[index] = new[index].copy()
        self._resources.memory.weight += SMALL * (len(new) - 1)
        write_over(new, output)
        if output == written:  # no edit, though it prints as the rule wrote it
            for token in new:
                token.shown = token.out
            return new, Outcome("kept", written)
        parts: tuple[Edit, ...] = ()
        if earlier or (rule.mark is not None and not match.is_one_row()):
            parts = tuple(sorted([*earlier, *self._rows_as_edits(tokens, match)]))
            if _depth(parts) >= MAX_NESTING:
                raise NoValue(f"phrases are nested more than {MAX_NESTING} deep")
        row = None if parts else match.row
        new[0].rewrite = Rewrite(len(new), output, rule.level, rule.name, row or rule.origin, parts)
        return new, new_tuple(Outcome, ("rewritten", output, row))

    def _rows_as_edits(self, tokens: list[Token], match: Match) -> list[Edit]:
        offsets = list(accumulate([len(token.raw) for token in tokens], initial=-tokens[0].gap))
        level, name, first = self.rule.level, self.rule.name, match.start
        return [
            Edit(
                offsets[a - first] + tokens[a - first].gap,
                offsets[b - first],
                text,
                level,
                name,
                row,
            )
            for a, b, text, row in match.rows
            if any(part.start <= a and b <= part.end for part in match.used)
        ]

    def _locked(self, tokens: list[Token]) -> list[Token]:
        """Copies that are taken, and in no phrase. Only the first is fresh and may be changed."""
        return [self._with_facts(tokens[0], []), *[self.taken(token) for token in tokens[1:]]]

    def taken(self, token: Token) -> Token:
        """The shared copy of a token that is taken, and in no phrase."""
        taken = token.taken
        if taken is None:
            taken = token.taken = self._with_facts(token, [])
        return taken

    def _phrase(self, tokens: list[Token], output: str, match: Match) -> list[Token]:
        """Copies that are taken, and form a phrase with this output."""
        rule = self.rule
        if len(output) > MAX_PHRASE:
            raise NoValue(f"the phrase is longer than {MAX_PHRASE:,} characters")
        part = match.scope.get(rule.head or "")
        fields: dict[str, Value] = {}
        start, end = match.start, match.end
        if part is not None and part.start < part.end:
            fields.update(fields_of(part.value))
            start, end = part.start, part.end
        fields.update({name: match.evaluate(code) for name, code in rule.fields})
        value = TextWithFields.of(output, fields)
        shared = [IN_PHRASE, *self._resources.alphabet.class_facts(rule.mark or "", value)]
        roles = (
            (FIRST, 0),
            (HEAD, head_of(match.tokens, start, end) - match.start),
            (LAST, len(tokens) - 1),
        )
        return [
            self._with_facts(token, shared + [atom for atom, at in roles if at == index], value)
            for index, token in enumerate(tokens)
        ]

    def _with_facts(self, token: Token, facts: list[int], phrase: Value = None) -> Token:
        alphabet, new = self._resources.alphabet, token.copy()
        taken = alphabet.take(token.symbol) if token.phrase is None else token.phrase.symbol
        new.symbol = alphabet.symbol([*taken.facts, *facts]) if facts else taken
        new.phrase = Phrase(phrase, taken) if facts else None
        new.symbol_number = new.symbol.number
        self._resources.memory.weight += SMALL
        return new


def _depth(edits: tuple[Edit, ...]) -> int:
    return max([1 + _depth(edit.parts) for edit in edits], default=0)
