"""pretrans apply"""

import gc
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from typing import BinaryIO

import click

from pretrans.batch.job import Done, Job
from pretrans.commands.options import encoding_option, level_option, loaded_pack
from pretrans.errors import PretransError
from pretrans.files.access import content_suffix, writing
from pretrans.files.corpus.batches import Batch, column_batches, field_batches, line_batches
from pretrans.pack.pack import MODES, Pack

LONG_RUN = 1000  # lines, from which a run to standard output ends with its counts
MAX_JOBS = 1024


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
    help="Space-separated tokens, the text as it was spaced, or the edits.",
)
@click.option(
    "--mode",
    type=click.Choice(MODES, case_sensitive=False),
    default="replace",
    show_default=True,
    help="Replace a word, or keep it and add its translation after it.",
)
@encoding_option
@click.option("--column", metavar="NAME_OR_NUMBER", help="Pretranslate this column of a TSV.")
@click.option("--field", metavar="NAME", help="Pretranslate this field of JSONL.")
@click.option("--language", metavar="CODE", help="Pretranslate this side of a TMX.")
@click.option("--jobs", type=click.IntRange(1, MAX_JOBS), default=1, metavar="N", help="Processes.")
@click.option("--cluster", metavar="ADDRESS", help="Run on the Dask scheduler at this address.")
@click.option("-o", "--output", metavar="FILE", help="Replaced only if all goes well.")
@click.option("-q", "--quiet", is_flag=True, help="No progress and no counts.")
def command(
    file: str | None,
    level: str,
    pack: Pack,
    format_: str,
    mode: str,
    encoding: str,
    column: str | None,
    field: str | None,
    language: str | None,
    jobs: int,
    cluster: str | None,
    output: str | None,
    quiet: bool,
) -> None:
    """Pretranslate FILE, or standard input: one line out for each line in."""
    file, output = (None if name == "-" else name for name in (file, output))
    batches = _batches(file, encoding, column, field, language, format_)
    job = Job(pack, level, format_, mode)
    gc.freeze()  # the collector would go through the whole pack again and again
    gc.set_threshold(1_000_000)
    if threading.current_thread() is threading.main_thread():  # so that the draft is removed
        signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    # Progress would garble output that goes to the same screen.
    watched = not quiet and sys.stderr.isatty() and bool(output or not sys.stdout.isatty())
    with writing(output) as stream:
        sink = _Sink(stream, flush=output is None, watched=watched)
        try:
            _run(job, batches, sink.deliver, jobs, cluster)
        finally:
            sink.close()
    gc.freeze()  # nor need it go through everything at exit
    if not quiet and (output or sink.lines >= LONG_RUN):
        seconds = time.monotonic() - sink.started
        click.echo(f"{sink.lines} lines, {sink.edits} edits, {seconds:.1f} s", err=True)


def _batches(
    file: str | None,
    encoding: str,
    column: str | None,
    field: str | None,
    language: str | None,
    format_: str,
) -> Iterator[Batch]:
    is_tmx = language is not None or (file is not None and content_suffix(file) == ".tmx")
    chosen = [column is not None, field is not None, is_tmx]
    if sum(chosen) > 1:
        raise click.UsageError("--column is for TSV, --field for JSONL and --language for TMX.")
    if any(chosen) and format_ == "jsonl":
        raise click.UsageError("a column, a field or a TMX segment takes --format tokens or text.")
    if column is not None:
        return column_batches(file, encoding, column)
    if field is not None:
        return field_batches(file, encoding, field)
    if is_tmx:
        from pretrans.files.corpus.tmx import tmx_batches

        return tmx_batches(file, encoding, language)
    return line_batches(file, encoding)


def _run(
    job: Job,
    batches: Iterator[Batch],
    deliver: Callable[[Done], None],
    jobs: int,
    cluster: str | None,
) -> None:
    if cluster:
        try:
            from pretrans.batch.cluster import run_on_cluster
        except ModuleNotFoundError:
            raise PretransError("--cluster needs pretrans's extra `cluster`") from None
        run_on_cluster(job, batches, deliver, cluster)
    elif jobs > 1:
        from pretrans.batch.processes import run_on_processes

        run_on_processes(job, batches, deliver, jobs)
    else:
        for batch in batches:
            deliver(job.run(batch))


class _Sink:
    def __init__(self, stream: BinaryIO, flush: bool, watched: bool) -> None:
        self._stream, self._flush, self._bar = stream, flush, None
        self.lines = self.edits = 0
        self.started = time.monotonic()
        if watched:
            from tqdm import tqdm

            tqdm.monitor_interval = 0  # no thread may be running when workers are forked
            self._bar = tqdm(unit=" lines", unit_scale=True, delay=1, leave=False)

    def deliver(self, done: Done) -> None:
        self._stream.write(done.data)
        if self._flush:
            self._stream.flush()
        self.lines += done.lines
        self.edits += done.edits
        if self._bar is not None:
            self._bar.update(done.lines)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
