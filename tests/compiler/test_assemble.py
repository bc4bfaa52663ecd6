import unicodedata

import pytest

import pretrans
from pretrans.compiler.assemble import assemble
from pretrans.compiler.inheritance.names import reserved_names
from pretrans.files.shipped import COPY_MARK, find_pack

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


@pytest.mark.parametrize(
    ("heading", "expected"),
    [
        ("extend pass second", "mine small plus"),
        ("pass second", "mine small plus"),
        ("pass early before first", "mine small mine"),
        ("level C1\npass early first", "mine small mine"),
        ("level C1\npass late last", "small small plus"),
    ],
)
def test_a_new_rule_runs_where_its_pass_is_and_wins_ties(extending, heading, expected):
    assert extending(f'{heading}\nrule mine: "a" | "+" -> "mine"', "a b +") == expected


def test_a_rule_can_be_replaced(extending):
    assert extending('replace rule small: Small -> "tiny"', "a b", "C1") == "tiny tiny"


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ('rule small: Small -> "tiny"', "`replace rule small`"),
        ('pattern Small = "c"', "`replace pattern Small`"),
        ("table signs { * fois }", "`extend table signs`"),
        ('level C1\npass secnod\nkeep x: "x"', "Did you mean 'second'?"),
        ('level C1\nkeep x: "x"', "say which pass"),
    ],
)
def test_nothing_inherited_changes_unless_it_is_spelt_out(extending, rules, message):
    with pytest.raises(pretrans.PretransError, match="pretrans upgrade") as caught:
        extending(rules, "a")
    assert message in str(caught.value)


def test_an_inherited_rule_can_be_given_a_class_and_more_lines(extending):
    rules = (
        'extend rule noun as Noun\n  unless "-" _\nlevel C3\nrule two: a:Noun b:Noun -> "{b} {a}"'
    )
    assert extending(rules, "cat dog - fox", "C3") == "chien chat minus fox"


def test_a_misspelt_replacement_is_refused(extending):
    with pytest.raises(pretrans.PretransError, match="Did you mean 'small'"):
        extending('replace rule smal: "a" -> "b"', "a")


def test_a_name_that_a_later_release_adds_changes_nothing_in_a_pack(write_pack, tmp_path):
    (tmp_path / "shipped").mkdir()
    (tmp_path / "shipped" / COPY_MARK).touch()
    newer = """
        analyser words
        class Animal = "cat"
        table colour { red rouge }
        lexicon verbs "verbs.tsv"
        level C5
        pass words
        rule word as Phrase: w:(@colour | @verbs) -> "{w}"
        rule animal: Animal -> "chat"
        pass later
        rule loud: p:Phrase -> "{upper(p)}"
    """
    write_pack(newer, "shipped/base", verbs_tsv="term\ttranslation\tif\nrun\tcourir\tAnimal _\n")
    own = """
        extends "../shipped/base"
        class Animal = "dog"
        table colour { blue bleu }
        table verbs { go aller }
        level C5
        rule word as Phrase: w:(@colour | @verbs | Animal) -> "<{w}>"
        pass later
        rule animal: "x" p:Phrase -> "{p}!"
    """
    output = (
        pretrans.load(write_pack(own)).apply("cat run red dog run x blue go x red", "C5").output
    )
    assert output == "chat COURIR ROUGE <dog> run <bleu>! <aller> x ROUGE"


@pytest.mark.parametrize("pack", ["ja-fr", "ja-en"])
def test_the_shipped_packs_keep_every_name_that_users_may_refer_to(pack):
    grammar = assemble(find_pack(pack))
    names = {("shape", name) for name in grammar.shapes}
    names |= {("shape", rule.mark.text) for rule in grammar.rules if rule.mark}
    names |= {("list", name) for name in (*grammar.tables, *grammar.lexicons)}
    names |= {("rule", rule.name.text) for rule in grammar.rules}
    names |= {("pass", pass_.name) for pass_ in grammar.passes}
    assert not (reserved_names("ja") | reserved_names(pack)) - names


def test_a_rule_can_be_dropped(extending):
    assert extending("without sign", "a +") == "small +"


def test_a_class_is_redefined_for_inherited_rules_too(extending):
    assert extending("replace class Small = [text=c]", "a c") == "a small"
    assert extending("extend class Small = [text=c]", "a c") == "small small"


def test_rows_are_laid_over_those_inherited(extending):
    rules = 'extend table signs { + et, * fois }\nextend lexicon nouns "mine.tsv"'
    mine = "term\ttranslation\ncat\tminou\ndog\tdog\nhen\tpoule\n"
    output = extending(rules, "+ - * cat dog fox hen", mine_tsv=mine)
    assert output == "et minus fois minou dog renard poule"
    assert extending("replace table signs { * fois }", "+ *") == "+ fois"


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


@pytest.mark.parametrize(
    ("rules", "text", "expected"),
    [
        ("extend table month-name { 1 janv. }", "1910年1月", "janv. 1910"),
        ('replace class Common = "鳥"', "猫が好きだ", "猫が好きだ"),
        ("without noun", "猫が好きだ", "猫が好きだ"),
        ('level C2\npass mine first\nrule mine: "猫" -> "matou"', "猫が好きだ", "matouが好きだ"),
    ],
)
def test_what_is_kept_from_an_earlier_compilation_never_hides_an_edit(
    write_pack, rules, text, expected
):
    before = pretrans.load(write_pack("extends ja-fr", "before")).apply(text).output
    after = pretrans.load(write_pack(f"extends ja-fr\n{rules}")).apply(text).output
    assert (after, before != after) == (expected, True)
