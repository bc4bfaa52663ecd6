"""The rows of a pack that a reference translation speaks against."""

from collections.abc import Sequence
from typing import NamedTuple

from pretrans.lexicon.corpus.evidence import PairSource
from pretrans.lexicon.corpus.verdicts import KEPT, REPLACED, judge_corpus
from pretrans.lexicon.roles import translating
from pretrans.pack.pack import Pack
from pretrans.program.glossary import GLOSSARY
from pretrans.program.levels import DEFAULT_LEVEL

FREQUENT = 10  # lines


class Contradiction(NamedTuple):
    """A row whose translation the reference seldom has where a rule uses it."""

    lexicon: str
    term: str
    translation: str
    origin: str  # file:line
    lines: int  # in which a rule uses the row
    sampled: int  # of those
    agreeing: int  # of the sampled pairs
    suggestion: str  # the translation that the reference prefers, or ""
    suggestion_count: int  # the sampled pairs that have it
    examples: Sequence[int]  # the indexes, from 0, of some pairs that lack the row's translation


def contradicted_rows(
    pack: Pack,
    pairs: PairSource,
    level: str = DEFAULT_LEVEL,
    *,
    min_lines: int = FREQUENT,
    jobs: int | None = 1,
) -> list[Contradiction]:
    """Return the rows, of lexicons and glossaries, that `fit` would replace or withdraw.

    `pairs` returns the (source, reference) pairs. The rows that are used most come first.
    """
    level = pack.level(level)
    names = [*translating(pack.program, level), *({GLOSSARY} & pack.lexicons.keys())]
    _, verdicts = judge_corpus(
        pack, list(dict.fromkeys(names)), pairs, level, grow=False, jobs=jobs
    )
    return [
        Contradiction(
            entry.lexicon,
            entry.term,
            entry.translation,
            entry.sense.origin,
            lines,
            sampled,
            before,
            translation if action == REPLACED else "",
            after,
            examples,
        )
        for entry, action, translation, lines, sampled, before, after, examples in verdicts
        if entry.sense and action != KEPT and lines >= min_lines
    ]
