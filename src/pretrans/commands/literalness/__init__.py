"""`pretrans literalness`: rank bitext by how freely it is translated, and train on the ranking."""

import click

from pretrans.commands.literalness import evaluate, precision, score, split, train, translate


@click.group("literalness", context_settings={"show_default": True})
def command() -> None:
    """Split bitext by how freely it is translated, and train on the split."""


for module in (score, split, precision, train, translate, evaluate):
    command.add_command(module.command)
