"""What the commands say of phrases, senses, far contexts, levels, tags and dependencies."""

import pytest

RULES = """\
analyser words
lexicon nouns "nouns.tsv" ignoring case
class Stop = ";"
class Wet = "river" | "lake"
class Vowel = /[aeioué].*/

level C3
rule noun as Phrase: n:@nouns -> "{n}"
    example "{cat}"
rule short: "very" -> "très"
    until C4
    example "very"

level C10
pass genitives repeat
rule genitive as Phrase: a:Phrase "of" b:Phrase -> "{a} de {b}"
    when b.gender
    head a
    example "cat of school"
pass others
rule female: "her" n:[Phrase gender=f] -> "sa {n}"
    example "her school"
rule fish: "bass" -> "bar"
    if near Wet within 3 not past Stop
    example "lake bass"
rule negation: "not" -> "ne pas"
    unless _ ... "only" not past Stop
    example "not"
spelling { "de" before Vowel -> "d'" }
"""
NOUNS = "term\ttranslation\tgender\tif\n"
NOUNS += "cat\tchat\tm\nschool\técole\tf\nzoo\tzoo\nbank\trive\tf\tWet _\n"


@pytest.fixture(autouse=True)
def pack(bench):
    bench.write("toy/pack.rules", RULES)
    bench.write("toy/nouns.tsv", NOUNS)


def test_the_pack_is_sound_at_every_level(bench):
    assert bench.run("check", "--strict") == "toy: 0 errors, 0 warnings\n"
    bench.write("toy/new.golden", "cat of school\n")
    bench.run("test", "--accept")
    assert bench.read("toy/new.golden").endswith("C4  chat of école\n    C10  chat d'école\n")
    assert bench.run("test") == "toy: 7 passed\n"


def test_each_part_of_a_nested_rewrite_has_its_rule_and_row(bench):
    lines = bench.run("explain", "Cat of school", "--html", "page.html").splitlines()
    assert [line.split() for line in lines[-4:]] == [
        "C10 Cat of school → chat d'école spelling toy/pack.rules:29".split(),
        "C10 └ Cat of school → chat de école genitive toy/pack.rules:16".split(),
        "C3 └ Cat → chat noun toy/pack.rules:8 toy/nouns.tsv:2".split(),
        "C3 └ school → école noun toy/pack.rules:8 toy/nouns.tsv:3".split(),
    ]
    assert "toy/nouns.tsv:3" in bench.read("page.html")
    [edit] = bench.json("explain", "Cat of school")["edits"]
    assert [part["origin"] for part in edit["parts"][0]["parts"]] == [
        "toy/nouns.tsv:2",
        "toy/nouns.tsv:3",
    ]


@pytest.mark.parametrize(
    ("rule", "text", "verdict", "message"),
    [
        ("genitive", "cat of cat of school", "fired", "chat de chat de école"),
        ("genitive", "cat of zoo", "declined", "when b.gender"),
        ("genitive", "cat of dog", "stopped", "no rule has made it part of a phrase"),
        ("genitive", "<b>cat</b> of school", "refused", "an inline tag"),
        ("female", "her cat", "stopped", "its gender is m, not f"),
        ("noun", "a bank", "declined", "bank"),
        ("fish", "lake ; bass", "blocked", "no such word is within reach"),
        ("fish", "bass in a lake", "fired", "bar"),
        ("negation", "not here only", "blocked", "'here only' stands after it"),
        ("negation", "not ; only", "fired", "ne pas"),
        ("short", "very", "skipped", "only until C4"),
    ],
)
def test_why_a_rule_fired_or_missed(bench, rule, text, verdict, message):
    finding = bench.json("explain", text, "--rule", rule)["findings"][-1]
    assert finding["verdict"] == verdict
    assert message in " ".join([finding["message"], *finding["details"]])


def test_tokens_show_a_phrase_at_its_head(bench):
    tokens = bench.json("tokens", "school of cat", "--level", "C10")["tokens"]
    assert [token.get("phrase") for token in tokens] == ['"école de chat" gender=f', None, None]
    assert all("Phrase" in token["classes"] for token in tokens)


def test_offsets_count_inline_tags(bench):
    text = "<b>a</b> <i>cat</i>"
    for found in (
        bench.json("explain", text)["firings"][0],
        bench.json("grep", "@nouns", input=text),
    ):
        assert text[found["start"] : found["end"]] == "cat"


def test_rows_inside_a_phrase_are_judged_and_spelling_is_allowed_for(bench):
    bench.write("a.en", "Cat of school\n")
    bench.write("a.fr", "Le matou d'école\n")
    report = bench.json("coverage", "a.en", "--reference", "a.fr")
    assert [(row["term"], row["agreed"]) for row in report["rows"]] == [("cat", 0), ("school", 1)]
    bench.write("a.fr", "Le chat d'école\n")
    assert bench.json("coverage", "a.en", "--reference", "a.fr")["levels"]["C10"]["agreement"] == 1


@pytest.mark.parametrize(
    ("first", "masked"),
    [
        ('rule a: "x" -> "1"', True),
        ('rule a: w:"x" -> "1"\n    when nouns[w]', False),
        ('rule a: "x" -> "1"\n    until C10', False),
        ('rule a: "x" -> "1"\n    from C11', False),
    ],
)
def test_a_rule_that_may_give_way_masks_nothing(bench, first, masked):
    bench.write("toy/pack.rules", f'{RULES}{first}\nrule b: "x" -> "2"')
    assert ("'b' can never fire" in bench.run("check")) == masked


CONLLU = """\
# text = Cats sleep
1	Cats	cat	NOUN	_	Number=Plur	2	nsubj	_	_
2	sleep	sleep	VERB	_	_	0	root	_	_

"""


def test_an_analysis_that_comes_with_the_corpus(bench):
    rule = 'rule object: [pos=NOUN head[lemma=eat]] -> "x"'
    bench.write("toy/pack.rules", f"analyser conllu\nlevel C1\n{rule}")
    cats, _ = bench.json("tokens", input=CONLLU)["tokens"]
    assert (cats["Number"], cats["deprel"], cats["head"]) == ("Plur", "nsubj", "sleep")
    assert "its head, 'sleep', fails" in bench.run(
        "explain", "--rule=object", "--at=Cats", input=CONLLU
    )
    assert bench.json("grep", "[dependent[Number=Plur]]", input=CONLLU)["text"] == "sleep"
    assert bench.json("coverage", input=CONLLU)["lines"] == 1
    bench.edit("toy/pack.rules", "eat", "sleep")
    assert bench.json("diff", "--from-level=C0", input=CONLLU)["changed_lines"] == 1
