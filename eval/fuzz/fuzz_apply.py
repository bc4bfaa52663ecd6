"""Fuzz `apply` with the shipped pack: no crash, no hang, and no text lost.

python eval/fuzz/fuzz_apply.py -max_total_time=600 -timeout=30
"""

import json
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["pretrans"]):
    import pretrans
    from pretrans.batch.job import Job
    from pretrans.files.lines import read_lines

PACK = pretrans.load("ja-fr")
FOLDER = tempfile.TemporaryDirectory()
INPUT = Path(FOLDER.name, "input")
SEEDS = [
    "ｶﾞｲﾄﾞ\0か\u3099\u2028葛\U000e0100\ufeff゛ﾟ\r\n\t 一",
    '<b>三千</b>五百万円 <a href="x">法</a>律<br/>',
]


def squeeze(text: str) -> str:
    return "".join(text.replace("\ufeff", "").replace("\u200b", "").split())


def check_lines(lines: list[str]) -> None:
    def convert(format_: str) -> list[str]:
        return Job(PACK, "C4", format_, "replace").run(lines).outputs

    records, tokens = map(json.loads, convert("jsonl")), convert("tokens")
    for line, record, tokenised in zip(lines, records, tokens, strict=True):
        source, rebuilt, at = record["source"], "", 0
        assert source == line
        for edit in record["edits"]:
            assert at <= edit["start"] < edit["end"] <= len(source)
            rebuilt, at = rebuilt + source[at : edit["start"]] + edit["output"], edit["end"]
        assert squeeze(rebuilt + source[at:]) == squeeze(record["output"]) == squeeze(tokenised)


def test_one_input(data: bytes) -> None:
    INPUT.write_bytes(data.decode(errors="ignore").encode() if len(data) % 8 else data)
    try:
        lines = list(read_lines(INPUT))
    except pretrans.PretransError:
        return
    check_lines(lines)
    Job(PACK, "C4", "text", "append").run(lines)


if __name__ == "__main__":
    (corpus := Path(FOLDER.name, "corpus")).mkdir()
    examples = [example.text for rule in PACK.program.rules for example in rule.examples]
    for index, seed in enumerate([*SEEDS, *examples]):
        (corpus / str(index)).write_text(seed, "utf-8")
    atheris.Setup([*sys.argv, "-max_len=3000", str(corpus)], test_one_input)
    atheris.Fuzz()
