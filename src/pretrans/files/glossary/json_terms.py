"""Glossaries in JSON and JSON Lines."""

import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from pretrans.errors import PretransError
from pretrans.files.glossary.header import glossary_role, is_header
from pretrans.files.glossary.options import GlossaryOptions
from pretrans.files.glossary.rows import Row, Unused
from pretrans.files.glossary.tables import read_tables
from pretrans.files.languages import JAPANESE, Languages, code_of
from pretrans.files.tables.delimited import Record

STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"')
BLANKS = re.compile(r"\s*")
WRAPPER = re.compile(r"terms|entries|glossary|dictionary|translations|data|items|rows|records")
# Keys that say something about the file. No term looks like the first kind; the second are words.
TECHNICAL_KEY = re.compile(r"[$_@#]\w.*|//.*|[a-z]+(_[a-z]+)+|(source|target|src|tgt)[A-Z]\w+")
ABOUT_THE_FILE = re.compile(
    r"name|title|version|date|created|updated|modified|licen[cs]e|copyright|meta(data)?|info|url"
    r"|lang(uage)?s?|locale|format|encoding|project|client|count|generator"
)
NOT_A_TERM = "this key describes the file. If it is a term, write it as a row with headings"
MAX_DEPTH, MAX_KEYS = 8, 1000  # of nesting, and of different keys in the objects of a table


class JsonScalar(NamedTuple):
    """A string, number, true, false or null, as the text of a cell."""

    text: str
    line: int


class Members(tuple[tuple[str, object], ...]):
    """An object as it was parsed. Unlike a dict, it keeps a key that is given twice."""


class JsonObject(NamedTuple):
    members: list[tuple[JsonScalar, "Node"]]


Node = JsonScalar | JsonObject | list["Node"]


def read_json_terms(
    text: str, languages: Languages, path: Path, options: GlossaryOptions
) -> Iterator[Row | Unused]:
    """Yield the rows of a JSON document, or of several one after another.

    An object gives each term its translation, or is one row whose keys are the headings. A list
    holds such objects, or rows, or bare terms.
    """
    documents = _Locator(text, path).documents()
    top = _unwrapped(documents[0], languages) if len(documents) == 1 else documents
    items = top if isinstance(top, list) else [top]
    objects = [item for item in items if isinstance(item, JsonObject) and item.members]
    if objects and _are_rows(objects):
        records = _table([dict(_cells(each, "")) for each in objects], objects, path)
    else:
        members = [member for each in objects for member in each.members]
        japanese = any(JAPANESE.search(key.text) for key, _ in members)
        terms = []
        for key, value in members:
            if _describes_the_file(key.text, value, japanese):
                yield Unused(Row(key.text, _text(value), "", key.line), NOT_A_TERM)
            else:
                terms.append((key, value))
        records = _keyed_by_term(terms, items, path)
    yield from read_tables({"": records}, languages, path, options)


def _describes_the_file(key: str, value: Node, among_japanese: bool) -> bool:
    """Return whether a key that stands among terms is none, like "version" or "$schema".

    Such a word may well be an English term, so there it needs a value that is no translation.
    """
    if TECHNICAL_KEY.fullmatch(key):
        return key != _text(value)  # "file_name": "file_name" keeps an identifier
    if not (key.isascii() and (glossary_role(key) or ABOUT_THE_FILE.fullmatch(key.lower()))):
        return False
    if among_japanese:
        return not key.isupper() and key != _text(value)  # URL and ID are terms
    text = _text(value)
    return text in ("true", "false") or bool(re.fullmatch(r"v?\d[\d.:TZ/+ -]*|\w+://\S+", text))


def _keyed_by_term(
    members: list[tuple[JsonScalar, Node]], items: Sequence[Node], path: Path
) -> list[Record]:
    """Return the table of objects' `members`, whose keys are terms, and of the other `items`."""
    if any(isinstance(value, JsonObject) for _, value in members):  # {"辞書": {"fr": "lexique"}}
        rows = [{"term": key.text} | dict(_cells(value, "")) for key, value in members]
        return _table(rows, [key for key, _ in members], path)
    records = [(0, ["term", "translation"])] * bool(members)
    for key, value in members:  # several translations conflict, and are refused as such
        choices = value if isinstance(value, list) and value else [value]
        records += [(key.line, [key.text, _text(choice)]) for choice in choices]
    for item in items:
        if not isinstance(item, JsonObject):
            cells = item if isinstance(item, list) else [item]
            records.append((_line(item), [_text(cell) for cell in cells]))
    return sorted(records, key=lambda record: record[0])


class _Locator:
    """Gives each value its line. Strings are parsed in the order in which they are written."""

    def __init__(self, text: str, path: Path) -> None:
        self._text, self._path = text, path
        self._strings = STRING.finditer(text)
        self._at, self._line = 0, 1

    def documents(self) -> list[Node]:
        decoder = json.JSONDecoder(
            object_pairs_hook=Members, parse_int=str.encode, parse_float=str.encode
        )
        text, at, found = self._text, 0, []
        while (blanks := BLANKS.match(text, at)) and blanks.end() < len(text):
            try:
                value, at = decoder.raw_decode(text, blanks.end())
            except json.JSONDecodeError as error:
                near = " ".join(text[max(error.pos - 15, 0) : error.pos + 15].split())
                message = f"this is not valid JSON: {error.msg}, in {near!r}"
                raise PretransError(message, self._path, error.lineno) from None
            except RecursionError:
                raise self._too_deep() from None
            found.append(self._node(value, 0))
        return found

    def _too_deep(self) -> PretransError:
        return PretransError(f"values are nested over {MAX_DEPTH} deep", self._path, self._line)

    def _node(self, value: object, depth: int) -> Node:
        if depth > MAX_DEPTH:
            raise self._too_deep()
        if isinstance(value, Members):
            return JsonObject([(self._scalar(k), self._node(v, depth + 1)) for k, v in value])
        if isinstance(value, list):
            return [self._node(item, depth + 1) for item in value]
        return self._scalar(value)

    def _scalar(self, value: object) -> JsonScalar:
        if isinstance(value, str):
            start = next(self._strings).start()
            self._line += self._text.count("\n", self._at, start)
            self._at = start
            return JsonScalar(value, self._line)
        if isinstance(value, bytes):  # a number, as it was written
            return JsonScalar(value.decode(), self._line)
        return JsonScalar(str(value).lower() if isinstance(value, bool) else "", self._line)


def _unwrapped(node: Node, languages: Languages) -> Node:
    """Return the terms in {"name": "Mine", "terms": [...]} or in {"fr": {...}, "en": {...}}."""
    while isinstance(node, JsonObject):
        inner = [
            value
            for key, value in node.members
            if (WRAPPER.fullmatch(key.text.lower()) and not _is_one_row(value))
            or (code_of(key.text) == languages.target and isinstance(value, JsonObject))
            or (isinstance(value, list) and value and not isinstance(value[0], JsonScalar))
        ]
        if len(inner) != 1 or isinstance(inner[0], JsonScalar):
            break
        node = inner[0]
    return node


def _is_one_row(node: Node) -> bool:
    """Return whether a value is like that of "translations" in a row: {"fr": "lexique"}."""
    return isinstance(node, JsonObject) and all(glossary_role(key.text) for key, _ in node.members)


def _are_rows(objects: list[JsonObject]) -> bool:
    """Return whether the keys of these objects are headings, not terms."""
    first, last = ([key for key, _ in _cells(each, "")] for each in (objects[0], objects[-1]))
    keys = [key.text for key, _ in objects[0].members]
    if len(objects) > 1 and len(set(first) & set(last)) > 1:  # a row may have keys of its own
        return True
    if len(first) > MAX_KEYS:
        return False
    known = [key for key in keys if glossary_role(key)]
    return 2 * len(known) >= len(keys) and (len(objects) > 1 or is_header(first, leading=False))


def _cells(node: Node, heading: str) -> Iterator[tuple[str, str]]:
    """Yield the headings and cells of a row. {"translation": {"fr": …}} gives "translation fr"."""
    if isinstance(node, JsonObject):
        for key, value in node.members:
            yield from _cells(value, f"{heading} {key.text}".strip())
    elif isinstance(node, list):
        for number, item in enumerate(node, 1):
            yield from _cells(item, heading if number == 1 else f"{heading} {number}")
    else:
        yield heading or "translation", node.text


def _table(rows: list[dict[str, str]], nodes: Sequence[Node], path: Path) -> list[Record]:
    header = list(dict.fromkeys(key for row in rows for key in row))
    if len(header) > MAX_KEYS:
        raise PretransError(f"the rows have more than {MAX_KEYS:,} different keys", path)
    body = [
        (_line(node), [row.get(key, "") for key in header])
        for row, node in zip(rows, nodes, strict=True)
    ]
    return [(body[0][0], header), *body]


def _text(node: Node) -> str:
    return node.text if isinstance(node, JsonScalar) else ""


def _line(node: Node) -> int:
    if isinstance(node, JsonObject):
        return node.members[0][0].line if node.members else 1
    if isinstance(node, list):
        return _line(node[0]) if node else 1
    return node.line
