import pytest

import pretrans
from pretrans.compiler.problems import RuleError

NOUNS = "term\ttranslation\tgender\n猫\tchat\tm\n"


def problems(write_pack, rules, **files):
    with pytest.raises(RuleError) as caught:
        pretrans.load(write_pack(rules, **files))
    return caught.value.problems


@pytest.mark.parametrize(
    ("statement", "at", "message"),
    [
        ('rule a: Nuon -> "x"', "Nuon", "Did you mean 'Noun'?"),
        ('rule a: @digt -> "x"', "@digt", "Did you mean 'digit'?"),
        ('rule a: digit -> "x"', "digit", "Write @digit"),
        ('rule a: 時 -> "x"', "時", 'write "時"'),
        ('rule a: [lema=猫] -> "x"', "lema", "Did you mean 'lemma'?"),
        ('rule a: word:Noun -> "猫 {wrod}"', "wrod", "Did you mean 'word'?"),
        ('rule a: n:Noun -> "{n-1}"', "n-1", "spaces round the minus"),
        ('rule a: n:Noun -> "{n.txt}"', "txt", "Did you mean 'text'?"),
        ('rule a: n:Noun -> "{decimel(n)}"', "decimel", "Did you mean 'decimal'?"),
        ('rule a: n:Noun -> "{pad(n)}"', "pad", "takes 2"),
        ('rule a: n:Noun -> "{n"', "{n", "no partner"),
        ('rul a: Noun -> "x"', "rul", "Did you mean 'rule'?"),
        ('rule a： Noun -> "x"', "：", "type : here"),
        ("rule a: Noun -> “x”", "“", 'type " here'),
        ('rule a: Noun → "x"', "→", "type -> here"),
        ('rule a: Noun -> "x', '"x', "never closed"),
        ('rule a: (Noun -> "x"', "->", "a ( before this point is never closed"),
        ("rule a: Noun", "a:", "has no output"),
        ('keep a: Noun -> "x"', '"x"', "no output"),
        ('rule a: /[/ -> "x"', "/ ->", "not a valid regular expression"),
        ('rule a: [len=3..1] -> "x"', "3..1", "range is empty"),
        ('rule a: Noun{2000} -> "x"', "{2000}", "the most is 1000"),
        ('rule a: "" -> "x"', '""', "nothing between these quotes"),
        ('rule a: Edge Noun -> "x"', "a:", "only in a context"),
        ("keep a: Noun unless Noun? _", "unless", "tests nothing"),
        ("class Pair = Noun Noun", "Pair", "one token"),
        ("class Loop = [!Loop]", "Loop]", "defined by itself"),
        ('pattern loop = "a" loop?', "loop?", "uses itself"),
        ("class Noun = [pos=動詞]", "Noun", "already used"),
        ("table twice { a 1, a 2 }", "a 2", "another value"),
        ("level five", "five", "no level 'five'"),
        ("pass p after nothing", "nothing", "no pass 'nothing'"),
        ('include "missing.rules"', '"missing', "no file 'missing.rules'"),
        ('include "pack.rules"', '"pack', "leads back to itself"),
        ('lexicon own "pack.rules"', '"pack', "a lexicon is a folder"),
        ('rule a: n:@nouns -> "{n.gendre}"', "gendre", "Did you mean 'gender'?"),
        ('rule a: @nouns[where gendre=f] -> "x"', "gendre", "Did you mean 'gender'?"),
        ('rule a: @nouns[gender=f] -> "x"', "gender", "Write @lexicon[where gender="),
        ('rule a: n:Any -> "{digit[n].gender}"', "gender", "a table, which has no columns"),
        ('lexicon v "nouns.tsv" by lema', "by", "by lemma"),
        ('rule a: n:Any -> "{if n 1 else 2}"', "1 else", "`then` is missing"),
        ("""rule a: n:Any -> "{'aujourd'hui'}" """, "hui", "write an apostrophe"),
        ('rule a: n:Any -> "{replace(n, 1)}"', "replace", "replace(t, 'old', 'new')"),
        ('rule a: n:Any -> "{replace(n, @nouns)}"', "@nouns", "works with a table"),
        ('rule a: n:Any -> "{romanise(n)}"', "romanise", "transliterate(n.reading, @kana)"),
        ('rule a: n:Any -> "{@digit}"', "@digit", "not a value"),
        ('rule a: Any -> "{n}" unless n:Any _', "n}", "nothing in this pattern is named"),
        ('rule a: Noun ... Noun -> "x"', "...", "only beside the _"),
        ("keep a: Noun if Noun _ ...", "...", "say what to look for"),
        ("keep a: Noun if _ Noun not past Noun", "not past", "limits a search"),
        ("keep a: Noun if near Noun not past Noun Noun", "if near", "a barrier is one token"),
        ("keep a: Noun if near Noun within 0", "0", "from 1 to 100"),
        ("keep a: Noun from C0", "C0", "cannot apply below"),
        ("keep a: Noun from C3 until C2", "C2", "never apply"),
        ('rule a: n:Any -> "x" set g = 1', "g =", "Give this one a class"),
        ("keep a as P: Noun", "P:", "can have a class"),
        ("keep a: [head[pos=動詞]]", "head", "finds no dependencies"),
        ("keep a: [head.pos=動詞]", ".pos", "[head[pos=VERB]]"),
        ('spelling { "de" before (Noun Noun) -> "d" }', '"de"', "test one word"),
        ('spelling { de -> "d" }', "de ", "It should look like: spelling"),
        ("extend table digits { 二 2 }", "digits", "Did you mean 'digit'?"),
        ('extend keep a: "x"', "extend", "write `replace`"),
        ("rule hour", "hour", "a : and a pattern are missing"),
        ('rule hour Noun -> "x"', "Noun", "a : is missing"),
        ("keep a: n:Any require n == 1", "= 1", "a single ="),
        ("keep a: n:Any require n = f", "f", "needs quotes: 'f'"),
        ("""rule a: n:Any -> "{n = "f"}" """, '"f', "between ' and '"),
        ("keep a: Noun if _ ... Noun barrier Noun", "barrier", "not past"),
        ("""rule a: t:Any -> "{t begins with 'a'}" """, "begins", "t starts with 'a'"),
        ("""rule a: t:Any -> "{t.startswith('a')}" """, "('a", "t starts with 'a'"),
        ("""rule a: t:Any -> "{ends-with(t, 'a')}" """, "ends", "t starts with 'a'"),
        ("""rule a: t:Any -> "{if t = 1 then 2 otherwise 3}" """, "other", "else if C"),
        ("""rule a: t:Any -> "{if t = 1: 2}" """, ": 2", "`then` is missing"),
        ("""rule a: t:Any -> "{t + 's'}" """, "+", "join(a, 's')"),
        ('rule a: t:Any -> "{replace(t, digit)}"', "replace", "replace(t, @table)"),
        ("keep a: t:Any require t not in @digit", "not", "before the whole condition"),
        ("keep a: t:Any require t is 1", "is", "compare with ="),
        ('rule a: Noun -> "x" as P', "as P", "rule NAME as Class"),
        ('spelling { "de" -> "d" before Noun }', "before", "stand before the ->"),
        ('spelling { "de" before "a"|"e" -> "d" }', "|", "between ( and )"),
        ('extend spelling { "de" -> "d" }', "spelling", "leave out `extend`"),
        ("class Empty", "Empty", "say what is in the class"),
        ("extends ja-fr", "ja-fr", "before its rules"),
    ],
)
def test_a_mistake_is_placed_and_explained(write_pack, statement, at, message):
    rules = 'class Noun = [pos=名詞]\ntable digit { 一 1 }\nlexicon nouns "nouns.tsv"\nlevel C1\n'
    [problem] = problems(write_pack, rules + statement, nouns_tsv=NOUNS)
    assert (problem.place.line, problem.place.column) == (5, statement.index(at) + 1)
    assert message in problem.message


def test_a_place_spans_the_name_that_is_wrong(write_pack):
    [problem] = problems(write_pack, "class A = [Missing]")
    assert problem.place.source[problem.place.column - 1 : problem.place.end - 1] == "Missing"


@pytest.mark.parametrize(
    ("cell", "message"), [("Nuon _", "Did you mean 'Noun'?"), ("(犬 _", "should look like")]
)
def test_a_mistake_in_a_sense_names_its_row(write_pack, cell, message):
    rules = 'class Noun = [pos=名詞]\nlexicon nouns "nouns.tsv"'
    [problem] = problems(write_pack, rules, nouns_tsv=f"term\ttranslation\tif\n猫\tchat\t{cell}\n")
    assert str(problem.place).endswith("nouns.tsv:2")
    assert message in problem.message


def test_a_condition_after_if_is_pointed_to_when(write_pack):
    [problem] = problems(write_pack, "level C1\nkeep a: n:Any\n    if n.gender = 'f'")
    assert "write `when`" in problem.message


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("set n.gender = 'f'", "the name of a field, an = and a value"),
        ("set gender 'f'", "the name of a field, an = and a value"),
        ("set gender = f", "needs quotes: 'f'"),
        ("set a = 1, b = 2", "its own `set` line"),
        ("set text = 'f'", "Choose another name"),
    ],
)
def test_a_mistake_in_a_field_is_explained(write_pack, line, message):
    [problem] = problems(write_pack, f'level C1\nrule a as P: n:Any -> "x"\n    {line}')
    assert message in problem.message


def test_only_rule_and_keep_take_a_phrase_again(write_pack):
    [problem] = problems(write_pack, 'level C1\nrule a as P: "a" -> "b"\npass two\nmark B: P')
    assert "only `rule` and `keep`" in problem.message


def test_an_empty_pack_is_refused_but_may_include_an_empty_file(write_pack):
    with pytest.raises(pretrans.PretransError, match=r"pack\.rules: this file is empty"):
        pretrans.load(write_pack("\ufeff\n"))
    pack = pretrans.load(write_pack('include "more.rules"', more_rules=""))
    assert pack.apply("猫").output == "猫"


def test_the_caret_sits_under_japanese_text(write_pack):
    [problem] = problems(write_pack, 'level C1\nrule 時刻: "午後" ｶﾅ Nothing -> "x"')[1:]
    assert str(problem).split("\n")[1:] == [
        '    rule 時刻: "午後" ｶﾅ Nothing -> "x"',
        "                         ^",
    ]


def test_every_mistake_is_found_in_one_run_and_none_twice(write_pack):
    found = problems(
        write_pack,
        """\
        level C1
        class Broken = [pos=名詞
        rule a: Broken -> "x"
        rule b: Missing -> "x"
        rule c: "猫" -> "chat"
            exmaple "猫" -> "chat"
        rule d: "犬" -> "chien"
            unless "大"
        """,
    )
    assert [problem.place.line for problem in found] == [2, 4, 6, 8]
    assert "Did you mean 'example'?" in found[2].message
    assert "needs a _" in found[3].message


def chain(line, count):
    return "\n".join(line.format(n=n, m=n + 1) for n in range(count))


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ("keep a: " + "(" * 5000 + '"a"' + ")" * 5000, "nested too deeply"),
        ('rule a: n:Any -> "{' + "n + " * 5000 + 'n}"', "nested too deeply"),
        ("keep a: ((Any{999}){999}){999}", "more than 20,000 steps"),
        (chain("pattern p{n} = p{m} p{m}", 40) + '\npattern p40 = "a"', "steps"),
        (chain("pattern p{n} = p{m}", 500) + '\npattern p500 = "a"', "nested too deeply"),
        (chain("class C{n} = C{m}", 500) + '\nclass C500 = "a"', "nested more than 50"),
        (chain("keep k{n}: (Any{{99}}){{99}}", 100), "more than 200,000 steps"),
        ("keep a: Any" + '\n  unless "a" _ "b"' * 5, "with two sides"),
        ("keep a: /((a{999}){999}){999}/", "too large"),
    ],
    ids=range(9),
)
def test_rules_past_a_limit_are_refused(write_pack, rules, message):
    assert any(message in p.message for p in problems(write_pack, "level C1\n" + rules))


def test_includes_nest_only_so_deep(write_pack):
    files = {f"f{n}_rules": f'include "f{n + 1}.rules"' for n in range(40)}
    [problem] = problems(write_pack, 'include "f0.rules"', **files)
    assert "nested more than 32 deep" in problem.message


def test_a_rule_file_in_another_encoding_is_named(tmp_path):
    (tmp_path / "pack.rules").write_bytes('level C1\nkeep a: "猫"'.encode("cp932"))
    with pytest.raises(pretrans.PretransError, match=r"pack.rules:2: .*Save the file as UTF-8"):
        pretrans.load(tmp_path)


def test_a_misspelt_pack_is_suggested():
    with pytest.raises(pretrans.PretransError, match="Did you mean 'ja-fr'"):
        pretrans.load("ja_fr")
