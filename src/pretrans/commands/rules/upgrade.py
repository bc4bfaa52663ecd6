"""pretrans upgrade"""

from pathlib import Path

import click

from pretrans.files.shipped import find_pack
from pretrans.pack.programs import load_program


@click.command("upgrade")
@click.argument("folder", metavar="DIR")
@click.option("--dry-run", is_flag=True, help="Show the changes without making them.")
def command(folder: str, dry_run: bool) -> None:
    """Update a pack that was written for an earlier pretrans.

    Where its rule files change the pack that they extend, this adds the words that now say so:
    `replace`, `extend`, and the place of a pass. The pack then behaves as it did.
    """
    from pretrans.pack.upgrade import plan_upgrade

    entry = find_pack(Path(folder) if Path(folder).exists() else folder)
    files = plan_upgrade(entry)
    for file in files:
        if not dry_run:
            file.save()
        for number, text in file.changes:
            click.echo(f"{file.path}:{number}: {text.strip()}")
    count = sum(len(file.changes) for file in files)
    lines = f"{count} line{'s' * (count != 1)}"
    if files:
        click.echo(f"{lines} would change." if dry_run else f"Changed {lines}.")
    if not (files and dry_run):
        load_program(entry)  # any mistakes that remain are for the author to mend
    if not files:
        click.echo("This pack is up to date.")
