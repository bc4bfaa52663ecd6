import pytest

CORPUS = "猫が三匹いる。\n小鳥と猫たち\n五匹の犬\n"


@pytest.mark.parametrize(
    ("arguments", "found"),
    [
        (["Noun"], {"猫": 2, "小鳥": 1, "犬": 1}),
        (["猫"], {"猫": 2}),
        (["@nouns unless _ [pos=接尾辞]"], {"猫": 1, "犬": 1}),
        (['[Num value=4..] "匹"'], {"五匹": 1}),
        (["[pos=名詞-数詞]"], {"三": 1, "五": 1}),
        (["Noun", "--untouched"], {"小鳥": 1, "猫": 1}),
        (["Noun", "--untouched", "--without", "noun"], {"猫": 2, "小鳥": 1, "犬": 1}),
        (["Noun", "--level", "C4"], {"猫": 2, "小鳥": 1, "犬": 1}),
        (["Any if Edge _"], {"猫": 1, "小鳥": 1, "五": 1}),
    ],
)
def test_patterns(bench, arguments, found):
    counts = bench.json("grep", *arguments, "--count", input=CORPUS)
    assert {row["text"]: row["count"] for row in counts} == found


def test_the_concordance_is_aligned(bench):
    assert bench.run("grep", '"猫"', "--width", "5", input=CORPUS).splitlines() == [
        "     1         猫            が三",
        "     2   鳥と  猫            たち",
    ]
    first = bench.json("grep", '"匹"', "--limit", "1", input=CORPUS)
    assert first == {"line": 1, "start": 3, "end": 4, "text": "匹", "source": "猫が三匹いる。"}


def test_no_match_and_a_faulty_pattern(bench):
    assert bench.run("grep", '"魚"', input=CORPUS, status=1) == "Nothing matches.\n"
    message, *excerpt = bench.run("grep", '"猫" Nuon', input=CORPUS, status=1).splitlines()
    assert message.startswith("pattern:1:5: error: there is no class or pattern 'Nuon'.")
    assert excerpt == ['    "猫" Nuon', "         ^"]
