import pytest


def problems(bench, rules, status=0, heading='extends "../toy"\nlevel C3\n'):
    bench.write("mine/pack.rules", heading + rules)
    return bench.json("check", pack="mine", status=status)["problems"]


def test_a_sound_pack_has_nothing_to_report(bench):
    assert bench.run("check", "--strict") == "toy: 0 errors, 0 warnings\n"


def test_every_error_comes_in_one_run(bench):
    bench.write("mine/bad.tsv", "term\ttranslation\n鳥\t#N/A\n魚\t#REF!\n")
    bench.write("mine/bad.golden", "猫\n    C7  chat\n")
    rules = 'rule a: Nuon -> "x"\nrule b: ("猫" -> "x"\nlexicon more "bad.tsv"'
    assert [(p["file"], p["line"], p["column"]) for p in problems(bench, rules, 1)] == [
        ("mine/bad.golden", 2, 1),
        ("mine/bad.tsv", 2, 1),
        ("mine/bad.tsv", 3, 1),
        ("mine/pack.rules", 3, 9),
        ("mine/pack.rules", 4, 14),
    ]
    assert "mine/pack.rules:3:9: error: " in bench.run("check", pack="mine", status=1)


@pytest.mark.parametrize(
    ("rules", "warning"),
    [
        ("class Verb = [pos=動詞]", "no rule uses the class 'Verb'"),
        ('pattern p = "鳥"', "no rule uses the pattern 'p'"),
        ("table t { 鳥 }", "no rule uses the table 't'"),
        ('lexicon more "../toy/nouns.tsv"', "no rule uses the lexicon 'more'"),
        ('keep k: "鳥"', "'k' has no example"),
        ('keep k: "鳥" never "魚"', "'k' has no example"),
        ('keep k: [pos=固有名詞] example "京都"', "Write it in full: 名詞-固有名詞"),
        ('keep k: [form=連体型] example "x"', "no form '連体型'. Did you mean '連体形'?"),
        ('keep k: [stratum=英] example "x"', "no stratum '英'"),
        ('keep k: [text=東京都庁] example "x"', "'東京都庁' is never one token"),
        ('class C = "東京都庁"\nkeep k: C example "x"', "'東京都庁' is never one token"),
        ('table t { 東京都庁 }\nkeep k: [@t] example "x"', "'東京都庁' is never one token"),
        ('keep k: [lemma=する] example "x"', "This word's own is 為る"),
        ('keep k: "。" example "。"', "'k' can never fire: 'stop'"),
        ('keep k: @nouns example "猫"', "If that is meant, write: without noun"),
        ('rule a as P: "鳥" -> "x" example "鳥"\nkeep k: P "魚" example "x"', "nothing is a P yet"),
        ('spelling { "de" before [pos=名詞] -> "d" }', "this row tests 'pos'"),
        ('spelling { "de" before "le chat" -> "d" }', "test one word"),
        ('spelling { "de" -> "{n}" }', "braces and all"),
    ],
)
def test_warnings(bench, rules, warning):
    [problem] = problems(bench, rules)
    assert problem["severity"] == "warning"
    assert warning in problem["message"]
    bench.run("check", "--strict", pack="mine", status=1)


@pytest.mark.parametrize(
    "rules",
    [
        'keep k: "東京都庁" example "東京都庁"',
        'keep k: [text=パソコンケース|ABC|自転] example "ABC"',
        'keep k: [lemma=為る pos=動詞 form=連用形 stratum=和] example "した"',
        'join j: "東京都庁" example "東京都庁"\npass p last\nkeep k: [text=東京都庁] example "x"',
    ],
)
def test_words_that_can_match_are_not_blamed(bench, rules):
    assert problems(bench, rules) == []


@pytest.mark.parametrize(
    ("first", "second", "masked"),
    [
        ("[pos=名詞]", "[pos=名詞-固有名詞 len=2]", True),
        ("[pos=名詞-固有名詞]", "[pos=名詞]", False),
        ('"鳥" | "魚"', '"魚"', True),
        ('"魚"', '"鳥" | "魚"', False),
        ("@t", '"小鳥"', True),
        ("/[鳥魚]/", '"魚"', True),
        ("[len=1..3]+", "[len=2] [len=1]?", True),
        ("[len=1..3]", "[len=2..4]", False),
        ("[pos=名詞 !len=1]", "[pos=名詞]", False),
        ("C", "[pos=動詞-一般]", True),
        ("[pos=動詞]", "C", False),
        ('"魚"', '"魚" "屋"', False),
        ('"魚"', '"魚" if _ "屋"', True),
        ('"魚" if _ "屋"', '"魚"', False),
        ('"魚" if _ "屋"', '"魚" if _ "屋" unless "小" _', True),
    ],
)
def test_masking(bench, first, second, masked):
    heading = "level C1\ntable t { 小鳥, 魚 }\nclass C = [pos=名詞] | [pos=動詞]\n"
    found = problems(bench, f"keep a: {first}\nkeep b: {second}", heading=heading)
    assert any("'b' can never fire: 'a'" in problem["message"] for problem in found) == masked


def test_the_base_pack_is_not_reported_on(bench):
    bench.edit("toy/pack.rules", "class Noun", "class Spare = [pos=動詞]\nclass Noun")
    assert problems(bench, "") == []
    assert "'Spare'" in bench.run("check")


def test_plain_words_have_their_own_tags(bench):
    rules = 'keep k: [pos=word|noun] [text=3rd] [lemma=May] example "x"'
    tag, text, lemma = problems(bench, rules, heading="analyser words\nlevel C1\n")
    assert "no pos 'noun'" in tag["message"]
    assert "it is cut as 3 rd" in text["message"]
    assert "own is may" in lemma["message"]


def test_a_phrase_whose_field_is_read_needs_a_head(bench):
    bench.write("mine/more.tsv", "term\ttranslation\tgender\n鳥\toiseau\tm\n")
    rules = 'lexicon more "more.tsv"\nrule a as P: a:@more b:@more -> "{b} {a}" example "鳥鳥"\n%s'
    rules += 'pass later last\nrule b: p:P -> "{p.gender}" example "鳥鳥"'
    [problem] = problems(bench, rules % "")
    assert "read the gender of a P" in problem["message"]
    assert problems(bench, rules % "    head b\n") == []
