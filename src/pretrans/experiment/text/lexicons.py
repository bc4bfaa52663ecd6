"""Changes that an arm makes to a pack's lexicons, from how they are used in training."""

from collections import Counter
from random import Random
from typing import NamedTuple

from pretrans.experiment.settings import Arm
from pretrans.experiment.text.sample import PairFiles
from pretrans.files.lines import read_lines
from pretrans.lexicon.roles import translating
from pretrans.pack.pack import Pack
from pretrans.program.glossary import GLOSSARY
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


def changed_pack(pack: Pack, arm: Arm, train: PairFiles) -> Pack:
    """Return `pack` with its lexicons changed as the arm's `rare` and `shuffle` ask."""
    lexicons = dict(pack.lexicons)
    for name, rows in _counted(pack, arm.level, train).items():
        # A term that is its own translation stays as it is.
        changes = {row.term: row.term for row in rows if arm.rare and row.uses >= arm.rare}
        if arm.shuffle:
            changes |= _shuffled([row for row in rows if row.term not in changes])
        lexicons[name] = lexicons[name].with_translations(changes)
    return Pack(pack.program, lexicons, pack.dictionary)


def _counted(pack: Pack, level: str, train: PairFiles) -> dict[str, list[CountedRow]]:
    results = pack.apply_many(read_lines(train.source), level)
    uses = Counter(edit.origin for result in results for edit in result.edits)
    counted: dict[str, list[CountedRow]] = {}
    for name in pack.lexicons.keys() & {GLOSSARY, *translating(pack.program, level)}:
        lexicon = pack.lexicons[name]
        counted[name] = [
            CountedRow(term, senses[-1].translation, sum(uses[sense.origin] for sense in senses))
            for term in sorted(lexicon.rows)
            if (senses := lexicon.senses(term))[-1].translation != term
        ]
    return dict(sorted(counted.items()))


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
