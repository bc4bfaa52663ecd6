"""Rows that look like two spellings of one entry."""

import unicodedata
from collections.abc import Iterator, Mapping

from rapidfuzz import fuzz

from pretrans.lexicon.target_words import plain

MIN_LENGTH, MAX_LENGTH = 3, 60  # of a term
MAX_NEIGHBOURS = 20  # compared with a term, for each character of it
CLOSE_TERMS, CLOSE_TRANSLATIONS = 80, 90  # rapidfuzz's ratio, out of 100


def near_duplicates(rows: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """Yield each term of `rows`, which gives their translations, with an earlier one like it.

    The two have the same letters, or are one character apart and have nearly the same
    translation. Terms meet through an index, so the cost is linear.
    """
    same_letters: dict[str, str] = {}
    index: dict[str, list[str]] = {}
    for term, translation in rows.items():
        letters = _letters(term)
        twin = same_letters.setdefault(letters, term) if len(letters) >= 2 else term
        # With one mark fewer, a short word is often another word.
        if twin != term and (len(letters) >= MIN_LENGTH or _alike(translation, rows[twin])):
            yield term, twin
        elif MIN_LENGTH <= len(term) <= MAX_LENGTH:
            keys = dict.fromkeys([term, *(term[:n] + term[n + 1 :] for n in range(len(term)))])
            for other in (other for key in keys for other in index.get(key, ())[-MAX_NEIGHBOURS:]):
                if fuzz.ratio(term, other) >= CLOSE_TERMS and _alike(translation, rows[other]):
                    yield term, other
                    break
            for key in keys:
                index.setdefault(key, []).append(term)


def _alike(first: str, second: str) -> bool:
    return fuzz.ratio(plain(first), plain(second)) >= CLOSE_TRANSLATIONS


def _letters(term: str) -> str:
    """Return a term without case, spaces, punctuation, or a last modifier letter (サーバー)."""
    kept = term.casefold()
    if not kept.isalnum():
        kept = "".join([c for c in kept if unicodedata.category(c)[0] not in "PZ"])
    return kept[:-1] if kept and unicodedata.category(kept[-1]) == "Lm" else kept
