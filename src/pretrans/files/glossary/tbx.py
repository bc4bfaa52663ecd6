"""Termbases in TBX: version 2 (martif) and version 3, in both of its styles."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NoReturn

from pretrans.errors import PretransError
from pretrans.files.glossary.marks import FORBIDDEN, KEEP, PREFERRED, mark_of
from pretrans.files.glossary.rows import FORBIDDEN_ROW, Row, Unused, checked, column_name, tidy
from pretrans.files.languages import Languages, code_of
from pretrans.files.xml import MAX_DEPTH, feed, safe_parser

ROOTS = ("martif", "tbx")
ENTRIES = ("termentry", "conceptentry")
LANGUAGES = ("langset", "langsec")
TERMS = ("tig", "ntig", "termsec")
WRAPPERS = ("grp", "list")  # how the name of an element that only holds other fields ends


@dataclass
class TbxNode:
    """An entry, one of its languages, or one of their terms."""

    line: int
    text: str = ""  # a language's code, or the term
    marks: set[str | None] = field(default_factory=set)
    fields: dict[str, str] = field(default_factory=dict)  # such as a definition or a gender
    parts: list["TbxNode"] = field(default_factory=list)


def read_tbx(text: str, languages: Languages, path: Path) -> Iterator[Row | Unused]:
    """Yield a row for each source term, with its entry's preferred translation, else the first.

    The fields of the entry and of that translation are the row's columns.
    """
    parser = _Parser(path)
    entries = parser.parse(text)
    codes = list(dict.fromkeys(language.text for entry in entries for language in entry.parts))
    if not codes:
        return
    source = languages.source_among(sorted(codes, key=lambda code: code != parser.language))
    targets = [code for code in codes if code != source and languages.target in (None, code)]
    if source is None or (len(targets) != 1 and codes != [source]):
        wanted = " and ".join(filter(None, languages)) or "just two languages"
        found = ", ".join(code or "no stated language" for code in codes[:20])
        raise PretransError(f"the terms are in {found}. Export the termbase with {wanted}.", path)
    for entry in entries:
        translations = _terms(entry, targets[0]) if targets else []
        allowed = [term for term in translations if FORBIDDEN not in term.marks]
        chosen = max(allowed, key=lambda term: PREFERRED in term.marks, default=TbxNode(0))
        for term in _terms(entry, source):
            row = Row(term.text, chosen.text, "", term.line, "", entry.fields | chosen.fields)
            if FORBIDDEN in term.marks:
                yield Unused(row, FORBIDDEN_ROW)
            elif KEEP in term.marks | chosen.marks:
                yield checked(row._replace(translation=term.text))
            elif translations and not allowed:
                yield Unused(row, "its only translation is marked as forbidden")
            else:
                yield checked(row)


def _terms(entry: TbxNode, code: str) -> list[TbxNode]:
    """Return the entry's terms in one language, with the marks that they inherit."""
    terms = []
    for language in entry.parts:
        for term in language.parts:
            if language.text == code and term.text:
                term.marks |= entry.marks | language.marks
                terms.append(term)
    return terms


class _Parser:
    def __init__(self, path: Path) -> None:
        self.language = ""  # that the document declares as its own
        self._path = path
        self._parser = parser = safe_parser(path)
        self._nodes = [TbxNode(0)]  # the document, then the open entry, language and term
        # For each open element: its tag, its field's name, where its text starts, and whether it
        # is one of the nodes.
        self._open: list[tuple[str, str, int, bool]] = []
        self._texts: list[str] = []
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._texts.append

    def parse(self, text: str) -> list[TbxNode]:
        feed(self._parser, text, self._path)
        return self._nodes[0].parts

    def _fail(self, message: str) -> NoReturn:
        raise PretransError(message, self._path, self._parser.CurrentLineNumber)

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        local_name, depth = name.rpartition(":")[2], len(self._nodes)
        tag = local_name.lower()
        language = code_of(attributes.get("xml:lang") or attributes.get("lang", ""))
        if not self._open:
            if tag not in ROOTS:
                self._fail(f"this is not TBX: it starts with <{name}>.")
            self.language = language
        if len(self._open) >= MAX_DEPTH:
            self._fail(f"elements are nested more than {MAX_DEPTH} deep.")
        is_node = depth <= 3 and tag in (ENTRIES, LANGUAGES, TERMS)[depth - 1]
        if is_node:
            node = TbxNode(self._parser.CurrentLineNumber, language if tag in LANGUAGES else "")
            self._nodes[-1].parts.append(node)
            self._nodes.append(node)
        elif tag == "term" and depth == 4:
            self._nodes[-1].line = self._parser.CurrentLineNumber
        if len(self._nodes) > 1:  # as in translate="no" and weblate-flags="forbidden"
            self._nodes[-1].marks.update(mark_of(*attribute) for attribute in attributes.items())
        self._open.append((tag, attributes.get("type", local_name), len(self._texts), is_node))

    def _end(self, _: str) -> None:
        tag, name, first, is_node = self._open.pop()
        node = self._nodes[-1]
        if is_node:
            self._nodes.pop()
            del self._texts[first:]
        elif tag == "term" and len(self._nodes) == 4:
            node.text = tidy("".join(self._texts[first:]))
        elif len(self._nodes) > 1 and not tag.endswith(WRAPPERS) and self._open[-1][0] != "term":
            value = tidy("".join(self._texts[first:]))
            node.fields.setdefault(column_name(name, 0), value)
            node.marks.add(mark_of(name, value))
