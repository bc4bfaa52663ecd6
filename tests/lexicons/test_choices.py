"""How the build chooses a translation among what the dictionaries offer."""

import pytest
from pretrans.lexicons.build import edrdg, english, names
from pretrans.lexicons.build.french import Vocabulary, are_cognates
from pretrans.lexicons.build.french_nouns import choose


@pytest.fixture
def french(tmp_path):
    path = tmp_path / "fr.dic"
    nouns = ["loi", "droit", "règle", "chemin", "oxydation", "pouvoir", "nègre"]
    lines = ["9", *(f"{noun}/S. po:nom" for noun in nouns), "pouvoir/pA po:v3", "inutile po:adj"]
    path.write_text("\n".join(lines), encoding="utf-8")
    return Vocabulary(path)


def dictionary(*lines):
    found = {}
    for term, entry in map(edrdg.parse_line, lines):
        found.setdefault(term, []).append(entry)
    return found


@pytest.mark.parametrize(
    ("gloss", "noun"),
    [
        ("la loi", "loi"),
        ("l’oxydation", "oxydation"),
        ("chemin de fer", "chemin de fer"),
        ("lois", None),
        ("inutile", None),
        ("en pure perte", None),
        ("loi ou règle", None),
        ("pouvoir le faire", None),
        ("nègre", None),
    ],
)
def test_only_nouns_are_translations(french, gloss, noun):
    assert french.noun(gloss) == noun


@pytest.mark.parametrize(
    ("ballots", "expected"),
    [
        ({"jmdict": {"loi": 1}}, ("loi", "jmdict")),
        ({"de": {"loi": 1}}, None),
        ({"de": {"loi": 1}, "en": {"loi": 1}}, ("loi", "de+en")),
        ({"de": {"loi": 1}, "en": {"droit": 1, "loi": 0.2}}, None),
        ({"en": {"loi": 1}, "wolf": {"loi": 1}, "wordnet": {"loi": 1}}, None),
        ({"jmdict": {"règle": 1, "loi": 0.9}, "de": {"loi": 1}}, ("loi", "de+jmdict")),
    ],
)
def test_a_pivot_needs_an_independent_second(french, ballots, expected):
    row = choose(ballots, [], french)
    assert (row and row[:2]) == expected


def test_an_english_cognate_confirms_a_pivot(french):
    assert choose({"de": {"oxydation": 1}}, ["oxidation"], french).origin == "cognate+de"
    assert are_cognates("velocity", "vélocité")
    assert not are_cognates("law", "loi")


@pytest.mark.parametrize(
    ("listed", "lemmas", "expected"),
    [
        (["Smyth", "Smith"], ["Smith"], "Smith"),
        (["Smyth", "Smith"], [], "Smith"),
        (["Muller"], ["Müller"], "Müller"),
        (["Kathy", "Cathy"], [], None),
        (["Zzyzxq"], [], None),
        (["bass guitar"], [], None),
    ],
)
def test_original_spelling(listed, lemmas, expected):
    zipf = {"Smith": 5, "Smyth": 3, "Muller": 3, "Müller": 2, "Kathy": 3, "Cathy": 4}
    row = names.original_spelling(listed, lemmas, lambda name: zipf.get(name, 0))
    assert (row and row.translation) == expected


def test_japanese_names_take_the_reading_that_both_dictionaries_give():
    enamdict = dictionary(
        "平田 [なめだ] /(p) Nameda/",
        "平田 [ひらた] /(p,s) Hirata/",
        "佐藤 [さとう] /(s) Satou/",
        "鈴木 [すすき] /(s) Susuki/",
        "北米 [ほくべい] /(p) Hokubei/",
        "四川 [しせん] /(p) Sichuan (China)/Shisen/",
    )
    rows = names.japanese_names(enamdict, dictionary("北米 [ほくべい] /(n) North America/"))
    assert {term: row.translation for term, row in rows.items()} == {
        "平田": "Hirata",
        "佐藤": "Sato",
    }


@pytest.mark.parametrize(
    ("term", "translation", "plausible"),
    [
        ("バチカン", "Vatican", True),
        ("林", "Hayashi", False),
        ("ロス", "Los Angeles County", False),
        ("アメリカ合衆国", "US", False),
    ],
)
def test_plausible_length(term, translation, plausible):
    assert names.has_plausible_length(term, translation) == plausible


def test_the_french_label_picks_the_english_sense():
    edict = dictionary(
        "機関 [きかん] /(n) (1) engine/(n) (2) agency/institution/(P)/",
        "物 [もの] /(n) thing/(P)/",
        "図書館 [としょかん] /(n) library/(P)/",
        "調子 [ちょうし] /(n) (1) tune/(n) (2) condition/(P)/",
    )
    nouns = {"engine", "agency", "institution", "thing", "library", "tune", "condition"}
    rows = english.english_nouns(edict, {"機関": "institution", "物": "-"}, nouns, {})
    assert {term: row.translation for term, row in rows.items()} == {
        "機関": "institution",
        "図書館": "library",
    }
