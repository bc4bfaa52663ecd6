import shlex
import shutil
import subprocess
from pathlib import Path

import MeCab
import pytest
import unidic_lite

import pretrans
from pretrans.analysers.base import AnalyserChoice
from pretrans.analysers.mecab.dictionary import MecabDictionary
from pretrans.analysers.registry import make_analyser, open_analyser

SENTENCES = [
    "一日中、一日の予定をあの方と方々で話した。",
    "生の魚と生きた学生が、市場で人気のない辛い物を食べた。",
    "Tom は 1,000 円の「ﾍﾟﾝ」とポポトムラを買わなかったかも。",
]


def test_words_have_the_features_that_mecab_gives_them_in_the_sentence():
    tagger = MeCab.Tagger(shlex.join(["-r", "/dev/null", "-d", unidic_lite.DICDIR]))
    analyser = open_analyser(AnalyserChoice())
    for sentence, keys in zip(SENTENCES, analyser.cut(SENTENCES), strict=True):
        node = tagger.parseToNode(sentence)
        for word in analyser.describe(keys):
            node = node.next
            fields = node.feature.split(",")
            assert word.pos == "-".join(field for field in fields[:4] if field != "*")
            assert word.reading == (fields[6] if len(fields) > 6 else "")
            assert word.unknown == (node.stat == MeCab.MECAB_UNK_NODE)
        assert node.next.stat == MeCab.MECAB_EOS_NODE


def test_a_word_has_its_written_base_form_and_its_own_reading(analyse):
    word = analyse(AnalyserChoice(), "帰った")["帰っ"]
    assert (word.lemma, word.base, word.reading, word.kana) == ("返る", "帰る", "カエル", "カエッ")
    assert word.get("conjugation") == "五段-ラ行"
    assert analyse(AnalyserChoice(), "東京")["東京"].get("pronunciation") == "トーキョー"


def test_the_dictionary_knows_its_tags_and_the_readings_of_a_spelling():
    analyser = open_analyser(AnalyserChoice())
    assert {"名詞", "名詞-数詞"} < analyser.known_values()["pos"]
    assert {"ナマ", "セイ"} <= {word.reading for word in analyser.words_spelt("生")}
    assert not analyser.words_spelt("猫が")


@pytest.mark.parametrize("dictionary", ["unidic_lite", "linked"])
def test_a_pack_names_the_columns_of_any_dictionary(analyse, tmp_path, dictionary):
    (tmp_path / "linked").symlink_to(unidic_lite.DICDIR)
    choice = AnalyserChoice("mecab", [dictionary, "pos pos _ _ kind _ _ lemma"], str(tmp_path))
    words = analyse(choice, "帰ったxyz")
    assert [words["帰っ"].get(name) for name in ("pos", "kind", "base")] == [
        "動詞-一般",
        "五段-ラ行",
        "返る",
    ]
    assert (words["xyz"].lemma, words["xyz"].unknown) == ("xyz", True)
    analyser = make_analyser(choice)
    assert list(analyser.tested_values("pos", "動詞-一般")) == ["動詞", "動詞-一般"]
    assert analyser.has_feature("kind")
    assert not analyser.has_feature("stratum")


def test_a_dictionary_path_may_have_spaces_and_quotes(tmp_path):
    folder = tmp_path / "my 'own' \"unidic\""
    folder.symlink_to(unidic_lite.DICDIR)
    assert pretrans.load(dictionary=folder).apply("百万円", "C1").output == "1000000円"


def test_a_folder_that_is_no_dictionary_is_named(tmp_path):
    with pytest.raises(pretrans.PretransError, match=r"no sys\.dic"):
        open_analyser(AnalyserChoice(replacement=str(tmp_path)))
    (tmp_path / "sys.dic").write_bytes(b"junk")
    with pytest.raises(pretrans.PretransError, match="cannot open"):
        open_analyser(AnalyserChoice(replacement=str(tmp_path)))


INDEXER = shutil.which("mecab-dict-index") or shutil.which("/usr/lib/mecab/mecab-dict-index")


@pytest.mark.skipif(not INDEXER, reason="needs mecab-dict-index (Debian: mecab-utils)")
def test_a_pack_names_a_user_dictionary(write_pack):
    folder = write_pack(
        'dictionary "my words, v1.dic"\nlevel C1\nrule own: w:[stratum=固] -> "{w.reading}"',
        words_csv="猫又坂道,4786,4786,-2000,名詞,固有名詞,一般,*,*,*,ネコマタ,猫又坂道,*,*,*,*,固\n",
    )
    arguments = ["-d", unidic_lite.DICDIR, "-f", "utf8", "-t", "utf8", "-u", "my words, v1.dic"]
    subprocess.run([INDEXER, *arguments, "words.csv"], cwd=folder, check=True, capture_output=True)
    assert pretrans.load(folder).apply("猫又坂道を歩く").output == "ネコマタを歩く"


@pytest.mark.skipif(not INDEXER, reason="needs mecab-dict-index (Debian: mecab-utils)")
def test_of_rival_entries_the_one_that_mecab_chose_is_described(tmp_path):
    rows = {
        "first": [("猫又坂", -2000, "A"), ("猫又坂", -2000, "B"), ("犬又坂", -2000, "C")],
        "second": [("猫又坂", -2000, "D"), ("犬又坂", -2001, "E" * 1000)],
    }
    for name, own in rows.items():
        lines = [f"{w},4786,4786,{cost},名詞,固有名詞,*,*,*,*,{tag}\n" for w, cost, tag in own]
        (tmp_path / "words.csv").write_text("".join(lines), encoding="utf-8")
        arguments = ["-d", unidic_lite.DICDIR, "-f", "utf8", "-t", "utf8", "-u", name, "words.csv"]
        subprocess.run([INDEXER, *arguments], cwd=tmp_path, check=True, capture_output=True)
    paths, text = [str(tmp_path / name) for name in rows], "猫又坂と犬又坂"
    printed = MeCab.Tagger(shlex.join(["-u", ",".join(paths), "-O", "", "-F", r"%H\n"])).parse(text)
    dictionary = MecabDictionary(Path(unidic_lite.DICDIR), paths)
    entries = dictionary.entries(next(dictionary.cut([text])))
    assert [",".join(columns) for _, columns, _ in entries[::2]] == printed.split("\n")[:3:2]
