"""Training pairs are cut only where their two sides keep the same order."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pretrans.experiment.text.clause_pairs import clause_pairs, opening_words
from pretrans.pack.pack import load
from pretrans.slots.recipe import Recipe

SOURCE = "彼は1361年に京都で生まれ、1420年に大阪で死んだ。"
CLAUSES = ["彼は1361年に京都で生まれ、", "、1420年に大阪で死んだ。"]


@pytest.fixture(scope="module")
def cut():
    recipe = Recipe(load("ja-en"), "C6")
    return lambda *pairs: clause_pairs(recipe, {"and"}, list(pairs))


@pytest.mark.parametrize(
    "targets",
    [
        ["He was born in Kyoto in 1361,", "and died in Osaka in 1420."],
        ["He was born in Kyoto in 1361", "and died in Osaka in 1420."],
        ["In 1361, he was born in Kyoto;", "he died in Osaka, in 1420."],
        [
            "He was born in Kyoto (a city, and old) in 1361,",
            "and died (old, poor) in Osaka in 1420.",
        ],
    ],
)
def test_a_pair_is_cut_between_the_words_that_its_clauses_share(cut, targets):
    assert cut((SOURCE, " ".join(targets))) == list(zip(CLAUSES, targets, strict=True))


@pytest.mark.parametrize(
    "target",
    [
        "He died in Osaka in 1420, having been born in Kyoto in 1361.",
        "He was born in Kyoto and died in Osaka, in 1361 and 1420.",
        "He was born in Kyoto in 1361 (died in Osaka, 1420).",
    ],
)
def test_a_pair_stays_whole_if_no_cut_keeps_its_words_together(cut, target):
    assert cut((SOURCE, target)) == [(SOURCE, target)]


@pytest.mark.parametrize(
    "pair",
    [
        (SOURCE, "He was born in Kyoto in 1361, and passed away elsewhere."),
        ("1361年に生まれ、1420年に死んだ。", "He was born in 1361, and died in 1420."),
    ],
)
def test_a_pair_stays_whole_if_a_clause_shares_no_word_or_it_is_short(cut, pair):
    assert cut(pair) == [pair]


@given(
    st.lists(
        st.sampled_from(["京都", "1361年", "をゆっくりと訪れていた", "、", "（", "）"]), min_size=1
    ),
    st.lists(st.sampled_from(["Kyoto", "1361", "visited,", "and", "(", ")", ","]), min_size=1),
)
def test_nothing_is_lost_and_no_side_is_empty(cut, words, translations):
    pair, short = ("".join(words), " ".join(translations)), ("寺", "Temple")
    *found, last = cut(pair, short)
    sources, targets = zip(*found, strict=True)
    assert (sources[0] + "".join(each[1:] for each in sources[1:]), " ".join(targets)) == pair
    assert all(targets) and last == short


def test_opening_words_are_those_that_often_follow_a_comma():
    targets = [
        "He came, but the rest of the men left the town, the fools, for the sea of the dead."
    ]
    assert opening_words(targets * 20) == {"but", "for"}
    assert opening_words(targets) == set()
