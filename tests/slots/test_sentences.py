import pytest
from hypothesis import given
from hypothesis import strategies as st

from pretrans.slots.sentences import LONGEST, sentences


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
