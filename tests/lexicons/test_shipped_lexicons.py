"""What every committed lexicon must satisfy, whatever the build's sources hold."""

import unicodedata
from functools import cache

import pytest
import regex
from lexicons.build.content_words import WORD_CLASSES
from lexicons.build.french.nouns import DIRECT
from lexicons.build.tables import LABELS, read_labels
from lexicons.build.witnesses import independent

from pretrans import load

ROOT = LABELS.parents[1]
KINDS = ("names", "nouns", "verbal-nouns")
C6_KINDS = tuple(kind.name for kind in WORD_CLASSES)
FOLDERS = [f"{pack}/{kind}" for pack in ("ja-fr", "ja-en") for kind in KINDS + C6_KINDS]
loaded = cache(load)


@cache
def files(folder):
    """Each file's rows, as lists of cells with the header first."""
    return {
        path.name: [line.split("\t") for line in path.read_text(encoding="utf-8").splitlines()]
        for path in (ROOT / folder).glob("*.tsv")
    }


def rows(folder):
    return [
        row for name, lines in files(folder).items() if name != "senses.tsv" for row in lines[1:]
    ]


def translations(*folders):
    return {row[0]: row[1] for folder in folders for row in rows(folder)}


@pytest.mark.parametrize("folder", FOLDERS)
def test_files_are_sorted_and_terms_distinct(folder):
    for header, *lines in files(folder).values():
        assert (header[:2], header[-1]) == (["term", "translation"], "origin")
        terms = [line[0] for line in lines]
        assert terms == sorted(terms)
    plain = translations(folder)
    assert len(plain) == len(rows(folder))
    assert plain.keys().isdisjoint(row[0] for row in files(folder).get("senses.tsv", [])[1:])


@pytest.mark.parametrize("folder", FOLDERS)
def test_a_row_has_one_translation_in_latin_script_and_no_note(folder):
    phrase = regex.compile(r"[\p{Latin}\d]+(?:(?:[ '-]|'s |' |(?<=Mt)\. )[\p{Latin}\d]+)*'?")
    texts = set(translations(folder).values())
    assert [text for text in texts if not phrase.fullmatch(text)] == []
    assert unicodedata.is_normalized("NFC", " ".join(texts))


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
    for term, *_, origin in files(f"ja-fr/{kind}")["cc-by-sa.tsv"][1:]:
        witnesses = origin.split("+")
        assert independent(witnesses) > 1 or DIRECT.keys() & witnesses, term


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
        ("裁判", "procès"),
    ],
)
def test_well_known_words(term, french):
    assert translations(*FOLDERS[: len(KINDS)])[term] == french


def test_japanese_names_have_no_macrons():
    assert [row for row in rows("ja-fr/names") if regex.search("[āīūēō]", row[1].lower())] == []


@pytest.mark.parametrize("pack", ["ja-fr", "ja-en"])
def test_a_word_of_c6_has_two_witnesses_and_is_no_light_verb(pack):
    for kind in C6_KINDS:
        assert [row for row in rows(f"{pack}/{kind}") if "+" not in row[-1]] == []
    assert (
        not {"する", "なる", "ある", "いる", "できる", "行う"}
        & translations(f"{pack}/verbs").keys()
    )


@pytest.mark.parametrize(
    ("term", "forms"),
    [
        ("馬", ["cheval", "m", "chevaux"]),
        ("目", ["œil", "m", "yeux"]),
        ("塔", ["tour", "f", "tours"]),
        ("本", ["livre", "m", "livres"]),
        ("ポンド", ["livre", "f", "livres"]),
        ("鉄道", ["chemin de fer", "m", "chemins de fer"]),
        ("共和国", ["république", "f", "républiques"]),
    ],
)
def test_french_nouns_have_their_gender_and_plural(term, forms):
    assert next(row[1:4] for row in rows("ja-fr/nouns") if row[0] == term) == forms


@pytest.mark.parametrize(
    ("pack", "sentence", "wanted", "unwanted"),
    [
        ("ja-fr", "猫が爪を研ぐ。", "griffe", "ongle"),
        ("ja-fr", "爪を切った。", "ongle", "griffe"),
        ("ja-fr", "爪がない。", "爪", "ongle"),
        ("ja-fr", "みんなでトランプをした。", "cartes", "Trump"),
        ("ja-fr", "トランプは選挙に勝った。", "Trump", "cartes"),
        ("ja-en", "机にトランプがある。", "トランプ", "Trump"),
        ("ja-fr", "ジェームズ2世が来た。", "Jacques", "James"),
        ("ja-fr", "ジェームズが来た。", "James", "Jacques"),
        ("ja-fr", "猫がいる。爪を見た。", "爪", "griffe"),
        ("ja-en", "監督は選手を褒めた。", "coach", "director"),
        ("ja-en", "王の命を受けた。", "order", "life"),
        ("ja-en", "命は大切だ。", "life", "order"),
    ],
)
def test_the_context_chooses_a_sense(pack, sentence, wanted, unwanted):
    output = loaded(pack).apply(sentence).output
    assert wanted in output
    assert unwanted not in output
