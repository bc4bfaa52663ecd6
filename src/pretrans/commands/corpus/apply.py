"""pretrans apply"""

import gc
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from pretrans.batch.collector import leave_to_the_system, seldom_collecting
from pretrans.batch.job import Done, Job, Rewriter
from pretrans.batch.rewrite import rewrite_corpus
from pretrans.commands import options
from pretrans.commands.corpus.options import (
    cluster_option,
    corpus_options,
    jobs_option,
    optional_path,
    output_option,
)
from pretrans.commands.glossary_options import announce_glossaries, glossary_reading_options
from pretrans.errors import PretransError
from pretrans.files.access import STDIN, STDOUT, check_output, writing
from pretrans.files.corpus.options import CorpusFile, CorpusOptions, format_by_suffix
from pretrans.files.corpus.passages import Batch
from pretrans.files.corpus.reader import read_source_batches
from pretrans.pack.pack import MODES, Pack

LONG_RUN = 1000  # lines, from which a run to standard output ends with its counts
ANNOTATIONS = ("inline", "factors")
SET_BY_RECIPE = ("pack", "level", "mode", "without")
LINE_FORMATS = ("text", "conllu")  # which are written as one line for each text
BINARY_FORMATS = ("xlsx", "parquet")


@click.command("apply")
@click.argument("file", required=False)
@options.level_option
@options.pack_option
@options.glossary_option
@glossary_reading_options
@options.dictionary_option
@options.without_option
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
    type=click.Choice([*MODES, *ANNOTATIONS], case_sensitive=False),
    default="replace",
    show_default=True,
    help="Replace a word, or keep it and add its translation: plainly (append), between tags"
    " (inline), or with a factor on each token (factors).",
)
@click.option(
    "--recipe",
    metavar="DIR",
    help="Prepare the text as the corpus in DIR was, with its pack, level and mode.",
)
@click.option(
    "--slots",
    metavar="FILE",
    help="With --recipe: write what the slots hide here, for `pretrans restore`.",
)
@corpus_options
@jobs_option
@cluster_option
@output_option
@click.option("-q", "--quiet", is_flag=True, help="Show no progress and no counts.")
def command(
    file: str | None,
    corpus_options: CorpusOptions,
    recipe: str | None,
    slots: str | None,
    jobs: int | None,
    cluster: str | None,
    output: str | None,
    quiet: bool,
    **choices: Any,
) -> None:
    """Pretranslate FILE, or standard input.

    Plain text gives one line for each line. A table, a translation memory or subtitles come out in
    the same format, with only the text in the pack's source language changed. With --recipe, the
    output is for a model, so it is one line for each text whatever the format.
    """
    file, output = optional_path(file), optional_path(output)
    if recipe is None:
        job, pack = _job(slots, **choices)
        inputs = pack.files
    else:
        job, pack, inputs = _recipe_job(recipe, slots, choices)
    corpus = _corpus(file, corpus_options, pack)
    _check_formats("text" if recipe else corpus.format, choices["format_"], output)
    # The lines for a model are no new version of a document, so they may not replace it.
    is_lost = recipe is not None and corpus.format != "text"
    check_output(output, *inputs, file if is_lost else None, may_replace=file or STDIN)
    if slots is not None:
        check_output(slots, *inputs, file or STDIN, output or STDOUT)
        if output and Path(slots).resolve() == Path(output).resolve():
            raise click.UsageError("--slots and -o must name two files.")
    batches = read_source_batches(*corpus)
    started = time.monotonic()
    gc.freeze()  # the collector would go through the whole pack again and again
    results = rewrite_corpus(
        job, map(Batch.as_lines, batches) if recipe else batches, jobs, cluster
    )
    with seldom_collecting(), closing(results):
        lines, edits = _write(results, output, slots, quiet)
        leave_to_the_system(pack if lines >= LONG_RUN else None)
    if not quiet and (output or lines >= LONG_RUN):
        counts = f"{lines} lines, {edits} edits" if isinstance(job, Job) else f"{lines} lines"
        click.echo(f"{counts}, {time.monotonic() - started:.1f} s", err=True)


def _job(slots: str | None, format_: str, mode: str, **choices: Any) -> tuple[Rewriter, Pack]:
    if slots is not None:
        raise click.UsageError("--slots needs --recipe, the folder that `pretrans prepare` wrote.")
    if mode in ANNOTATIONS and format_ != "tokens":
        raise click.UsageError(f"--mode {mode} writes tokens, so it takes no --format {format_}.")
    pack = options.loaded_pack(lambda pack, **_: pack)(**choices)
    if mode in ANNOTATIONS:
        from pretrans.slots.recipe import Recipe

        return Recipe(pack, choices["level"], mode), pack
    return Job(pack, choices["level"], format_, mode), pack


def _recipe_job(
    folder: str, slots: str | None, choices: dict[str, Any]
) -> tuple[Rewriter, Pack, list[str]]:
    """The recipe, its pack, and the files that they were read from."""
    from pretrans.slots.recipe import RECIPE_FILE, load_recipe

    source_of = click.get_current_context().get_parameter_source
    given = [name for name in SET_BY_RECIPE if source_of(name) is not ParameterSource.DEFAULT]
    if given or choices["format_"] != "tokens":
        option = given[0] if given else "format"
        raise click.UsageError(
            f"the recipe decides how the text is prepared. Leave out --{option}."
        )
    recipe = load_recipe(
        folder, choices["glossaries"], choices["dictionary"], choices["glossary_options"]
    )
    announce_glossaries(recipe.pack, recipe.level)
    if recipe.policy and slots is None:
        message = "this recipe hides words in slots, so name a file for them with --slots."
        raise click.UsageError(message)
    return recipe, recipe.pack, [*recipe.pack.files, str(Path(folder, RECIPE_FILE))]


def _corpus(path: str | None, chosen: CorpusOptions, pack: Pack) -> CorpusFile:
    corpus = CorpusFile(path, chosen, pack.program.languages)
    needed = pack.analyser.input_format
    if needed and corpus.format == "text" and chosen.format is None:
        return corpus._replace(options=chosen._replace(format=needed))
    return corpus


def _check_formats(kind: str, format_: str, output: str | None) -> None:
    named = format_by_suffix(output)
    if format_ == "jsonl" and kind not in LINE_FORMATS:
        raise click.UsageError(f"{kind} is written back as {kind}: use --format tokens or text.")
    if kind == "conllu" and named == kind:
        raise PretransError("the output is plain lines. Do not name it as CoNLL-U.", output)
    if named != kind and (named in BINARY_FORMATS or (named and kind in BINARY_FORMATS)):
        raise PretransError(f"the output will be {kind}. Do not name it as {named}.", output)
    if kind in BINARY_FORMATS and output is None and sys.stdout and sys.stdout.isatty():
        raise click.UsageError(f"{kind} cannot be shown on a terminal. Name a file with -o.")


def _write(
    results: Iterator[tuple[bytes, Done]], output: str | None, slots: str | None, quiet: bool
) -> tuple[int, int]:
    """Write the output and the slots file, and return the numbers of lines and of edits."""
    lines = edits = 0
    with (
        writing(output) as file,
        _slots_file(slots, output) as add,
        _progress(output, quiet) as bar,
    ):
        for data, done in results:
            add(done.records or [])  # first, for a `restore` at the far end of a pipe
            file.write(data)
            if output is None or not done.outputs:  # the input's writer may want the answer
                file.flush()
            lines, edits = lines + len(done.outputs), edits + done.edits
            bar(len(done.outputs))
    return lines, edits


def _slots_file(
    path: str | None, output: str | None
) -> AbstractContextManager[Callable[[list[str]], None]]:
    if path is None:
        return nullcontext(lambda _: None)
    from pretrans.slots.slots_file import writing_slots

    return writing_slots(path, as_it_goes=output is None)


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
