def test_features_have_the_names_that_rules_use(bench):
    assert bench.run("tokens", "猫を見た").splitlines() == [
        "text  pos                 lemma  reading  form         stratum",
        "猫    名詞-普通名詞-一般  猫     ネコ                  和",
        "を    助詞-格助詞         を     ヲ                    和",
        "見    動詞-非自立可能     見る   ミル     連用形-一般  和",
        "た    助動詞              た     タ       終止形-一般  和",
    ]


def test_a_level_shows_marks_values_and_classes(bench):
    number, _, cat = bench.json("tokens", "三の 猫", "--level", "C1", "--classes")["tokens"]
    assert (number["value"], number["classes"]) == ("3", ["Num"])
    assert (cat["start"], cat["end"], cat["classes"]) == (3, 4, ["Spaced", "Noun"])


def test_sentences_come_from_standard_input(bench):
    assert len(bench.run("tokens", "--json", input="猫\n\n犬\n").splitlines()) == 2
