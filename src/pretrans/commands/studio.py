"""`pretrans studio`: edit a pack in the browser."""

import gc
from contextlib import closing, nullcontext
from pathlib import Path

import click

from pretrans.commands.corpus.options import bitext_options
from pretrans.errors import PretransError, require_extra
from pretrans.files.corpus.options import CorpusOptions
from pretrans.files.shipped import ENTRY, find_pack, shipped_packs

# Each keystroke compiles the pack again, and the garbage collector's defaults would double that
# time. Its older generations must still come round soon, since they hold the packs of past edits.
COLLECTOR_THRESHOLDS = (200_000, 3, 3)
FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command("studio")
@click.option(
    "--pack",
    metavar="DIR",
    help="The folder of your pack. Without one, the first screen offers to start a pack.",
)
@click.option("--corpus", type=FILE, help="Sentences on which to see what each edit changes.")
@click.option("--reference", type=FILE, help="A translation of each line of the corpus.")
@click.option(
    "--model",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="MODEL",
    help="A model from `pretrans experiment export`, whose translation is shown too.",
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help="The port to listen on; 0 is any.  [default: the first free one from 8750]",
)
@click.option("--no-browser", is_flag=True, help="Only print the address; do not open it.")
@bitext_options
def command(
    pack: str | None,
    corpus: Path | None,
    reference: Path | None,
    model: Path | None,
    port: int | None,
    no_browser: bool,
    corpus_options: CorpusOptions,
) -> None:
    """Edit rules in the browser, and see at once what they do to a sentence and a corpus.

    The studio answers only on this computer, at the address that it prints. Ctrl+C stops it, and
    unsaved edits are there again the next time.
    """
    require_extra("studio", "flask", "waitress", "filelock")
    from pretrans.studio.launch import opened_in_browser
    from pretrans.studio.server import StudioServer
    from pretrans.studio.session import StudioSession
    from pretrans.studio.start import FirstScreen

    if reference and not corpus:
        raise click.UsageError("--reference needs --corpus, whose lines it translates.")
    translate = None
    if model:
        from pretrans.slots.translator import Translator

        translate = Translator(model).translate
    session = StudioSession(
        corpus=corpus, reference=reference, options=corpus_options, translate=translate
    )
    with closing(session):
        if entry := _existing_pack(pack):
            with session.worker.turn():
                session.open(entry)
            if corpus and session.corpus_error:
                raise PretransError(session.corpus_error)
        server = StudioServer(session, FirstScreen(pack), port)
        click.echo(f"pretrans studio is at {server.address}")
        click.echo("Open that address if no page opens. Press Ctrl+C to stop it.", err=True)
        gc.freeze()
        gc.set_threshold(*COLLECTOR_THRESHOLDS)
        with nullcontext() if no_browser else opened_in_browser(server.address):
            server.run()


def _existing_pack(pack: str | None) -> Path | None:
    """Return the first rule file of the user's pack, or None if one has to be started."""
    if pack is None or pack in shipped_packs():
        return None
    path = Path(pack)
    return find_pack(path) if path.is_file() or (path / ENTRY).exists() else None
