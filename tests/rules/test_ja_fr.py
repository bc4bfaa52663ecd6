import pytest

from pretrans.pack.examples import run_examples


def test_the_examples_inside_the_rules(ja_fr):
    verdicts = list(run_examples(ja_fr))
    assert [(v.example.origin, v.fault) for v in verdicts if not v.passed] == []
    assert {v.rule.name for v in verdicts} == {rule.name for rule in ja_fr.program.rules}


@pytest.mark.parametrize(
    ("level", "output"),
    [
        ("C0", "パウロ は 8 月 、 法王 に バチカン の 法律 と 死刑 の 判決 を 説明 し た"),
        ("C1", "パウロ は août 、 法王 に バチカン の 法律 と 死刑 の 判決 を 説明 し た"),
        ("C2", "Paul は août , 法王 に Vatican の 法律 と 死刑 の 判決 を 説明 し た"),
        ("C3", "Paul は août , pape に Vatican の loi と peine de mort の 判決 を 説明 し た"),
        ("C4", "Paul は août , pape に Vatican の loi と peine de mort の jugement を 説明 し た"),
    ],
)
def test_each_level_adds_its_own_words(ja_fr, level, output):
    text = "パウロは8月、法王にバチカンの法律と死刑の判決を説明した"
    assert ja_fr.apply(text, level, format="tokens").output == output


@pytest.mark.parametrize(
    "text",
    [
        *"二度と来ない 五里霧中だ 三日坊主だ 迷惑千万な話 嘘八百だ 二重に包む".split(),
        *"意見が二分した".split(),
        *"十五、六歳 二十余年 ウン十万円 数10万円 1万2、3千人 100〜200万円 十二三歳".split(),
        *"三・一一の後".split(),
        *"昭和50年代 生後3月 3月5〜7日 98年3月5日 閏5月 1900年2月29日 享保30年 3月0日".split(),
        *"1.2万3000円 三万二万 1,2345円 00.5 表3.1に ver.1.5を 2020.3.15に 1.00E+03".split(),
    ],
)
def test_what_is_fixed_approximate_or_malformed_stays(ja_fr, text):
    assert ja_fr.apply(text, "C1").output == text


@pytest.mark.parametrize(
    "whole",
    ["https://example.com/a?b=1.5&c=東京", "os.path.join", "%(name)s", "{0:.2f}", "<b>", "v2.0"],
)
@pytest.mark.parametrize("level", ["C0", "C4"])
def test_identifiers_are_one_token_at_every_level(ja_fr, whole, level):
    assert (
        ja_fr.apply(f"これは{whole}です", level, format="tokens").output == f"これ は {whole} です"
    )
