"""Options of the commands that read a corpus."""

import functools
from collections.abc import Callable
from typing import Any

import click

from pretrans.files.corpus.options import CORPUS_FORMATS, CorpusOptions

Callback = Callable[..., Any]
Decorator = Callable[[Callback], Callback]
MAX_JOBS = 1024

SOURCE_OPTIONS: list[Decorator] = [
    click.option(
        "--encoding",
        metavar="NAME",
        help="Encoding of the input and of glossaries, such as cp932. A byte order mark or an XML"
        " declaration is honoured without it.  [default: utf-8]",
    ),
    click.option(
        "--input-format",
        type=click.Choice(list(CORPUS_FORMATS), case_sensitive=False),
        metavar="FORMAT",
        help=f"Format of the input, if its name does not say: {', '.join(CORPUS_FORMATS)}.",
    ),
    click.option(
        "--column", metavar="NAME_OR_NUMBER", help="The table's column that holds the source text."
    ),
    click.option("--field", metavar="NAME", help="The JSONL field that holds the source text."),
    click.option(
        "--language",
        metavar="CODE",
        help="Take the side in this language as the source.  [default: the pack's]",
    ),
]
TARGET_OPTIONS: list[Decorator] = [
    click.option(
        "--target-column",
        metavar="NAME_OR_NUMBER",
        help="The table's column that holds the translations.",
    ),
    click.option(
        "--target-field", metavar="NAME", help="The JSONL field that holds the translations."
    ),
    click.option(
        "--target-language", metavar="CODE", help="Take the side in this language as the target."
    ),
    click.option(
        "--no-check", is_flag=True, help="Do not refuse sides that seem swapped or misaligned."
    ),
]

jobs_option = click.option(
    "--jobs",
    type=click.IntRange(1, MAX_JOBS),
    metavar="N",
    help="Number of processes.  [default: one for each core, on large input]",
)
output_option = click.option(
    "-o", "--output", metavar="FILE", help="Write to this file, replacing it only if all goes well."
)
cluster_option = click.option(
    "--cluster", metavar="ADDRESS", help="Run on the Dask scheduler at this address."
)


def corpus_options(command: Callback) -> Callback:
    """Add the options that find a corpus's source texts, and pass them as `corpus_options`."""
    return _gathering(command, SOURCE_OPTIONS)


def bitext_options(command: Callback) -> Callback:
    """Like `corpus_options`, with the options that find the translations too."""
    return _gathering(command, SOURCE_OPTIONS + TARGET_OPTIONS)


def optional_path(name: str | None) -> str | None:
    """Return a file's name, or None for `-`, which stands for standard input or output."""
    return None if name == "-" else name


def _gathering(command: Callback, options: list[Decorator]) -> Callback:
    names = ["encoding", "column", "field", "language"]
    if len(options) > len(SOURCE_OPTIONS):
        names += ["target_column", "target_field", "target_language"]

    @functools.wraps(command)
    def gathering(*arguments: Any, input_format: str, no_check: bool = False, **given: Any) -> Any:
        named = {name: given.pop(name) for name in names}
        chosen = CorpusOptions(format=input_format, check=not no_check, **named)
        return command(*arguments, corpus_options=chosen, **given)

    decorated: Callback = gathering
    for option in reversed(options):
        decorated = option(decorated)
    return decorated
