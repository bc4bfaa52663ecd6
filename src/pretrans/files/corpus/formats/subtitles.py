"""SRT and WebVTT: the text of each cue is rewritten, and every other line is copied.

The libraries for subtitles write a file anew, and lose its notes, cue settings or numbering.
"""

import html
import re
from collections.abc import Iterator
from functools import partial
from itertools import groupby

from pretrans.errors import PretransError
from pretrans.files.corpus.codes import coded_passage, keeping_wide, split_codes
from pretrans.files.corpus.options import CorpusFile
from pretrans.files.corpus.passages import PAUSE, Batch, Passage, batched
from pretrans.files.languages import script_share
from pretrans.files.tables.reader import lines_with_ends

MAX_CUE_LINES = 1000
TIME = r"\d++(?::\d++){1,2}+(?:[,.:]\d++)?"
TIMING = re.compile(rf"\s*+{TIME}\s*+-++>\s*+{TIME}")
CODES = re.compile(
    r"(?P<LINE_BREAK>(?:(?<![ \t])[ \t]++)?(?:\r?\n|\\[Nn])[ \t]*+)"
    r"|(?P<MARKUP><rt>[^<]*+</rt>|</?[A-Za-z\d][^<>\n]*+>|\{\\[^{}\n]*+\}|&(?:lrm|rlm|nbsp);)"
)


def batches(corpus: CorpusFile) -> Iterator[Batch]:
    """Yield the text of each cue, which rules read as one sentence across its lines."""
    return batched(_parts(corpus))


def _parts(corpus: CorpusFile) -> Iterator[str | Passage]:
    bom, lines = lines_with_ends(corpus.path, corpus.options.encoding)
    if bom:
        yield bom
    cue: list[str] | None = None  # the lines of text after a time code
    number = start = stray = 0  # `stray` is the first line of text before any time code
    for line in lines:
        if not line:
            yield PAUSE
            continue
        number += 1
        is_timing = bool(TIMING.match(line))
        if "-->" in line and not is_timing and line.lstrip()[:1].isdigit():
            message = "this time code is not of the form 00:00:01,000 --> 00:00:02,500"
            raise PretransError(message, corpus.name, number)
        if cue is not None and line.strip() and not is_timing:
            cue.append(line)
            if len(cue) > MAX_CUE_LINES:
                message = f"this cue is over the limit of {MAX_CUE_LINES:,} lines"
                raise PretransError(message, corpus.name, start)
            continue
        if cue:
            # Where no blank line parts two cues, the next one's number stands last.
            counter = [cue.pop()] if is_timing and cue[-1].strip().isdigit() else []
            yield from _cue(cue, start, corpus)
            yield from counter
        cue = [] if is_timing else None
        start = number + 1 if is_timing else start
        stray = stray or (number if line.strip() and not line.startswith("WEBVTT") else 0)
        yield line
    if cue:
        yield from _cue(cue, start, corpus)
    if stray and not start and corpus.format == "srt":
        raise PretransError("this is not SRT: it has no time code", corpus.name, stray)


def _cue(lines: list[str], first: int, corpus: CorpusFile) -> Iterator[str | Passage]:
    """In a cue of two languages, the lines that are in another script are copied."""
    words = (_unescape(CODES.sub("", line)) for line in lines)
    shares = [script_share([text], corpus.source_language) for text in words]
    foreign = [share == 0 and 1 in shares for share in shares]
    for is_foreign, group in groupby(enumerate(lines), lambda item: foreign[item[0]]):
        indexes, texts = zip(*group, strict=True)
        written = "".join(texts)
        text = written.rstrip("\r\n")
        if is_foreign:
            yield written
        else:
            yield _passage(first + indexes[0], text, corpus.format == "vtt")
            yield written[len(text) :]


def _passage(line: int, written: str, is_vtt: bool) -> Passage:
    parts = list(split_codes(written, CODES))
    if is_vtt:
        unescaped = (_unescape(part) if isinstance(part, str) else part for part in parts)
        passage = coded_passage(line, written, unescaped, partial(html.escape, quote=False))
    else:
        wide = keeping_wide("<>{}", parts)
        passage = coded_passage(line, written, parts, lambda text: text.translate(wide))

    def write(output: str) -> str:
        """A blank line would end the cue, and an arrow would start another."""
        new = passage.write(output)
        harms = any(not part.strip() or TIMING.match(part) for part in new.split("\n"))
        return written if harms else new

    return passage._replace(write=write)


def _unescape(text: str) -> str:
    return re.sub(r"&#?\w{1,32};", lambda entity: html.unescape(entity[0]), text)
