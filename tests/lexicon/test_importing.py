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
食べる;manger
橋;pont
橋;passerelle
机;
椅子;#REF!
東京;東京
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
    assert "動詞" in rows[1]["detail"]
    assert "g.csv:8: dropped '橋': g.csv:9 translates it 'passerelle'" in printed


def test_no_file_is_replaced_unasked(lexicon, write):
    glossary = write("g.csv", "大阪,Osaka\n")
    Path("mine").mkdir()
    own = write("mine/names.tsv", "奈良\tNara\n")
    assert "--force" in lexicon("import", glossary, "-o", "mine").stderr
    assert "would replace" in lexicon("import", own, "-o", "mine", "--force").stderr
    assert "another folder" in lexicon("import", glossary, "-o", "base", "--force").stderr
    assert own.read_text("utf-8") == "奈良\tNara\n"
    lexicon("import", glossary, "-o", "mine", "--force", "--origin", "atlas")
    assert terms("names") == [("大阪", "Osaka", "atlas")]


def test_the_pack_loads_whatever_its_folder_is_called(lexicon, write):
    lexicon("import", write("g.csv", "大阪,Osaka\n"), "-o", "new/2 {é}_.x")
    assert pretrans.load("new/2 {é}_.x").apply("大阪").output == "Osaka"
