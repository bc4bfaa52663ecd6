"""Readers for the two layouts of FreeDict's dictd files: JMdict conversions and WikDict."""

import gzip
import string
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import regex

from ..analysis import TO_KATAKANA
from .edrdg import without_notes

BASE64 = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/"
# The conversion runs a usage note straight into the first gloss.
GLUED_NOTE = regex.compile(
    r"Note: (?:word usually written using kana alone|abbreviation|yojijukugo|colloquialism|slang"
    r"|sensitive|(?:honorific or respectful|polite|humble) \(\w+\) language|familiar language)"
)
WIKDICT_HEAD = regex.compile(r"(.+?)(?: /.*/)? <(\w+)[^>]*>")


def _number(digits: str) -> int:
    return sum(BASE64.index(digit) * 64**place for place, digit in enumerate(reversed(digits)))


def articles(folder: Path, pair: str) -> Iterator[list[str]]:
    """Yield the lines of each article, in the dictionary's order."""
    text = gzip.decompress((folder / f"freedict-{pair}.dict.dz").read_bytes())
    index = (folder / f"freedict-{pair}.index").read_text(encoding="utf-8").rstrip("\n")
    spans = {tuple(map(_number, line.split("\t")[1:3])) for line in index.split("\n")}
    for start, length in sorted(spans):
        if lines := text[start : start + length].decode().strip().splitlines():
            yield lines


def first_sense(lines: list[str]) -> list[str]:
    """Return the glosses of the first sense in the body of a JMdict article."""
    for line in lines:
        line = regex.sub(r"^1\. |\{[^}]*\},? ?|\[[^]]*\]", "", line)
        line = GLUED_NOTE.sub("", line).strip()
        if line.startswith(("2.", "Note:")):
            break
        if text := without_notes(line.split("(2)")[0]):
            return [gloss.strip() for gloss in regex.split("[,;]", text) if gloss.strip()]
    return []


@cache
def read_jmdict(folder: Path, pair: str) -> dict[tuple[str, str], list[str]]:
    """Map a spelling and its katakana reading to first-sense glosses, homographs left out."""
    found = defaultdict(list)
    for head, *body in articles(folder, pair):
        forms = regex.findall(r"([^\s/]+) /[^/]*/", head)
        readings = {
            form.translate(TO_KATAKANA) for form in forms if not regex.search(r"\p{Han}", form)
        }
        glosses = first_sense(body)
        for form in set(forms):
            for reading in readings:
                found[form, reading].append(glosses)
    return {key: senses[0] for key, senses in found.items() if len(senses) == 1}


def wikdict_senses(body: list[str]) -> list[list[str]]:
    """Return the translations of each sense, without the definitions between them."""
    lines = [line for line in body if regex.match(r"\d+\. \S", line)] or body[:1]
    cleaned = (without_notes(regex.sub(r"^\d+\. | \d+\.$", "", line)) for line in lines)
    return [[word.strip() for word in line.split(",") if word.strip()] for line in cleaned]


@cache
def _wikdict_articles(folder: Path, pair: str) -> list[tuple[str, str, list[str]]]:
    heads = ((WIKDICT_HEAD.fullmatch(head), body) for head, *body in articles(folder, pair))
    return [(match[1], match[2], body) for match, body in heads if match]


def read_wikdict(folder: Path, pair: str, part_of_speech: str) -> dict[str, list[list[str]]]:
    """Map each headword with a tag (n, pn for names, v, adj, adv) to its senses' translations."""
    found = defaultdict[str, list[list[str]]](list)
    for headword, tag, body in _wikdict_articles(folder, pair):
        if tag == part_of_speech:
            found[headword] += wikdict_senses(body)
    return dict(found)
