"""Termbases in TBX: version 2 (martif) and version 3, in both of its styles."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NoReturn
from xml.parsers import expat

from pretrans.errors import PretransError
from pretrans.files.glossary.rows import FORBIDDEN, Row, Unused, checked, tidy
from pretrans.files.languages import Languages, code_of

ROOTS = ("martif", "tbx")
ENTRIES = ("termentry", "conceptentry")
LANGUAGES = ("langset", "langsec")
TERMS = ("tig", "ntig", "termsec")
STATUSES = ("status", "authorization", "usage", "termtype")  # how such a field's name ends
YES = ("true", "yes", "1")
MAX_DEPTH = 100


@dataclass
class Node:
    """An entry, one of its languages, or one of their terms."""

    line: int
    text: str = ""  # a language's code, or the term
    forbidden: bool = False
    preferred: bool = False
    parts: list["Node"] = field(default_factory=list)


def read_tbx(data: bytes, languages: Languages, path: Path) -> Iterator[Row | Unused]:
    """Each term of the source language gets its entry's preferred translation, else the first."""
    parser = _Parser(path)
    entries = parser.parse(data)
    codes = list(dict.fromkeys(language.text for entry in entries for language in entry.parts))
    if not codes:
        return
    source = languages.source_among(sorted(codes, key=lambda code: code != parser.language))
    targets = [code for code in codes if code != source and languages.target in (None, code)]
    if source is None or len(targets) != 1:
        wanted = " and ".join(filter(None, languages)) or "just two languages"
        found = ", ".join(code or "no stated language" for code in codes[:20])
        raise PretransError(f"the terms are in {found}. Export the termbase with {wanted}.", path)
    for entry in entries:
        translations = _terms(entry, targets[0])
        allowed = [term for term in translations if not term.forbidden]
        chosen = max(allowed, key=lambda term: term.preferred).text if allowed else ""
        for term in _terms(entry, source):
            row = Row(term.text, chosen, "", term.line)
            if term.forbidden:
                yield Unused(row, "it is marked as forbidden")
            elif translations and not allowed:
                yield Unused(row, "its only translation is marked as forbidden")
            else:
                yield checked(row)


def _terms(entry: Node, code: str) -> list[Node]:
    terms = []
    for language in entry.parts:
        for term in language.parts:
            term.forbidden |= entry.forbidden or language.forbidden
            if language.text == code and term.text:
                terms.append(term)
    return terms


class _Parser:
    def __init__(self, path: Path) -> None:
        self.language = ""  # that of the document
        self._path = path
        self._parser = parser = expat.ParserCreate()
        self._nodes = [Node(0)]  # the document, then the open entry, language and term
        self._open: list[tuple[str, str, int, bool]] = []
        self._texts: list[str] = []
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._texts.append
        parser.EntityDeclHandler = lambda *_: self._fail("entity declarations are not allowed.")
        parser.SkippedEntityHandler = lambda name, _: self._fail(f"&{name}; is not defined.")

    def parse(self, data: bytes) -> list[Node]:
        try:
            self._parser.Parse(data, True)
        except expat.ExpatError as error:
            message = f"this is not well-formed XML in UTF-8: {expat.ErrorString(error.code)}."
            raise PretransError(message, self._path, error.lineno) from None
        except (ValueError, LookupError):
            self._fail("this encoding cannot be read. Export the termbase as UTF-8.")
        return self._nodes[0].parts

    def _fail(self, message: str) -> NoReturn:
        raise PretransError(message, self._path, self._parser.CurrentLineNumber)

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        tag, depth = name.rpartition(":")[2].lower(), len(self._nodes)
        language = code_of(attributes.get("xml:lang") or attributes.get("lang", ""))
        if not self._open:
            if tag not in ROOTS:
                self._fail(f"this is not TBX: it starts with <{name}>.")
            self.language = language
        if len(self._open) >= MAX_DEPTH:
            self._fail(f"elements are nested more than {MAX_DEPTH} deep.")
        is_node = depth <= 3 and tag in (ENTRIES, LANGUAGES, TERMS)[depth - 1]
        if is_node:
            node = Node(self._parser.CurrentLineNumber, language if tag in LANGUAGES else "")
            node.forbidden = "forbidden" in attributes.get("weblate-flags", "")
            self._nodes[-1].parts.append(node)
            self._nodes.append(node)
        elif tag == "term" and depth == 4:
            self._nodes[-1].line = self._parser.CurrentLineNumber
        self._open.append((tag, attributes.get("type", tag).lower(), len(self._texts), is_node))

    def _end(self, _: str) -> None:
        tag, kind, first, is_node = self._open.pop()
        node = self._nodes[-1]
        if is_node:
            self._nodes.pop()
            del self._texts[first:]
        elif tag == "term" and len(self._nodes) == 4:
            node.text = tidy("".join(self._texts[first:]))
        elif kind.endswith((*STATUSES, "forbidden", "preferred")):
            value = tidy("".join(self._texts[first:])).lower()
            value = kind.removeprefix("x-") if value in YES else value
            node.forbidden |= bool(FORBIDDEN.match(value))
            node.preferred |= value.startswith("preferred")
