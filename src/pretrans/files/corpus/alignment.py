"""Refusing parallel text whose sides are swapped, or whose lines do not belong together.

A sentence and its translation have lengths that go together (Gale and Church 1993). Where they
go together better once one side is shifted, or not at all, the sides are misaligned.
"""

import math
from collections.abc import Iterable, Iterator
from itertools import islice
from statistics import correlation, median, pstdev

from pretrans.errors import PretransError
from pretrans.files.access import FilePath
from pretrans.files.corpus.passages import Pair
from pretrans.files.languages import Languages, reads_as, script_share

WINDOW = 250  # pairs that are judged together
FEWEST_PAIRS = 12
MAX_SHIFT = 50  # lines
ALIGNED = 0.55  # a correlation of lengths above which no shift is looked for
UNRELATED = 0.15  # a correlation below which lengths do not go together
CERTAIN = 3.5  # standard errors by which a shift must fit better
# A large corpus may have a stray document. It is refused for this many bad windows in a row,
# or for this share of its pairs.
BAD_WINDOWS, BAD_SHARE = 4, 0.2
ADVICE = "If they are right as they are, use --no-check"


def check_sides(pairs: Iterable[tuple[str, str]], languages: Languages, name: FilePath) -> None:
    """Raise PretransError, naming the corpus `name`, if its sides are swapped or misaligned."""
    rows = (Pair(line, *pair, "", []) for line, pair in enumerate(pairs, 1))
    for _ in checked_pairs(rows, languages, name):
        pass


def checked_pairs(pairs: Iterable[Pair], languages: Languages, name: FilePath) -> Iterator[Pair]:
    """Yield `pairs`, and raise PretransError as soon as they prove swapped or misaligned."""
    rest, total, bad = iter(pairs), 0, 0
    first: PretransError | None = None
    in_a_row: list[PretransError] = []
    while window := list(islice(rest, WINDOW)):
        if not total:
            _check_languages(window, languages, name)
        total += len(window)
        if fault := _misalignment(window):
            in_a_row.append(PretransError(f"{fault} {ADVICE}", name, window[0].line))
            first, bad = first or in_a_row[0], bad + len(window)
            if len(in_a_row) == BAD_WINDOWS:
                raise in_a_row[0]
        else:
            in_a_row = []
        yield from window
    if first and bad >= BAD_SHARE * total:
        raise first


def _check_languages(pairs: list[Pair], languages: Languages, name: FilePath) -> None:
    sources, targets = [pair.source for pair in pairs], [pair.target for pair in pairs]
    by_words = (
        languages.share_a_script
        and reads_as(sources, languages.target)
        and reads_as(targets, languages.source)
    )
    for language, own, other in (
        (languages.source, sources, targets),
        (languages.target, targets, sources),
    ):
        here, there = script_share(own, language), script_share(other, language)
        if by_words or (here is not None and there is not None and here < 0.25 and there > 0.75):
            side = "source" if own is sources else "target"
            raise PretransError(
                f"the sides are swapped: the {side} should be in the language {language}, but the"
                f" other side is. Give the source first. {ADVICE}",
                name,
            )
    if len(pairs) >= FEWEST_PAIRS and languages.source != languages.target and sources == targets:
        raise PretransError(f"the two sides are the same text. {ADVICE}", name)


def _misalignment(pairs: list[Pair]) -> str | None:
    """What the lengths show to be wrong with these pairs, if anything."""
    sources = [math.log(len(pair.source) + 5) for pair in pairs]
    targets = [math.log(len(pair.target) + 5) for pair in pairs]
    if len(pairs) < FEWEST_PAIRS or _fit(sources, targets, 0) >= ALIGNED:
        return None
    # Rows that are not translated yet have lengths that say nothing.
    whole = [n for n, pair in enumerate(pairs) if pair.source.strip() and pair.target.strip()]
    kept = [sources[n] for n in whole], [targets[n] for n in whole]
    if len(whole) < FEWEST_PAIRS or (straight := _fit(*kept, 0)) >= ALIGNED:
        return None
    reach = min(MAX_SHIFT, len(pairs) // 5)
    best, shift = max((_fit(sources, targets, n), n) for n in range(-reach, reach + 1))
    gain = math.atanh(min(best, 0.999)) - math.atanh(max(straight, 0))
    if shift and best >= ALIGNED and gain * math.sqrt(len(whole) - 3) >= CERTAIN:
        return (
            "the two sides are misaligned from about this line: each translation stands"
            f" {abs(shift)} line(s) {'below' if shift > 0 else 'above'} its source."
            " Look for a missing or an extra line."
        )
    # Nor do the lengths of terms, or of sentences that are all alike.
    telling = all(median(side) > math.log(15) and pstdev(side) > 0.15 for side in kept)
    if telling and straight < UNRELATED and len(whole) >= 0.8 * WINDOW:
        return (
            "from about this line, the two sides are not translations of each other: their"
            " lengths are unrelated. Was one side shuffled or cut?"
        )
    return None


def _fit(sources: list[float], targets: list[float], shift: int) -> float:
    """The correlation of each source's length with that of the target `shift` lines below it."""
    count = len(sources) - abs(shift)
    sides = sources[max(-shift, 0) :][:count], targets[max(shift, 0) :][:count]
    # Equal lengths would be judged by their rounding errors.
    return correlation(*sides) if all(len(set(side)) > 1 for side in sides) else 0.0
