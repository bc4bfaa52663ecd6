"""Golden files: sentences, each with the output expected of it at some levels.

# A comment.
1910年3月3日に生まれた。
    C0  1910 年 3 月 3 日 に 生まれ た 。
    C1  3 mars 1910 に 生まれ た 。
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from pretrans.errors import PretransError
from pretrans.files.access import writing_text
from pretrans.files.lines import read_text
from pretrans.program.levels import is_level

SUFFIX = ".golden"
MAX_LINE = 10_000  # characters; showing a difference takes time that grows with the square
# A level is indented, or has a colon or a tab after it. Any other line is a sentence.
LEVEL_LINE = re.compile(r"(?:\s+|(?=.[0-9][:：\t]))([Cc][0-9]{1,4})(?:[:：]|(?=\s)|$)(.*)")


class Expected(NamedTuple):
    """The output that a sentence should have at one level, and the line that says so."""

    output: str
    line: int


class GoldenSentence(NamedTuple):
    """A sentence of a golden file, and the line that it is on."""

    text: str
    line: int
    expected: dict[str, Expected]  # by level


def golden_files(paths: Iterable[Path]) -> list[Path]:
    """Return the golden files among `paths`, and those directly in the folders among them."""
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


def read_golden(
    path: Path, text: str | None = None, levels: Sequence[str] = ()
) -> list[GoldenSentence]:
    """Return the sentences of a golden file.

    `text` is its unsaved text, if any. If `levels` are given, any other level in it is an error.
    """
    return _sentences(_lines(_read(path) if text is None else text), path, levels)


def accept(path: Path, outputs: Mapping[str, Mapping[str, str]]) -> None:
    """Write `outputs`, by sentence and then by level, into a golden file."""
    text = with_outputs(_read(path), path, outputs)
    with writing_text(path) as file:
        file.write(text)


def with_outputs(
    text: str, path: Path, outputs: Mapping[str, Mapping[str, str]], add: bool = False
) -> str:
    """Return the text of the golden file at `path`, with `outputs` by sentence and then by level.

    A sentence that has no outputs yet gets them all, and another only those at the levels that it
    lists. With `add`, the levels and sentences that the file lacks are added too. Every other line
    stays as it is.
    """
    lines = _lines(text)
    known = {sentence.text for sentence in _sentences(lines, path)}
    for new_text in (each for each in outputs if add and each.strip() not in known):
        lines += [*[""] * bool(lines and lines[-1].strip()), _escaped(new_text.strip())]
    outputs = {sentence.strip(): levels for sentence, levels in outputs.items()}
    for sentence in reversed(_sentences(lines, path)):
        new = {
            level: f"    {level}  {output}".rstrip()
            for level, output in outputs.get(sentence.text, {}).items()
        }
        for level in new.keys() & sentence.expected.keys():
            lines[sentence.expected[level].line - 1] = new.pop(level)
        if new and (add or not sentence.expected):
            end = max([sentence.line, *(each.line for each in sentence.expected.values())])
            gap = [""] * any(lines[end : end + 1])
            lines[end:end] = [*new.values(), *gap]
    _sentences(lines, path)  # never write what could not be read back
    ending = "\r\n" if "\r\n" in text else "\n"
    return "".join(line + ending for line in lines)


def _escaped(sentence: str) -> str:
    """Return a sentence as a line that cannot be taken for a comment or an output."""
    if "\n" in sentence or "\r" in sentence:
        raise PretransError("a sentence in a golden file must be on one line.")
    special = sentence.startswith(("#", "\\")) or LEVEL_LINE.fullmatch(sentence)
    return f"\\{sentence}" if special else sentence


def _read(path: Path) -> str:
    try:
        return "".join(read_text(path, "utf-8"))
    except PretransError as error:
        message = "this is not UTF-8. Save the file as UTF-8."
        raise PretransError(message, path, error.line) from None


def _lines(text: str) -> list[str]:
    *lines, last = re.split(r"\r\n?|\n", text)
    return [*lines, last] if last else lines


def _sentences(lines: list[str], path: Path, levels: Sequence[str] = ()) -> list[GoldenSentence]:
    sentences: list[GoldenSentence] = []
    for number, line in enumerate(lines, 1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        if len(line) > MAX_LINE:
            raise PretransError(f"a line may have {MAX_LINE:,} characters.", path, number)
        if not (given := LEVEL_LINE.fullmatch(line)):
            sentences.append(GoldenSentence(line.strip().removeprefix("\\"), number, {}))
            continue
        level = given[1].upper()
        if not is_level(level) or (levels and level not in levels):
            known = f" Its levels are {', '.join(levels)}." if levels else ""
            raise PretransError(f"the pack has no level {level}.{known}", path, number)
        if not sentences:
            raise PretransError("write the sentence on a line above its outputs.", path, number)
        if earlier := sentences[-1].expected.get(level):
            raise PretransError(f"line {earlier.line} already gives {level}.", path, number)
        sentences[-1].expected[level] = Expected(" ".join(given[2].split()), number)
    return sentences
