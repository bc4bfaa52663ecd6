"""In every format, whatever the texts and their rewrites, all but the source text survives.

Each file is written and read back by the format's own library, not by pretrans.
"""

import csv
import html
import io
import json
import re
from functools import partial
from xml.etree import ElementTree

import openpyxl
import polib
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

PIECES = [*"猫だa1 ,;'\"<>&%{}", "]]>", "&amp;", "-->", "<b>", "</seg>", "é"]
LINES = st.lists(st.sampled_from(PIECES), max_size=5).map(lambda parts: f"犬{''.join(parts)}犬")
TEXTS = st.one_of(LINES, st.builds("{}{}{}".format, LINES, st.sampled_from("\n\t\\"), LINES))


def table(separator, rows):
    writer = csv.writer(
        file := io.StringIO(),
        delimiter=separator,
        quoting=csv.QUOTE_ALL if separator == "\t" else csv.QUOTE_MINIMAL,
    )
    writer.writerows([("fr", "ja"), *rows])
    return file.getvalue().encode()


def table_rows(separator, data):
    reader = csv.reader(io.StringIO(data.decode(), newline=""), delimiter=separator, strict=True)
    return list(map(tuple, reader))[1:]


def records(rows):
    return "".join(json.dumps({"fr": fr, "ja": ja}) + "\n" for fr, ja in rows).encode()


def workbook(rows):
    book = openpyxl.Workbook()
    for row in [("fr", "ja"), *rows]:
        book.active.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def parquet(rows):
    pa, pq = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")
    pq.write_table(
        pa.Table.from_pylist([{"fr": f, "ja": j} for f, j in rows]), file := io.BytesIO()
    )
    return file.getvalue()


def parquet_rows(data):
    rows = pytest.importorskip("pyarrow.parquet").read_table(io.BytesIO(data)).to_pylist()
    return [tuple(row.values()) for row in rows]


def xml(document, unit, rows):
    units = "".join(unit.format(*map(html.escape, row)) for row in rows)
    return document.format(units).encode()


def xml_rows(data):
    texts = list(ElementTree.fromstring(data).itertext())
    return list(zip(texts[::2], texts[1::2], strict=True))


def catalogue(rows):
    po = polib.POFile(wrapwidth=20)
    po.metadata["Language"] = "ja"
    po.extend(polib.POEntry(msgid=fr, msgstr=ja, msgctxt=str(n)) for n, (fr, ja) in enumerate(rows))
    return str(po).encode()


def cues(header, escape, rows):
    """The other side is the cue's name."""
    blocks = (
        f"{ascii(fr).replace('-', '')}\n00:00:01.000 --> 00:00:02.000\n{escape(ja)}\n\n"
        for fr, ja in rows
    )
    return (header + "".join(blocks)).encode()


def cue_rows(unescape, data):
    blocks = [block.split("\n", 2) for block in data.decode().split("\n\n")]
    return [(block[0] + block[1], unescape(block[2])) for block in blocks if len(block) == 3]


TU = '<tu><tuv xml:lang="fr"><seg>{}</seg></tuv><tuv xml:lang="ja"><seg>{}</seg></tuv></tu>'
SIDES = "<source>{}</source><target>{}</target>"
XLIFF_1 = '<xliff><file source-language="fr" target-language="ja">{}</file></xliff>'
XLIFF_2 = '<xliff srcLang="fr" trgLang="ja"><file><unit>{}</unit></file></xliff>'
FORMATS = {
    "a.csv": (partial(table, ","), partial(table_rows, ",")),
    "b.csv": (partial(table, ";"), partial(table_rows, ";")),
    "a.tsv": (partial(table, "\t"), partial(table_rows, "\t")),
    "a.jsonl": (records, lambda data: [tuple(json.loads(r).values()) for r in data.splitlines()]),
    "a.xlsx": (workbook, lambda d: list(openpyxl.load_workbook(io.BytesIO(d)).active.values)[1:]),
    "a.parquet": (parquet, parquet_rows),
    "a.tmx": (partial(xml, "<tmx><body>{}</body></tmx>", TU), xml_rows),
    "a.xlf": (partial(xml, XLIFF_1, f"<trans-unit>{SIDES}</trans-unit>"), xml_rows),
    "b.xlf": (partial(xml, XLIFF_2, f"<segment>{SIDES}</segment>"), xml_rows),
    "a.po": (catalogue, lambda d: [(e.msgid, e.msgstr) for e in polib.pofile(d.decode())]),
    "a.srt": (partial(cues, "", str), partial(cue_rows, str)),
    "a.vtt": (partial(cues, "WEBVTT\n\n", html.escape), partial(cue_rows, html.unescape)),
}


@pytest.mark.parametrize("name", FORMATS)
@settings(max_examples=20)
@given(rows=st.lists(st.tuples(TEXTS, TEXTS), min_size=1, max_size=3), new=LINES)
def test_all_but_the_source_text_survives(rewritten, name, rows, new):
    write, read = FORMATS[name]
    data = write(rows)
    if name in ("a.po", "a.srt"):  # which cannot escape the signs that start their codes
        new = re.sub("[%{}<>]", "", new)
    output = rewritten(name, data, lambda text: new + text + new)
    assert read(output) == [(other, new + source + new) for other, source in read(data)]
    assert read(rewritten(name, data, str)) == read(data)
