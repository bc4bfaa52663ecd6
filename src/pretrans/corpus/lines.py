"""Lines of a corpus. Only a line feed ends a line, so parallel files stay aligned."""

import codecs
from collections.abc import Iterator
from itertools import chain, zip_longest

from pretrans.corpus.files import FilePath, display_name, reading
from pretrans.errors import PretransError

MAX_LINE = 16 * 2**20  # characters
BLOCK = 2**16  # bytes


def read_batches(path: FilePath | None, encoding: str = "utf-8") -> Iterator[list[str]]:
    """Lines without their LF or CRLF, in batches of what has arrived so far."""
    name, count = display_name(path), 0
    pending: list[str] = []
    size = 0
    try:
        for text in _decode(path, encoding):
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
    except UnicodeError as error:
        if isinstance(error, UnicodeDecodeError):
            count += error.object[: error.start].decode(encoding, "replace").count("\n")
        raise PretransError(
            f"this line is not {encoding} text. Name the file's encoding with --encoding"
            " (such as cp932, euc-jp or utf-16), or save it as UTF-8",
            name,
            count + 1,
        ) from None
    if size:
        yield ["".join(pending).removesuffix("\r")]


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


def _decode(path: FilePath | None, encoding: str) -> Iterator[str]:
    try:
        "a".encode(encoding)  # also refuses codecs that are not for text, such as zip
    except LookupError:
        raise PretransError(f"--encoding {encoding} is not a known text encoding") from None
    is_utf8 = codecs.lookup(encoding).name == "utf-8"
    decoder = codecs.getincrementaldecoder("utf-8-sig" if is_utf8 else encoding)()
    with reading(path) as file:
        while block := file.read1(BLOCK):
            yield decoder.decode(block)
    yield decoder.decode(b"", final=True)
