"""Readers for EDICT and ENAMDICT, the text editions of JMdict and JMnedict."""

from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import regex

from .. import analysis

LINE = regex.compile(r"(\S+) (?:\[(\S+)\] )?/(.*)/")
LEADING_TAGS = regex.compile(r"(?:\(([\w,:-]+)\) )*")
NOTE = regex.compile(r"\s*(?<note>\((?:[^()]|(?&note))*\))")
ADVERBIAL = {"adv", "n-adv", "n-t", "adv-to"}
MARGINAL = {"arch", "obs", "obsc", "rare", "vulg", "derog", "X", "on-mim", "id", "proverb", "ik"}


class GlossedSense(NamedTuple):
    """One sense of a word, with its tags (n, vs, arch) and its English glosses."""

    tags: frozenset[str]
    glosses: list[str]


class EdictEntry(NamedTuple):
    """One reading of a spelling, in katakana. It is common if the dictionary marks it (P)."""

    reading: str
    common: bool
    senses: list[GlossedSense]


Dictionary = dict[str, list[EdictEntry]]


def without_notes(gloss: str) -> str:
    """Return a gloss without what it has in brackets."""
    return str(NOTE.sub("", gloss).strip())


def parse_line(line: str) -> tuple[str, EdictEntry] | None:
    """Return the spelling and entry of a line, or None if its headword is not Japanese."""
    match = LINE.fullmatch(line)
    if not match or not analysis.JAPANESE.fullmatch(match[1]):
        return None
    fields = match[3].split("/")
    senses: list[GlossedSense] = []
    for field in fields:
        lead = LEADING_TAGS.match(field)
        assert lead
        tags = frozenset(",".join(lead.captures(1)).split(","))
        if not senses or any(tag.isdigit() for tag in tags):
            senses.append(GlossedSense(tags, []))
        if field != "(P)":
            senses[-1].glosses.append(field[lead.end() :])
    reading = (match[2] or match[1]).translate(analysis.TO_KATAKANA)
    return match[1], EdictEntry(reading, "(P)" in fields, senses)


def read(path: Path) -> Dictionary:
    """Map each spelling in an EDICT or ENAMDICT file to its entries."""
    entries = defaultdict(list)
    for line in path.read_text(encoding="euc_jis_2004").splitlines():
        if parsed := parse_line(line):
            entries[parsed[0]].append(parsed[1])
    return dict(entries)


def glosses(entries: list[EdictEntry]) -> list[str]:
    """Return every gloss of the entries, in order."""
    return [gloss for entry in entries for sense in entry.senses for gloss in sense.glosses]


def usual_entry(term: str, entries: list[EdictEntry]) -> EdictEntry | None:
    """Return the homograph that MeCab's reading picks, or the only common one, or else None."""
    readings = ["".join(token.reading for token in tokens) for tokens in analysis.analyses(term)]
    entries = [entry for entry in entries if entry.reading in readings[:1]] or entries
    entries = [entry for entry in entries if entry.common] or entries
    return entries[0] if len({entry.senses[0].glosses[0] for entry in entries}) == 1 else None


def dominant_noun(term: str, entries: list[EdictEntry]) -> EdictEntry | None:
    """Return the entry that a text means by a spelling, if there is just one and it is a noun."""
    if len(term) < 2 or regex.fullmatch(r"[ぁ-ゖー]{,4}|[ァ-ヺー]{2}", term):
        return None  # Short spellings are mostly homographs, or fragments of longer words.
    if not analysis.is_plain_nominal(term) or not (entry := usual_entry(term, entries)):
        return None
    tags = entry.senses[0].tags
    return entry if "n" in tags and not tags & (ADVERBIAL | MARGINAL) else None


def dominant_nouns(edict: Dictionary) -> dict[str, EdictEntry]:
    """Return the entry of each spelling that has a dominant noun."""
    chosen = {term: dominant_noun(term, entries) for term, entries in edict.items()}
    return {term: entry for term, entry in chosen.items() if entry}
