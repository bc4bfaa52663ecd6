"""Options and inputs that the workbench's commands share."""

import functools
import os
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import click

from pretrans.commands import options
from pretrans.errors import PretransError
from pretrans.files.lines import read_lines
from pretrans.workbench.packs.draft import PackDraft

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
html_option = click.option("--html", metavar="FILE", help="Also write a page to this file.")


def chosen_pack(command: options.Command) -> options.Command:
    """Adds --pack, --glossary, --dictionary and --without, and passes them as `draft`."""

    @options.pack_option
    @options.glossary_option
    @options.dictionary_option
    @options.without_option
    @functools.wraps(command)
    def choosing(pack: str, **given: Any) -> Any:
        chosen = {name: given.pop(name) for name in ("glossaries", "dictionary", "without")}
        return command(draft=PackDraft(pack, **chosen), **given)

    return choosing


def sentences(texts: Sequence[str]) -> Iterator[str]:
    """Those on the command line, or else the lines of standard input."""
    if not texts and sys.stdin.isatty():
        raise click.UsageError("give a sentence, or pipe some in.")
    return iter(texts) if texts else (line for line in read_lines(None) if line.strip())


def corpus_lines(corpus: str, encoding: str, progress: bool = True) -> Iterator[tuple[int, str]]:
    """Numbered lines of a file, or of standard input for `-`."""
    lines = enumerate(read_lines(None if corpus == "-" else corpus, encoding), 1)
    if progress and sys.stderr.isatty():
        from tqdm import tqdm

        return iter(tqdm(lines, unit=" lines", unit_scale=True, delay=1, leave=False))
    return lines


def spare_inputs(output: str | None, *inputs: str | Path) -> None:
    """Refuses, before any work, a report that cannot be written or would replace an input."""
    if output is None:
        return
    if not Path(output).parent.is_dir():
        raise PretransError("there is no such folder to write in", Path(output).parent)
    if os.path.exists(output) and (
        Path(output).suffix.lower() in (".rules", ".golden", ".tsv")
        or any(os.path.exists(name) and os.path.samefile(output, name) for name in inputs)
    ):
        raise PretransError("the report would replace this file. Give it another name.", output)
