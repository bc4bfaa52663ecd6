"""Input that is plainly not running text is refused, and running text never is."""

import pytest

from pretrans import PretransError


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("猫だ。\tUn chat.\n", "tabs .* --column"),
        ("1\t猫\n2\t犬\n3\t鳥\n", "tabs .* --column"),
        ("ja,fr\n猫,chat\n", "commas .* --input-format csv"),
        ("猫だ。;Un chat.\n" * 3, "semicolons"),
        ('{"ja": "猫"}\n', "JSON.* --field"),
        ('[\n {"ja": "猫"}\n]\n', "JSON"),
        ('<?xml version="1.0"?>\n<tmx>\n', "--input-format tmx"),
        ("<xliff>", "--input-format xliff"),
        ("<!DOCTYPE html>\n<p>猫", "HTML"),
        ("1\n00:00:01,000 --> 00:00:02,000\n猫\n", "--input-format srt"),
        ("WEBVTT\n", "--input-format vtt"),
        ('# x\nmsgid "猫"\n', "--input-format po"),
        ("Le chat a payé 1,500 euros.\n" * 5, "not in the pack's source language"),
        ("这只猫昨天在市场上买了很多东西。\n" * 5, "not in the pack's source language"),
        (b"PK\x03\x04\x14\0", "zip archive"),
        (b"\x1f\x8b\x08\0", "gzip"),
        (b"\x7fELF" + bytes(60), "binary"),
        ("猫が一匹いる。\n".encode("utf-16-le"), "utf-16-le"),
    ],
    ids=lambda value: "",
)
def test_refused_with_the_cause(rewritten, content, message):
    with pytest.raises(PretransError, match=message):
        rewritten("corpus", content)


@pytest.mark.parametrize(
    "text",
    [
        "猫\t犬\n",
        "\t猫\n" * 5,
        "猫は1,000円, Amazon\n犬\n鳥\n",
        '{"猫": 1} と書く。\n',
        "<b>猫</b>\n",
        "{猫}\n[1] 猫\n",
        "1\n2\nhttp://example.com/a\n",
        "It is a line in English.\n" * 9 + "猫\n",
        "",
    ],
)
def test_running_text_is_read(rewritten, text):
    assert rewritten("corpus", text) == text.replace("猫", "chat")


def test_the_user_may_say_that_it_is_text(rewritten):
    assert rewritten("a.tsv", "猫だ。\tUn 猫.\n", format="text") == "chatだ。\tUn chat.\n"


def test_conllu_is_known_by_its_first_line(rewritten):
    words = "1\t猫\t猫\tNOUN\t_\t_\t0\troot\t_\tSpaceAfter=No\n2\tだ\tだ\tAUX\t_\t_\t1\tcop\t_\t_\n"
    assert rewritten("corpus", f"{words}\n{words}") == "chatだ\nchatだ\n"
