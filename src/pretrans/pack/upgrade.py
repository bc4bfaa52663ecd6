"""Rewriting a pack of the first release, so that it says what it changes in its base."""

import re
import unicodedata
from pathlib import Path
from typing import NamedTuple

from pretrans.compiler.assemble import assemble
from pretrans.compiler.grammar import Insertion
from pretrans.files.access import writing

BOM = "\ufeff"
LINE = re.compile(r"([^\r\n]*)(\r\n?|\n|$)")


class ChangedLine(NamedTuple):
    """A line that an upgrade adds or changes. `number` is where it stands afterwards."""

    number: int
    text: str


class UpgradedFile(NamedTuple):
    """A rule file as an upgrade leaves it."""

    path: Path
    text: str
    changes: list[ChangedLine]

    def save(self) -> None:
        """Replace the file on disk."""
        with writing(self.path) as file:
            file.write(self.text.encode())


def plan_upgrade(entry: Path) -> list[UpgradedFile]:
    """The files that must change in the pack whose first rule file is `entry`. Writes nothing.

    Words are only ever added, and the pack then behaves as it did.
    """
    by_file: dict[str, set[Insertion]] = {}
    for insertion in assemble(entry).upgrades:
        by_file.setdefault(insertion.place.file, set()).add(insertion)
    return [_upgraded(Path(file), insertions) for file, insertions in by_file.items()]


def _upgraded(path: Path, insertions: set[Insertion]) -> UpgradedFile:
    original = path.read_bytes().decode()
    # Each line is its text, its ending, and whether it is changed.
    lines = [(text, ending, False) for text, ending in LINE.findall(original.removeprefix(BOM))]
    newline = lines[0][1] or "\n"
    headings = {place.line: text for place, text in insertions if text.endswith("\n")}
    for place, words in sorted(insertions, reverse=True):
        if not words.endswith("\n"):
            text, ending, _ = lines[place.line - 1]
            text, at = unicodedata.normalize("NFC", text), place.column - 1  # as places count
            lines[place.line - 1] = (text[:at] + words + text[at:], ending, True)
    for number in sorted(headings, reverse=True):
        at = number - 1
        while at and lines[at - 1][0].lstrip().startswith("#"):  # a comment stays with its rule
            at -= 1
        lines.insert(at, (headings[number].rstrip(), newline, True))
    whole = BOM * original.startswith(BOM) + "".join(text + ending for text, ending, _ in lines)
    changes = [ChangedLine(n, text) for n, (text, _, changed) in enumerate(lines, 1) if changed]
    return UpgradedFile(path, whole, changes)
