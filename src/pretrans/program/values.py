"""The values that rules compute: exact numbers and text."""

import calendar
import operator
import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any, NamedTuple, Self

MAX_DIGITS = 1000
MAX_TEXT = 2**25
NUMBER = re.compile(rf"-?[0-9]{{1,{MAX_DIGITS}}}(?:\.([0-9]{{1,{MAX_DIGITS}}}))?")
FIELDS = ("value", "text", "lemma", "reading")  # every capture has these, whatever its row has
ROMAN = {
    **{"M": 1000, "CM": 900, "D": 500, "CD": 400, "C": 100, "XC": 90, "L": 50, "XL": 40},
    **{"X": 10, "IX": 9, "V": 5, "IV": 4, "I": 1},
}

Number = int | Fraction
Value = Number | str | None  # None is an optional part that is absent


class NoValue(Exception):
    """A lookup or a computation has no result, so the span stays as written."""


class WrittenDecimal(Fraction):
    """A decimal that remembers its places: 3.50 stays 3.50 until it is computed with."""

    __slots__ = ("places",)
    places: int

    @classmethod
    def read(cls, text: str, places: int) -> Self:
        """The number that `text` spells, which has this many decimal places."""
        written = cls(text)
        written.places = places
        return written


class TextWithFields(str):
    """A lexicon's translation with the other cells of its row, or a phrase's output."""

    __slots__ = ("fields",)
    fields: Mapping[str, Value]

    @classmethod
    def of(cls, text: str, fields: Mapping[str, Value]) -> Self:
        """The text with these fields."""
        new = cls(text)
        new.fields = fields
        return new


def fields_of(value: Value) -> Mapping[str, Value]:
    """The fields that a value carries, which for most values are none."""
    return value.fields if isinstance(value, TextWithFields) else {}


def number(value: Value) -> Number:
    """The number that a value is or spells. Raises NoValue."""
    if isinstance(value, int | Fraction):
        return value
    if value is None or not (match := NUMBER.fullmatch(value)):
        raise NoValue(f"'{show(value)[:30]}' is not a number")
    return WrittenDecimal.read(value, len(match[1])) if match[1] else int(value)


def show(value: Value) -> str:
    """A value as it is printed. An absent one is the empty text."""
    if value is None or isinstance(value, str):
        return value or ""
    if isinstance(value, int):
        return str(int(value))
    places = getattr(value, "places", None)
    if places is None:
        tries = range(value.denominator.bit_length())
        places = next((n for n in tries if 10**n % value.denominator == 0), None)
    if not places or places > MAX_DIGITS:
        return str(value)
    digits = str(int(abs(value) * 10**places)).zfill(places + 1)
    return f"{'-' * (value < 0)}{digits[:-places]}.{digits[-places:]}"


def holds(value: Value) -> bool:
    """Whether a value counts as true: any does that is neither absent nor a false condition."""
    return value is not None and value is not False


def _arithmetic(operation: Callable[[Any, Any], Number]) -> Callable[[Value, Value], Number]:
    def compute(left: Value, right: Value) -> Number:
        try:
            result = operation(number(left), number(right))
        except ZeroDivisionError:
            raise NoValue("division by zero") from None
        if max(abs(result.numerator), result.denominator).bit_length() > 4 * MAX_DIGITS:
            raise NoValue("the number is too long")
        return result.numerator if result.denominator == 1 else result

    return compute


def _ordering(operation: Callable[[Any, Any], bool]) -> Callable[[Value, Value], bool]:
    return lambda left, right: operation(number(left), number(right))


def _equal(left: Value, right: Value) -> bool:
    return left == right or show(left) == show(right)


def _whole(value: Value) -> int:
    if (exact := number(value)).denominator != 1:
        raise NoValue(f"{show(exact)} is not a whole number")
    return exact.numerator


def _sum(*values: Value) -> Value:
    present = [number(value) for value in values if value is not None]
    if not present:
        return None
    total: Value = present[0]
    for value in present[1:]:
        total = OPERATORS["+"](total, value)
    return total


def join(*values: Value) -> str:
    """The values printed one after another. Raises NoValue past MAX_TEXT characters."""
    texts = [show(value) for value in values]
    if sum(map(len, texts)) > MAX_TEXT:
        raise NoValue("the text is too long")
    return "".join(texts)


def _grouped(value: Value, separator: Value, mark: Value) -> str:
    whole, point, fraction = show(number(value)).partition(".")
    groups = re.sub(r"(?<=\d)(?=(\d{3})+$)", " ", whole).split(" ")
    parts = [part for group in groups for part in (separator, group)]
    return join(*parts[1:], point and mark, fraction)


def _is_date(year: Value, month: Value, day: Value) -> bool:
    """In the Gregorian calendar. Without a year, 29 February is a date."""
    cycle = 2000 + (0 if year is None else _whole(year) % 400)
    if not 1 <= (whole_month := _whole(month)) <= 12:
        return False
    return day is None or 1 <= _whole(day) <= calendar.monthrange(cycle, whole_month)[1]


def _only_if(value: Value, condition: Value) -> Value:
    if not holds(condition):
        raise NoValue("the condition of `only-if` does not hold")
    return value


def _roman(value: Value) -> str:
    if not 1 <= (rest := _whole(value)) <= 3999:
        raise NoValue("Roman numerals run from 1 to 3999")
    letters = ""
    for sign, worth in ROMAN.items():
        times, rest = divmod(rest, worth)
        letters += sign * times
    return letters


class Function(NamedTuple):
    """A function that rules can call."""

    operands: int | None  # None for any number of them
    compute: Callable[..., Value]


FUNCTIONS = {
    "number": Function(1, number),
    "sum": Function(None, _sum),
    "join": Function(None, join),
    "length": Function(1, lambda text: len(show(text))),
    "decimal": Function(2, lambda n, mark: _grouped(n, "", mark)),
    "grouped": Function(3, _grouped),
    "pad": Function(2, lambda n, width: show(_whole(n)).zfill(max(0, min(_whole(width), 100)))),
    "roman": Function(1, _roman),
    "is-date": Function(3, _is_date),
    "only-if": Function(2, _only_if),
    "upper": Function(1, lambda text: show(text).upper()),
    "lower": Function(1, lambda text: show(text).lower()),
    "capital": Function(1, lambda text: show(text)[:1].upper() + show(text)[1:]),
}
OPERATORS: dict[str, Callable[..., Value]] = {
    "+": _arithmetic(operator.add),
    "-": _arithmetic(operator.sub),
    "*": _arithmetic(operator.mul),
    "/": _arithmetic(Fraction),
    "%": _arithmetic(operator.mod),
    "<": _ordering(operator.lt),
    "<=": _ordering(operator.le),
    ">": _ordering(operator.gt),
    ">=": _ordering(operator.ge),
    "=": _equal,
    "!=": lambda left, right: not _equal(left, right),
    "not": lambda value: not holds(value),
}
CONNECTIVES = ("and", "or")  # evaluated from the left, and only as far as needed
