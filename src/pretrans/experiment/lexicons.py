"""Changes that an arm makes to a pack's lexicons, from how they are used in training."""

from collections import Counter
from collections.abc import Iterable, Iterator
from random import Random

from pretrans.pack.pack import Pack
from pretrans.terms.store import Lexicon

Row = tuple[str, str, int]  # a term, its translation, and its uses


def uses(pack: Pack, level: str, lines: Iterable[str]) -> Counter[str]:
    """How many edits each rule and lexicon row makes, by origin."""
    return Counter(edit.origin for line in lines for edit in pack.apply(line, level).edits)


def rows(lexicon: Lexicon, used: Counter[str]) -> Iterator[Row]:
    for term in sorted(lexicon.rows):
        if (found := lexicon.find(term)) and found[0] != term:
            yield term, found[0], used[found[1]]


def only_rare(lexicon: Lexicon, used: Counter[str], limit: int) -> Lexicon:
    # A term that is its own translation stays as it is.
    return _with(lexicon, {term: term for term, _, count in rows(lexicon, used) if count >= limit})


def shuffled(lexicon: Lexicon, used: Counter[str]) -> Lexicon:
    """Each term gets another's translation. Terms used in training trade among themselves, so
    that the training text has the same foreign words as before, in the wrong places."""
    random = Random(0)
    dealt: dict[str, str] = {}
    for seen in (True, False):
        group = [row for row in rows(lexicon, used) if bool(row[2]) == seen]
        random.shuffle(group)
        # Synonyms go side by side, and the step clears the longest such run.
        place = {translation: number for number, (_, translation, _) in enumerate(group)}
        group.sort(key=lambda row: place[row[1]])
        step = max(Counter(row[1] for row in group).values(), default=0)
        dealt |= {row[0]: group[number - step][1] for number, row in enumerate(group)}
    return _with(lexicon, dealt)


def _with(lexicon: Lexicon, translations: dict[str, str]) -> Lexicon:
    changed = {
        term: "\t".join([translation, *lexicon.rows[term].split("\t")[1:]])
        for term, translation in translations.items()
    }
    return lexicon._replace(rows=lexicon.rows | changed)
