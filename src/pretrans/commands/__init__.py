"""The command line. Each command is a module, imported only when it runs."""

import errno
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

import click

from pretrans.commands.registry import COMMANDS
from pretrans.errors import PretransError


class Commands(click.Group):
    """Finds a command by its name, and prints a fault of the user's without a traceback."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(COMMANDS[cmd_name]).command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with _exiting_on_signals():
                result = super().invoke(ctx)
                if sys.stdout:
                    sys.stdout.flush()  # so that a full disk is reported here, not at exit
                return result
        except PretransError as error:
            click.echo(str(error), err=True)
        except OSError as error:
            if error.filename is None:
                _abandon_output()
            if error.errno == errno.EPIPE:  # `| head`: the reader has all it wants
                ctx.exit(0)
            click.echo(str(PretransError(error.strerror or str(error), error.filename)), err=True)
        ctx.exit(1)


@contextmanager
def _exiting_on_signals() -> Iterator[None]:
    """Let a kill or a closed terminal unwind the command, so that no draft file is left."""
    names = ("SIGTERM", "SIGHUP") if threading.current_thread() is threading.main_thread() else ()
    numbers = [getattr(signal, name) for name in names if hasattr(signal, name)]
    numbers = [n for n in numbers if signal.getsignal(n) == signal.SIG_DFL]  # nohup ignores one
    for number in numbers:
        signal.signal(number, lambda received, _: sys.exit(128 + received))
    try:
        yield
    finally:
        for number in numbers:
            signal.signal(number, signal.SIG_DFL)


def _abandon_output() -> None:
    """If standard output takes no more, drop the rest, which Python would report at exit."""
    try:
        if sys.stdout:
            sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="pretrans")
def main() -> None:
    """Partly translate a corpus with rules, before a neural MT model trains on it."""
