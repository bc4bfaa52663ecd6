"""pretrans tokens"""

import click

from pretrans.commands.rules.options import chosen_pack, json_option, sentences
from pretrans.commands.rules.output.terminal import faint, paint, say, say_json, strong, table
from pretrans.program.model import LEVELS
from pretrans.workbench.packs.draft import PackDraft
from pretrans.workbench.sentence.features import COLUMNS, Classes, describe


@click.command("tokens")
@click.argument("texts", metavar="[TEXT]...", nargs=-1)
@click.option(
    "--level",
    type=click.Choice(LEVELS, case_sensitive=False),
    metavar="|".join(LEVELS),
    help="Show the tokens as this level's rules leave them, with their marks and values.",
)
@click.option("--classes", is_flag=True, help="Name every class of the pack that a token is in.")
@chosen_pack
@json_option
def command(
    texts: tuple[str, ...], level: str | None, classes: bool, draft: PackDraft, as_json: bool
) -> None:
    """Show how a sentence is cut, and the features that rules can test."""
    lines, pack = sentences(texts), draft.pack
    named = Classes(pack, draft.entry, level) if classes else None
    for count, text in enumerate(lines):
        rows = describe(named.tokens(text) if named else pack.tokens(text, level), named)
        if as_json:
            say_json({"source": text, "tokens": rows})
            continue
        rows = [row | {"classes": " ".join(row["classes"])} for row in rows]
        columns = [column for column in COLUMNS[1:] if any(row[column] for row in rows)]
        cells = [[strong(row["text"]), *(paint(row[c]) for c in columns)] for row in rows]
        say(*[""] * bool(count), *table([[faint(c) for c in ("text", *columns)], *cells]))
