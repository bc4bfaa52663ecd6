"""XLIFF 1.2 and 2."""

from collections.abc import Iterator

from pretrans.errors import PretransError
from pretrans.files.corpus.formats.elements import XmlElement, XmlUnit, read_units
from pretrans.files.corpus.options import CorpusFile
from pretrans.files.corpus.passages import Batch, Pairs, Passage, batched, plain_pairs
from pretrans.files.languages import code_of, matching_tags, script_share

UNITS = ("trans-unit", "unit")  # in versions 1 and 2
NATIVE_CODE = ("bpt", "ept", "it", "ph")  # these hold the original document's markup
# The attributes that name the language of each side, in versions 1 and 2.
LANGUAGE_ATTRIBUTES = {
    "source": ("source-language", "srcLang"),
    "target": ("target-language", "trgLang"),
}


def batches(corpus: CorpusFile) -> Iterator[Batch]:
    """Yield the side that is in the source language, but not what is marked translate="no"."""
    return batched(_parts(corpus))


def pairs(corpus: CorpusFile) -> Pairs:
    """Return each segment as a pair, without its inline codes. Its `doc` is its <file>."""
    return plain_pairs(_rows(corpus))


def _parts(corpus: CorpusFile) -> Iterator[str | Passage]:
    for unit in read_units(corpus, "xliff", UNITS):
        if isinstance(unit, str):
            yield unit
        elif unit.element.inherited("translate").lower() == "no":
            yield unit.written()
        else:
            side = _source_side(unit, corpus)
            # Version 1 may repeat the source, cut into sentences, and the two must agree.
            tags = (side, "seg-source") if side == "source" else (side,)
            segments = [found for holder in _holders(unit) for found in holder.find(*tags)]
            yield from unit.parts(segments, _is_protected)


def _rows(corpus: CorpusFile) -> Iterator[tuple[int, str, str, str]]:
    for unit in read_units(corpus, "xliff", UNITS):
        if isinstance(unit, str) or unit.element.inherited("translate").lower() == "no":
            continue
        side = _source_side(unit, corpus)
        other = "target" if side == "source" else "source"
        declared, wanted = _language(unit, other), corpus.target_language
        if declared and wanted and code_of(declared) != code_of(wanted):
            message = f"the translations are in {declared}, not {wanted}. Use --target-language"
            raise PretransError(message, corpus.name, unit.element.line)
        for holder in _holders(unit):
            source, target = (_text(unit, holder, tag) for tag in (side, other))
            yield holder.line, unit.element.inherited("original"), source, target


def _holders(unit: XmlUnit) -> list[XmlElement]:
    """The elements whose children are a <source> and a <target>."""
    return unit.element.find("segment") or [unit.element]


def _text(unit: XmlUnit, holder: XmlElement, side: str) -> str:
    return "".join(unit.plain_text(e, lambda c: c.tag in NATIVE_CODE) for e in holder.find(side))


def _is_protected(element: XmlElement) -> bool:
    marks = element.attributes
    protected = marks.get("mtype") == "protected" or marks.get("translate") == "no"
    return protected or element.tag in NATIVE_CODE


def _language(unit: XmlUnit, side: str) -> str:
    own = [e.attributes.get("xml:lang", "") for e in _holders(unit)[0].find(side)]
    declared = [*map(unit.element.inherited, LANGUAGE_ATTRIBUTES[side]), *own]
    return next(filter(None, declared), "")


def _source_side(unit: XmlUnit, corpus: CorpusFile) -> str:
    wanted = corpus.source_language
    source, target = _language(unit, "source"), _language(unit, "target")
    if not wanted or not source:
        return "source"
    if matching := matching_tags(wanted, [source, target]):
        return "source" if source in matching else "target"
    targets = [_text(unit, holder, "target") for holder in _holders(unit)]
    if not target and script_share(targets, wanted) != 0:
        sources = [_text(unit, holder, "source") for holder in _holders(unit)]
        if not script_share(sources, wanted):
            return "target"
    raise PretransError(
        f"neither side is in the language '{wanted}': the file names {source} and"
        f" {target or 'no other'}. Choose another --pack, or name the side with --language",
        corpus.name,
        unit.element.line,
    )
