"""Loading lexicons and glossaries from their files, or from the cache if those are unchanged."""

import os
from collections.abc import Callable, Iterator, Sequence
from hashlib import file_digest
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pretrans.errors import PretransError
from pretrans.files import cache
from pretrans.files.glossary.options import GlossaryOptions
from pretrans.files.glossary.report import GlossaryReport
from pretrans.files.languages import Languages
from pretrans.files.sources import Sources
from pretrans.terms.lexicon import MAX_TERM, Lexicon, condition_of
from pretrans.terms.packing import from_bytes, to_bytes

if TYPE_CHECKING:
    from pretrans.files.glossary.rows import Row

__all__ = ["MAX_TERM", "Lexicon", "load_glossaries", "load_lexicon"]

EMPTY = Lexicon([], {})
MAX_REMEMBERED = 64  # lexicons that stay in memory, for editors that load a pack again and again

Loaded = tuple[Lexicon, list[Any]]  # a lexicon, and anything else that reading its files gave
_remembered: dict[str, tuple[list[str], Loaded]] = {}


def load_lexicon(
    layers: Sequence[Sequence[str]], languages: Languages, sources: Sources | None = None
) -> Lexicon:
    """Read a pack's lexicon from its files, of which later layers win. Raises PretransError.

    `languages` choose the columns of a multilingual file, and `sources` may hold unsaved texts.
    """
    if not layers:
        return EMPTY

    def rows_of(name: str) -> Iterator["Row"]:
        from pretrans.files.glossary.reader import read_terms

        return read_terms(Path(name), languages, _unsaved(name, sources))

    def read() -> Loaded:
        base = load_lexicon(layers[:-1], languages, sources)
        return base.with_layer((name, rows_of(name)) for name in layers[-1]), []

    files = [name for layer in layers for name in layer]
    key = ("lexicon", languages, [list(layer) for layer in layers])
    return _cached(key, files, read, sources)[0]


def load_glossaries(
    layers: Sequence[Sequence[str]],
    languages: Languages,
    options: GlossaryOptions,
    base: Lexicon = EMPTY,
    sources: Sources | None = None,
) -> tuple[Lexicon, list[GlossaryReport]]:
    """Read glossaries over `base`, later layers winning, with a report on each file.

    Raises PretransError for a faulty row, and for a file that gives no term.
    """

    def read() -> Loaded:
        lexicon, reports = base, list[GlossaryReport]()
        for layer in layers:
            lexicon = lexicon.with_layer(
                ((name, _terms(name, languages, options, reports, sources)) for name in layer),
                takes_senses=False,
            )
        return lexicon, reports

    if not (files := [name for layer in layers for name in layer]):
        return base, []
    key = ("glossary", languages, options, base.files, [list(layer) for layer in layers])
    lexicon, reports = _cached(key, [*base.files, *files], read, sources)
    return lexicon, [GlossaryReport(*report) for report in reports]


def _terms(
    name: str,
    languages: Languages,
    options: GlossaryOptions,
    reports: list[GlossaryReport],
    sources: Sources | None,
) -> Iterator["Row"]:
    from pretrans.files.glossary.reader import read_glossary, read_rows
    from pretrans.files.glossary.rows import Row

    if (data := _unsaved(name, sources)) is not None:  # half typed, so no row is a fault yet
        rows = [r for r in read_rows(Path(name), languages, options, data) if isinstance(r, Row)]
    elif os.path.exists(name):
        rows, report = read_glossary(Path(name), languages, options)
        reports.append(report)
    else:
        raise PretransError("there is no such glossary file", name)
    for row in rows:
        if condition_of(row.columns):
            raise PretransError(
                "a glossary's terms apply everywhere, so it cannot have senses in a column `if` or"
                " `unless`. Make it a lexicon of a pack.",
                name,
                row.line,
            )
        yield row._replace(columns={}) if row.columns else row


def _unsaved(name: str, sources: Sources | None) -> bytes | None:
    text = sources.unsaved_text(Path(name)) if sources else None
    return None if text is None else text.encode(errors="replace")


def _cached(
    settings: object, files: list[str], read: Callable[[], Loaded], sources: Sources | None
) -> Loaded:
    digests = []
    for name in files:
        # A pipe can be read only once.
        if not os.path.isfile(name) or _unsaved(name, sources) is not None:
            return read()
        with open(name, "rb") as file:
            digests.append(file_digest(file, "sha256").hexdigest())
    key = ascii((settings, [os.path.realpath(name) for name in files]))
    known = _remembered.pop(key, None)
    if not (known and known[0] == digests) and (stored := cache.fetch_bytes(key)):
        lexicon, (stored_digests, more) = from_bytes(stored)
        known = stored_digests, (lexicon, more)
    if known and known[0] == digests:
        loaded = known[1]
    else:
        loaded = read()
        cache.store_bytes(key, to_bytes(loaded[0], [digests, loaded[1]]))
    _remembered[key] = digests, loaded
    if len(_remembered) > MAX_REMEMBERED:
        del _remembered[next(iter(_remembered))]
    return loaded
