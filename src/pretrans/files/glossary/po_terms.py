"""Glossaries in gettext's PO format, as Weblate, Pootle and poterminology write them."""

import re
from collections.abc import Iterator
from pathlib import Path

import polib

from pretrans.errors import PretransError
from pretrans.files.glossary.marks import FORBIDDEN, KEEP, mark_of
from pretrans.files.glossary.rows import FORBIDDEN_ROW, Row, Unused, checked, tidy
from pretrans.files.languages import JAPANESE, Languages, code_of


def read_po_terms(text: str, languages: Languages, path: Path) -> Iterator[Row | Unused]:
    """Yield a row for each message. The terms are the side in the pack's source language."""
    catalogue = _parse(text, path)
    entries = [entry for entry in catalogue if not entry.obsolete]
    sides = [(e.msgid, e.msgstr or e.msgstr_plural.get(0, "")) for e in entries]
    # A catalogue's messages are in English unless it says otherwise.
    source = code_of(catalogue.metadata.get("X-Source-Language", ""))
    target = code_of(catalogue.metadata.get("Language", ""))
    in_japanese = [sum(bool(JAPANESE.search(pair[n])) for pair in sides) for n in (0, 1)]
    if not target and languages.source == "ja" and in_japanese[1] > in_japanese[0]:
        target = "ja"
    backwards = bool(target) and target == languages.source and in_japanese[1] >= in_japanese[0]
    into = (source or "en") if backwards else target
    if into and languages.target not in (None, into) and into != languages.source:
        raise PretransError(
            f"this catalogue gives translations in {into}, but the pack translates into"
            f" {languages.target}. If that is wrong, correct the"
            f" '{'X-Source-Language' if backwards else 'Language'}' line of its header.",
            path,
        )
    for entry, pair in zip(entries, sides, strict=True):
        term, translation = map(tidy, reversed(pair) if backwards else pair)
        note = tidy(f"{entry.tcomment} {entry.comment}")
        columns = {"context": tidy(entry.msgctxt or ""), "note": note}
        row = Row(term, translation, "", entry.linenum or 1, "", columns)
        marks = {mark_of("note", note), *(mark_of("flags", flag) for flag in entry.flags)}
        if FORBIDDEN in marks:
            yield Unused(row, FORBIDDEN_ROW)
        elif KEEP in marks:
            yield checked(row._replace(translation=term))
        elif entry.fuzzy:
            yield Unused(row, "it is marked as fuzzy")
        else:
            yield checked(row)


def _parse(text: str, path: Path) -> "polib.POFile":
    try:
        # With a line end in it, polib never takes the text for the name of a file.
        return polib.pofile(text + "\n", encoding="utf-8")
    except (OSError, ValueError, IndexError) as error:
        line = re.search(r"\(line (\d+)\)", str(error))
        raise PretransError("this is not a valid PO file", path, line and int(line[1])) from None
