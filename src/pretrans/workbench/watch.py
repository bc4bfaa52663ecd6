"""Waiting for a file of a pack to be saved."""

import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from pretrans.compiler.assemble import assemble
from pretrans.errors import PretransError
from pretrans.files.sources import Sources
from pretrans.workbench.golden import golden_files
from pretrans.workbench.options import PackChoice

INTERVAL = 0.25  # seconds between looks

State = dict[Path, tuple[int, int] | None]


def saves(choice: PackChoice, goldens: list[Path]) -> Iterator[None]:
    """Yields at once, and again whenever a rule file, a lexicon or a golden file has changed."""
    entry = choice.entry
    while True:
        files = {entry, *map(Path, choice.glossaries), *_files_of(entry)}
        before = _state(files, goldens)
        yield
        while (now := _state(files, goldens)) == before:
            time.sleep(INTERVAL)
        while now != before:  # an editor may write a file in several steps
            time.sleep(INTERVAL)
            before, now = now, _state(files, goldens)


def _files_of(entry: Path) -> set[Path]:
    """Those that are read, and those looked for in vain."""
    sources = Sources()
    with suppress(PretransError, OSError):
        assemble(entry, sources)
    listed = [answer for _, _, answer in sources.seen if isinstance(answer, list)]
    return {Path(path) for _, path, _ in sources.seen} | {Path(f) for fs in listed for f in fs}


def _state(files: Iterable[Path], goldens: list[Path]) -> State:
    state: State = {}
    for file in (*files, *golden_files(goldens)):
        state[file] = None
        with suppress(OSError):
            state[file] = ((status := file.stat()).st_mtime_ns, status.st_size)
    return state
