"""Options that several commands share."""

import functools
from collections.abc import Callable
from typing import Any

import click

from pretrans.files.shipped import DEFAULT_PACK
from pretrans.pack.pack import load
from pretrans.program.model import LEVELS

Command = Callable[..., Any]

pack_option = click.option(
    "--pack",
    default=DEFAULT_PACK,
    show_default=True,
    metavar="NAME_OR_DIR",
    help="A shipped pack, or the folder of your own.",
)
dictionary_option = click.option(
    "--dictionary", metavar="DIR", help="A UniDic to use in place of unidic-lite."
)
glossary_option = click.option(
    "--glossary",
    "glossaries",
    multiple=True,
    metavar="FILE",
    help="Your own terms, which match first from C2 up. Repeatable.",
)
without_option = click.option(
    "--without", multiple=True, metavar="RULE", help="Leave a rule out. Repeatable."
)
level_option = click.option(
    "--level",
    type=click.Choice(LEVELS, case_sensitive=False),
    default=LEVELS[-1],
    metavar="|".join(LEVELS),
    help="How far to translate; each level includes those below.  [default: C4]",
)
encoding_option = click.option(
    "--encoding", default="utf-8", show_default=True, metavar="NAME", help="That of the input."
)


def loaded_pack(command: Command) -> Command:
    """Adds --pack, --glossary, --dictionary and --without, and passes the loaded `pack`."""

    @pack_option
    @glossary_option
    @dictionary_option
    @without_option
    @functools.wraps(command)
    def loading(
        pack: str,
        glossaries: tuple[str, ...],
        dictionary: str | None,
        without: tuple[str, ...],
        **options: Any,
    ) -> Any:
        loaded = load(pack, glossaries=glossaries, dictionary=dictionary, without=without)
        return command(pack=loaded, **options)

    return loading
