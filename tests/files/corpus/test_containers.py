"""A column, a field or a segment is pretranslated, and all else is left as it was."""

import pytest

from pretrans import PretransError
from pretrans.batch.job import Job
from pretrans.files import lines
from pretrans.files.corpus.batches import column_batches, field_batches, line_batches
from pretrans.files.corpus.tmx import tmx_batches

TMX = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE tmx SYSTEM "tmx14.dtd">
<tmx version='1.4'><header srclang="ja-JP"/><body>
<!-- 百万 --><tu><note>百万</note>
 <tuv xml:lang="fr"><seg>1,000 &amp; 百万</seg></tuv>
 <tuv xml:lang="JA"><prop type="x">百万</prop><seg>{}</seg></tuv>
</tu><tu><tuv xml:lang="ja"><seg/></tuv></tu></body></tmx>
"""


@pytest.fixture
def convert(ja_fr, tmp_path):
    def run(reader, text, *arguments, name="corpus", encoding="utf-8", format="text"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        job = Job(ja_fr, "C1", format, "replace")
        batches = reader(tmp_path / name, encoding, *arguments)
        return b"".join(job.run(batch).data for batch in batches).decode()

    return run


@pytest.mark.parametrize("column", ["2", "source", "Source"])
def test_a_column(convert, column):
    table = 'doc\tSOURCE \ttarget\n百万\t{0}円\t"百万\n\n\t\t\n2\t{0}\n'
    assert convert(column_batches, table.format("百万"), column) == table.format(1000000)


def test_a_quoted_header_says_that_cells_are_quoted(convert):
    table = '"id"\t"ja"\n"1"\t"{0}円"\n2\t"""{0}""だ"\n3\t\n4\t""\n'
    assert convert(column_batches, table.format("百万"), "ja") == table.format(1000000)
    tokens = convert(column_batches, '"ja"\n"百万円"\n', "ja", format="tokens")
    assert tokens == '"ja"\n"1000000 円"\n'


def test_a_title_above_the_header_passes_through(convert):
    assert convert(column_batches, "百万の例\n\nja\n百万\n", "ja") == "百万の例\n\nja\n1000000\n"


@pytest.mark.parametrize(
    ("text", "column", "message"),
    [
        ("a\tb\nc\n", "2", "corpus:2: this row has 1"),
        ("a,b\n1,2\n", "b", "corpus:1: no header of tab-separated"),
        ("a\tb\n" * 50, "c", "corpus:1: no header"),
        ("a\tA\n", "a", "two columns"),
        ('a\tb\tc\n1\t"x\ny"\tz\n', "b", "corpus:2: a quoted cell"),
        ('"a"\n"x \\"y\\""\n', "a", "corpus:2: the header is quoted"),
        ("a\n", "0", "from 1"),
    ],
)
def test_a_missing_column(convert, text, column, message):
    with pytest.raises(PretransError, match=message):
        convert(column_batches, text, column)


@pytest.mark.parametrize(
    ("record", "field"),
    [
        ('{"id":1.50, "x": {"ja": "百万"},"ja" : "%s", "fr": "\\u00e9"}', "ja"),
        (' {"translation": {"fr": "百万", "ja": "%s"}, "n": 1e400} ', "translation.ja"),
        ('{"a.b": "%s\\n\\"\\ud800"}', "a.b"),
    ],
)
def test_a_field(convert, record, field):
    text = f'{record}\n\n{{"{field}": null}}\n'
    assert convert(field_batches, text % "百万", field) == text % 1000000


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"ja": "猫"', "not JSON"),
        ('{"fr": "chat"}', "no field 'ja'"),
        ('["ja"]', "no field 'ja'"),
        ('{"ja": 3}', "not text"),
        ("[" * 100_000, "nested too deeply"),
    ],
    ids=range(5),
)
def test_a_bad_record_is_numbered(convert, line, message):
    with pytest.raises(PretransError, match=f"corpus:2: .*{message}"):
        convert(field_batches, f'{{"ja": ""}}\n{line}\n', "ja")


@pytest.mark.parametrize(("name", "option"), [("a.tsv", "--column"), ("a.jsonl", "--field")])
def test_a_table_is_not_taken_for_plain_text(convert, name, option):
    with pytest.raises(PretransError, match=option):
        convert(line_batches, "百万\t1,000\n", name=name)


@pytest.mark.parametrize("block", [1, 7, 2**17])
@pytest.mark.parametrize(
    ("segment", "expected"),
    [
        ("百万円 &lt;&amp;", "1000000円 &lt;&amp;"),
        (
            '<ph x="1">&lt;百万&gt;</ph>二十円<hi>百円</hi>',
            '<ph x="1">&lt;百万&gt;</ph>20円<hi>100円</hi>',
        ),
        ("<![CDATA[百万 <]]>円", "1000000 &lt;円"),
        ("百円<!-- c -->\n千円", "100円<!-- c -->\n1000円"),
    ],
)
def test_tmx(convert, monkeypatch, block, segment, expected):
    monkeypatch.setattr(lines, "FIRST_BLOCK", block)
    monkeypatch.setattr(lines, "BLOCK", block)
    assert convert(tmx_batches, TMX.format(segment), None) == TMX.format(expected)


def test_tmx_in_utf16_comes_out_as_utf8_and_says_so(convert):
    text = TMX.format("百円").replace("UTF-8", "UTF-16")
    assert convert(tmx_batches, text, None, encoding="utf-16") == TMX.format("100円")


def test_another_side_of_a_tmx(convert):
    assert "<seg>1000 &amp; 1000000</seg>" in convert(tmx_batches, TMX.format(""), "fr")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TMX.format("<b>"), "corpus:6: this is not well-formed"),
        (TMX.format("&nbsp;"), "corpus:6: &nbsp; is not defined"),
        (TMX.replace("ja-JP", "*all*"), "--language"),
        (TMX.replace("ja-JP", "ko"), "no segment is in the language 'ko'"),
        ('<!DOCTYPE tmx [<!ENTITY a "b">]><tmx/>', "entity declarations"),
        ("<html/>", "not TMX"),
        (TMX.format("<hi>" * 200), "nested"),
    ],
    ids=range(7),
)
def test_a_bad_tmx(convert, text, message):
    with pytest.raises(PretransError, match=message):
        convert(tmx_batches, text, None)
