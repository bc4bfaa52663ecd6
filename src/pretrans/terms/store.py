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
from pretrans.terms.rows import Rows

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

        text = sources.unsaved_text(Path(name)) if sources else None
        data = None if text is None else text.encode(errors="replace")
        return read_terms(Path(name), languages, data)

    def read() -> Loaded:
        base = load_lexicon(layers[:-1], languages, sources)
        return base.with_layer((name, rows_of(name)) for name in layers[-1]), []

    files = [name for layer in layers for name in layer]
    if sources and any(sources.unsaved_text(Path(name)) is not None for name in files):
        return read()[0]
    return _cached(("lexicon", languages, [list(layer) for layer in layers]), files, read)[0]


def load_glossaries(
    layers: Sequence[Sequence[str]],
    languages: Languages,
    options: GlossaryOptions,
    base: Lexicon = EMPTY,
) -> tuple[Lexicon, list[GlossaryReport]]:
    """Read glossaries over `base`, later layers winning, with a report on each file.

    Raises PretransError for a faulty row, and for a file that gives no term.
    """

    def read() -> Loaded:
        lexicon, reports = base, list[GlossaryReport]()
        for layer in layers:
            lexicon = lexicon.with_layer((n, _terms(n, languages, options, reports)) for n in layer)
        return lexicon, reports

    if not (files := [name for layer in layers for name in layer]):
        return base, []
    key = ("glossary", languages, options, base.files, [list(layer) for layer in layers])
    lexicon, reports = _cached(key, [*base.files, *files], read)
    return lexicon, [GlossaryReport(*report) for report in reports]


def _terms(
    name: str, languages: Languages, options: GlossaryOptions, reports: list[GlossaryReport]
) -> Iterator["Row"]:
    from pretrans.files.glossary.reader import read_glossary

    if not os.path.exists(name):
        raise PretransError("there is no such glossary file", name)
    rows, report = read_glossary(Path(name), languages, options)
    reports.append(report)
    for row in rows:
        if condition_of(row.columns):
            raise PretransError(
                "a glossary's terms apply everywhere, so it cannot have senses in a column `if` or"
                " `unless`. Make it a lexicon of a pack.",
                name,
                row.line,
            )
        yield row._replace(columns={}) if row.columns else row


def _cached(settings: object, files: list[str], read: Callable[[], Loaded]) -> Loaded:
    digests = []
    for name in files:
        if not os.path.isfile(name):  # a pipe can be read only once
            return read()
        with open(name, "rb") as file:
            digests.append(file_digest(file, "sha256").hexdigest())
    key = ascii((settings, [os.path.realpath(name) for name in files]))
    if (known := _remembered.pop(key, None)) and known[0] == digests:
        loaded = known[1]
    elif (stored := cache.fetch(key)) and stored[0] == digests:
        loaded = Lexicon(files, Rows(stored[1]), *stored[2:4]), stored[4]
    else:
        lexicon, more = loaded = read()
        blocks = Rows.of(lexicon.rows).blocks
        cache.store(key, [digests, blocks, lexicon.columns, lexicon.conditions, more])
    _remembered[key] = digests, loaded
    if len(_remembered) > MAX_REMEMBERED:
        del _remembered[next(iter(_remembered))]
    return loaded
