"""Fitting a pack's lexicons to a parallel corpus."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

from pretrans.errors import PretransError
from pretrans.files.access import FilePath
from pretrans.files.corpus.alignment import checked_pairs
from pretrans.files.corpus.passages import Pair
from pretrans.files.glossary.rows import Row
from pretrans.files.languages import Languages
from pretrans.lexicon.columns import ColumnGuide
from pretrans.lexicon.corpus.evidence import MAX_LENGTH, PairSource
from pretrans.lexicon.corpus.verdicts import KEPT, WITHDRAWN, CorpusVerdict, judge_corpus
from pretrans.lexicon.overlay import Overlay, lexicons_to_write
from pretrans.pack.pack import load
from pretrans.program.levels import DEFAULT_LEVEL
from pretrans.terms.lexicon import NEXT_CONTEXT, SENSE_COLUMNS, Lexicon

REPORT = "changes"
COLUMNS = (
    "lexicon", "term", "action", "was", "now", "lines", "sampled", "with was", "with now", "sense",
)  # fmt: skip


class Fitted(NamedTuple):
    """What `fit` did."""

    pairs: int  # that it could use
    actions: dict[str, Counter[str]]  # by lexicon: how many rows were kept, replaced and so on


def fit(
    pack: FilePath,
    pairs: PairSource,
    folder: FilePath,
    *,
    level: str = DEFAULT_LEVEL,
    dictionary: FilePath | None = None,
    force: bool = False,
    inputs: Iterable[FilePath] = (),
    check: bool = True,
    jobs: int | None = 1,
) -> Fitted:
    """Write into `folder` a pack that extends `pack` with the translations that a corpus supports.

    `pack` is a shipped pack's name or a path, and the lexicons that it uses at `level` are fitted.
    `pairs` is called twice, and must give the same (source, target) pairs each time. With `check`,
    sides that are swapped or misaligned are refused. `force` allows a folder that is not empty,
    but the files in `inputs` are never replaced. `jobs` is a number of processes, or None for one
    on each core. Raises PretransError.
    """
    base = load(pack, dictionary=dictionary)
    names = lexicons_to_write(base.program, level := base.level(level))
    overlay = Overlay(folder, pack, base.program, force)
    overlay.protect(inputs, [*names, REPORT])
    if check:
        pairs = partial(_checked, pairs, base.program.languages)
    count, verdicts = judge_corpus(base, names, pairs, level, grow=True, jobs=jobs)
    if not count:
        raise PretransError(
            f"the corpus has no pair of two different texts of 1 to {MAX_LENGTH} characters."
        )
    by_lexicon = {name: [v for v in verdicts if v.entry.lexicon == name] for name in names}
    overlay.report(REPORT, COLUMNS, (_described(v) for v in verdicts if v.action != KEPT))
    overlay.write("fit", {n: _rows(base.lexicons[n], own) for n, own in by_lexicon.items()})
    return Fitted(count, {n: Counter(v.action for v in own) for n, own in by_lexicon.items()})


def _checked(pairs: PairSource, languages: Languages) -> Iterator[tuple[str, str]]:
    rows = (Pair(line, source, target, "", []) for line, (source, target) in enumerate(pairs(), 1))
    return ((pair.source, pair.target) for pair in checked_pairs(rows, languages, "the corpus"))


def _rows(lexicon: Lexicon, verdicts: list[CorpusVerdict]) -> list[Row]:
    """Return the rows that make the changes which the verdicts ask for."""
    changes: dict[str, dict[str, CorpusVerdict]] = {}
    for verdict in verdicts:
        if verdict.action != KEPT:
            changes.setdefault(verdict.entry.term, {})[_condition(verdict)] = verdict
    guide = ColumnGuide(lexicon)
    return [
        row
        for term, by_sense in changes.items()
        for row in guide.changed_rows(
            term,
            {condition: verdict.translation for condition, verdict in by_sense.items()},
            "+".join(sorted({f"fit-{verdict.action}" for verdict in by_sense.values()})),
        )
    ]


def _condition(verdict: CorpusVerdict) -> str:
    return verdict.entry.sense.condition if verdict.entry.sense else ""


def _described(verdict: CorpusVerdict) -> tuple[object, ...]:
    """Return a verdict as a row of the report."""
    entry, action, translation, lines, sampled, before, after, _ = verdict
    contexts = zip(SENSE_COLUMNS, _condition(verdict).split(NEXT_CONTEXT), strict=False)
    sense = " ".join(f"{word} {context}" for word, context in contexts if context)
    change = (entry.translation, "" if action == WITHDRAWN else translation)
    return entry.lexicon, entry.term, action, *change, lines, sampled, before, after, sense
