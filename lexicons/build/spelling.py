"""Levelling differences of spelling, so that words from different sources can be compared."""

import re
import unicodedata
from functools import cache

import regex


def unaccented(text: str) -> str:
    """Return the text in lower case and without accents."""
    if text.isascii():
        return text.lower()
    return str(regex.sub(r"\p{M}", "", unicodedata.normalize("NFD", text))).lower()


@cache
def short_vowels(name: str) -> str:
    """Return one spelling for all the romanisations of a name: Satou, Satō and Satoh give sato."""
    name = re.sub(r"[' -]", "", unaccented(name)).replace("cch", "tch").replace("dzu", "zu")
    name = re.sub(r"m(?=[bpm])", "n", name)
    return re.sub(r"(?<=o)(?:[ou]+|h(?![aiueo]))|(?<=u)u+", "", name)


@cache
def _stem(word: str) -> str:
    word = unaccented(word).replace("y", "i").replace("que", "c").replace("eur", "or")
    return re.sub(r"(?<=.{4})(?:ti|te|ie?|e)$|(?<=ic)s$", "", word)


def are_cognates(english: str, french: str) -> bool:
    """Whether two words differ only as learned words regularly do: velocity and vélocité."""
    return _stem(english) == _stem(french)
