"""Sorting dictionary rows and labels into the three lexicons of a pack."""

from collections.abc import Container, Mapping

from . import analysis
from .analysis import NAMES, NOUNS, VERBAL_NOUNS
from .names import TITLES, has_plausible_length
from .tables import BuiltRow, with_labels

# A pack's lexicons by name. A term with several senses has several rows.
Lexicons = dict[str, list[tuple[str, BuiltRow]]]


def _is_built_on_a_name(term: str) -> bool:
    """Whether a term holds a name, as 日本料理 does. C2 must see it whole, among the names."""
    found = analysis.analyses(term)
    return bool(found) and all(len(tokens) > 1 and analysis.has_name(tokens) for tokens in found)


def assemble(
    names: Mapping[str, BuiltRow],
    nouns: Mapping[str, BuiltRow],
    name_labels: Mapping[str, str],
    noun_labels: Mapping[str, str],
    well_known: Container[str] = (),
    ordinary: Container[str] = (),
) -> dict[str, dict[str, BuiltRow]]:
    """Put each row in every lexicon where it can match, and nowhere else.

    A `well_known` name is kept like a labelled one, even if it is also an ordinary word.
    `ordinary` has every term that is an ordinary word in some sense.
    """
    nouns = with_labels({t: row for t, row in nouns.items() if t not in name_labels}, noun_labels)
    compounds = {term: nouns.pop(term) for term in list(nouns) if _is_built_on_a_name(term)}
    names = {
        term: row
        for term, row in names.items()
        if analysis.JAPANESE.fullmatch(term)
        and has_plausible_length(term, row.translation)
        and (term not in noun_labels or term in well_known)
    }
    names = with_labels(compounds | names, name_labels)
    lexicons = {
        kind: {term: row for term, row in rows.items() if kind in analysis.classes(term)}
        for kind, rows in {NAMES: names, NOUNS: nouns, VERBAL_NOUNS: nouns}.items()
    }
    # Rules also take トランプ for a name after ドナルド・, though MeCab never does.
    for term, row in names.items():
        if (term in name_labels or term in well_known) and analysis.KATAKANA.fullmatch(term):
            lexicons[NAMES][term] = row
            # MeCab takes レンジャーズ for a common noun, though it is only ever a name.
            is_only_a_name = len(term) > 3 and term not in ordinary and term not in noun_labels
            if is_only_a_name and NOUNS in analysis.classes(term):
                lexicons[NOUNS].setdefault(term, row)
        elif TITLES in row.origin:
            lexicons[NAMES][term] = row  # It is a part of people's names, whatever MeCab thinks.
    return lexicons


def with_senses(
    plain: Mapping[str, Mapping[str, BuiltRow]], senses: Mapping[str, Mapping[str, list[BuiltRow]]]
) -> Lexicons:
    """Replace the row of each term that has senses. Those of `nouns` serve `verbal-nouns` too."""
    lexicons = {}
    for name, rows in plain.items():
        own = senses.get(name, {})
        if name in (NOUNS, VERBAL_NOUNS):
            nominal = senses.get(NOUNS, {})
            own = {term: nominal[term] for term in nominal if name in analysis.classes(term)}
        lexicons[name] = [(term, row) for term, row in rows.items() if term not in own]
        lexicons[name] += [(term, row) for term, found in own.items() for row in found]
    return lexicons
