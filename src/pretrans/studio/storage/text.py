"""Text as it is on disk, and as the editor holds it: with line feeds only and no BOM."""

import re
from collections import Counter
from pathlib import Path

from pretrans.errors import PretransError
from pretrans.studio.storage.merge import split_lines, unchanged_lines

MAX_FILE = 16 * 2**20  # bytes
BOM = "\ufeff"
LINE_END = re.compile(r"\r\n?|\n")


def read_exactly(path: Path) -> str | None:
    """Return a UTF-8 file's text with its BOM and line ends, or None if there is no such file."""
    if not path.is_file():
        return None
    if path.stat().st_size > MAX_FILE:
        raise PretransError(f"The studio opens files of up to {MAX_FILE >> 20} MB.", path.name)
    try:
        return path.read_bytes().decode("utf-8")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise PretransError("This is not UTF-8. Save the file as UTF-8.", path.name, line) from None


def for_editor(on_disk: str | None) -> str:
    """Return a file's text without its BOM and with line feeds. A missing file is empty."""
    text = (on_disk or "").removeprefix(BOM)
    return LINE_END.sub("\n", text) if "\r" in text else text


def for_disk(text: str, on_disk: str | None) -> str:
    """Return the editor's `text` with the BOM and the line ends of the file that it replaces."""
    on_disk = on_disk or ""
    bom = BOM if on_disk.startswith(BOM) else ""
    if "\r" not in on_disk:
        return bom + text
    ends = LINE_END.findall(on_disk)
    [(usual, _)] = Counter(ends).most_common(1)
    lines = split_lines(text)
    kept = unchanged_lines(split_lines(for_editor(on_disk)), lines)
    own_end = {new: ends[old] for old, new in kept.items() if old < len(ends)}
    exact = "".join(line.replace("\n", own_end.get(n, usual)) for n, line in enumerate(lines))
    # A lone CR that comes to stand before a lone LF would read as one line end.
    return bom + (exact if LINE_END.sub("\n", exact) == text else text.replace("\n", usual))
