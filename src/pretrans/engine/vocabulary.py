"""Making tokens. Equal words share one, so all that depends on a word is worked out once."""

from collections import defaultdict
from itertools import chain, islice
from typing import Final

from pretrans.analysers.base import Analyser
from pretrans.analysers.normalise import CHUNK, FULL_WIDTH, UNUSUAL, Normalised, chunks, fold
from pretrans.analysers.word import Word
from pretrans.engine.memory import LARGE, SMALL, Memory
from pretrans.engine.symbols.alphabet import Alphabet
from pretrans.engine.symbols.terms import Prefix, TermIndex, initial_bit
from pretrans.engine.tokens import Event, Token, Variant
from pretrans.program.model import BY_LEMMA, IGNORING_CASE, WIDE
from pretrans.program.values import Value

AT_ONCE: Final = 64  # new words that are described together, and fit in the processor's cache
NO_VARIANTS: Final[list[Variant]] = []
NO_EVENTS: Final[list[Event]] = []


class TokenMaker:
    """The tokens of the words that have been met."""

    def __init__(
        self, analyser: Analyser, alphabet: Alphabet, terms: TermIndex, memory: Memory
    ) -> None:
        self._analyser, self.alphabet, self.terms, self.memory = analyser, alphabet, terms, memory
        self._by_key: defaultdict[str, Token] = memory.register(defaultdict(Token))
        self._respelt: dict[tuple[Token, str], Token] = memory.register({})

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
        """A new token. `into` is a blank one to fill, which lines already hold."""
        token = Token() if into is None else into
        token.set_raw(raw, gap)
        token.text, token.word = text, word
        token.mark, token.value, token.rewrite, token.phrase = mark, value, None, None
        token.key = " " + text if gap else text
        token.initial, token.open = initial_bit(ord(token.key[0])), False
        token.shown = token.out = " " + raw[gap:]
        token.variants, token.events, token.taken = NO_VARIANTS, NO_EVENTS, None
        token.becomes, token.ruled_by, token.follow = None, 0, 0
        facts = self.alphabet.facts(text, word, gap > 0)
        token.prefix = self._look_up(token, text, 0, facts)
        if self.terms.looseness:
            self._add_variants(token, facts)
        if word.head is not None or word.dependents:
            self._add_relatives(word, facts)
        if raw != token.key and FULL_WIDTH.search(raw):
            facts.append(WIDE)
        if mark:
            facts += self.alphabet.class_facts(mark, value)
        token.symbol = self.alphabet.symbol(facts)
        token.symbol_number = token.symbol.number
        self.memory.weight += LARGE + len(raw) // 16
        return token

    def _look_up(self, token: Token, text: str, looseness: int, facts: list[int]) -> Prefix | None:
        """Add the lists that hold a spelling of a token to `facts`. Returns the longer terms."""
        prefix = self.terms.prefix(text)
        if prefix is None:
            return None
        facts += self.terms.holding(prefix, looseness).atoms
        follow = prefix.follow()
        token.follow |= follow
        return prefix if follow else None

    def _add_variants(self, token: Token, facts: list[int]) -> None:
        text, base, wanted = token.text, token.word.base, self.terms.looseness
        spellings = []
        if wanted & IGNORING_CASE and text.lower() != text:
            spellings.append((text.lower(), IGNORING_CASE))
        if wanted & BY_LEMMA and base != text and (base := fold(base)) not in ("", text):
            spellings.append((base, BY_LEMMA))
            if wanted & IGNORING_CASE and base.lower() != base:
                spellings.append((base.lower(), BY_LEMMA | IGNORING_CASE))
        for variant, looseness in spellings:
            prefix = self._look_up(token, variant, looseness, facts)
            token.variants = [*token.variants, Variant(variant, looseness, prefix)]
            if not token.gap:
                token.initial |= initial_bit(ord(variant[0]))

    def _add_relatives(self, word: Word, facts: list[int]) -> None:
        heads = () if word.head is None else (word.head,)
        alphabet = self.alphabet
        for clauses, words in (
            (alphabet.on_heads, heads),
            (alphabet.on_dependents, word.dependents),
        ):
            for relative in words if clauses else ():
                symbol = self.alone(relative.get("text"), relative).symbol
                facts += [clause.index for clause in clauses if clause.holds(symbol)]

    def alone(self, text: str, word: Word) -> Token:
        """The token of a word that stands in no line, so that it can be tested."""
        return self.make(text, 0, fold(text) or text or " ", word)

    def tokens(self, lines: list[str]) -> list[list[Token]]:
        """The tokens of each line. Their `raw` texts, joined, are the line without final blanks."""
        if self._analyser.input_format:  # such lines carry their analysis
            return self._analyse(lines)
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
            new.set_raw(raw, gap)
            new.shown = new.out = " " + raw[gap:]
            self.memory.weight += SMALL + len(raw) // 16
        return new

    def _analyse(self, texts: list[str]) -> list[list[Token]]:
        known = self._by_key
        before = len(known)
        try:
            lines = [[known[key] for key in keys] for keys in self._analyser.cut(texts)]
            if len(known) > before:
                new = sorted(islice(reversed(known), len(known) - before))
                for start in range(0, len(new), AT_ONCE):
                    self._fill_in(new[start : start + AT_ONCE])
        except BaseException:
            self.memory.clear()  # it may hold tokens that were never filled in
            raise
        return lines

    def _fill_in(self, keys: list[str]) -> None:
        for key, word in zip(keys, self._analyser.describe(keys), strict=True):
            raw = key.rpartition("\t")[0]
            surface = raw.lstrip() or raw.lstrip(" ")
            gap = len(raw) - len(surface)
            self.make(raw, gap, fold(surface) or surface, word, into=self._by_key[key])
