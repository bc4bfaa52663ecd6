"""pretrans apply"""

import gc
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager

import click

from pretrans.batch.job import Job, Rewriter
from pretrans.batch.rewrite import rewrite_corpus
from pretrans.commands.corpus.options import (
    cluster_option,
    corpus_options,
    jobs_option,
    optional_path,
)
from pretrans.commands.options import level_option, loaded_pack
from pretrans.errors import PretransError
from pretrans.files.access import STDIN, check_output, writing
from pretrans.files.corpus.options import CorpusFile, CorpusOptions, format_by_suffix
from pretrans.files.corpus.reader import read_source_batches
from pretrans.pack.pack import MODES, Pack

LONG_RUN = 1000  # lines, from which a run to standard output ends with its counts
LINE_FORMATS = ("text", "conllu")  # which are written as one line for each text
BINARY_FORMATS = ("xlsx", "parquet")


@click.command("apply")
@click.argument("file", required=False)
@level_option
@loaded_pack
@click.option(
    "--format",
    "format_",
    type=click.Choice(["tokens", "text", "jsonl"], case_sensitive=False),
    default="tokens",
    show_default=True,
    help="Write space-separated tokens, the text as it was spaced, or the edits as JSON.",
)
@click.option(
    "--mode",
    type=click.Choice(MODES, case_sensitive=False),
    default="replace",
    show_default=True,
    help="Replace a word, or keep it and add its translation after it.",
)
@corpus_options
@jobs_option
@cluster_option
@click.option(
    "-o", "--output", metavar="FILE", help="Write to this file, replacing it only if all goes well."
)
@click.option("-q", "--quiet", is_flag=True, help="Show no progress and no counts.")
def command(
    file: str | None,
    level: str,
    pack: Pack,
    format_: str,
    mode: str,
    corpus_options: CorpusOptions,
    jobs: int | None,
    cluster: str | None,
    output: str | None,
    quiet: bool,
) -> None:
    """Pretranslate FILE, or standard input.

    Plain text gives one line for each line. A table, a translation memory or subtitles come out in
    the same format, with only the text in the pack's source language changed.
    """
    corpus = _corpus(optional_path(file), corpus_options, pack)
    output = optional_path(output)
    _check_formats(corpus, format_, output)
    check_output(output, *pack.files, may_replace=corpus.path or STDIN)
    _run(Job(pack, level, format_, mode), corpus, output, jobs, cluster, quiet)


def _corpus(path: str | None, options: CorpusOptions, pack: Pack) -> CorpusFile:
    corpus = CorpusFile(path, options, pack.program.languages)
    needed = getattr(pack.analyser, "input_format", None)
    if needed and corpus.format == "text":
        return corpus._replace(options=options._replace(format=needed))
    return corpus


def _check_formats(corpus: CorpusFile, format_: str, output: str | None) -> None:
    kind, named = corpus.format, format_by_suffix(output)
    if format_ == "jsonl" and kind not in LINE_FORMATS:
        raise click.UsageError(f"{kind} is written back as {kind}: use --format tokens or text.")
    if named and named != kind and (named in BINARY_FORMATS or kind in BINARY_FORMATS):
        message = f"the input is {kind}, and so will the output be. Do not name it as {named}."
        raise PretransError(message, output)
    if kind in BINARY_FORMATS and output is None and sys.stdout and sys.stdout.isatty():
        raise click.UsageError(f"{kind} cannot be shown on a terminal. Name a file with -o.")


def _run(
    job: Rewriter,
    corpus: CorpusFile,
    output: str | None,
    jobs: int | None,
    cluster: str | None,
    quiet: bool,
) -> None:
    gc.freeze()  # the collector would go through the whole pack again and again
    gc.set_threshold(1_000_000)
    started, lines, edits = time.monotonic(), 0, 0
    results = rewrite_corpus(job, read_source_batches(*corpus), jobs, cluster)
    with writing(output) as stream, _progress(output, quiet) as advance, closing(results):
        for data, done in results:
            stream.write(data)
            if not done.outputs:  # the input has paused, and its writer may want the answer
                stream.flush()
            lines, edits = lines + len(done.outputs), edits + done.edits
            advance(len(done.outputs))
    gc.freeze()  # nor need it go through everything at exit
    if not quiet and (output or lines >= LONG_RUN):
        click.echo(f"{lines} lines, {edits} edits, {time.monotonic() - started:.1f} s", err=True)


@contextmanager
def _progress(output: str | None, quiet: bool) -> Iterator[Callable[[int], object]]:
    """A function that counts lines on a terminal, unless they go to the same screen."""
    if quiet or not (sys.stderr and sys.stderr.isatty()) or (not output and sys.stdout.isatty()):
        yield lambda _: None
        return
    from tqdm import tqdm

    tqdm.monitor_interval = 0  # no thread may be running when workers are forked
    with tqdm(unit=" lines", unit_scale=True, delay=1, leave=False) as bar:
        yield bar.update
