"""pretrans tokens"""

import click

from pretrans.commands.options import LEVEL
from pretrans.commands.rules.options import chosen_pack, json_option, sentences
from pretrans.commands.rules.output.terminal import faint, paint, say, say_json, strong, table
from pretrans.workbench.packs.draft import PackDraft
from pretrans.workbench.sentence.features import ClassFinder, describe, token_table


@click.command("tokens")
@click.argument("texts", metavar="[TEXT]...", nargs=-1)
@click.option(
    "--level",
    type=LEVEL,
    help="Show the tokens as this level's rules leave them, with their marks and values.",
)
@click.option("--classes", is_flag=True, help="Name every class of the pack that a token is in.")
@chosen_pack
@json_option
def command(
    texts: tuple[str, ...], level: str | None, classes: bool, draft: PackDraft, as_json: bool
) -> None:
    """Show how a sentence is cut into tokens, and the features that rules can test."""
    finder = ClassFinder(draft, level) if classes else None
    for count, text in enumerate(sentences(texts, draft.pack)):
        rows = finder.describe(text) if finder else describe(draft.pack, text, level)
        if as_json:
            say_json({"source": text, "tokens": rows})
            continue
        header, *cells = token_table(rows)
        painted = [[strong(word), *map(paint, features)] for word, *features in cells]
        say(*[""] * bool(count), *table([[*map(faint, header)], *painted]))
