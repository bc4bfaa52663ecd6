"""Waiting for a file of a pack to be saved."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from watchfiles import watch

from pretrans.errors import PretransError
from pretrans.workbench.packs.draft import PackDraft
from pretrans.workbench.testing.golden import golden_files

QUIET = 100  # milliseconds without a change, since an editor may write a file in several steps
RECHECK = 1000  # milliseconds between looks that need no notice from the system

FileStates = dict[Path, tuple[int, int] | None]


def saves(draft: PackDraft, goldens: list[Path]) -> Iterator[PackDraft]:
    """Yield a fresh snapshot of the pack at once, and again after each save.

    A save is a change to a rule file, a lexicon, a glossary, or a golden file among `goldens`,
    which may name files and folders.
    """
    while True:
        draft = draft.with_unsaved({})
        files = {draft.entry, *map(Path, draft.glossaries), *_files_of(draft)}
        before = _states(files, goldens)
        yield draft
        # Editors save by replacing a file, so it is the folders that are watched.
        folders = {path if path.is_dir() else path.parent for path in (*files, *goldens)}
        notices = watch(
            *filter(Path.is_dir, folders),
            recursive=False,
            step=QUIET,
            rust_timeout=RECHECK,
            yield_on_timeout=True,
        )
        while _states(files, goldens) == before:
            next(notices)


def _files_of(draft: PackDraft) -> set[Path]:
    """Return the files that the pack reads, and those that it looks for in vain."""
    with suppress(PretransError, OSError):
        _ = draft.grammar
    seen = draft.sources.seen
    listed = {file for _, _, answer in seen if isinstance(answer, list) for file in answer}
    return {Path(path) for _, path, _ in seen} | set(map(Path, listed))


def _states(files: Iterable[Path], goldens: list[Path]) -> FileStates:
    states: FileStates = {}
    for file in (*files, *golden_files(goldens)):
        states[file] = None
        with suppress(OSError):
            states[file] = ((status := file.stat()).st_mtime_ns, status.st_size)
    return states
