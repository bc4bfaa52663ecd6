import pytest
from hypothesis import given
from hypothesis import strategies as st

from pretrans.slots.sentences import LONGEST, clauses, sentences


@pytest.mark.parametrize(
    "expected",
    [
        ["雨だ。", "寒い！？", "帰ろう"],
        ["「雨だ。寒い。」と言った。", "帰った。"],
        ["値は３．５だ。", "次は3.5だ!", "本当だ"],
        ["Dr. Smith met J. Doe at 3.30 today.", " They left."],
        [],
    ],
)
def test_a_line_is_cut_after_each_sentence(expected):
    assert sentences("".join(expected)) == expected


@given(st.lists(st.sampled_from(["雨" * 90, "、", "。", "「", "」", "a. B", " "]), max_size=20))
def test_nothing_is_lost_and_nothing_is_too_long(words):
    found = sentences(line := "".join(words))
    assert "".join(found).replace(" ", "") == line.replace(" ", "")
    assert all(len(sentence) <= LONGEST for sentence in found)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("朝に寺を訪れ、夜に宿へ帰った。", ["朝に寺を訪れ。", "夜に宿へ帰った。"]),
        ("寺を訪れ、帰った。", None),
        (
            "寺へ行き、池を見て、茶を飲み、宿へ帰る。",
            ["寺へ行き、池を見て。", "茶を飲み、宿へ帰る。"],
        ),
        ("朝に寺を訪れ、夜に宿へ帰ったか？", ["朝に寺を訪れ、", "夜に宿へ帰ったか？"]),
        ("「朝に寺を訪れ、夜に帰る」と言った。", None),
        ("その寺の僧は1,200人にのぼった。", None),
        ("その寺には二、三日だけ泊まった。", None),
        ("彼、朝に寺を訪れて夜に宿へ帰った。", None),
        ("We rose early, and left late.", ["We rose early.", " and left late."]),
    ],
)
def test_a_long_sentence_is_cut_at_the_comma_nearest_its_middle(line, expected):
    assert clauses(line, 12) == (expected or [line])


@given(st.text("雨1、。「」 ", max_size=600), st.integers(10, 100))
def test_clauses_lose_nothing_but_commas(line, longest):
    stops = str.maketrans("、", "。", " ")
    assert "".join(clauses(line, longest)).translate(stops) == line.translate(stops)


def test_linked_clauses_share_their_commas():
    line = "朝に寺を訪れ、昼に池を見て、夜に宿へ帰った。彼、寝た。"
    expected = ["朝に寺を訪れ、", "、昼に池を見て、", "、夜に宿へ帰った。", "彼、寝た。"]
    assert clauses(line, 10, linked=True) == expected
