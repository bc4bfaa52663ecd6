CORPUS = "猫と小鳥と犬。\n猫たちと小鳥が三匹\n二時に電車\n"


def test_firings_and_silent_rules(bench):
    report = bench.json("coverage", input=CORPUS)
    counts = {rule["rule"]: (rule["firings"], rule["refused"]) for rule in report["rules"]}
    assert (counts["noun"], counts["digit"], counts["hour"]) == ((2, 0), (2, 0), (0, 1))
    assert report["levels"]["C3"] == {"firings": 2, "edits": 2, "lines": 1, "characters": 2}
    assert report["never_fired"] == ["idiom", "hour"]


def test_level_and_without_limit_the_rules(bench):
    report = bench.json("coverage", "--level=C1", "--without=idiom", input=CORPUS)
    assert [rule["rule"] for rule in report["rules"]] == ["digit", "hour", "count"]


def test_untranslated_words_make_a_glossary(bench):
    rows = "term\ttranslation\torigin\n小鳥\t\tseen 2 times\n電車\t\tseen 1 time\n"
    assert bench.run("coverage", "--draft", "terms.tsv", input=CORPUS).endswith(rows)
    bench.edit("terms.tsv", "小鳥\t", "小鳥\toiseau")
    report = bench.json("coverage", "--glossary", "terms.tsv", input=CORPUS)
    assert report["untranslated"] == [{"term": "電車", "count": 1, "line": 3}]
    bench.run("coverage", "--draft", "terms.tsv", input=CORPUS, status=1)
    assert "oiseau" in bench.read("terms.tsv")


def test_words_with_a_row_or_a_leading_sign_are_not_offered(bench):
    report = bench.json("coverage", "--words", '"="? Any', input="猫たち=A\n")
    assert [word["term"] for word in report["untranslated"]] == ["たち"]


def test_an_empty_corpus(bench):
    assert "toy on 0 lines" in bench.run("coverage", "--html", "page.html", input="")
    assert "0 lines" in bench.read("page.html")


def test_agreement_for_each_rule_and_row(bench):
    bench.write("corpus.ja", "猫と犬。\n犬が三匹\n猫だ\n猫だ\n")
    bench.write("corpus.fr", "CHATS et toutous.\n3 toutous\nUn château\n\n")
    options = ("corpus.ja", "--reference", "corpus.fr")
    report = bench.json("coverage", *options)
    rules = {rule["rule"]: (rule["agreed"], rule["judged"]) for rule in report["rules"]}
    assert (rules["noun"], rules["count"], rules["stop"]) == ((1, 4), (1, 1), (0, 0))
    names = ("term", "translation", "lexicon", "uses", "judged", "agreed", "origin")
    assert [[row[name] for name in names] for row in report["rows"]] == [
        ["猫", "chat", "nouns", 3, 2, 1, "toy/nouns.tsv:2"],
        ["犬", "chien", "nouns", 2, 2, 0, "toy/nouns.tsv:3"],
    ]
    assert "0 of 2  犬    chien" in bench.run("coverage", *options, "--html", "page.html")
    assert "0 of 2" in bench.read("page.html")
