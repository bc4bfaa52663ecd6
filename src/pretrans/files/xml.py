"""Decoding and parsing XML that may come from anywhere."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain
from typing import NoReturn
from xml.parsers import expat

from pretrans.errors import PretransError
from pretrans.files.access import FilePath
from pretrans.files.lines import decode_blocks

MAX_DEPTH = 100  # of elements inside one another
DECLARED_ENCODING = re.compile(r"""\A(<\?xml[^>]*encoding\s*=\s*["'])(?!(?i:utf-8)["'])[^"']*""")


def decode_xml(data: bytes, path: FilePath, encoding: str | None = None) -> str:
    """Return an XML document as text that declares itself UTF-8. See `decode_xml_blocks`."""
    return "".join(decode_xml_blocks([data], path, encoding))


def decode_xml_blocks(
    blocks: Iterable[bytes], path: FilePath, encoding: str | None = None
) -> Iterator[str]:
    """Yield the text of an XML document, with a declaration that says UTF-8.

    A byte order mark decides the encoding; else `encoding`, else the document's declaration.
    """
    rest, start = iter(blocks), b""
    while len(start) < 200 and (block := next(rest, None)) is not None:
        start += block
    pieces = decode_blocks(chain([start], rest), path, encoding or _declared(start, path))
    yield DECLARED_ENCODING.sub(r"\1UTF-8", next(pieces, ""))
    yield from pieces


def _declared(start: bytes, path: FilePath) -> str | None:
    if not start.startswith(b"<?xml"):
        return None
    names: list[str | None] = [None]
    parser = expat.ParserCreate("utf-8")
    parser.XmlDeclHandler = lambda _version, name, _standalone: names.append(name)
    with suppress(expat.ExpatError):  # the full parse reports it
        parser.Parse(start.partition(b">")[0] + b">")
    with suppress(LookupError, ValueError):
        if names[-1] is None or b"<?xml".decode(names[-1]) == "<?xml":
            return names[-1]
    message = f"this file declares the encoding {names[-1]}, but cannot be read in it."
    raise PretransError(f"{message} Name the right one with --encoding", path, 1)


def safe_parser(path: FilePath) -> expat.XMLParserType:
    """Return a parser for `feed` that refuses entities, which can blow up or read other files."""
    parser = expat.ParserCreate("utf-8")

    def refuse(message: str) -> NoReturn:
        raise PretransError(message, path, parser.CurrentLineNumber)

    parser.EntityDeclHandler = lambda *_: refuse("entity declarations are not allowed")
    parser.SkippedEntityHandler = lambda name, _: refuse(f"&{name}; is not defined")
    return parser


def feed(parser: expat.XMLParserType, text: str, path: FilePath, final: bool = True) -> None:
    """Parse one more piece of a document. Raises PretransError, with the line, for a fault."""
    try:
        parser.Parse(text.encode(errors="surrogatepass"), final)
    except expat.ExpatError as error:
        message = f"this is not well-formed XML: {expat.ErrorString(error.code)}"
        raise PretransError(message, path, error.lineno) from None
