"""Files as people have them, through `apply` with the shipped pack."""

import csv
import io
import re
import shutil
from pathlib import Path
from xml.etree import ElementTree

import polib
import pytest
from click.testing import CliRunner

from pretrans.commands import main, options

CASES = Path(__file__).with_name("cases")
FORMATS = pytest.mark.parametrize("format", ["text", "tokens"])


@pytest.fixture
def apply(ja_fr, monkeypatch):
    monkeypatch.setattr(options, "load", lambda *_, **__: ja_fr)

    def run(name, format, *arguments):
        command = ["apply", str(CASES / name), "--format", format, "-q", *arguments]
        result = CliRunner().invoke(main, command, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.stdout

    return run


def segments(document):
    return [found.replace(" ", "") for found in re.findall('"ja"><seg>(.*?)</seg>', document)]


@FORMATS
def test_a_csv_file_in_place(apply, tmp_path, format):
    path = shutil.copy(CASES / "pairs.csv", tmp_path)
    assert apply(path, format, "-o", path) == ""
    header, row = csv.reader(io.StringIO(Path(path).read_text(encoding="utf-8")))
    assert (header, row[1]) == (["ja", "fr"], "Il a payé 1,500 euros.")
    assert row[0].startswith("dictionnaire")


@FORMATS
def test_xliff(apply, format):
    root = ElementTree.fromstring(apply("units.xlf", format))
    assert root.findtext(".//{*}source").replace(" ", "") == "dictionnaire&loi<300円"
    assert root.findtext(".//{*}target") == "Il a payé 1,500 euros."


@FORMATS
def test_subtitles(apply, format):
    number, times, text = apply("film.srt", format).splitlines()
    assert (number, times) == ("1", "00:00:01,000 --> 00:00:02,500")
    assert text.replace(" ", "").startswith("dictionnaireを300円")


@FORMATS
def test_po(apply, format):
    [entry] = polib.pofile(apply("messages.po", format))
    assert entry.msgstr == "Il a payé 1,500 euros pour %d livres."
    assert re.match("dictionnaire ?を ?%d ?冊", entry.msgid)


@FORMATS
@pytest.mark.parametrize(
    ("name", "french"),
    [("french-source.tmx", "1,500 euros, version 2.5 : l’été."), ("utf16.tmx", "C’est 300 yens.")],
)
def test_the_japanese_side_of_a_tmx(apply, format, name, french):
    output = apply(name, format)
    assert segments(output) == ["300円です."]
    assert french in output
    assert 'encoding="UTF-8"' in output


@FORMATS
def test_a_span_across_a_tag_stays(apply, format):
    source = (CASES / "inline.tmx").read_text(encoding="utf-8")
    assert segments(apply("inline.tmx", format, "--level", "C1")) == segments(source)
    assert "<hi>勉強</hi>" in segments(apply("inline.tmx", format))[3]
