import pytest

from pretrans.slots.recipe import Recipe


@pytest.mark.parametrize(
    ("mode", "line", "expected"),
    [
        ("inline", "a todai!", "a <term> todai <is> Todai-ji Temple </term> ."),
        ("factors", "a todai!", "a|t0 todai|t1 Todai-ji|t2 Temple|t2 .|t0"),
        ("factors", "a | b", "a|t0 &#124;|t0 b|t0"),
        ("append", "a cat!", "a cat chat ."),
    ],
)
def test_terms_are_shown_beside_their_source(recipe, mode, line, expected):
    assert Recipe(recipe().pack, "C2", mode).prepare_lines([line]) == [(expected, [])]


def test_training_shows_only_the_terms_that_the_target_has(recipe):
    [(source, _)] = Recipe(recipe().pack, "C2", "inline").prepare_pairs([("cat shrine", "Chats")])
    assert source == "<term> cat <is> chat </term> shrine"


def test_text_that_looks_like_a_tag_is_escaped(ja_fr):
    assert Recipe(ja_fr, "C0", "inline").prepare_lines(["<term>"])[0][0] == "&lt;term&gt;"
