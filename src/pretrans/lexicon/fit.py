"""Fitting a pack's lexicons to a parallel corpus."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from pretrans.errors import PretransError
from pretrans.files.access import FilePath
from pretrans.lexicon.evidence import MAX_LENGTH, Pairs
from pretrans.lexicon.overlay import Overlay
from pretrans.lexicon.probe import translating, translations_of
from pretrans.lexicon.verdicts import KEPT, WITHDRAWN, judge_corpus
from pretrans.pack.pack import load

REPORT = "changes"
COLUMNS = ("lexicon", "term", "action", "was", "now", "lines", "sampled", "with was", "with now")


class Fitted(NamedTuple):
    pairs: int
    actions: dict[str, Counter[str]]  # by lexicon


def fit(
    pack: FilePath,
    pairs: Pairs,
    folder: FilePath,
    *,
    dictionary: FilePath | None = None,
    force: bool = False,
    inputs: Iterable[FilePath] = (),
) -> Fitted:
    """Write into `folder` an overlay on `pack`, which is a shipped pack's name or a path.

    `pairs` is called three times, and gives the same (source, target) pairs each time. `force`
    allows a folder that is not empty, but the files in `inputs` are never replaced."""
    base = load(pack, dictionary=dictionary)
    if not (names := translating(base.program)):
        raise PretransError(f"no rule of {base.name} translates with a lexicon.")
    overlay = Overlay(folder, pack, base.program, force)
    overlay.spare(inputs, [*names, REPORT])
    count, verdicts = judge_corpus(base, translations_of(base), names, pairs, grow=True)
    if not count:
        raise PretransError(
            f"the corpus has no pair of two different texts of 1 to {MAX_LENGTH} characters."
        )
    entries: dict[str, list[tuple[str, str, str]]] = {name: [] for name in names}
    actions = {name: Counter[str]() for name in names}
    changes = []
    for (name, term, was), action, now, *counts in verdicts:
        actions[name][action] += 1
        if action != KEPT:
            entries[name].append((term, now, f"fit-{action}"))
            changes.append((name, term, action, was or "", now * (action != WITHDRAWN), *counts))
    overlay.report(REPORT, COLUMNS, changes)
    overlay.write("fit", entries)
    return Fitted(count, actions)
