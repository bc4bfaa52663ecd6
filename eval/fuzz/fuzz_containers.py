"""Fuzz the readers of XLSX and Parquet: no crash, and a sound file stays sound.

    python eval/fuzz/fuzz_containers.py [--runs 2000] [--seed 0]

Changing bytes at random would only break their checksums, so this changes what is inside them.
"""

import argparse
import io
import re
import tempfile
import traceback
import zipfile
from collections import Counter
from contextlib import suppress
from copy import deepcopy
from pathlib import Path
from random import Random
from typing import Any
from xml.etree import ElementTree

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont

from pretrans import PretransError
from pretrans.files.corpus.options import CorpusOptions
from pretrans.files.corpus.reader import read_pairs, read_source_batches
from pretrans.files.glossary.reader import read_glossary
from pretrans.files.languages import Languages

LANGUAGES = Languages("ja", "fr")
VALUES = [
    "", "0", "-1", "1", "2", "1.5", "1e999", "9" * 30, "A0", "A1", "B3", "XFD1048576", "ZZZZ1",
    "A1:B3", "A1:XFD1048576", "s", "str", "inlineStr", "b", "e", "d", "n", "hidden", "rId1", "../x",
    "猫", "=猫", "_x000D_猫_x005F_", " 猫\n<&>", "ja", "fr", "$A$2",
]  # fmt: skip
TEXTS = ["猫だ", "猫<b>だ</b>", "", None, "chat", "犬\n猫"]


def workbook_parts() -> dict[str, bytes]:
    """Return the members of a workbook with two sheets, fonts, a formula and merged cells."""
    book = openpyxl.Workbook()
    for sheet in (book.worksheets[0], book.create_sheet("二")):
        for row in (["ja", "fr", "n"], ["猫だ", "chat", 1], ["=A2", "a", True], ["犬", "chien"]):
            sheet.append(row)
        sheet.append([CellRichText("猫", TextBlock(InlineFont(b=True), "だ")), "matou"])
        sheet.merge_cells("C4:C5")
    book.save(file := io.BytesIO())
    with zipfile.ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def changed_xml(data: bytes, chance: Random) -> bytes:
    root = ElementTree.fromstring(data)
    for _ in range(chance.randint(1, 3)):
        elements = list(root.iter())
        element, other = chance.choices(elements, k=2)
        match chance.randrange(6):
            case 0 if len(element):
                element.remove(chance.choice(list(element)))
            case 1 if len(element):
                element.insert(0, deepcopy(chance.choice(list(element))))
            case 2:
                element.append(deepcopy(other))
            case 3 if element.attrib:
                del element.attrib[chance.choice(sorted(element.attrib))]
            case 4:
                element.text = chance.choice(VALUES)
            case _:
                element.set(chance.choice([*sorted(element.attrib), "t"]), chance.choice(VALUES))
    changed: bytes = ElementTree.tostring(root, chance.choice(["utf-8", "utf-8", "utf-16"]))
    return changed


def random_workbook(parts: dict[str, bytes], chance: Random) -> bytes:
    read = [name for name in parts if re.search("sheet|Strings|workbook|Types", name)]
    chosen = chance.choice([*read, *(name for name in read if "sheets/" in name)] * 4 + [*parts])
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, data in parts.items():
            if name != chosen or chance.random() > 0.03:
                archive.writestr(name, changed_xml(data, chance) if name == chosen else data)
    return file.getvalue()


def random_column(rows: int, chance: Random, depth: int = 0) -> Any:
    texts = chance.choices(TEXTS, k=rows)
    match chance.randrange(9 if depth < 2 else 8):
        case 0:
            return pa.array(texts, pa.string()).dictionary_encode()
        case 1:
            return pa.array([[text] for text in texts], pa.list_(pa.string()))
        case 2:
            kind = chance.choice([pa.int64(), pa.timestamp("ns"), pa.float32(), pa.duration("s")])
            return pa.array(chance.choices([0, 1, None, 2**23], k=rows), kind)
        case 3:
            return pa.array(chance.choices([b"\xff", None], k=rows), pa.binary())
        case 8:
            names = random_names(chance)
            fields = [random_column(rows, chance, depth + 1) for _ in names]
            missing = pa.array([text is None for text in texts], pa.bool_())
            return pa.StructArray.from_arrays(fields, names, mask=missing)
    return pa.array(texts, chance.choice([pa.string(), pa.large_string()]))


def random_names(chance: Random) -> list[str]:
    return [*chance.choices(["fr", "ja", "t", "t.ja", ""], k=chance.randrange(3)), "ja"][::-1]


def random_parquet(chance: Random) -> bytes:
    rows, names = chance.randrange(6), random_names(chance)
    names[0] = chance.choice(["ja", "ja", "t"])
    table = pa.table([random_column(rows, chance) for _ in names], names)
    codec = chance.choice(["NONE", "snappy", "zstd", "lz4", "gzip"])
    pq.write_table(table, file := io.BytesIO(), chance.randint(1, 4), compression=codec)
    return file.getvalue()


def damaged(data: bytes, chance: Random) -> bytes:
    at = chance.randrange(len(data))
    return data[:at] + chance.randbytes(1) + data[at + 1 :] * (chance.random() < 0.9)


def rewrite(path: Path) -> tuple[bytes, list[str]]:
    data, texts = b"", []
    for batch in read_source_batches(path, CorpusOptions(), LANGUAGES):
        texts += (outputs := [text.replace("猫", "犬") for text in batch.texts])
        data += batch.render(outputs)
    return data, texts


def try_file(path: Path) -> str:
    """Return whether the file was read or refused. Any other outcome raises."""
    with suppress(PretransError):
        list(read_pairs(path, languages=LANGUAGES))
    if path.suffix == ".xlsx":
        with suppress(PretransError):
            read_glossary(path, LANGUAGES)
    try:
        output, texts = rewrite(path)
    except PretransError:
        return "refused"
    # One letter changed for another, so the new file must read as the old one did.
    (copy := path.with_stem("output")).write_bytes(output)
    assert rewrite(copy)[1] == texts
    return "read"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=2000, help="files of each format")
    parser.add_argument("--seed", type=int, default=0, help="that of the first run")
    arguments, parts, outcomes = parser.parse_args(), workbook_parts(), Counter[str]()
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(arguments.seed, arguments.seed + arguments.runs):
            chance = Random(seed)
            files = {"xlsx": random_workbook(parts, chance), "parquet": random_parquet(chance)}
            for suffix, data in files.items():
                path = Path(folder, f"input.{suffix}")
                path.write_bytes(damaged(data, chance) if chance.random() < 0.2 else data)
                try:
                    outcomes[f"{suffix} {try_file(path)}"] += 1
                except Exception:
                    outcomes["faults"] += 1
                    print(f"--seed {seed}, {suffix}: {traceback.format_exc(-2)}", flush=True)
    print(dict(outcomes))
    raise SystemExit(outcomes["faults"] > 0)


if __name__ == "__main__":
    main()
