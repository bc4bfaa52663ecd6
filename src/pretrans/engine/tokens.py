"""Tokens, and what rules have made of them."""

from typing import Any, Final, NamedTuple, final

from mypy_extensions import i64, mypyc_attr

from pretrans.analysers.word import Word
from pretrans.engine.symbols.alphabet import Symbol
from pretrans.engine.symbols.terms import Prefix
from pretrans.program.edits import Edit, with_parts
from pretrans.program.model import Rule
from pretrans.program.values import Value

new_tuple: Final[Any] = tuple.__new__  # makes a named tuple in a third of the time


@final
@mypyc_attr(acyclic=True)
class Rewrite:
    """What replaces the token that carries this, and the `tokens - 1` after it."""

    __slots__ = ("level", "origin", "output", "parts", "rule", "tokens")

    def __init__(
        self,
        tokens: int,
        output: str,
        level: str,
        rule: str,
        origin: str,
        parts: tuple[Edit, ...] = (),
    ) -> None:
        self.tokens, self.output = tokens, output
        self.level, self.rule, self.origin = level, rule, origin
        self.parts = parts  # with offsets from the first character that is replaced


class Outcome(NamedTuple):
    """What became of a match."""

    # rewritten, kept, marked, joined or split; refused where a value was missing or `require`
    # failed; declined where `when` failed or no sense fitted, so that other rules had their turn
    effect: str
    result: str  # the output, the value or the pieces; for the last two effects, the reason
    row: str | None = None  # the lexicon row that was used, as file:line


class Event(NamedTuple):
    """A rule's match, by character offset, and what became of it."""

    start: int
    end: int
    rule: Rule
    outcome: Outcome


class Phrase(NamedTuple):
    """A rewrite that has a class, as each of its tokens knows it."""

    value: Value  # the output, with its fields
    symbol: Symbol  # what the token's symbol is without the phrase


@final
@mypyc_attr(acyclic=True)
class Variant:
    """Another spelling by which a token matches a term, in a list that has this looseness."""

    __slots__ = ("looseness", "prefix", "text")

    def __init__(self, text: str, looseness: int, prefix: Prefix | None) -> None:
        self.text, self.looseness, self.prefix = text, looseness, prefix


@final
@mypyc_attr(acyclic=True)
class Token:
    """A word in some state. Equal ones share one object, so never change one: copy it."""

    __slots__ = (
        "becomes", "events", "follow", "gap", "initial", "key", "mark", "open", "out", "phrase",
        "prefix", "raw", "rewrite", "ruled_by", "shown", "size", "symbol", "symbol_number", "taken",
        "text", "value", "variants", "word",
    )  # fmt: skip
    # What is read of every token in every line comes first, so that it lies together in memory.
    symbol_number: i64
    initial: i64  # the `initial_bit` of `key`, and of each variant
    follow: i64  # those with which a term that starts here can go on
    out: str  # in the tokens format
    rewrite: Rewrite | None
    size: int  # of `raw`
    ruled_by: i64  # the number of the first action that replaced it alone, wherever it stands; or 0
    becomes: "Token | None"  # what that action replaces it by
    prefix: Prefix | None  # the longer terms that start with `text`
    variants: list[Variant]
    key: str  # `text`, after one space if there is a gap: what it adds to a term
    raw: str  # as written, with the blanks before it
    gap: int  # how many of those characters are blanks
    text: str  # folded, as rules see it
    word: Word
    mark: str | None  # the class that a rule gave it in making it
    value: Value  # of that mark
    phrase: Phrase | None
    symbol: Symbol
    shown: str  # in the tokens format if no rule rewrites it; a leading space starts a token
    taken: "Token | None"  # its copy for when a rule takes it and leaves it as it is, once made
    events: list[Event]  # the matches that started in it, with offsets from the start of `raw`
    open: bool  # whether the next token is a piece that prints attached to it

    def set_raw(self, raw: str, gap: int) -> None:
        """Give a fresh token the text as it was written, which starts with `gap` blanks."""
        self.raw, self.size, self.gap = raw, len(raw), gap

    def copy(self) -> "Token":
        """A token like this one, which may be changed until a line holds it."""
        new = Token()
        new.raw, new.gap, new.text, new.key = self.raw, self.gap, self.text, self.key
        new.initial, new.follow, new.prefix = self.initial, self.follow, self.prefix
        new.mark, new.value, new.word, new.open = self.mark, self.value, self.word, self.open
        new.shown, new.out, new.rewrite = self.shown, self.out, self.rewrite
        new.symbol, new.symbol_number, new.variants = self.symbol, self.symbol_number, self.variants
        new.phrase, new.events, new.size = self.phrase, self.events, self.size
        new.taken, new.becomes, new.ruled_by = None, None, 0
        return new


def spell(tokens: list[Token]) -> str:
    """The folded text of a span."""
    if len(tokens) == 1:
        return tokens[0].text
    return "".join([token.key for token in tokens]).removeprefix(" ")


def as_written(tokens: list[Token]) -> str:
    """The text of a span as it was typed."""
    return "".join([token.raw for token in tokens])[tokens[0].gap :]


def edits_of(tokens: list[Token], at: int = 0) -> list[Edit]:
    """The edits that tokens carry, from left to right. `at` is the offset of the first token."""
    edits = []
    for index, token in enumerate(tokens):
        rewrite = token.rewrite
        if rewrite is not None:
            start, end = at + token.gap, at + token.size
            for later in range(index + 1, index + rewrite.tokens):
                end += tokens[later].size
            fields = (start, end, rewrite.output, rewrite.level, rewrite.rule, rewrite.origin)
            edit: Edit = new_tuple(Edit, fields)
            parts = rewrite.parts
            edits.append(with_parts(edit, _moved(parts, start)) if parts else edit)
        at += token.size
    return edits


def _moved(edits: tuple[Edit, ...], by: int) -> tuple[Edit, ...]:
    moved = (e._replace(start=e.start + by, end=e.end + by) for e in edits)
    return tuple(with_parts(e, _moved(old.parts, by)) for e, old in zip(moved, edits, strict=True))


def events_of(tokens: list[Token]) -> list[Event]:
    """The matches that made these tokens what they are, with offsets from the first.

    They are in the order of the tokens in which they start, and within one in the order of time.
    """
    events, at = [], 0
    for token in tokens:
        for start, end, rule, outcome in token.events:
            events.append(Event(at + start, at + end, rule, outcome))
        at += token.size
    return events


def write_over(tokens: list[Token], output: str) -> None:
    """Make fresh copies of a span's tokens print as `output`, with no rewrite as yet."""
    for token in tokens:
        token.out, token.rewrite = "", None
    tokens[0].out = (output and " " + output) + " " * tokens[-1].open
