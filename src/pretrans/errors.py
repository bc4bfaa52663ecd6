"""What users are told when something that they gave is wrong or missing."""

from collections.abc import Iterable
from importlib.util import find_spec
from os import PathLike


class PretransError(Exception):
    """A fault in what the user gave. The command line prints it without a traceback."""

    def __init__(
        self, message: str, path: str | PathLike[str] | None = None, line: int | None = None
    ) -> None:
        super().__init__(message, path, line)
        self.message = message
        self.path = path
        self.line = line

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.path, self.line) if part is not None)
        return f"{place}: {self.message}" if place else self.message


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """Return " Did you mean 'x'?" for the known name nearest to `word`, or "" if none is near."""
    from rapidfuzz import fuzz, process

    best = process.extractOne(
        word, sorted(known), scorer=fuzz.ratio, processor=str.casefold, score_cutoff=60
    )
    return f" Did you mean '{best[0]}'?" if best else ""


def require_extra(extra: str, *modules: str) -> None:
    """Raise PretransError, saying how to install `extra`, unless all `modules` are installed."""
    if missing := [module for module in modules if not find_spec(module)]:
        raise PretransError(
            f"this needs the `{extra}` extra ({', '.join(missing)} not found)."
            f' In the pretrans folder, run: pip install ".[{extra}]"'
        )
