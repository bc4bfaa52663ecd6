"""Refusing parallel text whose sides are swapped, or whose lines do not belong together.

A sentence and its translation have lengths that go together (Gale and Church 1993). Where they
go together better once one side is shifted, or not at all, the sides are misaligned.
"""

import math
from collections.abc import Iterable, Iterator
from statistics import StatisticsError, correlation, median, pstdev

from pretrans.errors import PretransError
from pretrans.files.access import FilePath
from pretrans.files.corpus.passages import Pair
from pretrans.files.languages import Languages, script_share

WINDOW = 250  # pairs that are judged together
FEWEST_PAIRS = 12
MAX_SHIFT = 50  # lines
ALIGNED = 0.55  # a correlation of lengths above which no shift is looked for
CERTAIN = 4.0  # standard errors by which a shift must fit better
UNRELATED_WINDOWS = 4  # in a row, before sides are called unrelated
ADVICE = "If they are right as they are, use --no-check"


def check_sides(pairs: Iterable[tuple[str, str]], languages: Languages, name: FilePath) -> None:
    """Raise PretransError, naming the corpus `name`, if its sides are swapped or misaligned."""
    rows = (Pair(line, *pair, "", []) for line, pair in enumerate(pairs, 1))
    for _ in checked_pairs(rows, languages, name):
        pass


def checked_pairs(pairs: Iterable[Pair], languages: Languages, name: FilePath) -> Iterator[Pair]:
    """Yield `pairs`, and raise PretransError as soon as they prove swapped or misaligned."""
    window: list[Pair] = []
    before: list[Pair] = []
    unrelated: list[int] = []  # the first lines of the latest windows in which nothing fits
    for pair in pairs:
        window.append(pair)
        if len(window) == WINDOW:
            if not before:
                _check_languages(window, languages, name)
            unrelated = [*unrelated, window[0].line] if _is_unrelated(window, name) else []
            if len(unrelated) == UNRELATED_WINDOWS:
                raise PretransError(
                    "from about this line, the two sides are not translations of each other:"
                    f" their lengths are unrelated. Was one side shuffled or cut? {ADVICE}",
                    name,
                    unrelated[0],
                )
            yield from window
            before, window = window, []
    if not before:
        _check_languages(window, languages, name)
    _is_unrelated(window, name)
    yield from window


def _check_languages(pairs: list[Pair], languages: Languages, name: FilePath) -> None:
    sources, targets = [pair.source for pair in pairs], [pair.target for pair in pairs]
    for language, own, other in (
        (languages.source, sources, targets),
        (languages.target, targets, sources),
    ):
        here, there = script_share(own, language), script_share(other, language)
        if here is not None and there is not None and here < 0.25 and there > 0.75:
            side = "source" if own is sources else "target"
            raise PretransError(
                f"the sides are swapped: the {side} should be in the language {language}, but the"
                f" other side is. Give the source first. {ADVICE}",
                name,
            )
    if len(pairs) >= FEWEST_PAIRS and languages.source != languages.target and sources == targets:
        raise PretransError(f"the two sides are the same text. {ADVICE}", name)


def _is_unrelated(pairs: list[Pair], name: FilePath) -> bool:
    """Return whether no shift makes the lengths fit. Raises PretransError if one does."""
    if len(pairs) < FEWEST_PAIRS:
        return False
    sources = [math.log(len(pair.source) + 5) for pair in pairs]
    targets = [math.log(len(pair.target) + 5) for pair in pairs]
    straight = _fit(sources, targets, 0)
    if straight >= ALIGNED:
        return False
    reach = min(MAX_SHIFT, len(pairs) // 5)
    best, shift = max((_fit(sources, targets, n), n) for n in range(-reach, reach + 1))
    gain = math.atanh(min(best, 0.999)) - math.atanh(max(straight, 0))
    if best >= ALIGNED and gain * math.sqrt(len(pairs) - 3) >= CERTAIN:
        raise PretransError(
            f"the two sides are misaligned from about this line: each translation stands"
            f" {abs(shift)} line(s) {'below' if shift > 0 else 'above'} its source. Look for a"
            f" missing or an extra line. {ADVICE}",
            name,
            pairs[0].line,
        )
    # The lengths of terms, or of sentences that are all alike, say nothing.
    telling = all(
        median(side) > math.log(15) and pstdev(side) > 0.15 for side in (sources, targets)
    )
    return telling and straight < 0.2


def _fit(sources: list[float], targets: list[float], shift: int) -> float:
    """The correlation of each source's length with that of the target `shift` lines below it."""
    count = len(sources) - abs(shift)
    try:
        return correlation(sources[max(-shift, 0) :][:count], targets[max(shift, 0) :][:count])
    except StatisticsError:  # all the lengths are equal
        return 0.0
