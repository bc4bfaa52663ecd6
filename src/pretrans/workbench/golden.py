"""Golden files: sentences, each with the output expected of it at some levels.

# A comment.
1910年3月3日に生まれた。
    C0  1910 年 3 月 3 日 に 生まれ た 。
    C1  3 mars 1910 に 生まれ た 。
"""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from pretrans.errors import PretransError
from pretrans.files.access import writing_text
from pretrans.files.lines import read_text
from pretrans.program.model import LEVELS

SUFFIX = ".golden"
MAX_LINE = 10_000  # characters; showing a difference takes time that grows with the square
# A level is indented, or has a colon or a tab after it. Any other line is a sentence.
LEVEL_LINE = re.compile(r"(?:\s+|(?=..[:：\t]))([Cc][0-9])(?:[:：]|(?=\s)|$)(.*)")


class Expected(NamedTuple):
    output: str
    line: int


class Sentence(NamedTuple):
    text: str
    line: int
    expected: dict[str, Expected]


def golden_files(paths: Iterable[Path]) -> list[Path]:
    """The files named, and those directly in the folders named."""
    files = []
    for path in paths:
        if path.is_dir():
            inside = (file for file in path.iterdir() if not file.name.startswith("."))
            files += sorted(file for file in inside if file.suffix.lower() == SUFFIX)
        elif path.suffix.lower() == SUFFIX:
            files.append(path)
        else:
            raise PretransError(f"a golden file's name ends in {SUFFIX}", path)
    return files


def read_golden(path: Path) -> list[Sentence]:
    return _sentences(_lines(path)[0], path)


def accept(path: Path, outputs: Mapping[str, Mapping[str, str]]) -> None:
    """Sets the outputs of these sentences, by level. Every other line stays as it is now."""
    lines, ending = _lines(path)
    for sentence in reversed(_sentences(lines, path)):
        new = {
            level: f"    {level}  {output}".rstrip()
            for level, output in outputs.get(sentence.text, {}).items()
        }
        for level in new.keys() & sentence.expected.keys():
            lines[sentence.expected[level].line - 1] = new[level]
        if new and not sentence.expected:
            after = lines[sentence.line : sentence.line + 1]
            lines[sentence.line : sentence.line] = [*new.values(), *[""] * bool(after and after[0])]
    _sentences(lines, path)  # never write what could not be read back
    with writing_text(path) as file:
        file.writelines(line + ending for line in lines)


def _lines(path: Path) -> tuple[list[str], str]:
    try:
        text = "".join(read_text(path, "utf-8"))
    except PretransError as error:
        raise PretransError(
            "this is not UTF-8. Save the file as UTF-8.", path, error.line
        ) from None
    *lines, last = re.split(r"\r\n?|\n", text)
    return [*lines, last] if last else lines, "\r\n" if "\r\n" in text else "\n"


def _sentences(lines: list[str], path: Path) -> list[Sentence]:
    sentences: list[Sentence] = []
    for number, line in enumerate(lines, 1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        if len(line) > MAX_LINE:
            raise PretransError(f"a line may have {MAX_LINE:,} characters.", path, number)
        if not (given := LEVEL_LINE.fullmatch(line)):
            sentences.append(Sentence(line.strip().removeprefix("\\"), number, {}))
            continue
        level = given[1].upper()
        if level not in LEVELS:
            raise PretransError(
                f"there is no level {level}: use {', '.join(LEVELS)}.", path, number
            )
        if not sentences:
            raise PretransError("write the sentence on a line above its outputs.", path, number)
        if earlier := sentences[-1].expected.get(level):
            raise PretransError(f"line {earlier.line} already gives {level}.", path, number)
        sentences[-1].expected[level] = Expected(" ".join(given[2].split()), number)
    return sentences
