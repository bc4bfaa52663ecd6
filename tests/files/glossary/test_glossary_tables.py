import gzip
from pathlib import Path

import pytest

from pretrans import PretransError
from pretrans.files.glossary.reader import read_glossary, read_rows, read_terms
from pretrans.files.glossary.rows import Unused
from pretrans.files.languages import Languages

JA_FR = Languages("ja", "fr")
CLEAN = [("法律", "loi"), ("東京", "Tokyo")]


def entries(path, languages=JA_FR):
    return [(row.term, row.translation) for row in read_glossary(path, languages)[0]]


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
        "法律,loi,\n東京,Tokyo\n",
        "法律,loi,JA,FR\n法律,law,JA,EN-GB\nloi,法律,FR,JA\n東京,Tokyo,ja,fr\n",
        "source,target,target_lang,source_lang\n法律,loi,fr,ja\n法律,law,en,ja\n東京,Tokyo,fr,ja\n",
        "法律,loi,JA,FR,a\n東京,Tokyo,ＪＡ,FR.,a\n京都,Kyoto,JA,Klingon,a\n",
        "JA,FR,loi,法律\nJA,FR,Tokyo,東京\n",
        "loi,法律,FR,JA\nTokyo,東京,FR,JA\n",
        "法律,loi,Japanese,French\n東京,Tokyo,Japanese,French\n",
        "term,translation,language\n法律,loi,fr\n法律,law,en\n東京,Tokyo,fr\n",
        "法律\tnoun\tloi\n東京\tproper noun\tTokyo\n",
        "法律\tloi\tclient\n東京\tTokyo\tclient\n",
        "法律\tloi\tune règle votée par le parlement\n東京\tTokyo\tla capitale du Japon\n",
        "No,Japanese,,French,\nNo,Term,Reading,Term,Gender\n1,法律,ほうりつ,loi,f\n2,東京,,Tokyo,\n",
        "ja,translation,fr\n法律,,loi\n東京,,Tokyo\n",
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


def test_a_file_of_one_column_leaves_its_terms_alone(read):
    terms = ("ソニー", "Yahoo, Inc.", "任天堂")
    assert read("g.txt", "\n".join(terms)) == [(term, term) for term in terms]


@pytest.mark.parametrize(
    "text", ["ja\tfr\n法律\t\n東京\n", "法律\t\n東京\t\n", "term\torigin\n法律\ta\n東京\tb\n"]
)
def test_an_empty_column_of_translations_is_unfinished_but_a_lexicon_may_be_a_list(write, text):
    with pytest.raises(PretransError, match="no term has a translation yet"):
        entries(write("g.tsv", text))
    rows = read_terms(write("g.tsv", text), JA_FR)
    assert [row[:2] for row in rows] == [("法律", "法律"), ("東京", "東京")]


def test_a_lexicon_without_a_header_has_its_translation_after_the_term(write):
    [row] = read_terms(write("nouns.tsv", "法律\tloi\tcode\n"), JA_FR)
    assert (row.translation, row.columns) == ("loi", {"column-3": "code"})


def test_no_column_is_dropped(write):
    text = "Term,Translation,Origin,Gender,Semantic class,if,Note,Note\n法律,loi,code,f,,,a,b\n"
    [row] = read_terms(write("nouns.csv", text), JA_FR)
    assert row.columns == {
        "gender": "f",
        "semantic-class": "",
        "if": "",
        "note": "a",
        "note-8": "b",
    }


@pytest.mark.parametrize(
    "placeholder", ["TBD", "tbd", "N/A", "-", "—", "?", "？？", "[TODO]", "未定"]
)
def test_a_placeholder_is_no_translation(read, placeholder):
    assert read("g.tsv", f"法律\tloi\n学生\t{placeholder}\n東京\tTokyo\n") == CLEAN


def test_a_sign_may_be_translated_by_a_sign_and_a_word_by_todo(read):
    assert read("g.tsv", "全部\ttodo\n・\t-\n") == [("全部", "todo"), ("・", "-")]


@pytest.mark.parametrize(
    ("heading", "forbidding", "allowing"),
    [
        ("Forbidden", "TRUE", "FALSE"),
        ("isForbidden", "1", "0"),
        ("Do not use", "x", ""),
        ("使用禁止", "○", ""),
        ("Forbidden translation", "code; dico", "droit"),
        ("Status [fr]", "not recommended", "preferred"),
        ("Usage", "Deprecated term", "formal"),
        ("Notes", "Do not use.", "Do not use droit"),
    ],
)
def test_a_forbidden_row_is_passed_over(read, heading, forbidding, allowing):
    text = f"ja\tfr\t{heading}\n辞書\tdico\t{forbidding}\n法律\tloi\t{allowing}\n"
    assert read("g.tsv", text) == [("法律", "loi")]


@pytest.mark.parametrize(
    "text",
    [
        "ja,fr,Do not translate\n画面,écran,yes\n法律,loi,no\n",
        "ja,DNT,fr\n画面,✓,\n法律,,loi\n",
        "term,translatable,fr\n画面,no,écran\n法律,yes,loi\n",
        "term,Translation needed,translation\n画面,No,écran\n法律,Yes,loi\n",
        "ja,fr,status\n画面,écran,non-translatable\n法律,loi,approved\n",
        "ja,fr,comment\n画面,,Do not translate!\n法律,loi,do not translate as droit\n",
        "画面,(DNT)\n法律,loi\n",
    ],
)
def test_a_term_marked_not_to_translate_is_kept(read, text):
    assert read("g.csv", text) == [("画面", "画面"), ("法律", "loi")]


@pytest.mark.parametrize(
    "text",
    [
        "ja,en,Status [en],fr,Status [fr]\n法律,act,obsolete,loi,\n辞書,lexicon,,dico,obsolete\n",
        "ja,forbidden,en,forbidden,fr,forbidden\n法律,,act,true,loi,\n辞書,,lexicon,,dico,true\n",
    ],
)
def test_a_mark_on_a_third_language_does_not_count(read, text):
    assert read("g.csv", text) == [("法律", "loi")]


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("法律\tlaw\tloi\n東京\tTokio\tTokyo\n", {"translation_column": 3}),
        ("Ours,Old,New\n法律,droit,loi\n東京,Edo,Tokyo\n", {"translation_column": "new"}),
        ("ほうりつ,法律,loi\nとうきょう,東京,Tokyo\n", {"term_column": "2"}),
    ],
)
def test_an_option_names_the_column(read, text, options):
    assert read("g.csv", text, **options) == CLEAN


def test_a_column_that_is_not_there_is_refused_with_those_that_are(read):
    with pytest.raises(PretransError, match=r"no column 'frnch', only 1 .*Did you mean 'French'"):
        read("g.csv", "ja,French\n法律,loi\n", translation_column="frnch")


def test_a_byte_order_mark_or_the_option_gives_the_encoding(read):
    text = "法律\tloi\n東京\tTokyo\n"
    assert read("g.txt", text.encode("cp932"), encoding="cp932") == CLEAN
    assert read("g.txt", text.encode("utf-16"), encoding="cp932") == CLEAN


def test_the_report_counts_what_is_used_and_what_is_not(write):
    path = write("g.csv", "法律,loi\n法律,loi\n大阪,\n京都,京都\n奈良,\n学生,TBD\n")
    assert str(read_glossary(path, JA_FR)[1]).endswith(
        "g.csv: 2 terms used (1 kept as written), 3 passed over"
        " (line 3 and 1 more: there is no translation; line 6: 'TBD' is not a translation)"
    )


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
        ("term,translation\r法律,loi\r".encode("cp932"), 2, "--glossary-encoding"),
        ("", None, "it has no rows"),
        ("法律,TBD\n", None, "no term that can be used"),
        ("法律,law,JA,EN\n", None, "it is for ja to en"),
        ("法律,law,loi\n東京,Tokio,Tokyo\n", 1, "columns 2 ('law') and 3 ('loi')"),
        ("車,voiture,common\n自動車,voiture,formal\n", 1, "--translation-column"),
        ("ja,translation,fr\n法律,law,loi\n", 1, "could each hold"),
        ("京都,Kyoto\n法律,loi, droit\n東京,Tokyo\n", 2, "more cells than the others"),
        ("京都,Kyoto\n1,000円札,billet\n東京,Tokyo\n", 2, "more cells than the others"),
        ("ja,fr,note\n京都,Kyoto,\n法律,loi, droit,\n東京,Tokyo,\n", 3, "more cells"),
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
        ("ja,fr-FR,fr-CA\n車,voiture,char\n", 1, "columns 2 ('fr-FR') and 3 ('fr-CA')"),
        ("translation,origin\nloi,code\n", 1, "no column holds the terms"),
    ],
)
def test_a_mistake_is_named_with_its_line(write, content, line, cause):
    with pytest.raises(PretransError) as caught:
        entries(write("g.csv", content))
    assert cause in caught.value.message
    assert (Path(caught.value.path).name, caught.value.line) == ("g.csv", line)


def test_several_languages_are_not_guessed_between(write):
    with pytest.raises(PretransError, match="could each hold"):
        entries(write("g.csv", "ja,en,fr\n法律,law,loi\n"), Languages())


def test_a_pack_for_other_languages_reads_its_own_columns(write):
    path = write("g.csv", "fr,ja,es\nloi,法律,ley\n")
    assert entries(path, Languages("es", "fr")) == [("ley", "loi")]


def test_a_glossary_for_the_other_direction_is_told_by_its_words(read):
    english = ["washing machine", "railway station", "weather forecast", "kitchen knife", "church"]
    french = ["machine à laver", "gare ferroviaire", "prévisions du temps", "couteau", "église"]
    rows = list(zip(english, french, strict=True))
    for text in ("".join(f"{a}\t{b}\n" for a, b in rows), "".join(f"{b}\t{a}\n" for a, b in rows)):
        assert read("g.tsv", text, ("en", "fr")) == rows
