"""The phrases among a line's tokens: rewrites that have a class, which later rules can match."""

from collections.abc import Iterator
from typing import NamedTuple

from pretrans.engine.tokens import Token
from pretrans.program.model import FIRST, HEAD, LAST
from pretrans.program.values import fields_of, show


class FoundPhrase(NamedTuple):
    """A phrase from the token `first` to the token `last`, both included."""

    first: int
    head: int
    last: int
    name: str  # its class
    output: str
    fields: dict[str, str]  # those that are not empty


def phrases_in(tokens: list[Token]) -> Iterator[FoundPhrase]:
    """Yield the outermost phrases, from left to right."""
    first = head = 0
    for index, token in enumerate(tokens):
        if token.phrase is None:
            continue
        atoms = token.symbol.atoms
        first, head = (index if FIRST in atoms else first), (index if HEAD in atoms else head)
        if LAST in atoms:
            marks = [event.rule.mark for event in tokens[first].events if event.rule.mark]
            value = token.phrase.value
            fields = {name: show(each) for name, each in fields_of(value).items() if show(each)}
            yield FoundPhrase(first, head, index, "".join(marks[-1:]), show(value), fields)


def shown_tokens(tokens: list[Token]) -> list[str]:
    """Return each token's text, with marks written as 3:Num and phrases as [白い 花]:Phrase."""
    shown = [f"{token.text}:{token.mark}" if token.mark else token.text for token in tokens]
    for phrase in phrases_in(tokens):
        shown[phrase.first] = "[" + shown[phrase.first]
        shown[phrase.last] += f"]:{phrase.name}"
    return shown
