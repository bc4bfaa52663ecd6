"""pretrans new"""

import shlex
from pathlib import Path

import click

from pretrans.analysers.base import AnalyserChoice
from pretrans.analysers.registry import BUILT_IN
from pretrans.commands.rules.options import json_option
from pretrans.commands.rules.output.terminal import paint, say, say_json
from pretrans.files.shipped import shipped_packs

DEFAULT_ANALYSER = AnalyserChoice().name


@click.command("new")
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--extends",
    "--pack",
    "base",
    type=click.Choice(shipped_packs()),
    help="Build on a shipped pack. Without this the new pack stands alone.",
)
@click.option(
    "--analyser",
    metavar="NAME",
    help=f"What cuts the text into words: {', '.join(BUILT_IN)}, or one that another package"
    f" adds. `words` suits any language written with spaces.  [default: {DEFAULT_ANALYSER},"
    " for Japanese]",
)
@json_option
def command(folder: Path, base: str | None, analyser: str | None, as_json: bool) -> None:
    """Start a pack: a few commented rules, a lexicon and a golden file."""
    from pretrans.workbench.packs.scaffold import create_pack

    if base and analyser:
        raise click.UsageError("a pack that extends another uses that one's analyser.")
    files = create_pack(folder, base, analyser or DEFAULT_ANALYSER)
    if as_json:
        say_json({"files": [str(file) for file in files]})
        return
    # A bare name such as ja-fr would mean the shipped pack.
    name = f"./{folder}" if str(folder) in shipped_packs() else str(folder)
    say(*(paint(f"Wrote {file}") for file in files))
    say(paint(f"Try it: pretrans test --pack {shlex.quote(name)}"))
