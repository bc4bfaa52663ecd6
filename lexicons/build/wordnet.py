"""Readers for the noun synsets of Princeton WordNet and the Open Multilingual Wordnet."""

from collections import defaultdict
from pathlib import Path


def read_members(path: Path) -> dict[str, list[str]]:
    """Map each noun synset of an Open Multilingual Wordnet file to its words."""
    members = defaultdict(list)
    for line in path.read_text(encoding="utf-8").splitlines():
        synset, *fields = line.split("\t")
        if synset.endswith("-n") and fields[0].endswith("lemma"):
            members[synset].append(fields[1].replace("_", " "))
    return dict(members)


def read_english_senses(path: Path) -> dict[str, list[str]]:
    """Map each noun of WordNet's index to its synsets, most frequent first."""
    senses = {}
    for line in path.read_text(encoding="utf-8").splitlines():
        if not line.startswith(" "):
            word, _, count, *fields = line.split()
            senses[word.replace("_", " ")] = [f"{offset}-n" for offset in fields[-int(count) :]]
    return senses


def synsets_by_word(members: dict[str, list[str]]) -> dict[str, list[str]]:
    synsets = defaultdict(list)
    for synset, words in members.items():
        for word in words:
            synsets[word].append(synset)
    return dict(synsets)
