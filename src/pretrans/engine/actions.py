"""What a rule does to the tokens that it matched."""

from typing import NamedTuple

import regex

from pretrans.analysers.normalise import fold
from pretrans.analysers.word import Word
from pretrans.engine.alphabet import Alphabet, Symbol
from pretrans.engine.captures import LookUp, Match
from pretrans.engine.graph import Graph
from pretrans.engine.tokens import Rewrite, Token, Vocabulary, as_written, spell
from pretrans.program.model import Rule
from pretrans.program.values import NoValue, show

CHARACTER = regex.compile(r"\X")


class Outcome(NamedTuple):
    tokens: list[Token]
    effect: str  # rewritten, kept, marked, joined, split, or refused where a value was missing
    result: str  # the output, the value or the pieces; for a refusal, its reason
    row: str | None = None


class Workshop(NamedTuple):
    """What actions need to make tokens."""

    vocabulary: Vocabulary
    alphabet: Alphabet
    look_up: LookUp


class Action:
    __slots__ = ("_graph", "_pass", "outcomes", "replacements", "reshapes", "rule")

    def __init__(self, rule: Rule, pass_index: int, graph: Graph) -> None:
        self.rule, self._pass, self._graph = rule, pass_index, graph
        self.reshapes = rule.verb not in ("rule", "keep")
        self.replacements: dict[Token | tuple[Token, ...], list[Token]] = {}
        self.outcomes: dict[tuple[Token, ...], Outcome] = {}  # filled only when explaining

    def perform(self, tokens: list[Token], symbols: list[Symbol], shop: Workshop) -> Outcome:
        rule, match = self.rule, Match(tokens, shop.look_up)
        try:
            if rule.output or rule.requirements or rule.verb == "mark":
                accepts = [symbol.accepts[self._pass] for symbol in symbols]
                match.read(self._graph, rule.bodies[0], accepts)
            for requirement in rule.requirements:
                match.evaluate(requirement)
            output = rule.output and show(match.evaluate(rule.output))
            if rule.verb == "split":
                return _split(tokens, output or None, shop.vocabulary)
        except NoValue as reason:
            return Outcome(_taken(tokens, shop), "refused", str(reason))
        if self.reshapes:
            return self._merge(tokens, match, shop)
        taken, written = _taken(tokens, shop), as_written(tokens)
        # A term that is its own translation is left as it was typed.
        if not isinstance(output, str) or (match.row and output in (written, spell(tokens))):
            return Outcome(taken, "kept", written, match.row)
        for token in taken:
            token.out = ""
        taken[0].out = (output and " " + output) + " " * tokens[-1].open
        if output == written:  # no edit, though it prints as the rule wrote it
            for token in taken:
                token.shown = token.out
            return Outcome(taken, "kept", written)
        origin = match.row or rule.origin
        taken[0].rewrite = Rewrite(len(tokens), output, rule.level, rule.name, origin)
        return Outcome(taken, "rewritten", output, match.row)

    def _merge(self, tokens: list[Token], match: Match, shop: Workshop) -> Outcome:
        rule, text, gap = self.rule, spell(tokens), tokens[0].gap
        word = Word(lemma=text)
        if rule.verb == "join" and not rule.mark:
            reading = "".join(token.word.reading for token in tokens)
            lemma = spell(tokens[:-1]) + tokens[-1].word.lemma
            word = tokens[-1].word._replace(lemma=lemma, reading=reading)
        raw = "".join([token.raw for token in tokens])
        value = match.value if rule.verb == "mark" else None
        merged = shop.vocabulary.make(raw, gap, text, word, rule.mark, value)
        if rule.verb == "mark":
            merged.open = tokens[-1].open
            merged.shown = merged.out = "".join([token.shown for token in tokens])
            return Outcome([merged], "marked", show(value))
        pieces = (" " * (token.gap > 0) + token.raw[token.gap :] for token in tokens)
        merged.shown = merged.out = " " + "".join(pieces).removeprefix(" ") + " " * tokens[-1].open
        if rule.verb == "join":
            return Outcome([merged], "joined", raw[gap:])
        merged.symbol = shop.alphabet.take(merged.symbol)
        return Outcome([merged], "kept", raw[gap:])


def _taken(tokens: list[Token], shop: Workshop) -> list[Token]:
    """Locked copies. Equal tokens share one, except the first, which may carry a rewrite."""
    first, shared = tokens[0].copy(), {token: token.copy() for token in set(tokens[1:])}
    for token in (first, *shared.values()):
        token.symbol = token.symbol.taken or shop.alphabet.take(token.symbol)
    shop.vocabulary.memory.weight += 1 + len(shared)
    return [first, *map(shared.__getitem__, tokens[1:])]


def _split(tokens: list[Token], spelling: str | None, vocabulary: Vocabulary) -> Outcome:
    """Without a spelling, into characters that still print as one token."""
    cuts, at = set(), 0
    for word in (spelling or "").split():
        cuts.add(at := at + len(fold(word)))
    if spelling and fold(spelling).replace(" ", "") != spell(tokens).replace(" ", ""):
        raise NoValue(f"'{spelling}' does not spell the words that it splits")
    pieces, at = [], 0
    for token in tokens:
        raws, gap = [token.raw[: token.gap]], token.gap
        for character in CHARACTER.findall(token.raw, pos=gap):
            if size := len(
                fold(character)
            ):  # a blank inside a joined token goes with the character before
                if len(raws[-1]) > gap * (len(raws) == 1) and (not spelling or at in cuts):
                    raws.append("")
                at += size
            raws[-1] += character
        if len(raws) == 1:
            pieces.append(token)
            continue
        for index, raw in enumerate(raws):
            text = fold(raw)
            piece = vocabulary.make(raw, gap, text, token.word._replace(lemma=text, reading=""))
            if not spelling and (index or not token.shown.startswith(" ")):
                piece.shown = piece.out = raw
            piece.open = not spelling and (token.open or index < len(raws) - 1)
            pieces.append(piece)
            gap = 0
    return Outcome(pieces, "split", " ".join(piece.text for piece in pieces))
