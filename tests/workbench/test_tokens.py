def test_features_have_the_names_that_rules_use(bench):
    header, *rows = (line.split() for line in bench.run("tokens", "帰った").splitlines())
    verb = dict(zip(header, rows[0], strict=True))
    assert (verb["text"], verb["pos"], verb["form"]) == ("帰っ", "動詞-一般", "連用形-促音便")
    assert (verb["lemma"], verb["base"], verb["kana"]) == ("返る", "帰る", "カエッ")


def test_a_level_shows_marks_values_and_classes(bench):
    number, _, cat = bench.json("tokens", "三の 猫", "--level", "C1", "--classes")["tokens"]
    assert (number["value"], number["classes"]) == ("3", ["Num"])
    assert (cat["start"], cat["end"], cat["classes"]) == (3, 4, ["Spaced", "Noun"])


def test_sentences_come_from_standard_input(bench):
    assert len(bench.run("tokens", "--json", input="猫\n\n犬\n").splitlines()) == 2
