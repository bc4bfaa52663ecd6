import gzip

import pytest

import pretrans
from pretrans import PretransError
from pretrans.files.glossary.reader import read_rows, read_terms
from pretrans.files.glossary.rows import Unused
from pretrans.files.languages import Languages

JA_FR = Languages("ja", "fr")
CLEAN = [("法律", "loi"), ("東京", "Tokyo")]


def entries(path, languages=JA_FR):
    return [(row.term, row.translation) for row in read_terms(path, languages)]


@pytest.mark.parametrize("name", ["g.tsv", "g.CSV", "g.txt"])
@pytest.mark.parametrize(
    "text",
    [
        "法律\tloi\n東京\tTokyo",
        "\ufeffterm,translation\r\n法律,loi\r\n東京,Tokyo\r\n",
        "法律;loi\r東京;Tokyo\r;\r;\r",
        'sep=;\n"法律" ; "loi" \n\n   \n　東京　;Tokyo\u00a0;\n',
        "Glossaire, version 2;\n;\nJaponais;Français\n法律;loi\n東京;Tokyo\n",
        "用語集\n\n法律,loi\n東京,Tokyo\n",
        "# Exported: today, at noon\n# By: a, b, c\n法律\tloi\n東京\tTokyo\n",
        "Client,ACME\n日本語,フランス語\n法律,loi\n東京,Tokyo\n",
        "FR-fr,Note,ja_JP\nloi,droit,法律\nTokyo,,東京\n",
        "Terme,Japonais\nloi,法律\nTokyo,東京\n",
        "Source,Target\nloi,法律\nTokyo,東京\n",
        "loi,法律\nTokyo,東京\n",
        "1,法律,ほうりつ,loi\n2,東京,とうきょう,Tokyo\n",
        "法律\tloi\tnot droit\n東京\tTokyo\n",
        "japanese\tpos\tfrench\n法律\tnoun\tloi\n東京\tpropn\tTokyo\n",
        "Japanese,English,French\n法律,law,loi\n東京,Tokio,Tokyo\n",
        "Source term,Target term,Definition (fr)\n法律,loi,texte\n東京,Tokyo,ville\n",
        "term,Rendu\n法律,loi\nterm,Rendu\n東京,Tokyo\n",
        "ja,fr,status\n法律,droit,Forbidden\n法律,loi,ok\n東京,Tokyo,\n",
        "法律,loi\n地名\n大阪,\n東京,Tokyo\n",
    ],
)
def test_a_glossary_reads_the_same_however_it_was_saved(write, name, text):
    assert entries(write(name, text)) == CLEAN


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("日本語\tjaponais\n", ("日本語", "japonais")),
        ("フランス語\tfrançais\n", ("フランス語", "français")),
        ("用語\tterme\n", ("用語", "terme")),
        ("IT\tinformatique\n", ("IT", "informatique")),
        ("Word\tWord\n", ("Word", "Word")),
        ("#MeToo運動\tMeToo\n", ("#MeToo運動", "MeToo")),
        ('アル\t"Weird Al" Yankovic\n', ("アル", '"Weird Al" Yankovic')),
        ('引用\t"début\n丈\t5\'9"\n', ("引用", '"début')),
        ('法\t"la ""loi""\n écrite"\n', ("法", 'la "loi" écrite')),
        ("1,000円札\tbillet; coupure, etc.\n", ("1,000円札", "billet; coupure, etc.")),
        ("カ\u3099ス\te\u0301ther\n", ("ガス", "éther")),
    ],
)
def test_an_entry_is_not_taken_for_a_header_a_comment_or_quoting(write, text, first):
    assert entries(write("g.tsv", text + "法律\tloi\n"))[0] == first


@pytest.mark.parametrize(
    "text",
    ["ソニー\nYahoo, Inc.\n任天堂\n", "term\torigin\nソニー\ta\nYahoo, Inc.\tb\n任天堂\tc\n"],
)
def test_a_list_without_translations_leaves_its_terms_alone(write, text):
    assert entries(write("g.txt", text)) == [(t, t) for t in ("ソニー", "Yahoo, Inc.", "任天堂")]


def test_rows_have_their_origin_and_the_line_on_which_they_start(write):
    text = 'Title\n\nterm,translation,origin\n法律,"la\nloi",code\n\n東京,Tokyo\n'
    rows = read_terms(write("g.csv.gz", gzip.compress(text.encode())))
    assert [(row.origin, row.line) for row in rows] == [("code", 4), ("", 7)]


def test_rows_that_give_no_entry_are_accounted_for(write):
    rows = read_rows(write("g.csv", "用語集\n法律,loi\n大阪,\n,seul\n東京,Tokyo\n"))
    assert [(row.row.line, row.reason) for row in rows if isinstance(row, Unused)] == [
        (1, "there is no translation"),
        (3, "there is no translation"),
        (4, "there is no term"),
    ]


@pytest.mark.parametrize(
    ("content", "line", "cause"),
    [
        ("term,translation\r法律,loi\r".encode("cp932"), 2, "save it as 'CSV UTF-8'"),
        ("法律\tloi\n".encode("utf-16"), 1, "not UTF-8"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", None, "old .xls"),
        ("??,loi\n", 1, "question marks"),
        ('法律,loi\n東京,"Tokyo\n京都,Kyoto\n', 2, "not closed"),
        ("ja,fr\n法律,loi, droit\n", 2, "more cells than the header"),
        ("法律 loi\n東京 Tokyo\n", 1, "in one cell"),
        ("法律,loi\n京都,Kyoto\n東京;Tokyo\n", 3, "in one cell"),
        ("法律,loi\n京都,Kyoto\nTokyo,東京\n", 3, "translations' column"),
        ("法律,#N/A\n", 1, "holds #N/A"),
        ("法律,loi\0\n", 1, "U+0000"),
        ("Japanese,English\n法律,law\n", 1, "translates into fr"),
        ("ja,fr-FR,fr-CA\n車,voiture,char\n", 1, "columns 2 and 3"),
        ("translation,origin\nloi,code\n", 1, "no column holds the terms"),
    ],
)
def test_a_mistake_is_named_with_its_line(write, content, line, cause):
    with pytest.raises(PretransError) as caught:
        entries(write("g.csv", content))
    assert cause in caught.value.message
    assert (caught.value.path.name, caught.value.line) == ("g.csv", line)


def test_several_languages_are_not_guessed_between(write):
    with pytest.raises(PretransError, match="columns 2 and 3"):
        entries(write("g.csv", "ja,en,fr\n法律,law,loi\n"), Languages())


def test_a_pack_for_other_languages_reads_its_own_columns(write):
    path = write("g.csv", "fr,ja,es\nloi,法律,ley\n")
    assert entries(path, Languages("es", "fr")) == [("ley", "loi")]


def test_a_glossary_matches_before_the_pack(pack, write):
    glossary = write("g.csv", "Japonais;Français\n東京の猫;chat tokyoïte\n京都;京都\n")
    loaded = pretrans.load(pack, glossaries=[glossary])
    assert loaded.apply("東京の猫と京都の猫").output == "chat tokyoïteと京都のchat"


def test_two_translations_are_refused_with_both_lines(pack, write):
    with pytest.raises(PretransError, match=r"g\.csv:4: .*g\.csv:2"):
        pretrans.load(pack, glossaries=[write("g.csv", "ja,fr\n猫,chat\n\n猫,matou\n")])
