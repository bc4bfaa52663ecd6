import pretrans
from pretrans.lexicon.probe import TermProbe
from pretrans.lexicon.roles import translating
from pretrans.pack.pack import load_program

HONOURED = """
lexicon names "names.tsv"
level C2
rule honoured: w:@names "さん" -> "M. {w}"
    example "{東京さん}が来た"
"""


def test_a_list_of_words_does_not_translate(pack):
    program = load_program(pack / "pack.rules")
    assert translating(program) == ["names", "nouns", "verbal-nouns", "verbs"]
    assert translating(program, "C3") == ["names", "nouns"]


def test_a_term_is_tried_in_the_rules_own_examples(pack, write):
    write("base/names.tsv", "東京\tTokyo\n田中\tTanaka\n")
    probe = TermProbe(pretrans.load(write("base/honoured.rules", HONOURED)))
    assert probe.matching(["田中"], "names") == {"田中"}


def test_a_row_that_an_earlier_lexicon_always_takes_cannot_match(pack, write):
    both = {"東京": "Tokyo", "東京の猫": "chat de Tokyo"}
    for name in ("names", "nouns"):
        write(f"base/{name}.tsv", "".join(f"{term}\t{text}\n" for term, text in both.items()))
    probe = TermProbe(pretrans.load(pack))
    assert probe.matching(both, "nouns") == set()
    assert probe.obstacles(["東京の猫"]) == {"東京の猫": "the row in names takes it first"}
