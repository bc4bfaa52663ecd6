"""Options and checks that the literalness commands share."""

from pathlib import Path

import click
from click.core import ParameterSource

from pretrans.errors import require_extra

INPUT = click.Path(exists=True, dir_okay=False, path_type=Path)
FILE = click.Path(dir_okay=False, path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)
SEED = click.IntRange(0, 2**31)
LIBRARIES = ("matplotlib", "numpy", "pycld2", "sacrebleu", "scipy", "yaml")

cache_option = click.option(
    "--cache", type=FOLDER, help="Folder for embeddings and translations, in place of the user's."
)
encoding_option = click.option(
    "--encoding",
    help="Encoding of the input file. By default UTF-8, unless the file names its own.",
)
beams_option = click.option(
    "--beams", type=click.IntRange(1, 100), default=1, help="Width of the beam search; 1 is greedy."
)


def require_libraries(*, neural: bool) -> None:
    """Raise PretransError unless the extra is installed. torch is needed only if `neural`."""
    require_extra("literalness", *LIBRARIES, *(("torch", "transformers") if neural else ()))


def say(message: str) -> None:
    """Print a line of news on standard error."""
    click.echo(message, err=True)


def typed(*names: str) -> list[str]:
    """Return those of the current command's options that the user typed."""
    source = click.get_current_context().get_parameter_source
    return [name for name in names if source(name) is not ParameterSource.DEFAULT]


def refuse(names: list[str], reason: str) -> None:
    """Raise a usage error that gives `reason` for the first of these options, if there is one."""
    if names:
        raise click.UsageError(f"--{names[0].replace('_', '-')} {reason}")
