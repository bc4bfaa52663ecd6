"""Fuzz `apply` with the shipped pack: no crash, no hang, and no text lost.

python eval/fuzz/fuzz_apply.py -max_total_time=600 -timeout=30
"""

import json
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["pretrans"]):
    from pretrans.files.corpus.batches import column_batches, field_batches, line_batches

    import pretrans
    from pretrans.batch.job import Job
    from pretrans.files.corpus.tmx import tmx_batches

PACK = pretrans.load("ja-fr")
FOLDER = tempfile.TemporaryDirectory()
INPUT = Path(FOLDER.name, "input")
SEEDS = [
    "ｶﾞｲﾄﾞ\0か\u3099\u2028葛\U000e0100\ufeff゛ﾟ\r\n\t 一",
    '{"a": {"b": "百万\\ud800"}, "a.b": null}\n',
    "a\t百万\t\n",
    '<tmx><header srclang="ja"/><tu><tuv lang="ja">'
    "<seg>百<ph/>円<![CDATA[。]]></seg></tuv></tu></tmx>",
]


def squeeze(text: str) -> str:
    return "".join(text.replace("\ufeff", "").replace("\u200b", "").split())


def check_lines(data: bytes) -> None:
    def convert(format_: str) -> list[str]:
        job = Job(PACK, "C4", format_, "replace")
        output = b"".join(job.run(batch).data for batch in line_batches(INPUT, "utf-8"))
        return output.decode().split("\n")[:-1]

    records, tokens = map(json.loads, convert("jsonl")), convert("tokens")
    text = data.decode("utf-8-sig")
    end = "\r" if "\n" not in text and text.count("\r") > 1 else "\n"
    lines = text.removesuffix(end).split(end) if text else []
    for line, record, tokenised in zip(lines, records, tokens, strict=True):
        source, rebuilt, at = record["source"], "", 0
        assert source == line.removesuffix("\r")
        for edit in record["edits"]:
            assert at <= edit["start"] < edit["end"] <= len(source)
            rebuilt, at = rebuilt + source[at : edit["start"]] + edit["output"], edit["end"]
        assert squeeze(rebuilt + source[at:]) == squeeze(record["output"]) == squeeze(tokenised)


def test_one_input(data: bytes) -> None:
    INPUT.write_bytes(data := data.decode(errors="ignore").encode() if len(data) % 8 else data)
    try:
        check_lines(data)
    except pretrans.PretransError as error:
        assert "--encoding" in str(error)
    job = Job(PACK, "C4", "text", "append")
    for reader, choice in [(column_batches, "2"), (field_batches, "a.b"), (tmx_batches, "ja")]:
        try:
            for batch in reader(INPUT, "utf-8", choice):
                job.run(batch)
        except pretrans.PretransError as error:
            assert str(error)


if __name__ == "__main__":
    (corpus := Path(FOLDER.name, "corpus")).mkdir()
    examples = [example.text for rule in PACK.program.rules for example in rule.examples]
    for index, seed in enumerate([*SEEDS, *examples]):
        (corpus / str(index)).write_text(seed, "utf-8")
    atheris.Setup([*sys.argv, "-max_len=3000", str(corpus)], test_one_input)
    atheris.Fuzz()
