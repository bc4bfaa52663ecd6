"""The choices that lexicons/ja/build makes, on a few made-up dictionary entries."""

import gzip

import pytest
from lexicons.ja.build import candidates
from lexicons.ja.build.dictionaries import read_entries
from lexicons.ja.build.evidence import count_sightings
from lexicons.ja.build.expressions import Expressions
from lexicons.ja.build.names import Names
from lexicons.ja.build.romaji import romanise, spellings_in


@pytest.fixture
def dictionary(tmp_path):
    def read(*lines):
        path = tmp_path / "dictionary"
        path.write_text("\n".join(["title", *lines]), encoding="euc-jp")
        return read_entries(path)

    return read


@pytest.mark.parametrize(
    ("term", "reading", "spelt"),
    [
        ("佐藤", "さとう", "Sato"),
        ("井上", "いのうえ", "Inoue"),
        ("松浦", "まつうら", "Matsuura"),
        ("広尾", "ひろお", "Hiroo"),
        ("純一", "じゅんいち", "Jun'ichi"),
        ("越中", "えっちゅう", "Etchu"),
        ("京都", "きょうと", "Kyoto"),
        ("巴里", "ふぁり", None),
    ],
)
def test_romanising(term, reading, spelt):
    assert romanise(term, reading) == spelt


def test_a_translation_may_spell_a_name_in_its_own_way():
    assert {"todaiji", "sato", "nanba"} <= spellings_in("SATOU saw Tōdai-ji and Namba.")


def test_only_compounds_and_idioms_that_mislead_are_listed(dictionary):
    expressions = Expressions(
        dictionary(
            "経済 [けいざい] /(n) economy/",
            "成長 [せいちょう] /(n) growth/",
            "経済成長 [けいざいせいちょう] /(n) economic growth/",
            "道 [みち] /(n) road/",
            "駅 [えき] /(n) station/",
            "道の駅 [みちのえき] /(n) rest stop/",
            "副作用 [ふくさよう] /(n) side effect/",
            "副社長 [ふくしゃちょう] /(n) vice president/",
            "手 [て] /(n) hand/",
            "手を洗う [てをあらう] /(exp,v5u) to wash one's hands/",
            "手を抜く [てをぬく] /(exp,v5k) to do shoddy work/",
        )
    )
    assert dict(expressions.compounds()) == {
        "道の駅": "phrase",
        "副作用": "false-prefix",
        "副社長": "affixed",
    }
    assert set(expressions.idioms()) == {"手を抜く", "手は抜く", "手も抜く"}


def test_the_corpus_chooses_among_readings(dictionary, tmp_path, monkeypatch):
    monkeypatch.setattr(candidates, "unidic_names", list)
    offered = candidates.Candidates(
        dictionary(
            "清水寺 [きよみずでら] /(p) Kiyomizudera/",
            "清水寺 [せいすいじ] /(p) Seisuiji/",
            "金剛寺 [こんごうじ] /(p) Kongouji/",
            "金剛寺 [こんこうじ] /(p) Konkouji/",
            "高台寺 [こうだいじ] /(p) Koudaiji/",
        ),
        {},
    )
    japanese, english = tmp_path / "ja.gz", tmp_path / "en.gz"
    japanese.write_bytes(gzip.compress("清水寺を見た。\n".encode()))
    english.write_bytes(gzip.compress(b"I saw Kiyomizu-dera.\n"))
    spellings = {term: set(kinds) for term, kinds in offered.kinds.items()}
    names = Names(offered, count_sightings(japanese, english, spellings), {})
    assert set(names.whole_names()) == {
        ("清水寺", "Kiyomizu-dera", "temple", "kftt"),
        ("高台寺", "Kodai-ji", "temple", "jmnedict"),
    }
