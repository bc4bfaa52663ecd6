"""How the titles of Wikipedia's pages spell the parts of foreign names.

Like a corpus, the titles only choose among the spellings that a dictionary offers, or refute them.
"""

from collections import Counter, defaultdict
from pathlib import Path

import regex

from ..analysis import KATAKANA

NAME_PART = regex.compile(r"\p{Lu}\p{Ll}[\p{Latin}']*")


def read_spellings(path: Path) -> dict[str, Counter[str]]:
    """Count the spellings of each katakana word in titles of two or three words, paired in order.

    Each line of the file has a Japanese title, a part of speech and a French title.
    """
    spellings = defaultdict[str, Counter[str]](Counter)
    for line in path.read_text(encoding="utf-8").splitlines():
        japanese, *_, french = line.split("\t")
        parts, words = regex.split("[・=＝]", japanese), regex.split("[ -]", french)
        is_a_name = all(map(KATAKANA.fullmatch, parts)) and all(map(NAME_PART.fullmatch, words))
        if is_a_name and len(parts) == len(words) and len(parts) in (2, 3):
            for part, word in zip(parts, words, strict=True):
                spellings[part][word] += 1
    return dict(spellings)
