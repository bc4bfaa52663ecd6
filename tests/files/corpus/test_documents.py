"""Corpora that are documents: TMX, XLIFF, PO and subtitles."""

import unicodedata

import pytest

from pretrans import PretransError
from pretrans.files import lines
from pretrans.files.corpus.reader import read_sources
from pretrans.files.languages import UNKNOWN

TMX = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE tmx SYSTEM "tmx14.dtd">
<tmx version='1.4'><header srclang="fr"/><body>
<!-- 猫 --><tu><note>猫</note>
 <tuv xml:lang="fr"><seg>&#233; &amp; 猫</seg></tuv>
 <tuv xml:lang="JA-jp"><prop type="x">猫</prop><seg>{}</seg></tuv>
</tu><tu><tuv xml:lang="ja"><seg/></tuv></tu></body></tmx>
"""
XLIFF_1 = """<xliff version="1.2"><file source-language="ja" target-language="fr"><body>
<trans-unit id="1"><source>{0}<g id="1">{0}</g><mrk mtype="protected">猫</mrk></source>
<seg-source><mrk mtype="seg">{0}</mrk></seg-source><target>猫<ph>x</ph></target>
<alt-trans><source>猫</source></alt-trans><note>猫</note></trans-unit>
<group translate="no"><trans-unit id="2"><source>猫</source></trans-unit></group>
</body></file></xliff>"""
XLIFF_2 = """<x:xliff xmlns:x="urn:x" version="2.0" srcLang="fr" trgLang="ja"><x:file><x:unit>
<x:segment><x:source>猫</x:source><x:target>{0}<x:pc>{0}</x:pc></x:target></x:segment>
<x:ignorable><x:target>猫</x:target></x:ignorable></x:unit></x:file></x:xliff>"""
PO_INTO_JAPANESE = """# 猫
msgid ""
msgstr ""
"Language: ja\\n"
"X-Note: 猫\\n"

#, c-format
msgctxt "猫"
msgid "%d cat"
msgid_plural "%d cats"
msgstr[0] "{0}が%d\\n\\033\\"{0}\\""

#~ msgid "old"
#~ msgstr "猫"
"""
VTT = """WEBVTT 猫

NOTE 猫

猫
00:01.000 --> 00:02.000 align:start
<v 猫>{0} &amp; <00:01.500><ruby>{0}<rt>猫</rt></ruby>
{0}
"""
SRT = "\ufeff1\r\n0:0:1,0 --> 0:0:2,0\r\n{{\\an8}}{0}\r\n2\r\n0:0:3,0 --> 0:0:4,0\r\n{0}\r\n\r\n"


def spaced(text):
    """Like the tokens format."""
    return " ".join(text.replace("<x/>", " <x/> ").replace("猫", " chat ").split())


@pytest.mark.parametrize("block", [7, 2**17])
@pytest.mark.parametrize(
    ("name", "document"),
    [
        ("a.tmx", TMX.format('{0}<ph x="1">&lt;猫&gt;</ph><hi>{0}</hi><!-- 猫 -->&lt;x/&gt;\n{0}')),
        ("a.xlf", XLIFF_1),
        ("a.xliff", XLIFF_2),
        ("a.po", PO_INTO_JAPANESE),
        ("a.pot", 'msgid "{0}%(n)s {{猫}}"\r\nmsgid_plural "{0}"\r\nmsgstr[0] ""\r\n'),
        ("a.vtt", VTT),
        ("a.srt", SRT),
    ],
    ids=lambda value: "",
)
def test_only_the_source_text_is_rewritten(rewritten, monkeypatch, block, name, document):
    monkeypatch.setattr(lines, "FIRST_BLOCK", block)
    monkeypatch.setattr(lines, "BLOCK", block)
    assert rewritten(name, document.format("猫")) == document.format("chat")


def test_xml_is_escaped(rewritten):
    assert rewritten("a.tmx", TMX.format("<![CDATA[猫 <]]>＆")) == TMX.format("chat &lt;&amp;")


@pytest.mark.parametrize("encoding", ["UTF-16", "Shift_JIS", "EUC-JP"])
def test_xml_is_read_as_it_declares_itself_and_written_as_utf8(rewritten, encoding):
    data = TMX.format("猫").replace("UTF-8", encoding).encode(encoding)
    assert rewritten("a.tmx", data).decode() == TMX.format("chat")


@pytest.mark.parametrize("options", [{"language": "fr"}, {"languages": UNKNOWN}])
def test_another_side_of_a_tmx(rewritten, options):
    expected = TMX.format("猫").replace("&#233; &amp; 猫", "é &amp; chat")
    assert rewritten("a.tmx", TMX.format("猫"), **options) == expected


def test_tokens_leave_placeholders_and_line_ends_whole(rewritten):
    entry = 'msgid ""\n"猫%s\\n"\n"猫\\n"\nmsgstr "x\\n"\n'
    assert rewritten("a.po", entry, spaced) == 'msgid "chat %s\\nchat\\n"\nmsgstr "x\\n"\n'
    cue = "1\n00:00:01,000 --> 00:00:02,000\n{0}\n{0}\nUn  texte\n"
    assert rewritten("a.srt", cue.format("猫"), spaced) == cue.format("chat")


def test_rules_see_a_number_where_a_placeholder_is(rewritten, ja_fr):
    entry = 'msgid "%d万円と%d月"\nmsgstr ""\n'
    assert rewritten("a.po", entry, lambda text: ja_fr.apply(text).output) == entry


def test_a_full_width_sign_does_not_become_a_code(rewritten):
    def narrow(text):
        return unicodedata.normalize("NFKC", text)

    entry = 'msgid "%sの{}％d"\nmsgstr ""\n'
    assert rewritten("a.po", entry.format("５"), narrow) == entry.format("5")
    assert rewritten("a.srt", SRT.format("＜i＞５"), narrow) == SRT.format("＜i＞5")


def test_sources_are_read_as_a_reader_sees_them(saved):
    path = saved("a.po", '\nmsgid "<b>猫</b>が%d匹"\nmsgstr ""\n')
    assert list(read_sources(path)) == [(2, "猫が%d匹")]


@pytest.mark.parametrize("code", ['<ph type="lb"/>', "<ph>&lt;BR/></ph>", "<ph>\\line</ph>"])
def test_a_code_for_a_line_break_keeps_words_apart(paired, rewritten, code):
    document = TMX.format(f"猫{code}だ").replace("&#233; &amp; 猫", f"a{code}b {code}c<ph/>d")
    assert paired("a.tmx", document)[0] == ("猫だ", "a b cd")
    changed = document.replace(f"a{code}", f"A{code}")
    assert rewritten("a.tmx", document, str.capitalize, language="fr") == changed


def test_one_odd_unit_does_not_swap_the_sides(paired):
    sides = '<tuv lang="fr"><seg>un</seg></tuv><tuv lang="en"><seg>one</seg></tuv>'
    units = "".join(f'<tu srclang="{code}">{sides}</tu>' for code in ("fr", "en", "EN"))
    assert paired("a.tmx", f"<tmx>{units}</tmx>", UNKNOWN) == [("one", "un")] * 3


def test_two_entries_do_not_get_one_msgid(rewritten):
    entries = 'msgid "猫だ"\nmsgstr "a"\n\nmsgid "chatだ"\nmsgstr "b"\n'
    assert rewritten("a.po", entries) == entries


def test_a_cue_is_never_emptied(rewritten):
    assert rewritten("a.srt", SRT.format("猫"), lambda text: "") == SRT.format("猫")


@pytest.mark.parametrize(
    ("name", "document", "expected"),
    [
        ("a.tmx", TMX.format("猫<ph>x</ph><hi>だ</hi>"), [("猫だ", "é & 猫"), ("", "")]),
        ("a.xlf", XLIFF_1.format("犬"), [("犬犬猫", "猫")]),
        ("a.xlf", XLIFF_2.format("犬"), [("犬犬", "猫")]),
        (
            "a.po",
            'msgid "a cat"\nmsgstr "猫"\n\n#, fuzzy\nmsgid "dog"\nmsgstr "猫"\n',
            [("猫", "a cat"), ("", "dog")],
        ),
    ],
    ids=lambda value: "",
)
def test_pairs(paired, name, document, expected):
    assert paired(name, document) == expected


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.tmx", TMX.format("<b>"), "a.tmx:6: this is not well-formed"),
        ("a.tmx", TMX.format("&nbsp;"), "a.tmx:6: &nbsp; is not defined"),
        ("a.tmx", TMX.replace("JA-jp", "ko").replace('"ja"', '"ko"'), "only in fr, ko"),
        ("a.tmx", '<!DOCTYPE tmx [<!ENTITY a "b">]><tmx/>', "entity declarations"),
        ("a.tmx", "<html/>", "not TMX"),
        ("a.tmx", TMX.format("<hi>" * 200), "nested"),
        ("a.tmx", TMX.replace("UTF-8", "UTF-16"), "declares the encoding UTF-16"),
        ("a.xlf", XLIFF_1.replace('"ja"', '"en"'), "neither side .* en and fr"),
        ("a.po", 'msgid "猫"\nmsgstr ""\n猫\n', "a.po:3: this is not a valid PO file"),
        ("a.srt", "1\n00:00:01,000 --> x\n猫\n", "a.srt:2: this time code"),
        ("a.srt", "猫\n", "a.srt:1: this is not SRT"),
    ],
    ids=lambda value: "",
)
def test_a_fault_is_named(rewritten, name, text, message):
    with pytest.raises(PretransError, match=message):
        rewritten(name, text)
