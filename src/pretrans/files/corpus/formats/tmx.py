"""TMX translation memories."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from pretrans.errors import PretransError
from pretrans.files.corpus.formats.elements import XmlElement, XmlUnit, read_units
from pretrans.files.corpus.options import CorpusFile
from pretrans.files.corpus.passages import Batch, Pairs, Passage, batched, plain_pairs
from pretrans.files.languages import code_of, full_tag, matching_tags

NATIVE_CODE = ("bpt", "ept", "it", "ph", "ut")  # these hold the original document's markup
DOCUMENT_PROPERTIES = {"doc", "x-doc", "x-document", "x-filename", "file", "txt::doc. no."}
LANGUAGES_WITHIN = 1000  # units


class TranslationUnit(NamedTuple):
    xml: XmlUnit
    variants: list[tuple[str, XmlElement]]  # each language's tag with its <seg>
    declared_source: str

    def segments(self, language: str) -> list[XmlElement]:
        tags = matching_tags(language, [tag for tag, _ in self.variants])
        return [segment for tag, segment in self.variants if tag in tags]


def batches(corpus: CorpusFile) -> Iterator[Batch]:
    """Yield the segments in the source language; the file's `srclang` if the pack has none."""
    return batched(_parts(corpus))


def pairs(corpus: CorpusFile) -> Pairs:
    """Return each unit as a pair, without its inline codes. A side that it lacks is empty."""
    units = (unit for unit in _units(corpus) if not isinstance(unit, str))
    first = list(islice(units, LANGUAGES_WITHIN))
    tags = list(dict.fromkeys(tag for unit in first for tag, _ in unit.variants))
    if not tags:
        return plain_pairs([])
    choose = PretransError(
        f"its languages are {', '.join(tags[:20])}. Choose with --language and --target-language",
        corpus.name,
    )
    source, target = corpus.source_language or "", corpus.target_language or ""
    if not source:
        declared = Counter(full_tag(unit.declared_source) for unit in first)
        likeliest = [tag for tag, _ in declared.most_common(20)]
        guesses = (tag for tag in (*likeliest, *tags) if matching_tags(tag, tags))
        source = next((tag for tag in guesses if not matching_tags(target, [tag])), "")
    if not target:
        others = [tag for tag in tags if tag not in matching_tags(source, tags)]
        target = others[0] if others and len(set(map(code_of, others))) == len(others) == 1 else ""
    sides = [set(matching_tags(language, tags)) for language in (source, target)]
    if not all(sides) or sides[0] & sides[1]:
        raise choose

    def row(unit: TranslationUnit) -> tuple[int, str, str, str]:
        texts = []
        for language in (source, target):
            if len(matching_tags(language, {tag for tag, _ in unit.variants})) > 1:
                raise choose
            found = unit.segments(language)
            texts.append(unit.xml.plain_text(found[0], _is_code) if found else "")
        return unit.xml.element.line, _document(unit.xml.element), texts[0], texts[1]

    return plain_pairs(map(row, chain(first, units)))


def _is_code(element: XmlElement) -> bool:
    return element.tag in NATIVE_CODE


def _units(corpus: CorpusFile) -> Iterator[str | TranslationUnit]:
    declared = ""
    for part in read_units(corpus, "tmx", ("header", "tu")):
        if isinstance(part, str):
            yield part
        elif part.element.tag == "header":
            declared = part.element.attributes.get("srclang", "")
            yield part.written()
        else:
            variants = [
                (full_tag(tuv.attributes.get("xml:lang") or tuv.attributes.get("lang", "")), seg)
                for tuv in part.element.find("tuv")
                for seg in tuv.find("seg")
            ]
            yield TranslationUnit(part, variants, part.element.attributes.get("srclang", declared))


def _parts(corpus: CorpusFile) -> Iterator[str | Passage]:
    tags: set[str] = set()
    source, found = "", False
    for unit in _units(corpus):
        if isinstance(unit, str):
            yield unit
            continue
        source = corpus.source_language or code_of(unit.declared_source)
        if source in ("", "*all*"):
            message = "the file does not say which side is the source. Use --language"
            raise PretransError(message, corpus.name, unit.xml.element.line)
        segments = unit.segments(source)
        if not (found := found or bool(segments)):
            tags.update(tag for tag, _ in unit.variants)
        yield from unit.xml.parts(segments, _is_code)
    if tags and not found:
        raise PretransError(
            f"no segment is in the language '{source}', only in {', '.join(sorted(tags)[:20])}."
            " Choose another --pack, or name the side with --language",
            corpus.name,
        )


def _document(unit: XmlElement) -> str:
    for element in (unit, *unit.find("tuv")):
        for prop in element.find("prop"):
            if prop.attributes.get("type", "").lower() in DOCUMENT_PROPERTIES:
                return " ".join(prop.text().split())
    return ""
