"""Bytes to text, and text to lines. Only a line feed ends a line, so parallel files stay aligned.

A byte order mark decides the encoding. Without one it is the `encoding` given, or else UTF-8.
"""

import codecs
import io
import os
import re
import select
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain, zip_longest
from typing import TypeVar

import webencodings

from pretrans.errors import PretransError
from pretrans.files.access import FilePath, display_name, is_regular, reading

T = TypeVar("T")

MAX_LINE = 16 * 2**20  # characters
FIRST_BLOCK, BLOCK = 2**16, 2**20  # bytes; small brings the first line sooner, large is faster
# A pipe has paused if nothing follows a small write at once, or a larger one within this time.
SMALL_WRITE, PAUSE_SECONDS = 2**12, 0.02
BOM = "\ufeff"
# How files that are not text start, and what to tell their user.
NOT_TEXT = {
    rb"PK\x03\x04": "a zip archive or an Office file. Unpack an archive; name a workbook .xlsx",
    rb"\xd0\xcf\x11\xe0": "an old Office file, or one with a password. Save it as .xlsx or text",
    rb"%PDF-\d": "a PDF. Save its text as a text file",
    rb"PAR1\x15": "Parquet. Name it .parquet",
    rb"\x1f\x8b": "compressed with gzip. Unpack it, or end its name in .gz",
    rb"\xfd7zXZ": "compressed with xz. Unpack it, or end its name in .xz",
    rb"BZh\d1AY&SY": "compressed with bzip2. Unpack it, or end its name in .bz2",
    rb"\x28\xb5\x2f\xfd": "compressed with zstd. Unpack it, or end its name in .zst",
    rb"(?s).{257}ustar[\0 ]": "a tar archive. Unpack it",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a": "an image",
}
BINARY = (
    "this is a binary file, not text."
    " If it is UTF-16 or UTF-32, name that with --encoding (such as utf-16-le)"
)


def read_batches(path: FilePath | None, encoding: str | None = None) -> Iterator[list[str]]:
    """Yield the lines of a file without their LF or CRLF, in batches of what has arrived.

    An empty batch says that a pipe has paused, so whatever is being held back should go out.
    """
    for lines in split_lines(read_text(path, encoding), display_name(path)):
        yield [line.removesuffix("\r") for line in lines]


def read_lines(path: FilePath | None, encoding: str | None = None) -> Iterator[str]:
    """Yield the lines of a file, or of standard input for None, without their LF or CRLF."""
    return chain.from_iterable(read_batches(path, encoding))


def read_parallel(
    source: FilePath, target: FilePath, encoding: str | None = None
) -> Iterator[tuple[str, str]]:
    """Yield pairs of lines. Files of unequal length are refused once the shorter one ends."""
    return in_step(read_lines(source, encoding), read_lines(target, encoding), source, target)


def in_step(
    sources: Iterable[T], targets: Iterable[T], source: FilePath, target: FilePath
) -> Iterator[tuple[T, T]]:
    """Yield the items of the files `source` and `target` in pairs, refusing unequal numbers."""
    pairs = zip_longest(sources, targets)
    for count, (left, right) in enumerate(pairs):
        if left is None or right is None:
            longer = count + 1 + sum(1 for _ in pairs)
            counts = (count, longer) if left is None else (longer, count)
            raise PretransError(
                f"{source} has {counts[0]} lines but {target} has {counts[1]};"
                " parallel files must have the same number"
            )
        yield left, right


def split_lines(pieces: Iterable[str], path: FilePath) -> Iterator[list[str]]:
    """Yield batches of the lines in `pieces` of text, without their LF but with any CR before it.

    An empty piece, which stands for a pause, gives an empty batch.
    """
    pending: list[str] = []
    count = size = 0
    for piece in pieces:
        lines = piece.split("\n")
        pending.append(lines[0])
        size += len(lines[0])
        if size > MAX_LINE:
            message = f"this line is longer than the limit of {MAX_LINE:,} characters"
            raise PretransError(message, path, count + 1)
        if len(lines) > 1:
            lines[0] = "".join(pending)
            pending = [lines.pop()]
            size, count = len(pending[0]), count + len(lines)
            yield lines
        elif not piece:
            yield []
    if size:
        last = "".join(pending)
        ends_lines_in_cr = not count and last.count("\r") > 1
        yield last.removesuffix("\r").split("\r") if ends_lines_in_cr else [last]


def read_text(
    path: FilePath | None, encoding: str | None = None, *, keep_bom: bool = False
) -> Iterator[str]:
    """Yield the text of a file in pieces as they arrive, and "" whenever a pipe pauses."""
    return decode_blocks(read_blocks(path), display_name(path), encoding, keep_bom=keep_bom)


def decode(data: bytes, path: FilePath, encoding: str | None = None) -> str:
    """Return `data` as text, or raise PretransError naming `path`, the line and the cause."""
    return "".join(decode_blocks([data], path, encoding))


def read_blocks(path: FilePath | None) -> Iterator[bytes]:
    """Yield the bytes of a file in blocks as they arrive, and b"" whenever a pipe pauses."""
    size, regular = FIRST_BLOCK, is_regular(path)
    with reading(path) as file:
        while True:
            block, paused = (file.read(size), False) if regular else _read_pipe(file, size)
            if not block:
                return
            yield block
            size = min(4 * size, BLOCK)
            if paused:
                yield b""


def _read_pipe(pipe: io.BufferedIOBase, size: int) -> tuple[bytes, bool]:
    """What has arrived, and whether the writer has paused, perhaps to wait for the answer."""
    data = b""
    while more := pipe.read1(size):
        data += more
        if os.name != "posix":  # where a pipe cannot be asked
            return data, len(more) < SMALL_WRITE
        with suppress(OSError, ValueError):  # a stream in memory never pauses
            if not select.select([pipe], [], [], PAUSE_SECONDS * (len(more) >= SMALL_WRITE))[0]:
                return data, True
        if len(data) >= size:
            break
    return data, False


def decode_blocks(
    blocks: Iterable[bytes], path: FilePath, encoding: str | None, *, keep_bom: bool = False
) -> Iterator[str]:
    """Yield the text of `blocks`, and "" for each empty one. `path` is named in errors."""
    assumed = _encoding(encoding or "utf-8")
    decoder = webencodings.IncrementalDecoder(assumed, "strict")
    decode_block: Callable[[bytes, bool], str] = decoder.decode
    if assumed.name.startswith("utf-32"):  # whose byte order mark starts like that of UTF-16
        decode_block = assumed.codec_info.incrementaldecoder().decode
    line, started = 1, False
    try:
        for block in blocks:
            if not started:
                _refuse_binary(block, path)
            text = decode_block(block, False)
            if text and not started:
                started = True
                if text.count("\0", 0, 1000) > 3 + len(text[:1000]) // 10:
                    raise PretransError(BINARY, path)
                if keep_bom and decoder.encoding not in (None, assumed):
                    text = BOM + text
            if text or not block:
                line += text.count("\n")
                yield text
        if text := decode_block(b"", True):
            yield text
    except UnicodeError as error:
        if isinstance(error, UnicodeDecodeError):
            if not started and error.encoding == "utf-8" and b"\0" in error.object:
                raise PretransError(BINARY, path) from None
            good = error.object[: error.start].decode(error.encoding, "replace")
            line += good.count("\n") or good.count("\r")
        raise PretransError(
            f"this line is not {(decoder.encoding or assumed).name} text. Name the file's encoding"
            " with --encoding (such as cp932, euc-jp or utf-16), or save it as UTF-8"
            " (in a spreadsheet, save it as 'CSV UTF-8')",
            path,
            line,
        ) from None


def _encoding(name: str) -> webencodings.Encoding:
    try:
        "a".encode(name)  # also refuses codecs that are not for text, such as zip
    except (LookupError, ValueError):
        raise PretransError(f"--encoding {name} is not a known text encoding") from None
    codec = codecs.lookup(name)
    return webencodings.Encoding(codec.name, codec)


def _refuse_binary(start: bytes, path: FilePath) -> None:
    for signature, kind in NOT_TEXT.items():
        if re.match(signature, start):
            raise PretransError(f"this is not text: it is {kind}.", path)
