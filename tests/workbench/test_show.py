import pytest

MINE = """\
extends "../toy"
# Also seven.
extend table digit { 七 7 }

level C10 "Last"
rule yes: "はい" -> "oui"
level C5 "Phrases"
pass genitives repeat
rule genitive as Phrase: a:Phrase "の" b:Phrase -> "{b} de {a}"
    until C5
"""


@pytest.fixture(autouse=True)
def mine(bench):
    bench.write("mine/pack.rules", MINE)


def test_levels_passes_and_names_with_their_places(bench):
    shown = bench.json("show", pack="mine")
    assert [level["level"] for level in shown["levels"]] == "C0 C1 C2 C3 C4 C5 C10".split()
    assert [pass_["name"] for pass_ in shown["levels"][1]["passes"]] == ["read", "write"]
    names = {
        each["name"]: (each["kind"], len(each["origins"]), each["size"]) for each in shown["names"]
    }
    assert names == {
        "Noun": ("class", 1, ""),
        "Num": ("mark", 1, ""),
        "Phrase": ("mark", 1, ""),
        "digit": ("table", 2, "5 rows"),
        "nouns": ("lexicon", 1, "3 terms"),
    }
    assert "pass genitives repeat" in bench.run("show", pack="mine")


def test_one_level(bench):
    assert bench.run("show", "c5", pack="mine").splitlines() == [
        "level C5  Phrases  mine/pack.rules:7",
        "  pass genitives repeat               mine/pack.rules:8",
        "    rule genitive as Phrase until C5  mine/pack.rules:9",
    ]


def test_a_name_shows_each_definition_and_its_uses(bench):
    shown = bench.json("show", "digit", pack="mine")
    assert [each["kind"] for each in shown["definitions"]] == ["table", "rule", "table"]
    assert shown["definitions"][-1]["text"] == "# Also seven.\nextend table digit { 七 7 }"
    assert [use.rpartition("/")[2] for use in shown["uses"]] == ["pack.rules:9"]
    assert "The rule runs in the pass read, of level C1." in bench.run("show", "digit")


def test_an_unknown_name(bench):
    assert "Did you mean 'hour'?" in bench.run("show", "huor", status=1)
