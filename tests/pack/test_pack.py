"""What holds for any text, with the shipped pack."""

import itertools
import pickle
import unicodedata
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pretrans
from pretrans.files.sources import Sources
from pretrans.program.levels import PAPER_LEVELS as LEVELS
from pretrans.render import edits_of

FRAGMENTS = [
    *"猫 犬 東京 パリ 勉強 する 法律 家 共産 主義 的 反 の は が か".split(),
    *"一 二 十 万 年 月 日 平成".split(),
    *"1 20 ０ ３ , . 、 。 「 」 ？ ・ … - % s < > a Ｂ http:// { } ` é ｶﾞ ﾊﾟﾝ ゛ 😀".split(),
    *[
        " ",
        "  ",
        "\t",
        "\u3000",
        "\xa0",
        "\0",
        "\r",
        "\x85",
        "\u2028",
        "\ufeff",
        "\u3099",
        "\ufe00",
    ],
]
texts = st.lists(st.sampled_from(FRAGMENTS) | st.characters(), max_size=14).map("".join)


def squeeze(text):
    return "".join(text.replace("\ufeff", "").replace("\u200b", "").split())


@given(texts, st.sampled_from(LEVELS))
def test_text_keeps_all_that_it_did_not_edit(ja_fr, text, level):
    output, edits = ja_fr.apply(text, level)
    at = 0
    for start, end, new in [*((e.start, e.end, e.output) for e in edits), (len(text),) * 2 + ("",)]:
        assert at <= start <= end
        for piece in (text[at:start], new):
            output = output if output.startswith(piece) else output.removeprefix(" ")
            assert output.startswith(piece)
            output = output[len(piece) :]
        at = end
    assert output == ""


@given(texts, st.sampled_from(LEVELS), st.sampled_from(["replace", "append"]))
def test_tokens_and_text_differ_only_in_blanks(ja_fr, text, level, mode):
    tokens = ja_fr.apply(text, level, format="tokens", mode=mode).output
    assert squeeze(tokens) == squeeze(ja_fr.apply(text, level, mode=mode).output)
    assert tokens == " ".join(tokens.split())


@given(texts)
def test_several_levels_at_once_give_what_each_gives_alone(ja_fr, text):
    together = ja_fr.tokens_at_levels([text], LEVELS[1:])
    assert [edits_of(tokens) for [tokens] in together] == [
        ja_fr.apply(text, level).edits for level in LEVELS[1:]
    ]


@pytest.mark.parametrize(
    "respell",
    [
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: text.replace("バチカン", "ﾊﾞﾁｶﾝ").replace("パン", "ﾊﾟﾝ").replace("。", "｡"),
        lambda text: f"\ufeff{text}\r",
        lambda text: text.replace("学", "学\U000e0100"),
    ],
)
def test_other_spellings_give_the_same_edits(ja_fr, respell):
    clean = "バチカンの学生が3月1日にパンを買いますか。"
    expected = ja_fr.apply(clean).edits
    text = respell(clean)
    edits = ja_fr.apply(text).edits
    assert len(expected) == 5
    assert [edit[2:] for edit in edits] == [edit[2:] for edit in expected]
    assert text[edits[0].start : edits[0].end] == respell("バチカン").strip("\ufeff\r")


@pytest.mark.parametrize(
    "middle",
    [
        "\0",
        "\u2028",
        "\x85",
        " " * 70_000,
        "ア" * 200_000,
        "7" * 20_000,
        "x" * 20_000,
        "が" + "゙" * 5000,
    ],
    ids=["NUL", "U+2028", "U+0085", "spaces", "katakana", "digits", "letters", "marks"],
)
def test_nothing_is_lost_to_mecab(ja_fr, middle):
    text = f"百万円、{middle}、二十円"
    assert ja_fr.apply(text, "C1").output == f"1000000円、{middle}、20円"
    assert squeeze(ja_fr.apply(text, "C0", format="tokens").output) == squeeze(text)


def test_a_line_of_a_megabyte_gives_what_its_sentences_give(ja_fr):
    sentence = "それはそうかもしれませんが、どうしても1910年3月3日でなければなりませんでした。"
    count = 1_000_000 // len(sentence.encode())
    assert ja_fr.apply(sentence * count, "C1").output == ja_fr.apply(sentence, "C1").output * count


@pytest.mark.parametrize(
    ("text", "output"),
    [
        ("3月4月", "mars avril"),
        ("十円、二十円", "10円,20円"),
        ("10、20", "10, 20"),
        ("Tomパリ", "Tom Paris"),
        ("パリ と パリ", "Paris と Paris"),
    ],
)
def test_a_space_is_added_only_where_words_or_numbers_would_run_together(ja_fr, text, output):
    assert ja_fr.apply(text, "C2").output == output


def test_append_keeps_the_source_and_adds_the_translation(ja_fr):
    text = "3月に東京の猫"
    assert ja_fr.apply(text, mode="append").output == "3月marsに東京Tokyoの猫chat"
    tokens = ja_fr.apply(text, format="tokens", mode="append").output
    assert tokens == "3 月 mars に 東京 Tokyo の 猫 chat"


def test_threads_share_a_pack(ja_fr):
    lines = [f"{n}万人が{n % 12 + 1}月に猫{n}匹を見た。" for n in range(1, 400)]
    with ThreadPoolExecutor(8) as pool:
        results = list(pool.map(ja_fr.apply, lines))
    copy = pickle.loads(pickle.dumps(ja_fr))
    assert results == [copy.apply(line) for line in lines]


def test_a_glossary_matches_first_from_c2_up(tmp_path):
    glossary = tmp_path / "terms.tsv"
    glossary.write_text("三月ウサギ\tlièvre de mars\n東京\t東京\nos.path\tchemin\n", "utf-8")
    pack = pretrans.load(glossaries=[glossary])
    assert pack.apply("東京の三月ウサギとos.path", "C2").output == "東京のlièvre de marsとchemin"
    assert "lièvre" not in pack.apply("三月ウサギ", "C1").output


def test_a_glossary_of_several_languages_gives_each_pack_its_own(tmp_path):
    glossary = tmp_path / "terms.csv"
    glossary.write_text("English,Japanese,French\nkitty,猫,minou\n", "utf-8")
    outputs = [pretrans.load(p, glossaries=glossary).apply("猫").output for p in ("ja-fr", "ja-en")]
    assert outputs == ["minou", "kitty"]


def test_many_lines_give_what_each_gives_alone_and_are_read_as_needed(word_pack):
    pack = word_pack(
        'rule a: "a" -> "A"\nlevel C9\nrule b: "b" -> "B"\nlevel C10\nrule c: "c" -> "C"'
    )
    assert pack.levels[-3:] == ("C4", "C9", "C10")
    results = pack.apply_many(itertools.cycle(["a b c", ""]), level="c9")
    assert list(itertools.islice(results, 3)) == [
        pack.apply(t, "C9") for t in ("a b c", "", "a b c")
    ]
    assert [pack.apply("a b c", level).output for level in ("C4", "C10")] == ["A b c", "A B C"]
    with pytest.raises(pretrans.PretransError, match="has no level 'C7'"):
        pack.apply_many([], "C7")


def test_unsaved_texts_stand_in_for_files(write_pack):
    rules = 'analyser words\nlexicon n "n.tsv"\nlevel C1\nrule n: n:@n -> "{n}"'
    folder = write_pack(rules, n_tsv="cat\tchat\n")
    unsaved = {folder / "pack.rules": rules.replace("{n}", "{n}!"), folder / "n.tsv": "cat\tminou"}
    assert pretrans.load(folder, sources=Sources(unsaved)).apply("cat").output == "minou!"
    assert pretrans.load(folder).apply("cat").output == "chat"


def test_a_kept_glossary_term_is_safe_at_c1_too(write_pack):
    folder = write_pack(
        'analyser words\nlevel C1\nrule a: "a" -> "A"', terms_tsv="a b\ta b\nc\tC\n"
    )
    pack = pretrans.load(folder, glossaries=folder / "terms.tsv")
    assert [pack.apply("a b a c", level).output for level in ("C1", "C2")] == ["a b A c", "a b A C"]


def test_append_does_not_double_punctuation(word_pack):
    pack = word_pack('rule stop: "。" -> "."\nrule a: "a" -> "A"')
    assert pack.apply("a。", mode="append").output == "a A."
    assert pack.apply("a。", mode="append", format="tokens").output == "a A ."


def test_a_rule_can_be_left_out():
    assert pretrans.load(without="month").apply("三月に", "C1").output == "3月に"
    with pytest.raises(pretrans.PretransError, match="Did you mean 'month'"):
        pretrans.load(without="mnoth")
