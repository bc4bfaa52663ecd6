"""Names as they are spelt in Latin script, before any language gives them a form of its own."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping

import regex

from . import analysis
from .romaji import romanise
from .sources import edrdg
from .sources.edrdg import Dictionary, EdictEntry, without_notes
from .spelling import short_vowels, unaccented
from .tables import BuiltRow

# How often texts use a spelling, on the logarithmic Zipf scale; 0 if never.
Currency = Callable[[str], float]

SPELLING = regex.compile(r"\p{Lu}\p{Latin}+(?:(?:[ '-]| (?:de|da|van|von) )\p{Lu}\p{Latin}+){0,2}")
ENGLISH_WORD = regex.compile(
    r"\b(?:Islands?|Lake|River|Mount|Mountains?|Bay|Cape|Sea|Gulf|Strait|Peninsula|Desert|Range"
    r"|North|South|East|West|Upper|Lower|Great|Plateau|Basin|Canal|Channel|Point|Pass|Falls|The)\b"
)
# Surname, given name (any, male, female), full name, place, company, product, unclassified.
KINDS = frozenset({"s", "g", "m", "f", "h", "p", "c", "pr", "u"})
CLEAR_LEAD = 0.3
MACRON = regex.compile("(?i)[āīūēō]")
# A spelling is the usual one if this share of the page titles that hold the name have it.
USUAL_SHARE = 0.6
TITLES = "wikidata"


def has_plausible_length(term: str, translation: str) -> bool:
    """Whether the lengths agree, at about two letters for a kana and four for a kanji."""
    expected = sum(4 if regex.match(r"[\p{Han}々]", character) else 2 for character in term)
    return len(term) > 1 and expected / 4 <= len(translation) <= expected * 3


def _is_ordinary_word(entries: list[EdictEntry]) -> bool:
    return any(entry.common and entry.senses[0].glosses[0][:1].islower() for entry in entries)


def _unidic_spellings() -> dict[str, list[analysis.UnidicWord]]:
    spellings = defaultdict(list)
    for token in analysis.proper_nouns():
        spellings[token.surface].append(token)
    return spellings


def _has_exonym(entries: list[EdictEntry], romanised: BuiltRow) -> bool:
    """Whether EDICT translates the name instead of romanising it: 北米 is not Hokubei."""
    firsts = [entry.senses[0].glosses[0] for entry in entries]
    name = short_vowels(romanised.translation)
    return any(gloss[:1].isupper() and name not in short_vowels(gloss) for gloss in firsts)


def japanese_names(enamdict: Dictionary, edict: Dictionary) -> dict[str, BuiltRow]:
    """Return the names in kanji whose reading MeCab is sure of and ENAMDICT confirms."""
    rows = {}
    for term, homographs in _unidic_spellings().items():
        entries = enamdict.get(term, [])
        if not entries or not regex.match(r"\p{Han}", term):
            continue
        glosses = edrdg.glosses(entries)
        if _is_ordinary_word(edict.get(term, [])) or regex.search(
            "China|Korea|Taiwan", str(glosses)
        ):
            continue
        chosen = [
            tokens[0]
            for tokens in analysis.analyses(term)
            if len(tokens) == 1 and tokens[0].tags[1] == "固有名詞"
        ]
        if any(token.tags[2:] in (("人名", "一般"), ("地名", "国")) for token in chosen):
            continue  # Countries, and Chinese and Korean people, are not read the Japanese way.
        if any(token.tags[3] == "名" for token in chosen):
            chosen += homographs  # Nothing in a text tells 裕子 Yuko from 裕子 Hiroko.
        spellings = {romanise(token.reading, token.pronunciation) for token in chosen}
        confirmed = {short_vowels(without_notes(gloss)) for gloss in glosses}
        if len(spellings) == 1 and (name := spellings.pop()) and short_vowels(name) in confirmed:
            rows[term] = BuiltRow(name, "unidic+jmnedict")
    return {term: row for term, row in rows.items() if not _has_exonym(edict.get(term, []), row)}


def original_spelling(listed: list[str], lemmas: list[str], currency: Currency) -> BuiltRow | None:
    """Choose among ENAMDICT's spellings of a katakana name and those in UniDic's lemmas.

    Each dictionary's first choice counts for a tenfold frequency. Without a clear winner, none.
    """
    scores = {
        name: currency(name) + (name in listed[:1]) + (name in lemmas)
        for name in filter(SPELLING.fullmatch, [*lemmas, *listed])
    }
    best, *others = sorted(scores, key=lambda name: -scores[name]) or [""]
    rivals = [scores[name] for name in others if unaccented(name) != unaccented(best)]
    if not best or scores[best] - max(rivals, default=0) < CLEAR_LEAD:
        return None
    # The dictionaries often drop accents that one of them keeps.
    twins = (name for name in scores if unaccented(name) == unaccented(best))
    best = next((name for name in twins if not name.isascii()), best)
    if best in lemmas:
        return (
            BuiltRow(best, "unidic+jmnedict")
            if best in listed
            else BuiltRow(best, "unidic", "unidic")
        )
    return BuiltRow(best, "jmnedict") if currency(best) > 0 else None


def checked_against_titles(
    row: BuiltRow | None, offered: list[str], seen: Counter[str], currency: Currency
) -> BuiltRow | None:
    """Let page titles choose among the `offered` spellings, or show that a name has several.

    `row` is the dictionaries' own choice, and `seen` counts the titles that use each spelling.
    """
    if not seen:
        return row
    best = min(seen, key=lambda name: (-seen[name], name))
    uses = sum(seen[name] for name in seen if unaccented(name) == unaccented(best))
    if row and seen.total() == 1 and currency(row.translation) > currency(best) + 1:
        return row  # One title says little against a spelling that is ten times as frequent.
    if uses < USUAL_SHARE * seen.total():
        return None
    if row and row.translation == best:
        return row._replace(origin=f"{row.origin}+{TITLES}")
    if row and seen.total() == 1 and unaccented(row.translation) != unaccented(best):
        return None
    is_offered = unaccented(best) in map(unaccented, offered) and not MACRON.search(best)
    return BuiltRow(best, f"jmnedict+{TITLES}") if is_offered else None


def foreign_names(
    enamdict: Dictionary, edict: Dictionary, currency: Currency, titles: Mapping[str, Counter[str]]
) -> dict[str, BuiltRow]:
    """Return the names in katakana, in their original spelling."""
    rows, known = {}, _unidic_spellings()
    for term in filter(analysis.KATAKANA.fullmatch, {*enamdict, *known}):
        # Short names are mostly scraps of longer words that MeCab does not know.
        if len(term) < (3 if term in known else 4) or _is_ordinary_word(edict.get(term, [])):
            continue
        if term in edict and term not in known and edrdg.glosses(edict[term])[0][:1].islower():
            continue
        entries = [entry for entry in enamdict.get(term, []) if entry.senses[0].tags & KINDS]
        lemmas = sorted({token.lemma.partition("-")[2] for token in known.get(term, [])})
        listed = [without_notes(gloss) for gloss in edrdg.glosses(entries)]
        row = original_spelling(listed, lemmas, currency)
        # The titles are mostly people's, and would misspell a place that sounds alike.
        if not any(token.tags[2] == "地名" for token in known.get(term, [])):
            row = checked_against_titles(row, listed, titles.get(term, Counter()), currency)
        if not row or ENGLISH_WORD.search(row.translation):
            continue
        if row.translation == romanise(term, term) and regex.search("o[ou]|uu", row.translation):
            continue  # A Japanese name in ENAMDICT's own romanisation.
        if term in known or " " not in row.translation:
            rows[term] = row
    return rows


def chinese_and_korean_places(enamdict: Dictionary) -> dict[str, BuiltRow]:
    """Return the places in kanji that are no Japanese name as well: 武漢 Wuhan."""
    rows = {}
    for term, entries in enamdict.items():
        firsts = {entry.senses[0].glosses[0] for entry in entries}
        if len(firsts) == 1 and regex.match(r"\p{Han}", term):
            match = regex.fullmatch(r"(\p{Lu}\w+) \((?:China|Taiwan|\w* ?Korea)\)", firsts.pop())
            if match:
                rows[term] = BuiltRow(match[1], "jmnedict")
    return rows


def latin_names(
    enamdict: Dictionary, edict: Dictionary, currency: Currency, titles: Mapping[str, Counter[str]]
) -> dict[str, BuiltRow]:
    """Return every name that has a spelling in Latin script: Japanese, Chinese or foreign."""
    places = chinese_and_korean_places(enamdict)
    return {
        **{term: row for term, row in places.items() if not _is_ordinary_word(edict.get(term, []))},
        **foreign_names(enamdict, edict, currency, titles),
        **japanese_names(enamdict, edict),
    }
