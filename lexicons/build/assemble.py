"""Sorting dictionary rows and labels into the three lexicons of a pack."""

from collections.abc import Mapping

from . import analysis
from .analysis import NAMES, NOUNS, VERBAL_NOUNS
from .names import has_plausible_length
from .tables import Row, with_labels


def assemble(
    names: Mapping[str, Row],
    nouns: Mapping[str, Row],
    name_labels: Mapping[str, str],
    noun_labels: Mapping[str, str],
) -> dict[str, dict[str, Row]]:
    """Put each row in every lexicon where it can match, and nowhere else."""
    nouns = {term: row for term, row in nouns.items() if term not in name_labels}
    compounds = {term: row for term, row in nouns.items() if _is_built_on_a_name(term)}
    names = {
        term: row
        for term, row in {**compounds, **names}.items()
        if analysis.JAPANESE.fullmatch(term)
        and has_plausible_length(term, row.translation)
        and term not in noun_labels
    }
    labelled_compounds = {t: text for t, text in noun_labels.items() if _is_built_on_a_name(t)}
    names = with_labels(names, {**labelled_compounds, **name_labels})
    nouns = with_labels(nouns, noun_labels)
    return {
        kind: {term: row for term, row in rows.items() if kind in analysis.classes(term)}
        for kind, rows in {NAMES: names, NOUNS: nouns, VERBAL_NOUNS: nouns}.items()
    }


def _is_built_on_a_name(term: str) -> bool:
    """日本料理 must be a name, or C2 would rewrite its 日本 before C3 saw the whole."""
    return NAMES in analysis.classes(term) and all(len(t) > 1 for t in analysis.analyses(term))
