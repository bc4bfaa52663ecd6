import unicodedata

import pytest

import pretrans

BASE = """
    analyser words
    lexicon nouns "nouns.tsv"
    table signs { + plus, - minus }
    class Small = [text=a|b]
    level C2
    rule noun: w:@nouns -> "{w}"
    level C1
    pass first
    rule sign: s:@signs -> "{s}"
    pass second
    rule small: Small -> "small"
    rule any-b: "b" -> "never, as small comes first"
"""


@pytest.fixture
def extending(write_pack):
    write_pack(BASE, "base", nouns_tsv="term\ttranslation\ncat\tchat\ndog\tchien\nfox\trenard\n")

    def apply(rules, text, level="C2", **files):
        pack = pretrans.load(write_pack('extends "../base"\n' + rules, **files))
        return pack.apply(text, level).output

    return apply


def test_levels_accumulate_in_their_own_order(extending):
    outputs = [extending("", "a + cat", level) for level in ("C0", "C1", "C2", "C4")]
    assert outputs == ["a + cat", "small plus cat", "small plus chat", "small plus chat"]


def test_a_new_rule_joins_the_last_pass_of_its_level_and_wins_ties(extending):
    assert extending('level C1\nrule mine: "a" | "+" -> "mine"', "a b +") == "mine small plus"


def test_a_pass_can_be_placed(extending):
    assert extending('pass early before first\nrule mine: "+" -> "mine"', "a +") == "small mine"


def test_a_rule_of_the_same_name_replaces_the_old_one(extending):
    assert extending('rule small: Small -> "tiny"', "a b", "C1") == "tiny tiny"


def test_a_rule_can_be_dropped(extending):
    assert extending("without sign", "a +") == "small +"


def test_a_class_is_redefined_for_inherited_rules_too(extending):
    assert extending("class Small = [text=c]", "a c") == "a small"


def test_rows_are_laid_over_those_inherited(extending):
    rules = 'table signs { + et, * fois }\nlexicon nouns "mine.tsv"'
    mine = "term\ttranslation\ncat\tminou\ndog\tdog\nhen\tpoule\n"
    output = extending(rules, "+ - * cat dog fox hen", mine_tsv=mine)
    assert output == "et minus fois minou dog renard poule"


def test_a_file_included_twice_is_read_once(write_pack):
    pack = write_pack(
        'analyser words\ninclude "a.rules"\ninclude "b.rules"',
        a_rules='include "common.rules"\nlevel C1\nrule a: X -> "A"',
        b_rules='include "common.rules"\nlevel C2\nrule b: [!X] -> "B"',
        common_rules="class X = [text=x]",
    )
    assert pretrans.load(pack).apply("x y").output == "A B"


CLEAN = """level C1
table pet {
    ねずみ souris
    level "un niveau", パンダ panda
}
rule pet: p:@pet -> "{p}"  # a comment
    unless _ "が"
"""


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN,
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "  \n\n"),
        CLEAN.replace("    ", "\t"),
        CLEAN.replace("    ", "\u3000"),
        CLEAN.replace("    ", ""),
        CLEAN.replace("\n", "\n  "),
        CLEAN.replace("パンダ", "ﾊﾟﾝﾀﾞ"),
        unicodedata.normalize("NFD", CLEAN),
        CLEAN.rstrip(),
    ],
    ids=range(12),
)
def test_a_rule_file_reads_the_same_however_it_was_saved(tmp_path, saved):
    (tmp_path / "pack.rules").write_bytes(saved.encode())
    assert pretrans.load(tmp_path).apply("ねずみとパンダがパンダ").output == "sourisとパンダがpanda"
