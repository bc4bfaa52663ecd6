"""Options that several commands share."""

import functools
from collections.abc import Callable
from typing import Any

import click

from pretrans.commands.glossary_options import announce_glossaries
from pretrans.files.glossary.options import FOR_GLOSSARIES, GlossaryOptions
from pretrans.files.shipped import DEFAULT_PACK
from pretrans.pack.pack import load
from pretrans.program.levels import DEFAULT_LEVEL, is_level

Command = Callable[..., Any]


class LevelType(click.ParamType):  # type: ignore[type-arg]
    """A level such as C4, in either case. Whether the pack has it is for `Pack.level` to say."""

    name = "level"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        if not is_level(level := str(value).upper()):
            self.fail(f"{value!r} is not a level. Write C and a number, as in C4.", param, ctx)
        return level


LEVEL = LevelType()

pack_option = click.option(
    "--pack",
    default=DEFAULT_PACK,
    show_default=True,
    metavar="NAME_OR_DIR",
    help="A shipped pack, or the folder of your own.",
)
dictionary_option = click.option(
    "--dictionary",
    metavar="DIR",
    help="A dictionary or model for the analyser, in place of the pack's own.",
)
glossary_option = click.option(
    "--glossary",
    "glossaries",
    multiple=True,
    metavar="FILE",
    help="Your own terms (TSV, CSV, XLSX, TBX, JSON or PO), which match before the pack's rules."
    " Repeatable.",
)
without_option = click.option(
    "--without", multiple=True, metavar="RULE", help="Leave a rule out. Repeatable."
)
level_option = click.option(
    "--level",
    type=LEVEL,
    default=DEFAULT_LEVEL,
    show_default=True,
    help="How far to translate: C0 to C4, or a higher level that the pack has."
    " Each level includes those below.",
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
        glossary_options: GlossaryOptions = FOR_GLOSSARIES,
        **options: Any,
    ) -> Any:
        loaded = load(
            pack,
            glossaries=glossaries,
            glossary_options=glossary_options,
            dictionary=dictionary,
            without=without,
        )
        if options.get("level"):
            loaded.level(options["level"])
        announce_glossaries(loaded, options.get("level"))
        return command(pack=loaded, **options)

    return loading
