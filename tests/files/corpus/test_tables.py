"""Corpora with columns or fields: TSV, CSV, XLSX, JSONL and Parquet."""

import io
import zipfile

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.chart import BarChart

from pretrans import PretransError
from pretrans.files.corpus.reader import read_pairs
from pretrans.files.languages import UNKNOWN, Languages


@pytest.mark.parametrize(
    ("name", "table", "options"),
    [
        ("a.csv", 'ja,fr\r\n{}だ,"猫, 1"\r\n', {}),
        ("a.csv", '\ufefffr-FR;ja_JP\nUn, deux;"{}だ"\n;\n', {}),
        ("a.csv", "sep=;\nid;Japanese;note\n1;{};猫\n", {}),
        ("a.csv", '猫の表\n\n日本語,フランス語\n"{}\n""だ""",猫\n', {}),
        ("a.csv", "7,{}が好き,J'aime\n8,犬,chien\n", {}),
        ("a.tsv", "source\ttarget\nUn chat\t{}だ\n", {}),
        ("a.tsv", "doc\tsource\ttarget\n猫\t{}だ\tchat\ndoc\tsource\ttarget\n", {}),
        ("a.tsv", "日本語\tjaponais\n{}\tchat\n", {}),
        ("a.tsv", "{0}は1,000円\n{0}は2,000円\n", {}),
        ("a.tsv", "{0}だ;Un chat\n犬だ;Un chien\n鳥だ;Un oiseau\n{0};猫\n", {}),
        ("a.tsv", "ja,fr\n{},猫\n", {}),
        ("a.tsv", "en\tsv\na 猫\ten {}\n", {"languages": Languages("sv", "en")}),
        ("a.tsv", "ja\tzh\n猫\t{}\n", {"language": "zh"}),
        ("a", 'doc\tSOURCE \ttarget\n猫\t{0}円\t"猫\n\n\t\t\n2\t{0}\n', {"column": "source"}),
        ("a", "猫\t{}\n", {"column": "2"}),
        ("a", '"id"\t"ja"\n"1"\t"{0}円"\n2\t"""{0}""だ"\n3\t\n4\t""\n', {"column": "ja"}),
        ("a", 'a\tb\tc\n1\t"{}\ny"\tz\n', {"column": "b"}),
        ("a", "猫の例\n\nja\n{}\n", {"column": "ja"}),
        ("a.tsv", 'ja\tfr\n{0}\t"Oui\n{0}"\tnon\n', {}),
        ("a.jsonl", '{{"id":1.50, "x": {{"y": 1}},"ja" : "{}", "fr": "\\u00e9猫"}}\n\n', {}),
        ("a.jsonl", ' {{"translation": {{"fr": "猫", "ja": "{}"}}, "n": 1e400}} \n', {}),
        ("a.jsonl", '{{"a": "{}", "b": "un chat"}}\n{{"a": null}}\n', {}),
        ("a", '{{"a.b": "{}\\n\\"\\ud800", "b": "猫"}}\n', {"field": "a.b"}),
    ],
    ids=lambda value: "",
)
def test_only_the_source_is_rewritten(rewritten, name, table, options):
    assert rewritten(name, table.format("猫"), **options) == table.format("chat")


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("a.csv", "＝猫,x", "'=chat,x"),
        ("a.tsv", "＝猫\tx", "'=chat\tx"),
        ("a.tsv", "-猫\tx", "-chat\tx"),
        ("a.csv", "＂猫,x", '"""chat",x'),
        ("a.tsv", '"猫""だ"""\tx\n＂猫\tx', '"chat""だ"""\tx\n"""chat"\tx'),
        ("a.tsv", '＂猫\tsay "x"', '"chat\tsay "x"'),
    ],
)
def test_a_new_text_is_escaped(rewritten, name, before, after):
    header = "ja,fr\n" if name == "a.csv" else "ja\tfr\n"
    assert rewritten(name, f"{header}{before}\n") == f"{header}{after}\n"


@pytest.mark.parametrize(
    ("name", "text", "options", "message"),
    [
        ("a.tsv", "猫だ\t犬だ\n", {}, "columns 1, 2 could each hold .* --column"),
        ("a.csv", "xx,en\nen katt,a cat\n", {"languages": UNKNOWN}, "xx, en could each"),
        ("a.csv", "en,fr\ncat,chat\n", {}, "no column seems to hold .* en, fr"),
        ("a.csv", "ja,fr\n猫,1,5\n", {}, "a.csv:2: this row has 3 columns"),
        ("a.csv", 'ja,fr\n猫,x\n犬,"y\n鳥,z\n', {}, 'a.csv:3: a cell opens with a "'),
        ("a", "a\tb\nc\n", {"column": "2"}, "a:2: this row has 1"),
        ("a", "source\ttarget\n" * 50, {"column": "sorce"}, "no header .* Did you mean 'source'"),
        ("a", "a\tA\n", {"column": "a"}, "two columns"),
        ("a", "a\n", {"column": "0"}, "from 1"),
        ("a.srt", "", {"column": "1"}, "no columns"),
        ("a.jsonl", '{"a": "猫", "b": "犬"}', {}, "fields a, b could each .* --field"),
        ("a", '{"ja": ""}\n{"ja": "猫"', {"field": "ja"}, "a:2: this is not JSON"),
        ("a", '{"ja": ""}\n{"fr": "chat"}', {"field": "ja"}, "a:2: .*no field 'ja'"),
        ("a", '["ja"]', {"field": "ja"}, "no record"),
        ("a", '{"ja": 3}', {"field": "ja"}, "not text"),
        ("a", "[" * 100_000, {"field": "ja"}, "nested too deeply"),
        ("a.xlsx", "ja,fr\n", {}, "cannot be read as an .xlsx workbook"),
    ],
    ids=lambda value: "",
)
def test_a_fault_or_a_doubt_is_named(rewritten, name, text, options, message):
    with pytest.raises(PretransError, match=message):
        rewritten(name, text, **options)


@pytest.mark.parametrize(
    ("name", "text", "options"),
    [
        ("a.tsv", '猫だ\t"Un chat."\n犬だ\tUn chien.\n', {}),
        ("a.tsv", 'Title\t\n猫だ\t"Un chat."\n犬だ\tUn chien.\n', {}),
        ("a.txt", '"Un chat."\t猫だ\nUn chien.\t犬だ\n', {}),
        ("a.tsv", 'd1\t猫だ\t"Un chat."\t0.5\nd1\t犬だ\tUn chien.\t1\n', {}),
        ("a.tsv", '猫だ\t"Un chat."\n犬だ\tUn chien.\n', {"languages": UNKNOWN}),
        ("a.csv", 'Titre\nen,fr,ja\nx,"""Un chat.""",猫だ\n,,\ny,Un chien.,犬だ\n', {}),
        ("a.csv", 'a,b,c\nx,"""Un chat.""",猫だ\ny,Un chien.,犬だ\n', {"target_column": "b"}),
        ("a.jsonl", '{"fr": "\\"Un chat.\\"", "ja": "猫だ"}\n{"ja":"犬だ","fr":"Un chien."}', {}),
    ],
    ids=lambda value: "",
)
def test_pairs(paired, name, text, options):
    assert paired(name, text, **options) == [("猫だ", '"Un chat."'), ("犬だ", "Un chien.")]


def test_two_columns_that_could_be_the_target_are_refused(paired):
    with pytest.raises(PretransError, match=r"columns 2, 3 could each .* --target-column"):
        paired("a.tsv", "猫だ\tA cat.\tUn chat.\n")


def test_pairs_keep_their_document_and_other_cells(saved):
    pairs = read_pairs(saved("a.tsv", "mt\tDoc\ttarget\tsource\nx\t d \t猫\tcat\n"))
    assert (pairs.header[0], pairs.source_column, pairs.doc_column) == ("mt", 3, 1)
    assert list(pairs) == [(2, "cat", "猫", "d", ["x", " d ", "猫", "cat"])]


def test_two_files_in_any_format_make_pairs(saved):
    cue = "1\n00:00:01,000 --> 00:00:02,000\n{}\n"
    files = saved("a.srt", cue.format("猫\nだ")), saved("b.srt", cue.format("Un\nchat"))
    [pair] = read_pairs(*files, languages=Languages("ja", "fr"))
    assert (pair.source, pair.target) == ("猫だ", "Un chat")


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        sheet.add_chart(BarChart(), "E1")
    book.save(file := io.BytesIO())
    return file.getvalue()


def test_every_sheet_of_a_workbook(rewritten, paired):
    bold = CellRichText("猫と", TextBlock(InlineFont(b=True), "猫"))
    data = workbook(
        notes=[["猫の説明"]],
        one=[["猫の表"], ["ja", "fr"], ["猫", "猫"], ['="猫"', 1], [1000, 2], ["＝猫", "y"]],
        two=[["fr", "ja"], ["z", bold]],
    )
    new = rewritten("a.xlsx", data)
    book = openpyxl.load_workbook(io.BytesIO(new), rich_text=True)
    assert book["notes"]["A1"].value == "猫の説明"
    assert [cell.value for cell in book["one"]["A"]] == [
        "猫の表",
        "ja",
        "chat",
        '="猫"',
        1000,
        "=chat",
    ]
    assert (book["one"]["B3"].value, book["one"]["A6"].data_type) == ("猫", "s")
    plain, strong = book["two"]["B2"].value
    assert (plain, strong.text, strong.font.b) == ("chatと", "chat", True)
    old, changed = (zipfile.ZipFile(io.BytesIO(content)) for content in (data, new))
    differing = [name for name in old.namelist() if old.read(name) != changed.read(name)]
    assert differing == ["xl/worksheets/sheet2.xml", "xl/worksheets/sheet3.xml"]
    assert paired("a.xlsx", data)[-2:] == [("＝猫", "y"), ("猫と猫", "z")]


def test_shared_strings_as_excel_writes_them(rewritten):
    """One string serves both columns, and has a reading that is no part of its text."""
    space = 'xmlns:x="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
    strings = [
        "<x:t>ja</x:t>",
        "<x:t>fr</x:t>",
        '<x:t>猫</x:t><x:rPh sb="0" eb="1"><x:t>ネコ</x:t></x:rPh>',
    ]
    cell = '<x:c t="s"><x:v>{}</x:v></x:c>'
    rows = f"<x:row>{cell * 2}</x:row>" * 2
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    with zipfile.ZipFile(io.BytesIO(workbook(one=[]))) as old:
        members = {name: old.read(name).decode() for name in old.namelist()}
    members["xl/sharedStrings.xml"] = (
        f"<x:sst {space}><x:si>{'</x:si><x:si>'.join(strings)}</x:si></x:sst>"
    )
    members["xl/worksheets/sheet1.xml"] = (
        f"<x:worksheet {space}><x:sheetData>{rows.format(0, 1, 2, 2)}</x:sheetData></x:worksheet>"
    )
    override = f'<Override PartName="/xl/sharedStrings.xml" ContentType="{kind}"/></Types>'
    members["[Content_Types].xml"] = members["[Content_Types].xml"].replace("</Types>", override)
    with zipfile.ZipFile(file := io.BytesIO(), "w") as new:
        for name, content in members.items():
            new.writestr(name, content)
    sheet = openpyxl.load_workbook(io.BytesIO(rewritten("a.xlsx", file.getvalue()))).active
    assert list(sheet.values) == [("ja", "fr"), ("chat", "猫")]


def test_parquet_with_a_struct_and_nulls(rewritten, paired):
    pa, pq = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")

    def table(word):
        sides = [{"fr": "猫", "ja": word}, None, {"fr": "x", "ja": None}]
        return pa.table({"id": pa.array([1, 2, 3], pa.int8()), "translation": sides})

    pq.write_table(table("猫").replace_schema_metadata({"a": "b"}), file := io.BytesIO(), 2)
    new = pq.read_table(io.BytesIO(rewritten("a.parquet", file.getvalue())))
    assert (new, new.schema.metadata) == (table("chat"), {b"a": b"b"})
    assert paired("a.parquet", file.getvalue()) == [("猫", "猫"), ("", ""), ("", "x")]
    with pytest.raises(PretransError, match="cannot be read as Parquet"):
        rewritten("a.parquet", file.getvalue()[:-9])


def test_pairs_in_parquet_may_have_times_as_pandas_writes_them(paired):
    pa, pq = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")
    table = pa.table({"ja": ["猫"], "fr": ["chat"], "seen": pa.array([1], pa.timestamp("ns"))})
    pq.write_table(table, file := io.BytesIO())
    assert paired("a.parquet", file.getvalue()) == [("猫", "chat")]
