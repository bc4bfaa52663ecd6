"""The one reader of corpora, for every command that takes texts or pairs of texts."""

from collections.abc import Iterator
from dataclasses import replace
from importlib import import_module
from types import ModuleType

from pretrans.errors import PretransError, did_you_mean
from pretrans.files.access import FilePath
from pretrans.files.corpus.options import CORPUS_FORMATS, NO_OPTIONS, CorpusFile, CorpusOptions
from pretrans.files.corpus.passages import Batch, Pairs, plain_pairs
from pretrans.files.corpus.recognise import SAMPLE_LINES, in_other_language
from pretrans.files.languages import UNKNOWN, Languages
from pretrans.files.lines import in_step, read_parallel

WITH_COLUMNS = ("tsv", "csv", "xlsx", "jsonl", "parquet")


def read_sources(
    path: FilePath | None, options: CorpusOptions = NO_OPTIONS, languages: Languages = UNKNOWN
) -> Iterator[tuple[int, str]]:
    """Yield the line number and the text of each source text of a corpus in any format.

    A `path` of None is standard input. The pack's `languages` say which side is the source.
    The texts are as a reader sees them, without their format's inline codes.
    """
    for batch in read_source_batches(path, options, languages):
        yield from zip(batch.lines, batch.as_lines().texts, strict=True)


def read_source_batches(
    path: FilePath | None, options: CorpusOptions = NO_OPTIONS, languages: Languages = UNKNOWN
) -> Iterator[Batch]:
    """Like `read_sources`, in batches that can also write the file again with new texts.

    These texts are as rules must see them, with a tag in place of each inline code.
    """
    corpus = CorpusFile(path, options, languages)
    batches: Iterator[Batch] = _format_module(corpus).batches(corpus)
    chosen = options.column or options.field or options.language or options.format == "text"
    return batches if chosen else _in_language(batches, corpus)


def read_pairs(
    path: FilePath | None,
    target_path: FilePath | None = None,
    options: CorpusOptions = NO_OPTIONS,
    languages: Languages = UNKNOWN,
    *,
    check: bool = False,
) -> Pairs:
    """Return the pairs of two line-aligned files, or of one file that holds both sides.

    With `check`, reading them raises PretransError where the sides prove swapped or misaligned.
    """
    corpus = CorpusFile(path, options, languages)
    if path is not None and target_path is not None:
        pairs, name = _two_files(corpus, path, target_path), f"{path} and {target_path}"
    else:
        if corpus.format == "text":
            corpus = corpus._replace(options=options._replace(format="tsv"))
        module, name = _format_module(corpus), corpus.name
        if not hasattr(module, "pairs"):
            raise PretransError("this holds one language. Give the translations' file too.", name)
        pairs = module.pairs(corpus)
    if check and options.check:
        from pretrans.files.corpus.alignment import checked_pairs

        return replace(pairs, rows=checked_pairs(pairs.rows, corpus.sides, name))
    return pairs


def _format_module(corpus: CorpusFile) -> ModuleType:
    format, options = corpus.format, corpus.options
    if format not in CORPUS_FORMATS:
        raise PretransError(f"there is no format '{format}'.{did_you_mean(format, CORPUS_FORMATS)}")
    if options.column is not None and options.field is not None:
        raise PretransError("--column is for TSV, CSV and XLSX, and --field for JSONL. Give one.")
    if format not in WITH_COLUMNS and (options.column or options.field):
        message = f"this is read as {format}, which has no columns or fields to choose from"
        raise PretransError(message, corpus.name)
    return import_module(f"pretrans.files.corpus.formats.{CORPUS_FORMATS[format].module}")


def _in_language(batches: Iterator[Batch], corpus: CorpusFile) -> Iterator[Batch]:
    sample: list[str] = []
    for batch in batches:
        if batch.texts and len(sample) < SAMPLE_LINES:
            sample += batch.texts[: 5 * SAMPLE_LINES]
            if in_other_language(sample, corpus.sides):
                option = "--column" if corpus.format in WITH_COLUMNS else "--language"
                option = "--input-format text" if corpus.format == "text" else option
                raise PretransError(
                    f"this text is not in the pack's source language, {corpus.source_language}."
                    f" Check the file, --pack and --encoding; to read it anyway, use {option}",
                    corpus.name,
                )
        yield batch


def _two_files(corpus: CorpusFile, source: FilePath, target: FilePath) -> Pairs:
    options = corpus.options._replace(language=None, target_language=None)
    swapped = options._replace(column=options.target_column, field=options.target_field)
    sides = (
        CorpusFile(source, options, Languages(corpus.source_language)),
        CorpusFile(target, swapped, Languages(corpus.target_language)),
    )
    if all(side.format == "text" for side in sides):
        lines = enumerate(read_parallel(source, target, options.encoding), 1)
        return plain_pairs((line, "", left, right) for line, (left, right) in lines)
    return plain_pairs(_zipped(*sides))


def _zipped(source: CorpusFile, target: CorpusFile) -> Iterator[tuple[int, str, str, str]]:
    def texts(side: CorpusFile) -> Iterator[tuple[int, str]]:
        for batch in _format_module(side).batches(side):
            yield from zip(batch.lines, batch.as_lines().texts, strict=True)

    for (line, left), (_, right) in in_step(texts(source), texts(target), source.name, target.name):
        yield line, "", left, right
