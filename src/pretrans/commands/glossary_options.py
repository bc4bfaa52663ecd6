"""The options that say how to read a glossary, and what users are told about theirs."""

import functools
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from pretrans.errors import PretransError
from pretrans.files.glossary.options import TERM_OPTION, TRANSLATION_OPTION, GlossaryOptions
from pretrans.program.levels import rank

if TYPE_CHECKING:
    from pretrans.pack.pack import Pack

KEEPS_FROM, TRANSLATES_FROM = "C1", "C2"


def glossary_reading_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add the options for reading glossaries, and pass them on as `glossary_options`."""

    @click.option(
        TERM_OPTION,
        metavar="COLUMN",
        help="The glossary's column of terms, by heading or number, if it is not clear.",
    )
    @click.option(
        TRANSLATION_OPTION,
        metavar="COLUMN",
        help="The glossary's column of translations, by heading or number, if it is not clear.",
    )
    @click.option(
        "--glossary-encoding",
        metavar="NAME",
        help="Encoding of the glossaries, if it is not the one that --encoding names. A byte order"
        " mark is honoured without it.",
    )
    @functools.wraps(command)
    def reading(
        term_column: str | None,
        translation_column: str | None,
        glossary_encoding: str | None,
        **options: Any,
    ) -> Any:
        encoding = glossary_encoding or click.get_current_context().params.get("encoding")
        chosen = GlossaryOptions(encoding, term_column, translation_column)
        return command(glossary_options=chosen, **options)

    return reading


def announce_glossaries(pack: "Pack", level: str | None) -> None:
    """Say on standard error how many terms each glossary gives. Refuse one idle at `level`."""
    for report in pack.glossary_reports:
        lowest = KEEPS_FROM if report.kept else TRANSLATES_FROM
        if level and rank(level) < rank(lowest):
            raise PretransError(
                f"this glossary does nothing at {level}: its terms apply from {lowest} up."
                " Ask for a higher level, or leave the glossary out.",
                report.file,
            )
        idle = report.translated and level and rank(level) < rank(TRANSLATES_FROM)
        note = f". At {level}, only the terms kept as written apply." if idle else ""
        click.echo(f"{report}{note}", err=True)
