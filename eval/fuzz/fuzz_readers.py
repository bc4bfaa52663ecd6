"""Fuzz the readers of text formats: no crash, no hang, and a sound file stays sound.

python eval/fuzz/fuzz_readers.py -max_total_time=600 -timeout=30
"""

import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["pretrans.files"]):
    from pretrans.files.corpus.formats import delimited, jsonl, po, subtitles, tmx, xliff  # noqa: F401
    from pretrans.files.corpus.options import CorpusOptions
    from pretrans.files.corpus.reader import read_pairs, read_source_batches
    from pretrans.files.glossary import json_terms, po_terms, tbx  # noqa: F401
    from pretrans.files.glossary.reader import read_glossary
    from pretrans.files.languages import Languages
    from pretrans.files.tables.delimited import read_records

from pretrans import PretransError

FOLDER = tempfile.TemporaryDirectory()
INPUT = Path(FOLDER.name, "input")
LANGUAGES = Languages("ja", "fr")
TIMES = "00:00:01,000 --> 00:00:02,000"
# An input's first byte chooses among these options; each has a seed.
READERS = [
    (CorpusOptions(), "猫だ\r\n\t<b>犬</b>\n"),
    (CorpusOptions(format="tsv"), '題\nja\tfr\n"猫""\nだ"\tchat\n\t\n'),
    (CorpusOptions(format="tsv", column="2"), 'a\t猫\t"b\n'),
    (CorpusOptions(format="csv"), '\ufeffsep=;\nfr;ja\r\n"a;b"; "猫"\r\n'),
    (CorpusOptions(format="csv", column="ja"), 'ja,fr\n猫,"a\nb"\n'),
    (CorpusOptions(format="jsonl"), '{"t": {"ja": "猫\\ud800", "fr": "a"}, "n": [1]}\n'),
    (CorpusOptions(field="a.b"), '{"a": {"b": "猫"}, "a.b": null}\n{"a.b": "猫"}\n'),
    (
        CorpusOptions(format="tmx"),
        '<?xml version="1.0" encoding="UTF-8"?><tmx><header srclang="ja"/><tu><tuv lang="ja">'
        '<seg>猫<ph>a</ph><![CDATA[<]]></seg></tuv><tuv lang="fr"><seg/></tuv></tu><tu/></tmx>',
    ),
    (
        CorpusOptions(format="xliff"),
        '<xliff srcLang="ja"><unit><segment><source>猫<g>&lt;</g></source><target/></segment>'
        "</unit><trans-unit><source>猫</source></trans-unit></xliff>",
    ),
    (
        CorpusOptions(format="po"),
        '#, fuzzy\nmsgctxt "a"\nmsgid "猫%d\\n"\n"\\""\nmsgid_plural "猫"\nmsgstr[0] "a"\n',
    ),
    (CorpusOptions(format="srt"), f"1\n{TIMES}\n<i>猫</i>\nchat\n\n2\n{TIMES}\n猫\n"),
    (CorpusOptions(format="vtt"), f"WEBVTT\n\nNOTE a\n\n{TIMES}\n<v a>猫&amp;\n猫\n"),
    # Every input is also read as a glossary, whose format goes by its content.
    (CorpusOptions(), '{"name": "a", "terms": {"猫": ["chat"], "犬": {"fr": "a", "dnt": true}}}'),
    (CorpusOptions(), "ja,fr,Forbidden\n猫,chat,x\n犬,chien,,JA,FR\n"),
    (
        CorpusOptions(),
        '<martif><termEntry><langSet xml:lang="ja"><tig><term>猫</term></tig></langSet><langSet'
        ' xml:lang="fr"><term>a</term><termNote type="usage">x</termNote></langSet></termEntry>'
        "</martif>",
    ),
]


def rewrite(options: CorpusOptions, change: Callable[[str], str]) -> tuple[bytes, list[str]]:
    data, texts = b"", []
    for batch in read_source_batches(INPUT, options, LANGUAGES):
        data += batch.render([change(text) for text in batch.texts])
        texts += batch.texts
    return data, texts


def test_one_input(data: bytes) -> None:
    options = READERS[data[0] % len(READERS) if data else 0][0]
    INPUT.write_bytes(
        data := data[1:].decode(errors="ignore").encode() if len(data) % 8 else data[1:]
    )
    with suppress(PretransError):
        list(read_records(data, "a.csv"))
    with suppress(PretransError):
        read_glossary(INPUT, LANGUAGES)
    with suppress(PretransError):
        list(read_pairs(INPUT, None, options, LANGUAGES, check=True))
    try:
        output, texts = rewrite(options, lambda text: text.replace("猫", "犬"))
    except PretransError:
        return
    if b"\0" in output:  # whose share decides whether a file is binary
        return
    # One letter changed for another, so the new file must read as the old one did.
    INPUT.write_bytes(output)
    again = rewrite(options, str)[1]
    old, new = ([text.replace("猫", "犬").strip() for text in side] for side in (texts, again))
    assert old == new, (data, output, old, new)


if __name__ == "__main__":
    (corpus := Path(FOLDER.name, "corpus")).mkdir()
    for index, (_, seed) in enumerate(READERS):
        (corpus / str(index)).write_bytes(bytes([index]) + seed.encode())
    atheris.Setup([*sys.argv, "-max_len=1000", str(corpus)], test_one_input)
    atheris.Fuzz()
