"""What is known of a corpus before it is read: its name, its format and the user's options."""

from typing import NamedTuple

from pretrans.files.access import FilePath, content_suffix, display_name
from pretrans.files.languages import Languages


class CorpusFormat(NamedTuple):
    """A format of corpus: its module in `formats`, and how its files' names end."""

    module: str
    suffixes: tuple[str, ...]


CORPUS_FORMATS = {
    "text": CorpusFormat("text", ()),
    "tsv": CorpusFormat("delimited", (".tsv", ".tab")),
    "csv": CorpusFormat("delimited", (".csv",)),
    "xlsx": CorpusFormat("workbook", (".xlsx", ".xlsm")),
    "jsonl": CorpusFormat("jsonl", (".jsonl", ".ndjson")),
    "parquet": CorpusFormat("parquet", (".parquet",)),
    "tmx": CorpusFormat("tmx", (".tmx",)),
    "xliff": CorpusFormat("xliff", (".xlf", ".xliff", ".sdlxliff", ".mqxliff", ".mxliff")),
    "po": CorpusFormat("po", (".po", ".pot")),
    "srt": CorpusFormat("subtitles", (".srt",)),
    "vtt": CorpusFormat("subtitles", (".vtt",)),
    "conllu": CorpusFormat("conllu", (".conllu",)),
}


def format_by_suffix(path: FilePath | None) -> str | None:
    """Return the format that a file's name says, or None if it says none."""
    suffix = "" if path is None else content_suffix(path)
    return next((name for name, kind in CORPUS_FORMATS.items() if suffix in kind.suffixes), None)


class CorpusOptions(NamedTuple):
    """The user's choices for reading a corpus. None leaves a choice to the file and the pack."""

    encoding: str | None = None
    format: str | None = None  # a key of CORPUS_FORMATS
    column: str | None = None  # a heading, or a number from 1
    field: str | None = None  # a key, or keys joined by dots for one inside another
    language: str | None = None
    target_column: str | None = None
    target_field: str | None = None
    target_language: str | None = None
    check: bool = True  # False takes pairs on trust, even where a command asks for the check


NO_OPTIONS = CorpusOptions()


class CorpusFile(NamedTuple):
    """A corpus to read. A `path` of None is standard input; `languages` are the pack's."""

    path: FilePath | None
    options: CorpusOptions
    languages: Languages

    @property
    def name(self) -> str:
        return display_name(self.path)

    @property
    def format(self) -> str:
        """The format that the user named, or else the suffix, or else an option implies."""
        options = self.options
        if named := options.format or format_by_suffix(self.path):
            return named
        if options.column is not None:
            return "tsv"
        if options.field is not None:
            return "jsonl"
        return "text" if options.language is None else "tmx"

    @property
    def source_language(self) -> str | None:
        return self.options.language or self.languages.source

    @property
    def target_language(self) -> str | None:
        return self.options.target_language or self.languages.target

    @property
    def sides(self) -> Languages:
        """The languages of the source and the target: the user's, or else the pack's."""
        return Languages(self.source_language, self.target_language)
