"""Reading a lexicon or a glossary in any of its formats: TSV, CSV, XLSX, TBX, JSON or PO."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from pretrans.errors import PretransError
from pretrans.files.access import content_suffix, read_bytes
from pretrans.files.glossary.options import FOR_GLOSSARIES, FOR_LEXICONS, GlossaryOptions
from pretrans.files.glossary.report import GlossaryReport, report_on
from pretrans.files.glossary.rows import NO_TRANSLATION, Row, Unused, in_sheet
from pretrans.files.glossary.tables import read_tables
from pretrans.files.languages import UNKNOWN, Languages
from pretrans.files.lines import decode
from pretrans.files.tables.delimited import SAMPLE_LINES, find_separator, read_records
from pretrans.files.xml import decode_xml

MAX_FILE = 128 * 2**20  # bytes
WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # how the new kind and the old kind start
# How a format starts, for a file whose name does not say: it may be a pipe, or end in .txt.
XML = re.compile(rb"(\xef\xbb\xbf)?\s*<(\?xml|!DOCTYPE|martif|tbx)")
JSON = re.compile(r'\s*(\{\s*"|\[\s*[\[{"])')
PO = re.compile(r'(?:[ \t\r]*+(?:#.*+)?\n)*+msg(id|ctxt) "')
UNFINISHED = (
    "no term has a translation yet. Fill some in. To keep all these terms as they are written,"
    " put them alone in a file of one column."
)


def read_glossary(
    path: Path, languages: Languages = UNKNOWN, options: GlossaryOptions = FOR_GLOSSARIES
) -> tuple[list[Row], GlossaryReport]:
    """Return the entries of a user's glossary, and a report on how many of its rows gave one.

    Raises PretransError for a faulty row, and for a glossary that gives no entry at all.
    """
    rows, unused = [], []
    for row in read_rows(path, languages, options):
        if isinstance(row, Row):
            rows.append(row)
        else:
            _refuse_fault(row, path)
            unused.append(row)
    report = report_on(str(path), rows, unused)
    if not rows:
        raise no_usable_term(report)
    return rows, report


def no_usable_term(report: GlossaryReport) -> PretransError:
    """Return the error for a glossary none of whose rows gives an entry."""
    if [reason for reason, _, _ in report.passed_over] == [NO_TRANSLATION]:
        return PretransError(UNFINISHED, report.file)
    why = report.reasons() or "it has no rows"
    return PretransError(f"this glossary has no term that can be used ({why}).", report.file)


def read_terms(
    path: Path, languages: Languages = UNKNOWN, data: bytes | None = None
) -> Iterator[Row]:
    """Yield the entries of a pack's lexicon. Raises PretransError for a faulty row.

    The `languages` choose among those of a multilingual file. `data` is as in `read_rows`.
    """
    for row in read_rows(path, languages, FOR_LEXICONS, data):
        if isinstance(row, Row):
            yield row
        else:
            _refuse_fault(row, path)


def _refuse_fault(unused: Unused, path: Path) -> None:
    if unused.fault:
        raise PretransError(f"{in_sheet(unused.row.sheet)}{unused.reason}.", path, unused.row.line)


def read_rows(
    path: Path,
    languages: Languages = UNKNOWN,
    options: GlossaryOptions = FOR_LEXICONS,
    data: bytes | None = None,
) -> Iterator[Row | Unused]:
    """Return every row of a file: its entries, and the rows that are passed over or faulty.

    `data` is the file's content, if that is not to be read from the disk.
    """
    if data is None:
        data = read_bytes(path, MAX_FILE)
    suffix = content_suffix(path)
    if data.startswith(WORKBOOKS) or suffix == ".xlsx":
        from pretrans.files.tables.workbook import read_sheets

        return read_tables(read_sheets(data, path), languages, path, options)
    if XML.match(data) or suffix in (".tbx", ".xml"):
        from pretrans.files.glossary.tbx import read_tbx

        # Unlike a table, XML always says what its encoding is.
        return read_tbx(decode_xml(data, path), languages, path)
    try:
        text = decode(data, path, options.encoding)
    except PretransError as error:
        if "--encoding" not in error.message:
            raise
        raise PretransError(_encoding_advice(error.message, options), path, error.line) from None
    if options.encoding:
        _refuse_misread_utf8(data, text, path, options.encoding)
    may_be_anything = suffix not in (".tsv", ".csv")
    if suffix in (".po", ".pot") or (may_be_anything and PO.match(text)):
        from pretrans.files.glossary.po_terms import read_po_terms

        return read_po_terms(text, languages, path)
    if suffix in (".json", ".jsonl", ".ndjson") or (may_be_anything and JSON.match(text)):
        from pretrans.files.glossary.json_terms import read_json_terms

        return read_json_terms(text, languages, path, options)
    separator = find_separator(text[: 2**16].splitlines(True)[:SAMPLE_LINES], suffix == ".csv")
    records = read_records(data, path, options.encoding)
    return read_tables({"": records}, languages, path, options, separator)


def _refuse_misread_utf8(data: bytes, text: str, path: Path, encoding: str) -> None:
    """The corpus's encoding reaches a glossary too, and cp932 reads some UTF-8 without an error."""
    with suppress(UnicodeError):
        if not data.isascii() and data.decode("utf-8-sig") != text:
            message = f"this is UTF-8 text, and not {encoding}. Add --glossary-encoding utf-8"
            raise PretransError(message, path)


def _encoding_advice(message: str, options: GlossaryOptions) -> str:
    """Return a message about an encoding, with the remedy that suits this kind of file."""
    if options.is_lexicon:
        return f"{message.partition('. ')[0]}. Save a pack's lexicon as UTF-8 or as .xlsx"
    return message.replace("--encoding", "--glossary-encoding")
