"""A lexicon ready for matching: the rows of its files, by folded term."""

from collections.abc import Iterable, Sequence
from hashlib import file_digest
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from pretrans.analysers.normalise import fold
from pretrans.errors import PretransError
from pretrans.files import cache
from pretrans.files.languages import Languages
from pretrans.files.sources import Sources

if TYPE_CHECKING:
    from pretrans.files.glossary.rows import Row

MAX_TERM = 500  # characters


class Lexicon(NamedTuple):
    files: list[str]
    # Each row is "translation<TAB>file index<TAB>line": one string loads faster than three values.
    rows: dict[str, str]

    def find(self, term: str) -> tuple[str, str] | None:
        """The translation of a folded term, and its row as file:line."""
        if (row := self.rows.get(term)) is None:
            return None
        translation, file, line = row.split("\t")
        return translation, f"{self.files[int(file)]}:{line}"


def load_lexicon(
    layers: Sequence[Sequence[str]], languages: Languages, sources: Sources | None = None
) -> Lexicon:
    """A later layer overrides an earlier one. Within a layer a term has one translation."""
    files = [file for layer in layers for file in layer]
    digests = []
    for name in files:
        unsaved = sources and sources.unsaved_text(Path(name)) is not None
        if unsaved or not Path(name).is_file():  # a pipe can be read only once
            return Lexicon(files, _read(layers, languages, sources))
        with open(name, "rb") as file:
            digests.append(file_digest(file, "sha256").hexdigest())
    key = ("lexicon", languages, [[Path(name).resolve() for name in layer] for layer in layers])
    if (stored := cache.fetch(key)) and stored[0] == digests and stored[1]:
        return Lexicon(files, dict(zip(stored[1].split("\n"), stored[2].split("\n"), strict=True)))
    rows = _read(layers, languages)
    cache.store(key, [digests, "\n".join(rows), "\n".join(rows.values())])
    return Lexicon(files, rows)


def _rows_of(path: Path, languages: Languages, sources: Sources | None) -> Iterable["Row"]:
    from tempfile import TemporaryDirectory

    from pretrans.files.glossary.reader import read_terms

    if not sources or (text := sources.unsaved_text(path)) is None:
        return read_terms(path, languages)
    with TemporaryDirectory() as folder:
        (copy := Path(folder, path.name)).write_bytes(text.encode(errors="replace"))
        try:
            return list(read_terms(copy, languages))
        except PretransError as error:
            raise PretransError(error.message, path, error.line) from None


def _read(
    layers: Sequence[Sequence[str]], languages: Languages, sources: Sources | None = None
) -> dict[str, str]:
    files = [file for layer in layers for file in layer]
    rows: dict[str, str] = {}
    index = 0
    for layer in layers:
        own = Lexicon(files, {})
        for name in layer:
            for row in _rows_of(Path(name), languages, sources):
                term, translation = fold(row.term), " ".join(row.translation.split())
                if len(term) > MAX_TERM:
                    message = f"this term is longer than the limit of {MAX_TERM} characters"
                    raise PretransError(message, name, row.line)
                if row.translation == row.term:
                    translation = term
                if (earlier := own.find(term)) is None:
                    own.rows[term] = f"{translation}\t{index}\t{row.line}"
                elif earlier[0] != translation:
                    raise PretransError(
                        f"'{row.term}' is translated '{translation}' here, but '{earlier[0]}' at"
                        f" {earlier[1]}. Keep one of the two.",
                        name,
                        row.line,
                    )
            index += 1
        rows |= own.rows
    rows.pop("", None)
    return dict(sorted(rows.items()))
