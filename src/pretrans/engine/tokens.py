"""Tokens. Equal words share one object, so all that depends on a word is worked out once."""

from collections import defaultdict
from collections.abc import Container
from itertools import chain, islice
from sys import intern
from typing import NamedTuple

from pretrans.analysers.normalise import CHUNK, FULL_WIDTH, UNUSUAL, Normalised, chunks, fold
from pretrans.analysers.word import Analyser, Word
from pretrans.engine.alphabet import Alphabet, Symbol
from pretrans.engine.memory import Memory
from pretrans.engine.phrases import Phrases
from pretrans.program.model import WIDE
from pretrans.program.values import Value


class Rewrite(NamedTuple):
    """What replaces the token that carries this, and the `tokens - 1` after it."""

    tokens: int
    output: str
    level: str
    rule: str
    origin: str


class Token:
    __slots__ = (
        "follow", "gap", "gate", "initial", "key", "mark", "open", "out", "raw", "rewrite", "shown",
        "symbol", "text", "value", "word",
    )  # fmt: skip
    raw: str  # as written, with the blanks before it
    gap: int  # how many of those characters are blanks
    text: str  # folded, as rules see it
    key: str  # `text`, after one space if there is a gap: what it adds to a phrase
    initial: str  # the first character of `key`
    follow: Container[str]  # the initials with which a phrase that starts here can go on
    word: Word
    mark: str | None
    value: Value
    symbol: Symbol
    gate: int  # that of its symbol, at hand
    open: bool  # whether the next token is a piece that prints attached to it
    shown: str  # in the tokens format if no rule rewrites it; a leading space starts a token
    out: str  # in the tokens format
    rewrite: Rewrite | None

    def copy(self) -> "Token":
        new = Token()
        new.raw, new.gap, new.text, new.key = self.raw, self.gap, self.text, self.key
        new.initial, new.follow, new.word = self.initial, self.follow, self.word
        new.mark, new.value, new.symbol = self.mark, self.value, self.symbol
        new.shown, new.out, new.rewrite = self.shown, self.out, self.rewrite
        new.gate, new.open = self.gate, self.open
        return new


class Vocabulary:
    def __init__(
        self, analyser: Analyser, alphabet: Alphabet, phrases: Phrases, memory: Memory
    ) -> None:
        self._analyser, self._alphabet, self._phrases = analyser, alphabet, phrases
        self.memory = memory
        self._by_key: defaultdict[str, Token] = memory.holding(defaultdict(Token))
        self._respelt: dict[tuple[Token, str], Token] = memory.holding({})

    def make(
        self,
        raw: str,
        gap: int,
        text: str,
        word: Word,
        mark: str | None = None,
        value: Value = None,
        into: Token | None = None,
    ) -> Token:
        """`into` is a blank token that lines already hold."""
        token = into or Token()
        token.raw, token.gap, token.text, token.word = raw, gap, text, word
        token.mark, token.value, token.rewrite = mark, value, None
        token.key = " " + text if gap else text
        token.initial, token.open = intern(token.key[0]), False
        token.shown = token.out = " " + raw[gap:]
        atoms, token.follow = self._phrases.prefix(text)
        facts = self._alphabet.facts(text, word, gap > 0)
        facts += atoms
        if raw != token.key and FULL_WIDTH.search(raw):
            facts.append(WIDE)
        if mark:
            facts += self._alphabet.mark_facts(mark, value)
        token.symbol = self._alphabet.symbol(facts)
        token.gate = token.symbol.gate
        self.memory.weight += 1 + len(raw) // 64
        return token

    def tokens(self, lines: list[str]) -> list[list[Token]]:
        """A line's `raw` texts, joined, are the line without the blanks at its end."""
        careful = [n for n, line in enumerate(lines) if len(line) > CHUNK or UNUSUAL.search(line)]
        plain = lines[:]
        for index in careful:
            plain[index] = ""
        tokens = self._analyse(plain)
        for index in careful:
            tokens[index] = self._normalised(lines[index])
        return tokens

    def _normalised(self, line: str) -> list[Token]:
        copy = Normalised(line)
        tokens = list(chain.from_iterable(self._analyse(list(chunks(copy.text)))))
        if copy.text == line:
            return tokens
        at = start = 0
        for index, token in enumerate(tokens):
            first, at = copy.offset(at + token.gap), at + len(token.raw)
            raw = line[start : copy.offset(at)]
            if raw != token.raw:
                tokens[index] = self._respell(token, raw, first - start)
            start += len(raw)
        return tokens

    def _respell(self, token: Token, raw: str, gap: int) -> Token:
        if (new := self._respelt.get((token, raw))) is None:
            new = self._respelt[token, raw] = token.copy()
            new.raw, new.gap = raw, gap
            new.shown = new.out = " " + raw[gap:]
            self.memory.weight += 1 + len(raw) // 64
        return new

    def _analyse(self, texts: list[str]) -> list[list[Token]]:
        known = self._by_key
        before, token_of = len(known), known.__getitem__
        try:
            lines = [list(map(token_of, keys)) for keys in self._analyser.cut(texts)]
            if new := sorted(islice(reversed(known), len(known) - before)):
                for key, word in zip(new, self._analyser.describe(new), strict=True):
                    raw = key.rpartition("\t")[0]
                    surface = raw.lstrip(" ")
                    gap = len(raw) - len(surface)
                    self.make(raw, gap, fold(surface) or surface, word, into=known[key])
        except BaseException:
            self.memory.clear()  # it may hold tokens that were never filled in
            raise
        return lines


def spell(tokens: list[Token]) -> str:
    """The folded text of a span."""
    return "".join([token.key for token in tokens]).removeprefix(" ")


def as_written(tokens: list[Token]) -> str:
    return "".join([token.raw for token in tokens])[tokens[0].gap :]
