import gzip
from pathlib import Path

import openpyxl
import pytest

from pretrans.errors import PretransError
from pretrans.files.corpus.options import CorpusOptions
from pretrans.literalness.corpus.bitext import open_bitext

ROWS = [("a", '"Well, then', "那好"), ("a", "Go\u2028on.", "继续。")]
BODY = "".join("\t".join(row) + "\n" for row in ROWS)
CLEAN = "doc\tsource\ttarget\n" + BODY


def read(name, content, *more, **options):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    with open_bitext(name, *more, options=CorpusOptions(**options)) as bitext:
        assert len(bitext) == len(list(bitext))
        return [(row.doc, row.source, row.target) for row in bitext]


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace("\n", "\r"),
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        "My corpus\n\nDoc\t SOURCE\tTarget \n" + BODY + "\n\t\t\n",
        CLEAN.replace("\n", "\t\n"),
        'doc;source;target\na;"""Well, then";那好\na;Go\u2028on.;继续。',
        '"target","doc","source"\n那好,a,"""Well, then"\n继续。,a,Go\u2028on.\n',
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(text):
    assert read("in.tsv", text) == ROWS


def test_compressed_and_other_encodings():
    assert read("in.tsv.gz", gzip.compress(CLEAN.encode())) == ROWS
    assert read("in.tsv", CLEAN.encode("utf-16"), encoding="utf-16") == ROWS


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN + "\na\tonly a source\n", "in.tsv:5: this row has 2 of the 3 columns"),
        ("doc\ttarget\tscore\tnoise\na\tLe chat.\t1\tempty\n", "both a source and a target"),
        (CLEAN + "a\tb\tc\td\n", "in.tsv:4: this row has 4 columns but the table has 3"),
    ],
)
def test_a_fault_is_placed(text, message):
    with pytest.raises(PretransError, match=message):
        read("in.tsv", text)


def test_line_aligned_files():
    Path("zh").write_text("一\n\n三\n", "utf-8")
    assert read("en", "a\tb\n\nc\n", "zh") == [("", "a b", "一"), ("", "", ""), ("", "c", "三")]
    with pytest.raises(PretransError, match="en has 2 lines but zh has 3"):
        read("en", "a\nb\n", "zh")


TMX = """<?xml version="1.0"?><!DOCTYPE tmx SYSTEM "tmx14.dtd">
<tmx version="1.4"><header srclang="en"/><body>
<tu><prop type="x-document">talk</prop>
<tuv xml:lang="zh-CN"><seg>点<bpt i="1">&lt;b></bpt>这里<ept i="1">&lt;/b></ept></seg></tuv>
<tuv xml:lang="EN-us"><seg>Click <hi>here</hi>
now</seg></tuv></tu>
<tu><tuv xml:lang="en-US"><seg>Alone</seg></tuv>{}</tu>
</body></tmx>"""
FRENCH = '<tuv xml:lang="fr"><seg>Seul</seg></tuv>'


def test_tmx_drops_formatting_and_keeps_one_sided_units():
    expected = [("talk", "Click here now", "点这里"), ("", "Alone", "")]
    assert read("in.tmx", TMX.format("")) == expected
    assert read("in.TMX", TMX.format("").encode("utf-16")) == expected
    assert read("in.tmx", TMX.format(""), target_language="en")[0][1] == "点这里"


def test_tmx_with_three_languages_needs_a_choice():
    with pytest.raises(PretransError, match="its languages are zh-cn, en-us, fr"):
        read("in.tmx", TMX.format(FRENCH))
    assert read("in.tmx", TMX.format(FRENCH), target_language="FR")[1] == ("", "Alone", "Seul")


def test_a_units_own_source_language_does_not_swap_the_sides():
    sides = '<tuv xml:lang="fr"><seg>{}</seg></tuv><tuv xml:lang="en"><seg>{}</seg></tuv>'
    unit = '<tu srclang="{}">' + sides + "</tu>"
    units = unit.format("en", "un", "one") + unit.format("en", "deux", "two")
    text = f'<tmx version="1.4"><header srclang="*all*"/><body>{units}</body></tmx>'
    assert read("in.tmx", text) == [("", "one", "un"), ("", "two", "deux")]


def test_a_line_break_in_tmx_does_not_glue_words():
    text = TMX.format("").replace("<hi>here</hi>\nnow", '<ph type="lb">&lt;br/></ph>now')
    assert read("in.tmx", text.replace("Click ", "Click"))[0][1] == "Click now"


def test_every_sheet_of_a_workbook_is_read():
    book = openpyxl.Workbook()
    for sheet, pair in ((book.active, ["one", "un"]), (book.create_sheet(), ["two", "deux"])):
        sheet.append(["source", "target"])
        sheet.append(pair)
    book.save("in.xlsx")
    with open_bitext("in.xlsx") as bitext:
        assert list(bitext.pairs()) == [("one", "un"), ("two", "deux")]
