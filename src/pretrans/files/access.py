"""Opening corpus files: compression follows the suffix, and output appears only on success."""

import io
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import BinaryIO, TextIO, cast

from pretrans.errors import PretransError

FilePath = str | os.PathLike[str]
COMPRESSORS = {".gz": "gzip", ".xz": "lzma", ".bz2": "bz2"}


def display_name(path: FilePath | None) -> str:
    return "standard input" if path is None else str(path)


def content_suffix(path: FilePath) -> str:
    """The suffix under any compression: `.tsv` for `corpus.TSV.gz`."""
    name = Path(str(path).lower())
    return name.with_suffix("").suffix if name.suffix in COMPRESSORS else name.suffix


def is_regular(path: FilePath | None) -> bool:
    """Whether this is a file on a disk, and not a pipe or a terminal."""
    return os.path.isfile(0 if path is None else path)


@contextmanager
def reading(path: FilePath | None) -> Iterator[io.BufferedIOBase]:
    """The decompressed bytes of a file, or of standard input for None."""
    if path is None:
        yield cast(io.BufferedIOBase, sys.stdin.buffer)
    elif module := COMPRESSORS.get(Path(path).suffix.lower()):
        import lzma
        import zlib

        with import_module(module).open(path, "rb") as file:
            try:
                yield file
            except (EOFError, OSError, lzma.LZMAError, zlib.error) as error:
                if getattr(error, "errno", None):
                    raise
                raise PretransError(f"damaged, or not a {module} file: {error}", path) from None
    else:
        with open(path, "rb") as file:
            yield file


@contextmanager
def writing(path: FilePath | None) -> Iterator[BinaryIO]:
    """A stream whose bytes replace the file once the block ends well; None is standard output."""
    if path is None:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    module = COMPRESSORS.get(Path(path).suffix.lower())
    with _replacing(Path(path)) as file:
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
    """`writing`, as UTF-8 text whose line ends are left as written."""
    with writing(path) as file:
        text = io.TextIOWrapper(file, encoding="utf-8", newline="", write_through=True)
        try:
            yield text
        finally:
            text.detach()


@contextmanager
def _replacing(path: Path) -> Iterator[BinaryIO]:
    if path.exists() and not path.is_file():  # a pipe or a device cannot be replaced
        with open(path, "wb") as file:
            yield file
        return
    target = path.resolve()
    draft = target.with_name(f".{target.name[:64]}.{os.urandom(4).hex()}.part")
    try:
        with open(draft, "xb") as file:
            if target.exists():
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
