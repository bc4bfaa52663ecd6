from pretrans.lexicon.probe import Probe, translating
from pretrans.pack.pack import load_program

HONOURED = """
lexicon names "names.tsv"
level C2
rule honoured: w:@names "さん" -> "M. {w}"
    example "{東京さん}が来た"
"""


def test_a_list_of_words_does_not_translate(pack):
    assert translating(load_program(pack / "pack.rules")) == ["names", "nouns", "verbal-nouns"]


def test_a_term_is_tried_in_the_rules_own_examples(pack, write):
    program = load_program(write("base/honoured.rules", HONOURED))
    probe = Probe(program, {"names": {"東京": "Tokyo", "田中": "Tanaka"}}, None)
    assert probe.matching(["田中"], "names") == {"田中"}


def test_a_row_that_an_earlier_lexicon_always_takes_cannot_match(pack):
    both = {"東京": "Tokyo", "東京の猫": "chat de Tokyo"}
    lexicons = {"names": both, "nouns": both, "verbal-nouns": {}, "idioms": {}}
    probe = Probe(load_program(pack / "pack.rules"), lexicons, None)
    assert probe.matching(both, "nouns") == set()
    assert probe.obstacle("東京の猫") == "the row in names takes it first"
