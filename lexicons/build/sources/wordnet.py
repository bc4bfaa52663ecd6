"""Readers for Princeton WordNet and the Open Multilingual Wordnet.

A synset is named by its offset and a letter for its part of speech: n, v, a or r (adverb).
"""

from collections import defaultdict
from pathlib import Path


def read_members(path: Path, letter: str = "n") -> dict[str, list[str]]:
    """Map each synset of one part of speech in an Open Multilingual Wordnet file to its words."""
    members = defaultdict(list)
    for line in path.read_text(encoding="utf-8").splitlines():
        synset, *fields = line.split("\t")
        if synset.endswith(f"-{letter}") and fields[0].endswith("lemma"):
            members[synset].append(fields[1].replace("_", " "))
    return dict(members)


def read_english_senses(path: Path) -> dict[str, list[str]]:
    """Map each word in one of WordNet's index files to its synsets, most frequent first."""
    senses = {}
    for line in path.read_text(encoding="utf-8").splitlines():
        if not line.startswith(" "):
            word, letter, count, *fields = line.split()
            offsets = fields[-int(count) :]
            senses[word.replace("_", " ")] = [f"{offset}-{letter}" for offset in offsets]
    return senses


def synsets_by_word(members: dict[str, list[str]]) -> dict[str, list[str]]:
    """Turn a map from synsets to words into a map from words to synsets."""
    synsets = defaultdict(list)
    for synset, words in members.items():
        for word in words:
            synsets[word].append(synset)
    return dict(synsets)
