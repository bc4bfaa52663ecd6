"""Changes that an arm makes to a pack's lexicons, from how they are used in training."""

from collections import Counter
from pathlib import Path
from random import Random
from typing import NamedTuple

from pretrans.experiment.settings import Arm
from pretrans.experiment.text.sample import PairFiles
from pretrans.files.access import FilePath
from pretrans.files.lines import read_lines
from pretrans.lexicon.overlay import Overlay
from pretrans.lexicon.probe import translating
from pretrans.pack.pack import Pack
from pretrans.slots.preparing import TextPair


class CountedRow(NamedTuple):
    """A lexicon row, and how many edits it makes in the training sources."""

    term: str
    translation: str
    uses: int


def used_rows(pack: Pack, level: str, train: PairFiles) -> list[TextPair]:
    """Return the term and translation of each lexicon row that the training sources use."""
    rows = (row for each in _counted(pack, level, train).values() for row in each)
    return [(row.term, row.translation) for row in rows if row.uses]


def write_changed(pack: Pack, base: FilePath, arm: Arm, train: PairFiles, folder: Path) -> None:
    """Write a pack that extends `base`, which is loaded as `pack`, by `rare` and `shuffle`."""
    entries = {}
    for name, rows in _counted(pack, arm.level, train).items():
        # A term that is its own translation stays as it is.
        changes = {row.term: row.term for row in rows if arm.rare and row.uses >= arm.rare}
        if arm.shuffle:
            changes |= _shuffled([row for row in rows if row.term not in changes])
        entries[name] = [(term, translation, "experiment") for term, translation in changes.items()]
    Overlay(folder, base, pack.program, force=False).write("experiment", entries)


def _counted(pack: Pack, level: str, train: PairFiles) -> dict[str, list[CountedRow]]:
    results = pack.apply_many(read_lines(train.source), level)
    uses = Counter(edit.origin for result in results for edit in result.edits)
    counted: dict[str, list[CountedRow]] = {}
    for name in translating(pack.program):
        found = (
            (term, pack.lexicons[name].find(term)) for term in sorted(pack.lexicons[name].rows)
        )
        counted[name] = [
            CountedRow(term, row[0], uses[row[1]]) for term, row in found if row and row[0] != term
        ]
    return counted


def _shuffled(rows: list[CountedRow]) -> dict[str, str]:
    """Each term gets another's translation. Terms used in training trade among themselves, so
    that the training text has the same foreign words as before, in the wrong places."""
    random = Random(0)
    dealt: dict[str, str] = {}
    for seen in (True, False):
        group = [row for row in rows if bool(row.uses) == seen]
        random.shuffle(group)
        # Synonyms go side by side, and the step clears the longest such run.
        place = {row.translation: number for number, row in enumerate(group)}
        group.sort(key=lambda row: place[row.translation])
        step = max(Counter(row.translation for row in group).values(), default=0)
        dealt |= {row.term: group[number - step].translation for number, row in enumerate(group)}
    return dealt
