"""The source segments of a TMX file, with every other byte kept."""

import re
from collections.abc import Iterator
from typing import NoReturn
from xml.parsers import expat

from pretrans.errors import PretransError
from pretrans.files.access import FilePath, display_name
from pretrans.files.corpus.batches import Batch
from pretrans.files.lines import MAX_LINE, read_text

NATIVE_CODE = ("bpt", "ept", "it", "ph", "ut")  # these hold the original document's markup
DECLARED_ENCODING = re.compile(r"""\A(<\?xml[^>]*encoding\s*=\s*["'])(?!(?i:utf-8))[^"']*""")
MAX_DEPTH = 100


def tmx_batches(path: FilePath | None, encoding: str, language: str | None) -> Iterator[Batch]:
    """Without a `language`, the source side is the one that the file names in `srclang`."""
    splitter = _Splitter(display_name(path), language)
    for index, text in enumerate(read_text(path, encoding)):
        yield splitter.feed(text if index else DECLARED_ENCODING.sub(r"\1UTF-8", text))
    yield splitter.feed("", final=True)


def _escape(text: str) -> str:
    return (
        text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace("\r", "&#13;")
    )


def _primary(tag: str) -> str:
    return re.split("[-_]", tag.strip().lower())[0]


class _Splitter:
    def __init__(self, name: str, language: str | None) -> None:
        self._name, self._chosen = name, language
        self._parser = parser = expat.ParserCreate("utf-8")
        parser.StartElementHandler, parser.EndElementHandler = self._open, self._close
        parser.CharacterDataHandler = self._characters
        parser.StartCdataSectionHandler = lambda: self._characters("")
        parser.CommentHandler = lambda _: self._end_text()
        parser.ProcessingInstructionHandler = lambda *_: self._end_text()
        parser.EntityDeclHandler = lambda *_: self._fail("entity declarations are not allowed")
        parser.SkippedEntityHandler = lambda name, _: self._fail(f"&{name}; is not defined")
        self._buffer, self._base = bytearray(), 0  # the bytes not yet handed on, and their offset
        self._settled = 0  # the offset up to which no text to pretranslate can start
        self._path: list[str] = []
        self._default = self._source = self._language = ""
        self._run: list[str] | None = None
        self._texts: list[str] = []
        self._frames: list[str] = []
        self._units = self._found = 0

    def feed(self, text: str, final: bool = False) -> Batch:
        self._buffer += (data := text.encode(errors="surrogatepass"))
        try:
            self._parser.Parse(data, final)
        except expat.ExpatError as error:
            message = f"this is not well-formed XML: {expat.ErrorString(error.code)}"
            raise PretransError(message, self._name, error.lineno) from None
        if final and self._units and not self._found:
            message = f"no segment is in the language '{self._source}'. Name it with --language"
            raise PretransError(message, self._name)
        tail = self._cut(self._base + len(self._buffer) if final else self._settled)
        if len(self._buffer) > 4 * MAX_LINE:
            self._fail(f"this segment or tag is longer than {4 * MAX_LINE >> 20} MB")
        batch = Batch(self._texts, [*self._frames, tail], _escape)
        self._texts, self._frames = [], []
        return batch

    def _fail(self, message: str) -> NoReturn:
        raise PretransError(message, self._name, self._parser.CurrentLineNumber)

    def _cut(self, offset: int) -> str:
        taken = self._buffer[: offset - self._base].decode()
        del self._buffer[: offset - self._base]
        self._base = offset
        return taken

    def _open(self, tag: str, attributes: dict[str, str]) -> None:
        self._end_text()
        self._path.append(tag)
        if self._path[0] != "tmx":
            self._fail(f"this is not TMX: it starts with <{tag}>")
        if len(self._path) > MAX_DEPTH:
            self._fail(f"elements are nested more than {MAX_DEPTH} deep")
        if tag == "header":
            self._default = attributes.get("srclang", "")
        elif tag == "tu":
            self._units += 1
            self._source = _primary(self._chosen or attributes.get("srclang", self._default))
            if self._source in ("", "*all*"):
                self._fail("the file does not say which side is the source. Use --language")
        elif tag == "tuv":
            self._language = _primary(attributes.get("xml:lang") or attributes.get("lang", ""))
            self._found += self._language == self._source

    def _close(self, tag: str) -> None:
        self._end_text()
        self._path.pop()

    def _characters(self, text: str) -> None:
        if self._run is not None:
            self._run.append(text)
        elif (
            self._language == self._source
            and "seg" in self._path
            and not any(tag in NATIVE_CODE for tag in self._path)
        ):
            self._run, self._settled = [text], self._parser.CurrentByteIndex

    def _end_text(self) -> None:
        here = self._parser.CurrentByteIndex
        if self._run is not None:
            self._frames.append(self._cut(self._settled))
            self._texts.append("".join(self._run))
            self._cut(here)
        self._run, self._settled = None, here
