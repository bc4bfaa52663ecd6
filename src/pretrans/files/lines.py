"""Lines of a corpus. Only a line feed ends a line, so parallel files stay aligned."""

import codecs
from collections.abc import Iterator
from itertools import chain, zip_longest

from pretrans.errors import PretransError
from pretrans.files.access import FilePath, display_name, is_regular, reading

MAX_LINE = 16 * 2**20  # characters
FIRST_BLOCK, BLOCK = 2**10, 2**20  # bytes; small brings the first line sooner, large is faster


def read_batches(path: FilePath | None, encoding: str = "utf-8") -> Iterator[list[str]]:
    """Lines without their LF or CRLF, in batches of what has arrived so far."""
    name, count = display_name(path), 0
    pending: list[str] = []
    size = 0
    for text in read_text(path, encoding):
        first, *rest = text.split("\n")
        pending.append(first)
        size += len(first)
        if size > MAX_LINE:
            raise PretransError(
                f"this line is longer than the limit of {MAX_LINE:,} characters",
                name,
                count + 1,
            )
        if rest:
            *lines, last = "".join(pending), *rest
            pending, size = [last], len(last)
            count += len(lines)
            yield [line.removesuffix("\r") for line in lines]
    if size:
        last = "".join(pending)
        ends_lines_in_cr = not count and last.count("\r") > 1
        last = last.removesuffix("\r")
        yield last.split("\r") if ends_lines_in_cr else [last]


def read_lines(path: FilePath | None, encoding: str = "utf-8") -> Iterator[str]:
    return chain.from_iterable(read_batches(path, encoding))


def read_parallel(
    source: FilePath, target: FilePath, encoding: str = "utf-8"
) -> Iterator[tuple[str, str]]:
    """Pairs of lines. Files of unequal length are refused, once the shorter one ends."""
    pairs = zip_longest(read_lines(source, encoding), read_lines(target, encoding))
    for count, (left, right) in enumerate(pairs):
        if left is None or right is None:
            longer = count + 1 + sum(1 for _ in pairs)
            counts = (count, longer) if left is None else (longer, count)
            raise PretransError(
                f"{source} has {counts[0]} lines but {target} has {counts[1]};"
                " parallel files must have the same number"
            )
        yield left, right


def read_text(path: FilePath | None, encoding: str) -> Iterator[str]:
    """The text of a file, in pieces as they arrive."""
    try:
        "a".encode(encoding)  # also refuses codecs that are not for text, such as zip
    except LookupError:
        raise PretransError(f"--encoding {encoding} is not a known text encoding") from None
    is_utf8 = codecs.lookup(encoding).name == "utf-8"
    decoder = codecs.getincrementaldecoder("utf-8-sig" if is_utf8 else encoding)()
    size, line = FIRST_BLOCK, 1
    try:
        with reading(path) as file:
            # From a pipe, take what has arrived: its writer may be waiting for the answer.
            read = file.read if is_regular(path) else file.read1
            while block := read(size):
                yield (text := decoder.decode(block))
                size, line = min(8 * size, BLOCK), line + text.count("\n")
        yield decoder.decode(b"", final=True)
    except UnicodeError as error:
        if isinstance(error, UnicodeDecodeError):
            line += error.object[: error.start].decode(error.encoding, "replace").count("\n")
        raise PretransError(
            f"this line is not {encoding} text. Name the file's encoding with --encoding"
            " (such as cp932, euc-jp or utf-16), or save it as UTF-8",
            display_name(path),
            line,
        ) from None
