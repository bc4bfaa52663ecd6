"""Telling from its first lines that an input is not running text in the pack's language."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from pretrans.files.languages import CODES, JAPANESE, LETTER, Languages, reads_as, script_share

SAMPLE_LINES = 200
FEWEST_SENTENCES = 5  # from which a text is judged to be in another language
AS_TEXT = "If it is plain text after all, use --input-format text"
CONLLU = re.compile(
    r"# ?(sent_id|text|global\.columns|generator) ?=|# ?newdoc\b|1(-\d+)?(\t[^\t]+){9}$"
)
SEPARATORS = {"\t": "tabs", ",": "commas", ";": "semicolons"}
TIME_CODE = r"[\d:]+[,.]\d+ *--> *[\d:]+"
# How a format starts, with its name in messages and its name for --input-format.
OPENINGS = [
    (r"(<[?!][^>]*>\s*)*<tmx\b", "TMX", "tmx"),
    (r"(<[?!][^>]*>\s*)*<xliff\b", "XLIFF", "xliff"),
    (r"<\?xml\s|(?i:<!doctype\s|<html\b)", "an XML or HTML document", ""),
    (r"WEBVTT\b", "WebVTT", "vtt"),
    (rf"(\d+\s+)?{TIME_CODE}", "SRT", "srt"),
    (r'(#.*\n\s*)*+(msgid|msgctxt) +"', "a PO file", "po"),
    (r"\[Script Info\]", "ASS subtitles", ""),
    (r"\{\\rtf", "RTF", ""),
    (
        r'(?=.*[\[\]{},] *(\n|$))((\[\s*)?\{\s*"[^"\n]*"\s*:|\[\s*(\[\s*)?"[^\n]*"\s*[,\]])',
        "JSON",
        "",
    ),
]


def is_conllu(lines: Sequence[str]) -> bool:
    """Return whether a file that starts with `lines` is CoNLL-U."""
    return bool(CONLLU.match(next((line for line in lines if line.strip()), "")))


def other_format(lines: Sequence[str], language: str | None) -> str | None:
    """Return a message if a file that starts with `lines` is plainly not running text."""
    filled = [line for line in lines if line.strip()]
    if filled and _is_record(filled[0]):
        return f"this is JSON. Name the field that holds the source text with --field. {AS_TEXT}"
    start = "\n".join(line[:1000] for line in filled).lstrip()
    for opening, name, format in OPENINGS:
        if re.match(opening, start):
            advice = f"Use --input-format {format}" if format else "Save its text in another format"
            return f"this is {name}, not running text. {advice}. {AS_TEXT}"
    for separator, name in SEPARATORS.items():
        if is_table(filled, separator, language):
            option = "--column" if separator == "\t" else "--input-format csv"
            return f"this is a table with {name} between its columns. Use {option}. {AS_TEXT}"
    return None


def in_other_language(texts: Sequence[str], languages: Languages) -> bool:
    """Return whether `texts` have several sentences, in another script or the target language."""
    sentences = sum(
        len(text.split(None, 3)) > 3 or len(JAPANESE.findall(text[:100])) > 10 for text in texts
    )
    return sentences >= FEWEST_SENTENCES and (
        script_share(texts, languages.source) == 0
        or (languages.share_a_script and reads_as(texts, languages.target))
    )


def _is_record(line: str) -> bool:
    with suppress(ValueError, RecursionError):
        return line.lstrip().startswith("{") and bool(json.loads(line))
    return False


def is_table(lines: Sequence[str], separator: str, language: str | None) -> bool:
    """Return whether `separator` plainly parts columns in `lines`, and is no part of sentences."""
    rows = [line[:5000].strip("\r\n").split(separator) for line in lines if line.strip()]
    if not rows:
        return False
    headings = {CODES.get(cell.strip(' "').lower(), cell.strip(' "').lower()) for cell in rows[0]}
    if len(headings.intersection(CODES)) > 1 or {"source", "target"} <= headings:
        return all(len(cell.split()) <= 2 for cell in rows[0])
    widths = Counter(sum(bool(cell.strip()) for cell in cells) for cells in rows)
    width, count = widths.most_common(1)[0]
    if separator == "\t" and width > 1 and count >= max(3, 0.8 * len(rows)):
        return True
    bilingual = sum(_is_bilingual(cells, language) for cells in rows)
    return bilingual >= max(0.7 * len(rows), 1 if separator == "\t" else 3)


def _is_bilingual(cells: list[str], language: str | None) -> bool:
    """Whether one cell is in the language's script, and another has words in a different one."""
    shares = [script_share([cell], language) for cell in cells[:50]]
    return 1 in shares and any(
        share == 0 and len(re.findall(LETTER, cell)) >= 4
        for cell, share in zip(cells, shares, strict=False)
    )
