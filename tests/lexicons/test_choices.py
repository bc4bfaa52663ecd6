"""How the build chooses a translation among what the dictionaries offer."""

from collections import Counter

import pytest
from lexicons.build import content_words, names, readings
from lexicons.build.english import nouns as english
from lexicons.build.french.nouns import choose
from lexicons.build.french.vocabulary import SpellingDictionary
from lexicons.build.sources import edrdg
from lexicons.build.sources.bitext import ParallelCorpus
from lexicons.build.spelling import are_cognates
from lexicons.build.tables import BuiltRow


@pytest.fixture
def french(tmp_path):
    path = tmp_path / "fr.dic"
    nouns = ["loi", "droit", "règle", "chemin", "oxydation", "pouvoir", "nègre"]
    lines = ["9", *(f"{noun}/S. po:nom" for noun in nouns), "pouvoir/pA po:v3", "inutile po:adj"]
    path.write_text("\n".join(lines), encoding="utf-8")
    return SpellingDictionary(path)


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


def corpus(term, *targets):
    return ParallelCorpus("corpus", "en", [(f"{term}がある。", target) for target in targets])


def english_noun(line, *targets, label=None, is_name=False):
    term, entry = edrdg.parse_line(line)
    nouns = {"engine", "agency", "institution", "library", "tune", "condition", "pupil", "disciple"}
    evidence = english.GlossEvidence(
        nouns | {"inlet", "official"},
        {term} if is_name else set(),
        {term: label} if label else {},
        {},
        corpus(term, *targets),
    )
    row = english.english_nouns({term: [entry]}, {term: entry}, evidence).get(term)
    return row and row[:2]


def test_the_french_label_picks_the_english_sense_whatever_the_corpus_says():
    line = "機関 [きかん] /(n) (1) engine/(n) (2) agency/institution/(P)/"
    assert english_noun(line, *["an engine"] * 9, label="institution") == ("institution", "jmdict")
    assert english_noun(line, label="-") is None


def test_a_word_of_several_senses_needs_a_witness():
    line = "調子 [ちょうし] /(n) (1) tune/(n) (2) condition/(P)/"
    assert english_noun(line) is None
    assert english_noun(line, "a condition") is None
    assert english_noun(line, *["the conditions"] * 3) == ("condition", "jmdict+corpus")


def test_the_corpus_chooses_among_the_glosses_of_a_sense_or_refutes_them():
    line = "高弟 [こうてい] /(n) best pupil/leading disciple/"
    assert english_noun(line) == ("best pupil", "jmdict")
    assert english_noun(line, "his leading disciples") == ("leading disciple", "jmdict+corpus")
    assert english_noun(line, *["something else"] * 6) is None


def test_a_borrowed_word_is_taken_unless_it_is_a_name():
    line = "目代 [もくだい] /(n) deputy official/"
    assert english_noun(line, *["the mokudai"] * 3) == ("mokudai", "jmdict+corpus")
    assert english_noun("入江 [いりえ] /(n) inlet/", *["Mr IRIE"] * 3, is_name=True) is None


@pytest.mark.parametrize(
    ("gloss", "phrase"),
    [
        ("the library (building)", "library"),
        ("public libraries", "public libraries"),
        ("Minister of the Left", "Minister of the Left"),
        ("Nara prefecture", "Nara Prefecture"),
        ("one's library", None),
        ("type of library", None),
        ("library in a temple", None),
        ("very old", None),
    ],
)
def test_a_definition_is_no_english_noun(gloss, phrase):
    assert english.noun_phrase(gloss, {"library", "temple"}) == phrase


@pytest.mark.parametrize(
    ("votes", "label", "targets", "expected"),
    [
        ({"eat": {"jmdict": 1}}, None, [], None),
        ({"eat": {"jmdict": 1, "wiktionary": 0.5}}, None, [], "eat"),
        ({"eat": {"en": 1, "wolf": 1}}, None, [], None),
        ({"eat": {"jmdict": 1}, "dine": {"jmdict": 0.8}}, None, ["we dined"], "dine"),
        ({}, "eat", [], None),
        ({}, "eat", ["he ate"], "eat"),
        ({"eat": {"jmdict": 0}}, "eat", [], "eat"),
        ({"eat": {"jmdict": 1, "wiktionary": 1}}, "-", ["he ate"], None),
    ],
)
def test_a_word_of_c6_needs_two_witnesses(votes, label, targets, expected):
    _, entry = edrdg.parse_line("食べる [たべる] /(v1) to eat/")
    bitext = ParallelCorpus("corpus", "en", [("パンを食べた。", target) for target in targets])
    row = content_words.choose("食べる", entry, votes, label, [bitext])
    assert (row and row.translation) == expected


def test_a_corpus_tells_a_verbal_noun_from_its_verb():
    bitext = ParallelCorpus("corpus", "en", [("勉強した。", "verb"), ("勉強が好きだ。", "noun")])
    assert (bitext.translations("勉強する"), bitext.translations("勉強")) == (["verb"], ["noun"])


@pytest.mark.parametrize(
    ("name", "kinds", "targets", "doubtful"),
    [
        ("Kono", {"Kono": "s", "Kawano": "s"}, ["Mr KONO", "the Kono clan"], False),
        ("Kono", {"Kono": "s", "Kawano": "s"}, ["Mr KONO", "Mr KAWANO"], True),
        ("Kono", {"Kono": "s"}, ["a field by a river"] * 8, True),
        ("Sekawa", {"Sekawa": "s", "Segawa": "s"}, [], True),
        ("Segawa", {"Sekawa": "s", "Segawa": "s"}, [], False),
        ("Michiyo", {"Michiyo": "f", "Masayo": "f", "Riyo": "f"}, [], True),
    ],
)
def test_doubtful_readings(name, kinds, targets, doubtful):
    lines = (f"河野 [こうの] /({kind}) {reading}/" for reading, kind in kinds.items())
    zipf = {"segawa": 2, "michiyo": 1.5, "masayo": 1.4}
    found = readings.is_doubtful(
        "河野", name, dictionary(*lines)["河野"], corpus("河野", *targets), lambda s: zipf.get(s, 0)
    )
    assert found == doubtful


@pytest.mark.parametrize(
    ("chosen", "seen", "expected"),
    [
        ("Sylva", {}, "Sylva"),
        ("Sylva", {"Silva": 9, "Sylva": 1}, "Silva"),
        (None, {"Silva": 2}, "Silva"),
        ("Sylva", {"Silva": 5, "Sylva": 4}, None),  # two usual spellings
        ("Sylva", {"Silva": 1}, None),  # one title is enough to doubt, but not to choose
        ("Sylva", {"Zilva": 9}, None),  # the titles add no spelling of their own
        ("Silva", {"Sílva": 2, "Silva": 1}, "Sílva"),
    ],
)
def test_page_titles_choose_among_the_spellings_of_a_name(chosen, seen, expected):
    row = chosen and BuiltRow(chosen, "jmnedict")
    row = names.checked_against_titles(row, ["Sylva", "Silva"], Counter(seen), lambda name: 3)
    assert (row and row.translation) == expected


@pytest.mark.parametrize(
    ("offered", "kept"),
    [(["take", "drink"], ["take", "drink"]), (["take"], ["take"]), (["drink"], [])],
)
def test_a_sense_of_c6_needs_a_second_witness_too(offered, kept):
    senses = {"飲む": [BuiltRow("take", "", only_if="near 薬"), BuiltRow("drink", "")]}
    votes = {word: {"jmdict": 1} for word in offered}
    found = content_words.confirmed_senses(
        content_words.WORD_CLASSES[0], senses, lambda _: votes, []
    )
    assert [row.translation for row in found["飲む"]] == kept
