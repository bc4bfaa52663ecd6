"""From raw bitext to a training corpus and its recipe."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from pretrans.batch.parallel import in_batches, map_batches
from pretrans.files.access import writing_text
from pretrans.slots.policy import LEAST_PRACTICE, Policy, SlotSettings, TargetCounts
from pretrans.slots.recipe import Recipe
from pretrans.slots.symbols import KIND_OF, RESERVED, SYMBOLS

# Characters that other tools take for the end of a line or a field.
BREAKS = dict.fromkeys(map(ord, "\0\t\n\v\f\r\x1c\x1d\x1e\x85\u2028\u2029"), " ")

TextPair = tuple[str, str]


class Prepared(NamedTuple):
    """What `prepare_corpus` did."""

    recipe: Recipe
    pairs: int
    slots: int


def one_line(text: str) -> str:
    """Return `text` without padding, and with a space for each tab or line break."""
    return text.translate(BREAKS).strip()


def write_pairs(pairs: Iterable[TextPair], source: Path, target: Path) -> int:
    """Write pairs of single lines into two line-aligned files, and return how many there were."""
    count = 0
    with writing_text(source) as sources, writing_text(target) as targets:
        for pair in pairs:
            sources.write(pair[0] + "\n")
            targets.write(pair[1] + "\n")
            count += 1
    return count


def prepare_corpus(
    recipe: Recipe,
    slots: SlotSettings | None,
    pairs: Callable[[], Iterable[TextPair]],
    source: Path,
    target: Path,
    jobs: int | None = None,
) -> Prepared:
    """Write the training text of the raw pairs into the files `source` and `target`.

    With `slots`, `pairs` is called twice, and the recipe that is returned has learnt what to hide.
    """
    if slots:
        counts = TargetCounts()
        for some in map_batches(partial(_count, recipe, slots), in_batches(pairs()), jobs):
            counts += some
        recipe = replace(recipe, policy=Policy.learn(slots, counts))
    used = Counter[str]()

    def prepared() -> Iterable[TextPair]:
        for batch in map_batches(recipe.prepare_pairs, in_batches(pairs()), jobs):
            for pair in batch:
                used.update(KIND_OF.keys() & RESERVED.findall(pair[1]) if slots else ())
                yield pair

    count = write_pairs(prepared(), source, target)
    if recipe.policy:
        trained = {
            kind: len(list(takewhile(lambda symbol: used[symbol] >= LEAST_PRACTICE, symbols)))
            for kind, symbols in SYMBOLS.items()
        }
        # The first symbol of a kind is kept even so: a tiny corpus has no better one.
        trained = {kind: max(n, used[SYMBOLS[kind][0]] > 0) for kind, n in trained.items()}
        recipe = replace(recipe, policy=replace(recipe.policy, trained_symbols=trained))
    return Prepared(recipe, count, used.total())


def _count(recipe: Recipe, settings: SlotSettings, pairs: list[TextPair]) -> TargetCounts:
    counts = TargetCounts()
    cut = recipe.parts([source for source, _ in pairs], settings.whole_edits)
    for parts, (_, target) in zip(cut, pairs, strict=True):
        counts.add_pair(parts, target)
    return counts
