"""Tokens. Equal words share one object, so all that depends on a word is worked out once."""

from typing import NamedTuple

from pretrans.analysis.normalise import CHUNK, FULL_WIDTH, UNUSUAL, Normalised, chunks, fold
from pretrans.analysis.word import Analyser, Word
from pretrans.engine.alphabet import Alphabet, Symbol
from pretrans.engine.phrases import Phrases
from pretrans.engine.values import Value
from pretrans.program import WIDE


class Rewrite(NamedTuple):
    """What replaces the token that carries this, and the `tokens - 1` after it."""

    tokens: int
    output: str
    level: str
    rule: str
    origin: str


class Token:
    __slots__ = (
        "follow", "gap", "initial", "key", "mark", "out", "raw", "rewrite", "shown", "symbol",
        "text", "value", "word",
    )  # fmt: skip
    raw: str  # as written, with the blanks before it
    gap: int  # how many of those characters are blanks
    text: str  # folded, as rules see it
    key: str  # `text`, after one space if there is a gap: what it adds to a phrase
    initial: str  # the first character of `key`
    follow: str  # the initials with which a phrase that starts here can go on
    word: Word
    mark: str | None
    value: Value
    symbol: Symbol
    shown: str  # in the tokens format if no rule rewrites it; a leading space starts a token
    out: str  # in the tokens format
    rewrite: Rewrite | None

    def copy(self) -> "Token":
        new = Token()
        new.raw, new.gap, new.text, new.key = self.raw, self.gap, self.text, self.key
        new.initial, new.follow, new.word = self.initial, self.follow, self.word
        new.mark, new.value, new.symbol = self.mark, self.value, self.symbol
        new.shown, new.out, new.rewrite = self.shown, self.out, self.rewrite
        return new


class Vocabulary:
    def __init__(self, analyser: Analyser, alphabet: Alphabet, phrases: Phrases) -> None:
        self._analyser, self._alphabet, self._phrases = analyser, alphabet, phrases
        self._by_key: dict[str, Token] = {}
        self._respelt: dict[tuple[Token, str], Token] = {}
        self.weight = 0  # roughly the tokens held, a long one counting for more

    def clear(self) -> None:
        self._by_key.clear()
        self._respelt.clear()
        self.weight = 0

    def make(
        self,
        raw: str,
        gap: int,
        text: str,
        word: Word,
        mark: str | None = None,
        value: Value = None,
    ) -> Token:
        token = Token()
        token.raw, token.gap, token.text, token.word = raw, gap, text, word
        token.mark, token.value, token.rewrite = mark, value, None
        token.key = " " + text if gap else text
        token.initial = token.key[0]
        token.shown = token.out = " " + raw[gap:]
        atoms, token.follow = self._phrases.prefix(text)
        facts = self._alphabet.facts(text, word, gap > 0)
        facts += atoms
        if raw != token.key and FULL_WIDTH.search(raw):
            facts.append(WIDE)
        if mark:
            facts += self._alphabet.mark_facts(mark, value)
        token.symbol = self._alphabet.symbol(facts)
        self.weight += 1 + len(raw) // 64
        return token

    def tokens(self, line: str) -> list[Token]:
        """Their `raw` texts, joined, are the line without the blanks at its end."""
        if len(line) <= CHUNK and not UNUSUAL.search(line):
            return self._analyse(line)
        copy = Normalised(line)
        tokens = [token for chunk in chunks(copy.text) for token in self._analyse(chunk)]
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
            self.weight += 1 + len(raw) // 64
        return new

    def _analyse(self, text: str) -> list[Token]:
        keys, known = self._analyser.cut(text), self._by_key
        try:
            return [known[key] for key in keys]
        except KeyError:
            new = [index for index, key in enumerate(keys) if key not in known]
        for index, word in zip(new, self._analyser.describe(new), strict=True):
            raw = keys[index].rpartition("\t")[0]
            surface = raw.lstrip(" ")
            known[keys[index]] = self.make(
                raw, len(raw) - len(surface), fold(surface) or surface, word
            )
        return [known[key] for key in keys]


def spell(tokens: list[Token]) -> str:
    """The folded text of a span."""
    return "".join([token.key for token in tokens]).removeprefix(" ")


def as_written(tokens: list[Token]) -> str:
    return "".join([token.raw for token in tokens])[tokens[0].gap :]
