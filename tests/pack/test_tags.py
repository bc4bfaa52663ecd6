"""Rules read through inline tags, and the tags survive."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pretrans.files.markup import split_tags


@pytest.mark.parametrize(
    ("line", "text", "tokens"),
    [
        ("三千<b>五百万</b>円", None, None),
        ("<b>3月</b>以内", None, "<b> 3 月 </b> 以内"),
        ("数<i>十万</i>円", None, None),
        ("<b>三百</b>円", "<b>300</b>円", "<b> 300 </b> 円"),
        ('<a href="/1,000">百万</a> <br/>', '<a href="/1,000">1000000</a> <br/>', None),
        ("ひら<u>が</u>な", None, "ひら <u> が </u> な"),
        ("<br>", None, "<br>"),
        ("a<bで百万>c", "a<bで1000000>c", None),
    ],
)
def test_rules_read_through_tags(ja_fr, line, text, tokens):
    assert ja_fr.apply(line, "C1").output == (text or line)
    if tokens:
        assert ja_fr.apply(line, "C1", format="tokens").output == tokens


def test_a_tag_does_not_part_words_that_would_run_together(word_pack):
    pack = word_pack('rule plus: "+" -> "and"')
    assert pack.apply("a<b>+</b>c", "C1").output == "a<b> and </b>c"


PIECES = ["<b>", "</b>", "<x/>", " ", "\u3000", "三", "千", "3", "月", "円", "法", "律", "。", "ab"]


@settings(max_examples=150)
@given(st.lists(st.sampled_from(PIECES), max_size=10).map("".join))
def test_tags_survive_and_add_no_edit(ja_fr, line):
    plain, tags = split_tags(line)
    output, edits = ja_fr.apply(line)
    tokens = ja_fr.apply(line, format="tokens").output.split(" ")
    assert [tag for _, tag in split_tags(output)[1]] == [tag for _, tag in tags]
    assert [token for token in tokens if "<" in token] == [tag for _, tag in tags]
    assert ja_fr.apply(line, "C0", format="tokens").output.replace(" ", "") == "".join(line.split())
    untagged = {(plain[e.start : e.end], e.output) for e in ja_fr.apply(plain).edits}
    assert {(line[e.start : e.end], e.output) for e in edits} <= untagged
