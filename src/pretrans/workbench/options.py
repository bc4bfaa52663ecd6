"""Options and inputs that the workbench's commands share."""

import functools
import os
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import click

from pretrans.commands import options
from pretrans.errors import PretransError
from pretrans.files.lines import read_lines
from pretrans.files.shipped import find_pack
from pretrans.pack.pack import Pack, load

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
html_option = click.option("--html", metavar="FILE", help="Also write a page to this file.")


class PackChoice(NamedTuple):
    """A pack as the command line names it, for commands that load it again or read its files."""

    pack: str
    glossaries: tuple[str, ...] = ()
    dictionary: str | None = None
    without: tuple[str, ...] = ()

    @property
    def entry(self) -> Path:
        return find_pack(self.pack)

    def load(self) -> Pack:
        return load(
            self.pack, glossaries=self.glossaries, dictionary=self.dictionary, without=self.without
        )


def chosen_pack(command: options.Command) -> options.Command:
    """Adds --pack, --glossary, --dictionary and --without, and passes them as `choice`."""

    @options.pack_option
    @options.glossary_option
    @options.dictionary_option
    @options.without_option
    @functools.wraps(command)
    def choosing(**given: Any) -> Any:
        choice = PackChoice(*(given.pop(name) for name in PackChoice._fields))
        return command(choice=choice, **given)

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
