"""Gettext PO files. polib reads them; writing replaces the strings of one side and no more."""

import re
from collections.abc import Iterator
from functools import partial

import polib

from pretrans.errors import PretransError
from pretrans.files.access import read_bytes
from pretrans.files.corpus.codes import coded_passage, keeping_wide, split_codes
from pretrans.files.corpus.options import CorpusFile
from pretrans.files.corpus.passages import Batch, Pairs, Passage, batched, plain_pairs
from pretrans.files.languages import code_of, script_share
from pretrans.files.lines import decode

MAX_FILE = 64 * 2**20  # bytes
STRING = r'"((?:[^"\\\n]|\\.)*+)"'
FIELD = re.compile(
    rf"^[ \t]*+(?P<key>msgctxt|msgid|msgid_plural|msgstr(?:\[\d+\])?)[ \t]++"
    rf"(?P<strings>{STRING}(?:\s*+{STRING})*+)",
    re.MULTILINE,
)
# What a program reads in a message, as PO spells it.
CODES = re.compile(
    r"(?P<LINE_BREAK>(?<! ) *+(?:\\[nrt] *+)++)"
    r"|(?P<MARKUP></?[A-Za-z][^<>]*+>|%%|&#?\w++;|\([&_][A-Za-z\d]\)|\\(?:[0-7]{1,3}|[^\"]))"
    r"|(?P<PLACEHOLDER>%(?:\d++\$|\(\w++\))?[-+#0']*+(?:\d++|\*)?(?:\.(?:\d++|\*))?[hlLqjzt]*[a-zA-Z@]"
    r"|%\d++|\{\{[^{}]*+\}\}|[$%#]?\{[^{}]*+\}|\$[A-Za-z_]\w*+)",
    re.ASCII,
)
CHARSET = re.compile(r'(^"Content-Type:[^"\n]*charset=)(?!utf-8)[-\w]+', re.MULTILINE | re.I)


def batches(corpus: CorpusFile) -> Iterator[Batch]:
    """Yield the `msgid` or the `msgstr` of each entry, whichever is in the source language."""
    return batched(_parts(corpus))


def pairs(corpus: CorpusFile) -> Pairs:
    """Return each entry as a pair. A fuzzy translation, which nobody has checked, is empty."""
    catalogue = _catalogue(_read(corpus), corpus)
    forward = _source_key(catalogue, corpus) == "msgid"
    rows = []
    for entry in catalogue:
        if not entry.obsolete:
            translation = "" if entry.fuzzy else entry.msgstr or entry.msgstr_plural.get(0, "")
            source, target = (entry.msgid, translation) if forward else (translation, entry.msgid)
            rows.append((entry.linenum or 1, "", source, target))
    return plain_pairs(rows)


def _read(corpus: CorpusFile) -> str:
    text = decode(read_bytes(corpus.path, MAX_FILE), corpus.name, corpus.options.encoding)
    return CHARSET.sub(r"\1UTF-8", text, count=1)


def _catalogue(text: str, corpus: CorpusFile) -> polib.POFile:
    # polib ends a line wherever Python does, and would open a text that is a file's name.
    lines = re.sub("[\v\f\x1c-\x1e\x85\u2028\u2029]", " ", text) + "\n\n"
    try:
        return polib.pofile(lines, encoding="utf-8")
    except (OSError, ValueError, LookupError) as error:
        line = re.search(r"\(line (\d+)\)", str(error))
        cause = str(error).partition("): ")[2] or "a keyword or a quoted string was expected"
        message = f"this is not a valid PO file: {cause}"
        raise PretransError(message, corpus.name, int(line[1]) if line else None) from None


def _source_key(catalogue: polib.POFile, corpus: CorpusFile) -> str:
    """`msgid` or `msgstr`: by the script of the messages, or else by the header's Language."""
    language, entries = corpus.source_language, catalogue[:1000]
    ids = script_share([entry.msgid for entry in entries], language) or 0
    translations = [entry.msgstr or entry.msgstr_plural.get(0, "") for entry in entries]
    strings = script_share(translations, language) or 0
    if abs(ids - strings) > 0.3:
        return "msgid" if ids > strings else "msgstr"
    declared = code_of(catalogue.metadata.get("Language", ""))
    return "msgstr" if language and declared == code_of(language) else "msgid"


def _parts(corpus: CorpusFile) -> Iterator[str | Passage]:
    text = _read(corpus)
    side = _source_key(_catalogue(text, corpus), corpus)
    fields, context, identifier = [], "", ""
    taken: set[tuple[str, str]] = set()  # gettext refuses two entries with one context and msgid
    for field in FIELD.finditer(text):
        value = "".join(re.findall(STRING, field["strings"]))
        if field["key"] == "msgctxt":
            context = value
        elif field["key"] == "msgid":
            identifier = value
            taken.add((context, value))
        if field["key"].startswith(side) and identifier and value:  # the header has no msgid
            fields.append((field, value, context))
        if field["key"].startswith("msgstr"):
            context = ""
    at, line = 0, 1
    for field, value, context in fields:
        start, end = field.span("strings")
        line += text.count("\n", at, start)
        yield text[at:start]
        passage = _passage(line, value)
        others = taken if field["key"] == "msgid" else set()
        yield passage._replace(write=partial(_strings, passage, field["strings"], context, others))
        at, line = end, line + field["strings"].count("\n")
    yield text[at:]


def _passage(line: int, value: str) -> Passage:
    parts = [p.replace('\\"', '"') if isinstance(p, str) else p for p in split_codes(value, CODES)]
    wide = keeping_wide("%{}<>$", parts)
    return coded_passage(line, value, parts, lambda text: polib.escape(text.translate(wide)))


def _strings(
    passage: Passage, written: str, context: str, taken: set[tuple[str, str]], output: str
) -> str:
    """The new value of a field; the old one if another entry already has the new."""
    value = passage.write(output)
    if output == passage.text or not value or (context, value) in taken:
        return written
    taken.add((context, value))
    return f'"{value}"'
