"""Streaming an XML document unit by unit, so that texts can be replaced and all else copied."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple, NoReturn

from pretrans.errors import PretransError
from pretrans.files.corpus.codes import CodeKind, InlineCode, coded_passage
from pretrans.files.corpus.options import CorpusFile
from pretrans.files.corpus.passages import Passage
from pretrans.files.lines import read_blocks
from pretrans.files.xml import MAX_DEPTH, decode_xml_blocks, feed, safe_parser

MAX_UNIT = 16 * 2**20  # bytes
# Codes that stand for the end of a line or a tab: by their type, in HTML, in RTF or as an escape.
BREAK = re.compile(
    r"""type=["'](?:x-|xlf:)?(?:lb|pb|tab)["']|(?:<|&lt;)/?(?:br|p|li|td)\b"""
    r"|\\(?:[nrt]|line|par|tab)\b|>[\r\n\t]+</(?:\w+:)?ph>",
    re.IGNORECASE,
)


class TextRun(NamedTuple):
    """Text between two tags, with its offsets in the document's bytes."""

    start: int
    end: int
    text: str


class XmlElement:
    """An element. Its `tag` has no namespace prefix. Only inside a unit has it `children`."""

    __slots__ = ("attributes", "children", "line", "name", "parent", "tag")

    def __init__(
        self, name: str, attributes: dict[str, str], parent: "XmlElement | None", line: int
    ) -> None:
        self.name, self.tag = name, name.rpartition(":")[2]
        self.attributes, self.parent, self.line = attributes, parent, line
        self.children: list[XmlElement | TextRun] = []

    def find(self, *tags: str) -> "list[XmlElement]":
        """Return the children that have one of `tags`."""
        return [c for c in self.children if isinstance(c, XmlElement) and c.tag in tags]

    def inherited(self, attribute: str) -> str:
        """Return an attribute of this element, or of the nearest around it that has it, or ""."""
        element: XmlElement | None = self
        while element is not None and attribute not in element.attributes:
            element = element.parent
        return "" if element is None else element.attributes[attribute]

    def runs(self, is_code: "Callable[[XmlElement], bool] | None" = None) -> Iterator[TextRun]:
        """Yield the text inside, without that of the elements that are codes."""
        for child in self.children:
            if isinstance(child, TextRun):
                yield child
            elif not (is_code and is_code(child)):
                yield from child.runs(is_code)

    def text(self, is_code: "Callable[[XmlElement], bool] | None" = None) -> str:
        """Return `runs` as one text."""
        return "".join([run.text for run in self.runs(is_code)])


class XmlUnit(NamedTuple):
    """A whole element with its bytes, which start at the offset `start` of the document."""

    element: XmlElement
    start: int
    data: bytes

    def written(self, start: int | None = None, end: int | None = None) -> str:
        """Return the document's text between two offsets inside the unit."""
        first, last = (None if at is None else at - self.start for at in (start, end))
        return self.data[first:last].decode()

    def parts(
        self, segments: Iterable[XmlElement], is_code: Callable[[XmlElement], bool]
    ) -> Iterator[str | Passage]:
        """Yield the unit, with a passage for each of its `segments` that has text."""
        at = self.start
        for segment in segments:
            if not (runs := list(segment.runs(is_code))):
                continue
            yield self.written(at, runs[0].start)
            at = runs[-1].end
            yield self._passage(segment.line, runs)
        yield self.written(at)

    def plain_text(self, segment: XmlElement, is_code: Callable[[XmlElement], bool]) -> str:
        """Return a segment as a reader sees it: without its codes, and with its words apart."""
        runs = list(segment.runs(is_code))
        return (self._passage(segment.line, runs).plain or "").strip() if runs else ""

    def _passage(self, line: int, runs: list[TextRun]) -> Passage:
        inside: list[str | InlineCode] = [runs[0].text]
        for before, run in pairwise(runs):
            code = self.written(before.end, run.start)
            parts_words = BREAK.search(code) and " " not in before.text[-1:] + run.text[:1]
            kind = CodeKind.LINE_BREAK if parts_words else CodeKind.MARKUP
            inside += (InlineCode(code, kind), run.text)
        return coded_passage(line, self.written(runs[0].start, runs[-1].end), inside, escape)


def escape(text: str) -> str:
    """Return text as XML must spell it."""
    text = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return text.replace("\r", "&#13;")


def read_units(corpus: CorpusFile, root: str, tags: Collection[str]) -> Iterator[str | XmlUnit]:
    """Yield the elements of a file that have one of `tags`, and the text between them."""
    pieces = decode_xml_blocks(read_blocks(corpus.path), corpus.name, corpus.options.encoding)
    return split_units(pieces, corpus.name, root, tags)


def split_units(
    pieces: Iterable[str], name: str, root: str, tags: Collection[str]
) -> Iterator[str | XmlUnit]:
    """Like `read_units`, for a document that arrives in `pieces` of text."""
    splitter = _UnitSplitter(name, root, tags)
    for piece in pieces:
        yield from splitter.feed(piece) if piece else [piece]
    yield from splitter.feed("", final=True)


class _UnitSplitter:
    def __init__(self, name: str, root: str, tags: Collection[str]) -> None:
        self._name, self._root, self._tags = name, root, tags
        self._parser = parser = safe_parser(name)
        parser.StartElementHandler, parser.EndElementHandler = self._open, self._close
        parser.CharacterDataHandler = self._characters
        parser.StartCdataSectionHandler = lambda: self._characters("")
        parser.CommentHandler = lambda _: self._mark()
        parser.ProcessingInstructionHandler = lambda *_: self._mark()
        self._buffer, self._base = bytearray(), 0  # the bytes not yet handed on, and their offset
        self._element: XmlElement | None = None  # the innermost that is open
        self._unit: XmlElement | None = None
        self._unit_is_closed = False  # its end is known only once the next thing starts
        self._depth = self._last_mark = self._run_start = 0
        self._run: list[str] = []
        self._ready: list[str | XmlUnit] = []

    def feed(self, text: str, final: bool = False) -> list[str | XmlUnit]:
        self._buffer += text.encode(errors="surrogatepass")
        feed(self._parser, text, self._name, final)
        if self._unit is None:
            self._copy(self._base + len(self._buffer) if final else self._last_mark)
        if len(self._buffer) > MAX_UNIT + 4 * len(text):
            self._fail(f"this unit or tag is over the limit of {MAX_UNIT >> 20} MB")
        ready, self._ready = self._ready, []
        return ready

    def _fail(self, message: str) -> NoReturn:
        raise PretransError(message, self._name, self._parser.CurrentLineNumber)

    def _take(self, offset: int) -> bytes:
        taken = bytes(self._buffer[: offset - self._base])
        del self._buffer[: offset - self._base]
        self._base = offset
        return taken

    def _copy(self, offset: int) -> None:
        if offset > self._base:
            self._ready.append(self._take(offset).decode())

    def _mark(self) -> None:
        """Note that something starts here that is no part of a run of text in a unit."""
        self._last_mark = here = self._parser.CurrentByteIndex
        if self._run and self._element is not None:
            self._element.children.append(TextRun(self._run_start, here, "".join(self._run)))
            self._run = []
        elif self._unit_is_closed and self._unit is not None:
            self._ready.append(XmlUnit(self._unit, self._base, self._take(here)))
            self._unit, self._unit_is_closed = None, False

    def _open(self, name: str, attributes: dict[str, str]) -> None:
        self._mark()
        parent = self._element
        self._element = element = XmlElement(
            name, attributes, parent, self._parser.CurrentLineNumber
        )
        self._depth += 1
        if self._depth > MAX_DEPTH:
            self._fail(f"elements are nested more than {MAX_DEPTH} deep")
        if parent is None:
            if element.tag.lower() != self._root:
                self._fail(f"this is not {self._root.upper()}: it starts with <{name}>")
        elif self._unit is not None:
            parent.children.append(element)
        elif element.tag in self._tags:
            self._copy(self._last_mark)
            self._unit = element

    def _close(self, _: str) -> None:
        self._mark()
        assert self._element is not None
        self._unit_is_closed = self._element is self._unit
        self._element, self._depth = self._element.parent, self._depth - 1

    def _characters(self, text: str) -> None:
        if self._unit_is_closed or self._unit is None:
            self._mark()
        else:
            if not self._run:
                self._run_start = self._parser.CurrentByteIndex
            self._run.append(text)
