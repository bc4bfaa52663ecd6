"""The French forms of names: Londres, Égypte, Pékin."""

from collections.abc import Mapping

import regex

from .. import analysis
from ..sources import cldr
from ..sources.folders import SourceFolders
from ..spelling import unaccented
from ..tables import BuiltRow
from . import routes
from .vocabulary import SpellingDictionary

NAME = regex.compile(r"(?=.*\p{Lu})[\p{Latin}--[āīūēōĀĪŪĒŌ]]+(?:[ '-]\p{Latin}+){0,5}", regex.V1)
GENERIC = regex.compile(
    r"(?i)^(?:province|région|département|district|comté|gouvernorat|municipalité|préfecture"
    r"|paroisse|oblast|wilaya|canton|commune|raïon|voïvodie|division|borough|îles?)(?= )"
)


def _best(route: routes.Route) -> dict[str, str]:
    return {term: max(found, key=found.__getitem__) for term, found in route.items() if found}


def _is_place(term: str) -> bool:
    return any(token.tags[2] == "地名" for tokens in analysis.analyses(term) for token in tokens)


def _is_japanese_name(term: str) -> bool:
    """Whether the term is one that `latin_names` would have, were its reading sure."""
    found = analysis.analyses(term)
    return any(len(tokens) == 1 and tokens[0].tags[3] in ("姓", "名") for tokens in found)


def french_names(
    sources: SourceFolders, latin: Mapping[str, BuiltRow], french: SpellingDictionary
) -> dict[str, BuiltRow]:
    """Respell places the French way, and add the names that only French sources have.

    People keep their spelling (ジョン is John, not Jean), and Japanese names their romanisation.
    """
    accented = {unaccented(word): word for word in french.tags if "po:npr" in french.tags[word]}
    exonyms = _best(routes.wikdict(sources, "deu", "fra", "pn"))
    exonyms |= cldr.translations(sources.cldr, "en", "fr")
    rows = dict(latin)
    for term, row in latin.items():
        if analysis.KATAKANA.fullmatch(term) and _is_place(term):
            name = row.translation
            form = exonyms.get(name) or accented.get(unaccented(name), name)
            if form != name and french.is_name(form) and not french.is_name(name):
                rows[term] = BuiltRow(form, f"{row.origin}+exonym")
    direct = {
        term: BuiltRow(name.replace("’", "'"), "wikdict")
        for term, name in _best(routes.wikdict(sources, "jpn", "fra", "pn")).items()
        if NAME.fullmatch(name.replace("’", "'"))
    }
    for term, name in cldr.translations(sources.cldr, "ja", "fr").items():
        if not regex.search("[āīūēōĀĪŪĒŌ]", name):
            direct[term] = BuiltRow(
                GENERIC.sub(lambda word: word[0].lower(), name), "cldr", "unicode"
            )
    return rows | {term: row for term, row in direct.items() if _outranks(term, row, latin)}


def _outranks(term: str, french: BuiltRow, latin: Mapping[str, BuiltRow]) -> bool:
    if not analysis.KATAKANA.fullmatch(term):
        return term not in latin and not _is_japanese_name(term)
    if len(term) < 3 or GENERIC.match(french.translation):
        return False  # ボルトン is Bolton, whatever district is named after the town.
    return term not in latin or _is_place(term)
