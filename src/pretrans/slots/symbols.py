"""The characters that stand for hidden words, and the marks that change a word's form.

Unicode normalisation and lowercasing leave all of them alone. The plain circled characters would
not do: SentencePiece's default normalisation turns ① into 1.
"""

from typing import Literal, NamedTuple

import regex

Kind = Literal["numbers", "names", "words"]

SYMBOLS: dict[Kind, str] = {
    "numbers": "❶❷❸❹❺❻❼❽❾❿⓫⓬⓭⓮⓯⓰⓱⓲⓳⓴",
    "names": "".join(map(chr, range(0x1F150, 0x1F16A))),  # 🅐 to 🅩
    "words": "".join(map(chr, range(0x1F170, 0x1F18A))),  # 🅰 to 🆉
}
KIND_OF: dict[str, Kind] = {symbol: kind for kind, row in SYMBOLS.items() for symbol in row}
LABELS = "".join(map(chr, range(0x4DC0, 0x4E00)))  # ䷀ to ䷿; each stands for a rule
CAPITAL, ALL_CAPITALS, LOWER_CASE = SIGNS = "↥↟↧"
ERASE = "⌫"  # takes the last letter from the word before it
JOIN = "⧺"  # joins what stands on its two sides
IN_SIGHT = ""  # the "symbol" of a word that is listed with the slots but was not hidden
ENDING = regex.compile(r"\p{Ll}{1,2}\b")  # what stays outside a slot, as in 🅰s
RESERVED = regex.compile(f"[{''.join(KIND_OF)}{LABELS}{SIGNS}{ERASE}{JOIN}]")


class Slot(NamedTuple):
    """A symbol in one line, and the text that it hides.

    A symbol or sign that the line had to begin with is a slot for itself, so that it survives.
    If the symbol is IN_SIGHT, nothing is hidden: the text is a word that the model reads as it is,
    and `best_candidate` prefers a translation that has it.
    """

    symbol: str
    text: str
    times: int = 1
    """How often the symbol is in the source line."""
    glossary: bool = False
    """Whether the text is one of the user's own terms, which has to come out as it is spelt."""
    endings: str = ""
    """The endings that the text can take, with spaces between them and the most usual first."""


def kind_of_text(text: str) -> Kind:
    """Return the kind of slot that suits `text`: a number has a digit, and a name a capital."""
    if any(map(str.isdigit, text)):
        return "numbers"
    return "words" if text == text.lower() else "names"


def sign_for(text: str, spelt: str) -> str:
    """Return the sign, or "", that gives `text` the letter case of the target's `spelt`."""
    if len(spelt) > 1 and spelt.isupper() and not text.isupper():
        return ALL_CAPITALS
    if spelt[0].isupper() and text[0].islower():
        return CAPITAL
    return LOWER_CASE if spelt.islower() and text[0].isupper() else ""


def with_sign(text: str, sign: str) -> str:
    """Return `text` in the letter case that `sign` asks for."""
    if sign == CAPITAL:
        return text[:1].upper() + text[1:]
    return text.upper() if sign == ALL_CAPITALS else text.lower() if sign == LOWER_CASE else text
