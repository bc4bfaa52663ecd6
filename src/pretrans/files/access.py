"""Opening files: compression follows the suffix, and output appears only on success."""

import io
import os
import re
import stat
import sys
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from pathlib import Path
from typing import BinaryIO, TextIO, cast

from pretrans.errors import PretransError

FilePath = str | os.PathLike[str]
STDIN, STDOUT = 0, 1  # file descriptors
# The module that opens each kind of compressed file.
COMPRESSORS = {
    ".gz": "gzip",
    ".xz": "lzma",
    ".bz2": "bz2",
    ".zst": "compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd",
}


def display_name(path: FilePath | None) -> str:
    """Return the name by which messages call an input; None is standard input."""
    return "standard input" if path is None else str(path)


def content_suffix(path: FilePath) -> str:
    """Return the suffix under any compression, in lower case: `.tsv` for `corpus.TSV.gz`."""
    name = Path(str(path).lower())
    return name.with_suffix("").suffix if name.suffix in COMPRESSORS else name.suffix


def is_regular(path: FilePath | None) -> bool:
    """Return whether this is a file on a disk, and not a pipe or a terminal."""
    return os.path.isfile(STDIN if path is None else path)


@contextmanager
def reading(path: FilePath | None) -> Iterator[io.BufferedIOBase]:
    """Open the decompressed bytes of a file, or of standard input for None."""
    if path is None:
        if sys.stdin is None:
            raise PretransError("standard input is closed. Name the file to read.")
        yield cast(io.BufferedIOBase, sys.stdin.buffer)
    elif (suffix := Path(path).suffix.lower()) in COMPRESSORS:
        import lzma
        import zlib

        module = import_module(COMPRESSORS[suffix])
        damage = EOFError, OSError, lzma.LZMAError, zlib.error
        with module.open(path, "rb") as file:
            try:
                yield file
            except (*damage, getattr(module, "ZstdError", EOFError)) as error:
                if getattr(error, "errno", None):
                    raise
                raise PretransError(f"damaged, or not a {suffix} file: {error}", path) from None
    else:
        with open(path, "rb") as file:
            yield file


def read_bytes(path: FilePath | None, limit: int) -> bytes:
    """Return the whole decompressed file, or raise PretransError if it is over `limit` bytes."""
    with reading(path) as file:
        data = file.read(limit + 1)
    if len(data) > limit:
        message = f"this is over the limit of {limit >> 20} MB. Split it."
        raise PretransError(message, display_name(path))
    return data


@contextmanager
def writing(path: FilePath | None, *, private: bool = False) -> Iterator[BinaryIO]:
    """Open a stream whose bytes replace the file once the block ends well.

    None is standard output. A `private` file can be read by its owner alone.
    """
    if path is None:
        if sys.stdout is None:
            raise PretransError("standard output is closed. Name a file to write with -o.")
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    module = COMPRESSORS.get(Path(path).suffix.lower())
    with _replacing(Path(path), private) as file:
        if module is None:
            yield file
        elif module == "gzip":
            import gzip

            # No name and no time in the header, so that equal text gives equal bytes.
            with gzip.GzipFile("", "wb", 6, file, mtime=0) as zipped:
                yield cast(BinaryIO, zipped)
        else:
            with import_module(module).open(file, "wb") as packed:
                yield packed


@contextmanager
def writing_text(path: FilePath | None) -> Iterator[TextIO]:
    """Like `writing`, for UTF-8 text whose line ends are left as written."""
    with writing(path) as file:
        text = io.TextIOWrapper(file, encoding="utf-8", newline="", write_through=True)
        try:
            yield text
        finally:
            text.detach()


def check_output(
    output: FilePath | None,
    *inputs: FilePath | int | None,
    may_replace: FilePath | int | None = None,
    protect: Collection[str] = (),
) -> None:
    """Raise PretransError if `output` cannot be written, or if writing it would harm an input.

    An `output` of None is standard output. An input is a path or a file descriptor such as STDIN;
    None is ignored. `may_replace` is one more input, which may be replaced but not appended to.
    An existing file whose suffix is in `protect` is never replaced.
    """
    descriptor = STDOUT if output is None else _descriptor(output)
    if descriptor is not None:
        for name in (*inputs, may_replace):
            if _same_file(descriptor, name):
                raise PretransError(
                    "the output goes into this file, which is also being read."
                    " Send it to another file.",
                    "standard input" if isinstance(name, int) else name,
                )
    elif output is not None:
        path = Path(output)
        if not path.parent.is_dir():
            raise PretransError("there is no such folder to write in", path.parent)
        if path.is_dir():
            raise PretransError("this is a folder. Name a file to write.", output)
        if any(_same_file(output, name) for name in inputs):
            message = "the output would replace this input file. Give it another name."
            raise PretransError(message, output)
        if path.is_file() and path.suffix.lower() in protect:
            raise PretransError("the output would replace this file. Give it another name.", output)


def _same_file(one: FilePath | int, other: FilePath | int | None) -> bool:
    with suppress(OSError):
        return other is not None and os.path.isfile(one) and os.path.samefile(one, other)
    return False


def _descriptor(path: FilePath) -> int | None:
    """The open file descriptor for which a name such as /dev/stdout stands."""
    name = os.path.abspath(path)
    if found := re.fullmatch(r"/(?:dev|proc/self)/fd/(\d{1,6})", name):
        return int(found[1])
    return {"/dev/stdout": STDOUT, "/dev/stderr": 2}.get(name)


@contextmanager
def _replacing(path: Path, private: bool) -> Iterator[BinaryIO]:
    if (descriptor := _descriptor(path)) is not None:  # opening it anew would empty a log
        with open(descriptor, "wb", closefd=False) as file:
            yield file
        return
    if path.exists() and not path.is_file():  # a pipe or a device cannot be replaced
        with open(path, "wb") as file:
            yield file
        return
    target = path.resolve()
    draft = target.with_name(f".{target.name[:48]}.{os.urandom(4).hex()}.part")
    keeps_mode = target.exists() and not private
    mode = 0o600 if private or keeps_mode else 0o666
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            if keeps_mode:
                draft.chmod(stat.S_IMODE(target.stat().st_mode))
            yield file
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, target)
    except OSError as error:
        if error.errno and error.filename in (None, str(draft)):
            error.filename = str(path)
        raise
    finally:
        draft.unlink(missing_ok=True)
