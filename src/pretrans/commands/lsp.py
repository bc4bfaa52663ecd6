"""pretrans lsp"""

import click

from pretrans.errors import require_extra


@click.command("lsp")
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False)  # editors often pass it
def command() -> None:
    """Run the language server for rule files, on standard input and output.

    An editor starts this itself. It then shows errors as you type, completes names and tags, and
    jumps to definitions. docs/editors.md has the set-up for VS Code and Neovim.
    """
    require_extra("studio", "pygls")
    from pretrans.editor.requests import create_server

    create_server().start_io()
