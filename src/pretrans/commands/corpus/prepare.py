"""pretrans prepare"""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from pretrans.commands.corpus.options import bitext_options, jobs_option
from pretrans.commands.glossary_options import announce_glossaries, glossary_reading_options
from pretrans.commands.options import (
    dictionary_option,
    glossary_option,
    level_option,
    without_option,
)
from pretrans.files.corpus.options import CorpusOptions
from pretrans.slots.policy import SlotSettings
from pretrans.slots.recipe import RECIPE_MODES
from pretrans.slots.symbols import SYMBOLS
from pretrans.slots.training_folder import PrepareRequest, prepare_folder

DEFAULTS = SlotSettings()
SLOT_OPTIONS = (
    click.option(
        "--slots", is_flag=True, help="Hide rare words and numbers behind slots on both sides."
    ),
    click.option(
        "--hide",
        "kinds",
        type=click.Choice(list(SYMBOLS)),
        multiple=True,
        help=f"What slots may hide. Repeatable.  [default: {', '.join(DEFAULTS.kinds)}]",
    ),
    click.option(
        "--rare",
        type=click.IntRange(0),
        metavar="N",
        help=f"Hide words that the targets have fewer than N times.  [default: {DEFAULTS.rare}]",
    ),
    click.option(
        "--agreement",
        type=click.FloatRange(0, 1),
        metavar="SHARE",
        help="Hide a translation only if the targets have it in this share of its uses."
        f"  [default: {DEFAULTS.agreement}]",
    ),
    click.option(
        "--whole-edits",
        is_flag=True,
        default=None,
        help="Hide a date or a full name in one slot, and not word by word.",
    ),
    click.option(
        "--practice",
        type=click.FloatRange(0, 1),
        metavar="SHARE",
        help=f"Hide this share of frequent words too, in training.  [default: {DEFAULTS.practice}]",
    ),
    click.option(
        "--labels/--no-labels",
        default=None,
        help="Show the model which rule wrote each hidden word.  [default: labels]",
    ),
    click.option(
        "--respell/--no-respell",
        default=None,
        help="Spell the targets' words as the source does, with marks for their case and ending."
        "  [default: respell]",
    ),
)


def _slot_options(function: Callable[..., None]) -> Callable[..., None]:
    """Adds --slots and its settings, and passes `slots` as SlotSettings or None."""

    @functools.wraps(function)
    def gathering(slots: bool, **options: Any) -> None:
        given = {name: options.pop(name) for name in vars(DEFAULTS)}
        settings = {name: value for name, value in given.items() if value not in (None, ())}
        if settings and not slots:
            raise click.UsageError("the options that say what slots hide need --slots.")
        function(slots=SlotSettings(**settings) if slots else None, **options)

    return functools.reduce(lambda inner, option: option(inner), SLOT_OPTIONS[::-1], gathering)


@click.command("prepare")
@click.argument("source")
@click.argument("target", required=False)
@click.option(
    "-o", "--output", type=Path, required=True, metavar="DIR", help="The folder to write."
)
@level_option
@click.option(
    "--pack",
    metavar="NAME_OR_DIR",
    help="A shipped pack, or the folder of your own."
    "  [default: the one that the files' suffixes name, or else ja-fr]",
)
@click.option("--fit", is_flag=True, help="First fit the pack's lexicons to this corpus.")
@_slot_options
@click.option(
    "--mode",
    type=click.Choice(RECIPE_MODES, case_sensitive=False),
    default="replace",
    show_default=True,
    help="Replace a word, append its translation, or annotate it inline or with source factors.",
)
@glossary_option
@glossary_reading_options
@without_option
@dictionary_option
@bitext_options
@jobs_option
@click.option("--force", is_flag=True, help="Replace the corpus and recipe that DIR holds.")
def command(output: Path, corpus_options: CorpusOptions, force: bool, **choices: Any) -> None:
    """Write a training corpus for any toolkit, and the recipe that prepares new text alike.

    SOURCE and TARGET are line-aligned files. One file that has both sides will do as SOURCE.
    """
    request = PrepareRequest(options=corpus_options, **choices)
    done, files = prepare_folder(request, output, force, announce_glossaries)
    slots = f" with {done.slots:,} slots" if done.recipe.policy else ""
    click.echo(f"Wrote {done.pairs:,} pairs{slots} to {' and '.join(map(str, files))}.", err=True)
    slots = " --slots FILE" if done.recipe.policy else ""
    click.echo(f"Prepare other text with: pretrans apply --recipe {output}{slots}", err=True)
