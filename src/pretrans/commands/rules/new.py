"""pretrans new"""

import shlex
from pathlib import Path

import click

from pretrans.commands.rules.options import json_option
from pretrans.commands.rules.output.terminal import paint, say, say_json
from pretrans.files.shipped import shipped_packs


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
    type=click.Choice(["unidic", "words"]),
    help="MeCab for Japanese, or plain words for a language with spaces.  [default: unidic]",
)
@json_option
def command(folder: Path, base: str | None, analyser: str | None, as_json: bool) -> None:
    """Start a pack: a few commented rules, a lexicon and a golden file."""
    from pretrans.workbench.packs.scaffold import create_pack

    if base and analyser:
        raise click.UsageError("a pack that extends another uses that one's analyser.")
    files = create_pack(folder, base, analyser or "unidic")
    if as_json:
        say_json({"files": [str(file) for file in files]})
        return
    # A bare name such as ja-fr would mean the shipped pack.
    name = f"./{folder}" if str(folder) in shipped_packs() else str(folder)
    say(*(paint(f"Wrote {file}") for file in files))
    say(paint(f"Try it: pretrans test --pack {shlex.quote(name)}"))
