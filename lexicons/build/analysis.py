"""What MeCab and UniDic make of a term: its tokens, its reading and the classes it can match in."""

import csv
import struct
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import MeCab
import regex
import unidic_lite

NAMES, NOUNS, VERBAL_NOUNS = "names", "nouns", "verbal-nouns"
KATAKANA = regex.compile(r"[ァ-ヺ][ァ-ヺー・]*")
JAPANESE = regex.compile(r"[\p{Han}ぁ-ゖァ-ヺー々・]+")
# A word's tag depends on its neighbours, so each term is tried in several places.
FRAMES = (("", "が見えた。"), ("これは", "の話だ。"), ("その", "を見た。"), ("、", "は言った。"))
TO_KATAKANA = {code: code + 0x60 for code in range(ord("ぁ"), ord("ゖ") + 1)}


class UnidicWord(NamedTuple):
    """A word as UniDic describes it. Only the surface and tags of an unknown word are known."""

    surface: str
    tags: tuple[str, ...]
    lemma: str = ""
    reading: str = ""
    pronunciation: str = ""
    base: str = ""  # the dictionary form as this word spells it: 帰る, where the lemma is 返る


@cache
def _token(line: str) -> UnidicWord:
    surface, _, features = line.partition("\t")
    fields = next(csv.reader([features]))
    if len(fields) < 18:
        return UnidicWord(surface, tuple(fields[:4]))
    return UnidicWord(surface, tuple(fields[:4]), fields[7], fields[17], fields[9], fields[10])


@cache
def _tagger() -> MeCab.Tagger:
    folder = unidic_lite.DICDIR
    return MeCab.Tagger(f'-r "{folder}/mecabrc" -d "{folder}" -O ""')


def tokenise(text: str) -> list[UnidicWord]:
    """Cut a line of Japanese into words."""
    return list(map(_token, _tagger().parse(text).split("\n")[:-2]))


@cache
def analyses(term: str) -> tuple[tuple[UnidicWord, ...], ...]:
    """Return the term's tokens in each frame where it starts and ends on token boundaries."""
    found = []
    for before, after in FRAMES:
        inside, start = [], -len(before)
        for token in tokenise(before + term + after):
            if 0 <= start < len(term):
                inside.append(token)
            start += len(token.surface)
        if "".join(token.surface for token in inside) == term:
            found.append(tuple(inside))
    return tuple(dict.fromkeys(found))


def has_name(tokens: tuple[UnidicWord, ...]) -> bool:
    """Whether any of the tokens is a proper noun."""
    return any(token.tags[1] == "固有名詞" for token in tokens)


def classes(term: str) -> set[str]:
    """Return those of the lexicons names, nouns and verbal-nouns in which the term can match."""
    found = set()
    for tokens in analyses(term):
        kind, subkind, use = tokens[-1].tags[:3]
        if len(term) > 1 and has_name(tokens):
            found.add(NAMES)
        if (subkind == "普通名詞" or (kind == "接尾辞" and tokens[1:])) and use.startswith("サ変"):
            found.add(VERBAL_NOUNS)
        elif subkind == "普通名詞" or (kind == "接尾辞" and subkind == "名詞的" and tokens[1:]):
            found.add(NOUNS)
    return found


def is_plain_nominal(term: str) -> bool:
    """Whether the term is nouns and affixes, perhaps joined by の, and not a clause or a number."""
    return bool(analyses(term)) and all(
        (token.tags[0] in ("名詞", "接頭辞", "接尾辞", "形状詞") or token.surface in "の・")
        and token.tags[1] != "数詞"
        for token in analyses(term)[0]
    )


def proper_nouns() -> Iterator[UnidicWord]:
    """Yield every proper noun in UniDic, from the feature table that ends its compiled form."""
    compiled = Path(unidic_lite.DICDIR, "sys.dic").read_bytes()
    (feature_bytes,) = struct.unpack_from("<I", compiled, 32)
    for match in regex.finditer("名詞,固有名詞,[^\0]*".encode(), compiled[-feature_bytes:]):
        features = match[0].decode()
        yield _token(f"{features.split(',')[8]}\t{features}")
