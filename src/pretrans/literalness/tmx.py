"""Pairs from a TMX translation memory, read as a stream."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple
from xml.etree.ElementTree import Element

from defusedxml import DefusedXmlException, ElementTree

from pretrans.errors import PretransError
from pretrans.files.access import FilePath, reading
from pretrans.files.corpus.tmx import NATIVE_CODE
from pretrans.literalness.table import one_cell

XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
DOCUMENT_PROPERTIES = {"doc", "x-doc", "x-document", "x-filename", "file", "txt::doc. no."}
LANGUAGES_WITHIN = 1000  # units


class Unit(NamedTuple):
    document: str
    texts: dict[str, str]
    declared_source: str


def read_tmx(path: FilePath, source: str | None, target: str | None) -> Iterator[list[str]]:
    """Document, source and target of each unit. A side that a unit lacks is empty."""
    units = _units(path)
    first = list(islice(units, LANGUAGES_WITHIN))
    tags = list(dict.fromkeys(tag for unit in first for tag in unit.texts))
    if not tags:
        return
    choice = f"its languages are {', '.join(tags)}; choose with --source-lang and --target-lang"
    source, target = _tag(source or ""), _tag(target or "")
    if not source:
        guesses = [first[0].declared_source, *tags]
        known = (one for one in guesses if _among(one, tags) and not _among(target, [one]))
        source = next(known, "")
    if not target:
        others = [tag for tag in tags if tag not in _among(source, tags)]
        target = others[0] if len(others) == 1 else ""
    if source == target or not _among(source, tags) or not _among(target, tags):
        raise PretransError(choice, path)
    for unit in chain(first, units):
        sides = [_among(source, list(unit.texts)), _among(target, list(unit.texts))]
        if any(len(side) > 1 for side in sides):
            raise PretransError(choice, path)
        yield [unit.document, *(unit.texts[side[0]] if side else "" for side in sides)]


def _tag(language: str) -> str:
    return language.strip().lower().replace("_", "-")


def _among(wanted: str, tags: list[str]) -> list[str]:
    """`zh` finds `zh-cn`, and the reverse, unless there is an exact match."""
    if wanted in tags:
        return [wanted]
    return [tag for tag in tags if tag.startswith(f"{wanted}-") or wanted.startswith(f"{tag}-")]


def _units(path: FilePath) -> Iterator[Unit]:
    declared, body = "", Element("body")
    with reading(path) as file:
        try:
            for event, element in ElementTree.iterparse(file, ("start", "end")):
                element.tag = element.tag.rpartition("}")[2]
                if event == "start" and element.tag == "header":
                    declared = _tag(element.get("srclang", ""))
                elif event == "start" and element.tag == "body":
                    body = element
                elif event == "end" and element.tag == "tu":
                    yield _unit(element, declared)
                    body.clear()
        except ElementTree.ParseError as error:
            raise PretransError(
                f"this is not valid XML: {error}", path, error.position[0]
            ) from None
        except DefusedXmlException:
            raise PretransError(
                "XML entities are not read; remove their declarations", path
            ) from None
        except (ValueError, LookupError) as error:
            raise PretransError(f"{error}; save the file as UTF-8", path) from None
        except RecursionError:
            raise PretransError("a segment's tags are nested too deeply", path) from None


def _unit(element: Element, declared: str) -> Unit:
    documents = [
        one_cell(prop.text or "").strip()
        for prop in element.iter("prop")
        if prop.get("type", "").lower() in DOCUMENT_PROPERTIES
    ]
    texts = {
        _tag(variant.get(XML_LANG) or variant.get("lang", "")): one_cell(_text(segment)).strip()
        for variant in element.iter("tuv")
        for segment in variant.findall("seg")
    }
    return Unit(documents[0] if documents else "", texts, declared)


def _text(element: Element) -> str:
    inner = (
        ("" if child.tag in NATIVE_CODE else _text(child)) + (child.tail or "") for child in element
    )
    return (element.text or "") + "".join(inner)
