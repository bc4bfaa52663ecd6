"""The operations that compare or change text with a constant, a table or a regular expression."""

from collections.abc import Callable, Mapping
from functools import cached_property

import regex

from pretrans.program.values import MAX_TEXT, NoValue

REGEX_SECONDS = 2.0


class Needle:
    """What an operation looks for, and for a table what it writes in place of each key."""

    def __init__(self, expression: str, rows: Mapping[str, str] | None = None) -> None:
        self._expression, self.rows = expression, rows or {}

    @classmethod
    def of_text(cls, text: str) -> "Needle":
        """Finds exactly this text."""
        return cls(regex.escape(text))

    @classmethod
    def of_table(cls, rows: Mapping[str, str], ignoring_case: bool) -> "Needle":
        """Finds the longest of the table's keys."""
        keys = "|".join(map(regex.escape, sorted(rows, key=len, reverse=True))) or "(?!)"
        return cls(f"(?i:{keys})" if ignoring_case else keys, rows)

    @cached_property
    def pattern(self) -> regex.Pattern[str]:
        """The compiled expression."""
        return regex.compile(self._expression)

    @cached_property
    def backwards(self) -> regex.Pattern[str]:
        """The same pattern, whose `match` is anchored at the end of a text."""
        return regex.compile(self._expression, regex.REVERSE)

    def value_of(self, match: regex.Match[str]) -> str:
        """What the table has for the key that was found."""
        return self.rows.get(match[0], self.rows.get(match[0].lower(), match[0]))


def replace(text: str, needle: Needle, new: str | None) -> str:
    """`text` with `new`, or else the table's value, wherever the needle is found."""
    longest = max(map(len, needle.rows.values()), default=0) if new is None else len(new)
    if len(text) * longest > MAX_TEXT:
        raise NoValue("the text is too long")
    return needle.pattern.sub(
        needle.value_of if new is None else lambda _: new, text, timeout=REGEX_SECONDS
    )


def transliterate(text: str, table: Needle) -> str:
    """Like `replace` with a table, which must have a row for all of the text but its spaces."""
    if missing := table.pattern.sub("", text).strip():
        raise NoValue(f"the table has no row for '{missing[0]}' in '{text[:30]}'")
    return replace(text, table, None)


TEXT_TESTS: dict[str, Callable[[str, Needle], object]] = {
    "starts with": lambda text, needle: needle.pattern.match(text, timeout=REGEX_SECONDS),
    "ends with": lambda text, needle: needle.backwards.match(text, timeout=REGEX_SECONDS),
    "contains": lambda text, needle: needle.pattern.search(text, timeout=REGEX_SECONDS),
    "matches": lambda text, needle: needle.pattern.fullmatch(text, timeout=REGEX_SECONDS),
}
