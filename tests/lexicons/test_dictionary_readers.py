import gzip

import pytest
from lexicons.build.sources import edrdg, freedict, titles, wordnet


def entries(*lines):
    return [edrdg.parse_line(line)[1] for line in lines]


def write_dictd(folder, pair, *articles):
    def base64(number):
        return freedict.BASE64[number // 64] + freedict.BASE64[number % 64]

    text, index = b"", ""
    for article in articles:
        index += f"head\t{base64(len(text))}\t{base64(len(article.encode()))}\n"
        text += article.encode()
    (folder / f"freedict-{pair}.dict.dz").write_bytes(gzip.compress(text))
    (folder / f"freedict-{pair}.index").write_text(index, encoding="utf-8")


def test_an_edict_line_is_cut_into_senses():
    term, entry = edrdg.parse_line(
        "机 [つくえ] /(n) (1) desk (wooden)/table/(n) (2) (arch) stand/(P)/"
    )
    assert (term, entry.reading, entry.common) == ("机", "ツクエ", True)
    assert [sense.glosses for sense in entry.senses] == [["desk (wooden)", "table"], ["stand"]]
    assert "arch" in entry.senses[1].tags


def test_nested_notes_are_removed():
    assert edrdg.without_notes("oak (a tree (Quercus)) wood") == "oak wood"


def test_the_entry_read_as_mecab_reads_it_is_chosen():
    homographs = entries("韓国 [からくに] /(n) China/", "韓国 [かんこく] /(n) South Korea/")
    assert edrdg.usual_entry("韓国", homographs).senses[0].glosses == ["South Korea"]


@pytest.mark.parametrize(
    ("term", "lines"),
    [
        ("机", ["机 [つくえ] /(n) desk/"]),
        ("はし", ["はし /(n) bridge/"]),
        ("ロケット", ["ロケット /(n) rocket/", "ロケット /(n) locket/"]),
        ("突然", ["突然 [とつぜん] /(adv,n) suddenly/"]),
        ("関所", ["関所 [せきしょ] /(n) (arch) barrier/"]),
    ],
)
def test_words_without_one_plain_noun_sense_are_left_out(term, lines):
    assert edrdg.dominant_noun(term, entries(*lines)) is None


@pytest.mark.parametrize(
    ("body", "glosses"),
    [
        (["(noun (common) (futsuumeishi))", "loi, droit"], ["loi", "droit"]),
        (["1. (noun)", "marché (aux légumes, aux poissons)", "2. bourse"], ["marché"]),
        (["(noun)", "(1) (f) Katze, (m) Kater, (2) (f) Laute"], ["Katze", "Kater"]),
        (["(noun)", " [computing]", "   Note: abbreviationordinateur"], ["ordinateur"]),
        (["(noun)", "{丸・まる・1}cercle"], ["cercle"]),
        (["(noun)", "   Note: archaismbarrière"], []),
    ],
)
def test_first_sense(body, glosses):
    assert freedict.first_sense(body) == glosses


def test_jmdict_articles_are_keyed_by_spelling_and_reading(tmp_path):
    write_dictd(tmp_path, "jpn-fra", " [news1]  法律 /x/,  [news1] ほうりつ /y/\n(noun)\nloi\n")
    assert freedict.read_jmdict(tmp_path, "jpn-fra")["法律", "ホウリツ"] == ["loi"]


def test_wikdict_definitions_are_not_taken_for_translations(tmp_path):
    write_dictd(
        tmp_path,
        "fra-jpn",
        "vol /vɔl/ <n, masc>\n1. 飛行 2.\nDéplacement\n2. 盗み, 窃盗\nLarcin\n",
        "loi /lwa/ <n, fem>\n法律\nRègle écrite\n",
        "voler /vɔ.le/ <v>\n飛ぶ\n",
    )
    assert freedict.read_wikdict(tmp_path, "fra-jpn", "n") == {
        "vol": [["飛行"], ["盗み", "窃盗"]],
        "loi": [["法律"]],
    }


def test_wordnet_files_give_noun_lemmas_only(tmp_path):
    path = tmp_path / "fra.tab"
    path.write_text(
        "# title\n01-n\tfra:lemma\tchemin_de_fer\n01-n\tfra:def\t0\tvoie\n02-v\tfra:lemma\taller\n"
    )
    assert wordnet.read_members(path) == {"01-n": ["chemin de fer"]}


def test_page_titles_are_paired_word_by_word(tmp_path):
    lines = [
        "アンナ・ミラー\tpropn\tAnna Miller",
        "アンナ＝リサ・ミラー\tpropn\tAnna-Lisa Millar",
        "ミラー\tnoun\tMiroir",
        "アンナ・ミラー橋\tpropn\tPont Miller",
    ]
    (tmp_path / "titles.tsv").write_text("\n".join(lines), encoding="utf-8")
    assert titles.read_spellings(tmp_path / "titles.tsv") == {
        "アンナ": {"Anna": 2},
        "リサ": {"Lisa": 1},
        "ミラー": {"Miller": 1, "Millar": 1},
    }
