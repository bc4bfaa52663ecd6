"""What every committed lexicon must satisfy, whatever the build's sources hold."""

import unicodedata
from functools import cache

import pytest
import regex
from pretrans.lexicons.build.french_nouns import DIRECT, THROUGH_ENGLISH
from pretrans.lexicons.build.tables import LABELS, read_labels

ROOT = LABELS.parents[1]
KINDS = ("names", "nouns", "verbal-nouns")
FOLDERS = [f"{pack}/{kind}" for pack in ("ja-fr", "ja-en") for kind in KINDS]


@cache
def files(folder):
    return {
        path.name: [line.split("\t") for line in path.read_text(encoding="utf-8").splitlines()]
        for path in (ROOT / folder).glob("*.tsv")
    }


def rows(folder):
    return [row for lines in files(folder).values() for row in lines[1:]]


def translations(*folders):
    return {term: translation for folder in folders for term, translation, _ in rows(folder)}


@pytest.mark.parametrize("folder", FOLDERS)
def test_files_are_sorted_and_terms_distinct(folder):
    for header, *lines in files(folder).values():
        assert header == ["term", "translation", "origin"]
        assert lines == sorted(lines)
    assert len(translations(folder)) == len(rows(folder))


@pytest.mark.parametrize("folder", FOLDERS)
def test_a_row_has_one_translation_in_latin_script_and_no_note(folder):
    phrase = regex.compile(r"[\p{Latin}\d]+(?:(?:[ '-]|'s |' )[\p{Latin}\d]+)*'?")
    assert [row for row in rows(folder) if not phrase.fullmatch(row[1])] == []
    assert all(unicodedata.is_normalized("NFC", "".join(row)) for row in rows(folder))


@pytest.mark.parametrize("folder", FOLDERS)
def test_every_file_is_credited(folder):
    readme = (ROOT / folder).with_name("README.md").read_text(encoding="utf-8")
    assert [name for name in files(folder) if f"`{name}`" not in readme] == []


@pytest.mark.parametrize(
    ("kind", "size"), [("names", 30_000), ("nouns", 36_700), ("verbal-nouns", 7_350)]
)
def test_ja_fr_has_the_paper_s_sizes(kind, size):
    assert len(rows(f"ja-fr/{kind}")) >= size


@pytest.mark.parametrize("kind", KINDS[1:])
def test_french_nouns_have_no_determiner(kind):
    determiner = regex.compile(r"(?:le|la|les|un|une|des) |l'")
    assert [row for row in rows(f"ja-fr/{kind}") if determiner.match(row[1])] == []


@pytest.mark.parametrize("kind", KINDS[1:])
def test_no_french_noun_rests_on_one_pivot(kind):
    for term, _, origin in files(f"ja-fr/{kind}")["cc-by-sa.tsv"][1:]:
        witnesses = {"en" if name in THROUGH_ENGLISH else name for name in origin.split("+")}
        assert len(witnesses) > 1 or witnesses & DIRECT.keys(), term


@pytest.mark.parametrize("language", ["fr", "en"])
def test_the_lexicons_were_rebuilt_after_the_last_change_to_the_labels(language):
    labels = read_labels(f"{language}-nouns")
    shipped = translations(f"ja-{language}/nouns", f"ja-{language}/verbal-nouns")
    assert [term for term, text in shipped.items() if labels.get(term, text) != text] == []
    labels, shipped = read_labels(f"{language}-names"), translations(f"ja-{language}/names")
    assert [term for term, text in shipped.items() if labels.get(term, text) != text] == []


@pytest.mark.parametrize("pack", ["ja-fr", "ja-en"])
def test_words_without_a_dominant_sense_are_left_out(pack):
    vague = {"こと", "もの", "ため", "方", "わけ", "自分"}
    assert not vague & translations(*(f"{pack}/{kind}" for kind in KINDS)).keys()


@pytest.mark.parametrize(
    ("term", "french"),
    [
        ("パウロ", "Paul"),
        ("バチカン", "Vatican"),
        ("ロンドン", "Londres"),
        ("エジプト", "Égypte"),
        ("北京", "Pékin"),
        ("韓国", "Corée du Sud"),
        ("平田", "Hirata"),
        ("大野", "Ono"),
        ("法王", "pape"),
        ("法律", "loi"),
        ("死刑", "peine de mort"),
        ("犯行", "crime"),
        ("判決", "jugement"),
    ],
)
def test_well_known_words(term, french):
    assert translations(*FOLDERS[:3])[term] == french


def test_japanese_names_have_no_macrons():
    assert [row for row in rows("ja-fr/names") if regex.search("[āīūēō]", row[1].lower())] == []
