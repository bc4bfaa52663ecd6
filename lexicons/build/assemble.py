"""Sorting dictionary rows and labels into the three lexicons of a pack."""

from collections.abc import Mapping

from . import analysis
from .analysis import NAMES, NOUNS, VERBAL_NOUNS
from .names import has_plausible_length
from .tables import Row, with_labels


def _is_built_on_a_name(term: str) -> bool:
    """日本料理 must be among the names, or C2 would rewrite its 日本 before C3 saw the whole."""
    found = analysis.analyses(term)
    return bool(found) and all(len(tokens) > 1 and analysis.has_name(tokens) for tokens in found)


def assemble(
    names: Mapping[str, Row],
    nouns: Mapping[str, Row],
    name_labels: Mapping[str, str],
    noun_labels: Mapping[str, str],
) -> dict[str, dict[str, Row]]:
    """Put each row in every lexicon where it can match, and nowhere else."""
    nouns = with_labels({t: row for t, row in nouns.items() if t not in name_labels}, noun_labels)
    compounds = {term: nouns.pop(term) for term in list(nouns) if _is_built_on_a_name(term)}
    names = {
        term: row
        for term, row in names.items()
        if analysis.JAPANESE.fullmatch(term)
        and has_plausible_length(term, row.translation)
        and term not in noun_labels
    }
    names = with_labels(compounds | names, name_labels)
    lexicons = {
        kind: {term: row for term, row in rows.items() if kind in analysis.classes(term)}
        for kind, rows in {NAMES: names, NOUNS: nouns, VERBAL_NOUNS: nouns}.items()
    }
    # Rules also take トランプ for a name after ドナルド・, though MeCab never does.
    for term in names.keys() & name_labels.keys():
        if analysis.KATAKANA.fullmatch(term):
            lexicons[NAMES][term] = names[term]
    return lexicons
