"""Reads EDICT, ENAMDICT and UniDic's proper nouns, and tags text with MeCab."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import MeCab
import unidic_lite

KANJI = "一-鿿々"
_LINE = re.compile(r"(\S+) (?:\[(\S+)\] )?/(.*)/")
_NOTE = re.compile(r"\([^()]*\)|\{[^{}]*\}")
_TO_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
_UNIDIC_NAME = re.compile(r"名詞,固有名詞,[^\0]*".encode())


class Entry(NamedTuple):
    """One line of EDICT or ENAMDICT."""

    term: str
    reading: str
    text: str  # the glosses with their tags, between slashes

    @property
    def tags(self) -> set[str]:
        """The tags before the first gloss, such as n and exp, or s for a surname."""
        opening = re.match(r"(?:\([^()]*\) )*", self.text)
        return set(re.findall(r"[\w-]+", opening.group() if opening else ""))

    @property
    def glosses(self) -> list[str]:
        """The English glosses of the first sense, without tags and remarks."""
        plain = _NOTE.sub("", _NOTE.sub("", self.text.partition("(2)")[0]))
        return [gloss.strip() for gloss in plain.split("/") if gloss.strip()]


class Morpheme(NamedTuple):
    """One token as MeCab tags it."""

    text: str
    pos: str
    base: str  # the written base form: 抜く for 抜い


def read_entries(path: Path) -> dict[str, list[Entry]]:
    """Return the entries of an EDICT-format file, by term."""
    entries = defaultdict(list)
    for line in path.read_text(encoding="euc-jp").splitlines()[1:]:
        if found := _LINE.fullmatch(line):
            term, reading, text = found.groups()
            entries[term].append(Entry(term, hiragana(reading or term), text))
            if re.fullmatch("[ァ-ヺー]+", reading or "") and re.search("[Ａ-Ｚ]", term):
                entries[reading].append(Entry(reading, hiragana(reading), text))  # ＰＥＴボトル
    return dict(entries)


def unidic_names() -> Iterator[tuple[str, str, str]]:
    """Yield the spelling, reading and part of speech of each of UniDic's proper nouns."""
    for found in _UNIDIC_NAME.finditer(Path(unidic_lite.DICDIR, "sys.dic").read_bytes()):
        fields = found.group().decode().split(",")
        if len(fields) > 17 and re.fullmatch(f"[{KANJI}ヶケノ]+", fields[8]):
            yield fields[8], hiragana(fields[17]), "-".join(fields[:4])


def hiragana(text: str) -> str:
    """Return the text with its katakana as hiragana."""
    return text.translate(_TO_HIRAGANA)


@cache
def _tagger() -> MeCab.Tagger:
    known, unknown = r"%m\t%F-[0,1,2,3]\t%f[10]\n", r"%m\t%F-[0,1,2,3]\t%m\n"
    return MeCab.Tagger(
        f"-r {os.devnull} -d '{unidic_lite.DICDIR}' -O '' -E '' -F '{known}' -U '{unknown}'"
    )


def tag(text: str) -> list[Morpheme]:
    """Return the tokens of a text."""
    return [Morpheme(*line.split("\t")) for line in _tagger().parse(text).split("\n")[:-1]]


def tag_in_sentence(term: str) -> list[Morpheme]:
    """Return the tokens of a noun as MeCab cuts it inside a sentence."""
    tokens = tag(f"、{term}は")[1:-1]
    return tokens if "".join(token.text for token in tokens) == term else tag(term)


def write_rows(path: Path, header: str, rows: Iterable[Sequence[str]]) -> None:
    """Write rows as a sorted TSV file. `header` has the column names, with spaces between."""
    lines = ["\t".join(header.split()), *sorted("\t".join(row) for row in rows)]
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")
