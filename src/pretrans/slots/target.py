"""Finding a rule's output in a target sentence, whose translator may have spelt it another way."""

import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate

import regex

from pretrans.slots.symbols import kind_of_text

NUMBER = regex.compile(
    r"(?<![0-9])(?P<whole>[1-9][0-9]{0,2}(?P<gap>[ \xa0\u202f.,])[0-9]{3}(?:(?P=gap)[0-9]{3})*"
    r"(?![0-9])|[0-9]+)(?:[.,](?P<decimals>[0-9]+))?"
)
UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}"  # where each character counts as a word
WORD = regex.compile(rf"(?V1){NUMBER.pattern}|[{UNSPACED}]|[[\p{{L}}\p{{M}}]--[{UNSPACED}]]+")
LONGEST_ENDING = 2  # letters, as in temple-s. The ending stays in the target, after the slot.
SHORTEST_STEM = 4  # a shorter word with an ending is mostly some other word


class TargetLine:
    """A target sentence as words, compared without case, accents, hyphens or digit grouping."""

    def __init__(self, text: str) -> None:
        self.text = text
        matches = list(WORD.finditer(text))
        self.keys = [_key(match[0]) for match in matches]
        self._spans = [match.span() for match in matches]
        self._joined = "".join(self.keys)
        # The number of the word that starts at each place in the joined keys, and at their end.
        offsets = accumulate(map(len, self.keys), initial=0)
        self._word_at = {offset: number for number, offset in enumerate(offsets)}

    def find(self, output: str) -> Iterator[tuple[int, int]]:
        """Yield the start and end of each place where the sentence has a rule's `output`."""
        if not (output[0].isalnum() and output[-1].isalnum()):  # 30% or <b>, whose signs count
            exact = rf"(?<![^\W_](?=[^\W_])){regex.escape(output)}(?!(?<=[^\W_])[^\W_])"
            yield from (match.span() for match in regex.finditer(exact, self.text))
            return
        key, at = "".join(keys_of(output)), -1
        while key and (at := self._joined.find(key, at + 1)) >= 0:
            if at in self._word_at and (span := self._span(at, at + len(key), output)):
                yield span

    def has(self, output: str) -> bool:
        """Return whether the sentence has a rule's `output`."""
        return next(self.find(output), None) is not None

    def _span(self, start: int, end: int, output: str) -> tuple[int, int] | None:
        inflects = len(output) >= SHORTEST_STEM and kind_of_text(output) == "words"
        for ending in range(1 + LONGEST_ENDING * inflects):
            if end + ending in self._word_at:
                first, last = self._word_at[start], self._word_at[end + ending] - 1
                span = self._spans[first][0], self._spans[last][1] - ending
                ends_in_its_last_word = span[1] > self._spans[last][0]
                close_together = span[1] - span[0] <= len(output) * 4 // 3 + 2
                return span if ends_in_its_last_word and close_together else None
        return None


@lru_cache(maxsize=2**16)
def keys_of(text: str) -> tuple[str, ...]:
    """Return the words of `text` in the form in which they are compared and counted."""
    return tuple(_key(match[0]) for match in WORD.finditer(text))


def numbers(line: str) -> list[str]:
    """Return the numbers that `line` has in digits, whatever their grouping and decimal mark."""
    return [
        regex.sub(r"\D", "", match["whole"]) + (f".{d}" if (d := match["decimals"]) else "")
        for match in NUMBER.finditer(line)
    ]


@lru_cache(maxsize=2**16)
def _key(word: str) -> str:
    if "0" <= word[0] <= "9":
        return f"#{numbers(word)[0]}#"  # the marks keep 1 and 2 from being read as 12
    letters = unicodedata.normalize("NFD", word.lower())
    return "".join(c for c in letters if not "\u0300" <= c <= "\u036f") or word
