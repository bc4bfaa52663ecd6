import csv
from pathlib import Path

import pretrans
from pretrans.files.glossary.reader import read_terms

GLOSSARY = """Japonais;Français
大阪;Osaka
法律;=loi
猫;matou
散歩;promenade
法律;=loi
とても;très
橋;pont
橋;passerelle
机;
椅子;#REF!
東京;東京
"""
TEMPLES = """
lexicon temples "temples.tsv"
level C2
rule temple: w:@temples[where !kind=person] -> "{w.kind} {w}"
"""


def terms(name):
    return [row[:3] for row in read_terms(Path("mine") / f"{name}.tsv")]


def test_terms_are_sorted_by_the_rule_that_takes_them(lexicon, write):
    assert lexicon("import", write("g.csv", GLOSSARY), "-o", "mine").exit_code == 0
    assert terms("names") == [("大阪", "Osaka", "g.csv"), ("東京", "東京", "g.csv")]
    assert terms("nouns") == [("法律", "=loi", "g.csv"), ("猫", "matou", "g.csv")]
    assert terms("verbal-nouns") == [("散歩", "promenade", "g.csv")]
    output = pretrans.load("mine").apply("東京と京都と大阪の猫の法律").output
    assert output == "東京とKyotoとOsakaのmatouの=loi"


def test_each_dropped_row_is_reported_with_its_reason(lexicon, write):
    write("g.csv", GLOSSARY)
    printed = lexicon("import", "g.csv", "-o", "mine").stdout
    with open("mine/dropped.tsv", encoding="utf-8") as file:
        rows = list(csv.DictReader(file, dialect="excel-tab"))
    assert [(row["place"], row["kind"]) for row in rows] == [
        ("g.csv:6", "duplicate"),
        ("g.csv:7", "never-matches"),
        ("g.csv:8", "conflict"),
        ("g.csv:9", "conflict"),
        ("g.csv:10", "unused"),
        ("g.csv:11", "unused"),
    ]
    assert "副詞" in rows[1]["detail"]
    assert "g.csv:8: dropped '橋': g.csv:9 translates it 'passerelle'" in printed


def test_no_file_is_replaced_unasked(lexicon, write):
    glossary = write("g.csv", "大阪,Osaka\n")
    Path("mine").mkdir()
    own = write("mine/names.tsv", "奈良\tNara\n")
    assert "--force" in lexicon("import", glossary, "-o", "mine").stderr
    assert "names.tsv" in lexicon("import", own, "-o", "mine", "--force").stderr
    assert "another folder" in lexicon("import", glossary, "-o", "base", "--force").stderr
    assert own.read_text("utf-8") == "奈良\tNara\n"
    lexicon("import", glossary, "-o", "mine", "--force", "--origin", "atlas")
    assert terms("names") == [("大阪", "Osaka", "atlas")]


def test_the_pack_loads_whatever_its_folder_is_called(lexicon, write):
    lexicon("import", write("g.csv", "大阪,Osaka\n"), "-o", "new/2 {é}_.x")
    assert pretrans.load("new/2 {é}_.x").apply("大阪").output == "Osaka"


def test_senses_and_columns_are_imported_and_verbs_go_to_their_level(lexicon, write):
    write("base/nouns.tsv", "term\ttranslation\tgender\n番犬\tchien\tm\n犬\tbête\tf\n")
    text = "ja,fr,if,English\n熱,chaleur,,heat\n熱,fièvre,風邪,fever\n犬,chien,,\n食べる,manger,,\n"
    printed = lexicon("import", write("g.csv", text), "-o", "mine").stdout
    assert "verbs 1 (used from C6)" in " ".join(printed.split())
    assert 'extend lexicon verbs "verbs.tsv"' in Path("mine/pack.rules").read_text("utf-8")
    pack = pretrans.load("mine")
    assert pack.apply("風邪の熱").output == "風邪のfièvre"
    assert pack.apply("熱を食べた", "C6").output == "chaleurをmangerた"
    assert pack.lexicons["nouns"].senses("熱")[0].cells["english"] == "fever"
    assert pack.lexicons["nouns"].senses("犬")[0].cells["gender"] == "m"


def test_a_lexicon_may_be_named(lexicon, write):
    glossary = write("g.csv", "とても,très\n")
    lexicon("import", glossary, "-o", "mine", "--lexicon", "nouns")
    assert terms("nouns") == [("とても", "très", "g.csv")]
    assert (
        "Did you mean 'nouns'" in lexicon("import", glossary, "-o", "x", "--lexicon", "noun").stderr
    )


def test_a_glossary_with_no_usable_term_makes_no_pack(lexicon, write):
    result = lexicon("import", write("g.csv", "ja,fr\n猫,\n"), "-o", "mine")
    assert "no term has a translation yet" in result.stderr
    assert not Path("mine").exists()


def test_a_context_that_does_not_compile_is_refused_at_its_own_row(lexicon, write):
    result = lexicon("import", write("g.csv", "ja,fr,if\n熱,fièvre,near (\n"), "-o", "mine")
    assert "g.csv:2" in result.stderr
    assert not Path("mine/pack.rules").exists()


def test_a_special_lexicon_gets_only_the_terms_that_it_has(lexicon, write):
    rules = Path("base/pack.rules").read_text("utf-8").replace("level C2\n", TEMPLES)
    write("base/pack.rules", rules)
    write("base/temples.tsv", "term\ttranslation\tkind\n東大寺\tTodai-ji\ttemple\n")
    lexicon("import", write("g.csv", "東大寺,grand temple\n法律,loi\n"), "-o", "mine")
    assert terms("temples") == [("東大寺", "grand temple", "g.csv")]
    assert pretrans.load("mine").apply("東大寺の法律").output == "grand templeのloi"
