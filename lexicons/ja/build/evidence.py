"""Counts how often the translators of a Japanese-English corpus use each reading of a name."""

import gzip
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from lexicons.ja.build.dictionaries import tag
from lexicons.ja.build.romaji import loosely, spellings_in

LONGEST_NAME = 7  # tokens


@dataclass
class Sightings:
    """The lines that hold a term, and those among them whose translation has each spelling."""

    lines: int = 0
    spellings: Counter[str] = field(default_factory=Counter)


def read_lines(path: Path) -> Iterator[str]:
    """Yield the lines of a gzipped file."""
    with gzip.open(path, "rt", encoding="utf-8", newline="\n") as file:
        yield from file


def _words(name: str) -> list[str]:
    return loosely(name).replace("-", "").split()


def count_sightings(
    japanese: Path, english: Path, candidates: Mapping[str, set[str]]
) -> dict[tuple[str, str], Sightings]:
    """Return the sightings of each candidate term, by term and position.

    `candidates` gives the possible spellings of each term. The position is "any", or "given" for
    the sightings that follow a surname or come before 親王. Both files are gzipped.
    """
    starts = {term[:size] for term in candidates for size in range(1, len(term))}
    seen: dict[tuple[str, str], Sightings] = defaultdict(Sightings)
    loose: dict[str, list[tuple[str, list[str]]]] = {}
    for source, target in zip(read_lines(japanese), read_lines(english), strict=True):
        tokens, found = tag(source.strip()), set()
        for first in range(len(tokens)):
            term = ""
            for last in range(first, min(first + LONGEST_NAME, len(tokens))):
                term += tokens[last].text
                if term in candidates:
                    found.add((term, "any"))
                    royal = last + 1 < len(tokens) and tokens[last + 1].text.endswith("親王")
                    if royal or (first and tokens[first - 1].pos.endswith("姓")):
                        found.add((term, "given"))
                if term not in starts:
                    break
        written = spellings_in(target)
        for term, position in found:
            if term not in loose:
                loose[term] = [(name, _words(name)) for name in candidates[term]]
            sightings = seen[term, position]
            sightings.lines += 1
            for name, words in loose[term]:
                if written.issuperset(words):
                    sightings.spellings[name] += 1
    return dict(seen)
