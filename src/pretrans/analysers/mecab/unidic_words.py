"""What the columns of a UniDic entry mean."""

from sys import intern
from typing import Any, Final

from pretrans.analysers.word import Word

CONJUGATION: Final = 4
FORM: Final = 5
READING: Final = 6
LEMMA: Final = 7
PRONUNCIATION: Final = 9
BASE: Final = 10
STRATUM: Final = 12
# Where the reading of the inflected word is, by the number of columns in the edition. The
# smallest edition has only the pronunciation.
KANA_BY_WIDTH: Final = {26: 17, 29: 20}

new_tuple: Final[Any] = tuple.__new__  # makes a named tuple in a third of the time


def unidic_word(surface: str, columns: list[str], unknown: bool) -> Word:
    """Return the features of the word `surface`, from the columns of its entry."""
    pos = intern("-".join(columns[:4]).replace("-*", ""))
    if len(columns) <= STRATUM:
        return Word(pos, surface, unknown=unknown, base=surface)
    lemma = columns[LEMMA].partition("-")[0] or columns[LEMMA]  # ライト-light has a gloss
    lemma, reading = _shared(lemma, surface), _shared(columns[READING], surface)
    base = surface if columns[BASE] == "*" != lemma else _shared(columns[BASE], lemma)
    kana = _shared(columns[KANA_BY_WIDTH.get(len(columns), PRONUNCIATION)].strip("*"), reading)
    features = [("pronunciation", _shared(columns[PRONUNCIATION].strip("*"), reading))]
    if columns[CONJUGATION] != "*":
        features.append(("conjugation", intern(columns[CONJUGATION])))
    form, stratum = intern(columns[FORM].strip("*")), intern(columns[STRATUM])
    fields = (pos, lemma, reading, form, stratum, False, base, kana, tuple(features), None, ())
    word: Word = new_tuple(Word, fields)
    return word


def _shared(text: str, other: str) -> str:
    """`text`, as the very object `other` if they are equal, which saves memory."""
    return other if text == other else text
