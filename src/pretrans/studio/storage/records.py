"""The studio's own folder inside a pack, which holds unsaved text and the steps to undo."""

import json
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from filelock import FileLock, Timeout

from pretrans.errors import PretransError
from pretrans.files.access import writing_text

FOLDER = ".studio"
MAX_STEPS = 200
MAX_HISTORY = 64 * 2**20  # bytes; the latest step is kept whatever its size


class UnsavedText(NamedTuple):
    """What the editor holds of a file, and the saved text from which it was made."""

    original: str
    text: str


class FileState(NamedTuple):
    """A file at one moment: its exact text on disk (None if missing), and any unsaved text."""

    on_disk: str | None
    unsaved: UnsavedText | None


class UndoStep(NamedTuple):
    """One action of the user's, with the state of each file before it and after it."""

    label: str
    files: dict[str, tuple[FileState, FileState]]


class StudioRecords:
    """Reads and writes `.studio` in a pack's folder. Only one studio at a time may do so."""

    def __init__(self, pack_folder: Path) -> None:
        self.folder = pack_folder / FOLDER
        self.folder.mkdir(mode=0o700, exist_ok=True)
        if any(path.is_symlink() for path in [self.folder, *self.folder.rglob("*")]):
            message = "This folder has a link in it, which could lead out of the pack. Remove it."
            raise PretransError(message, self.folder)
        self._lock = FileLock(self.folder / "lock", thread_local=False)
        try:
            self._lock.acquire(timeout=0)
        except Timeout:
            message = "This pack is open in another studio. Use that one, or stop it first."
            raise PretransError(message, pack_folder) from None
        (self.folder / ".gitignore").write_text("*\n", encoding="utf-8")
        steps = self._steps()
        self.undo_label: str | None = _read(steps[-1])["label"] if steps else None

    def close(self) -> None:
        """Let another studio open the pack."""
        self._lock.release()

    def unsaved(self) -> dict[str, UnsavedText]:
        """Return the stored unsaved texts, by file name."""
        records = map(_read, self.folder.glob("unsaved/*.json"))
        return {each["name"]: UnsavedText(each["original"], each["text"]) for each in records}

    def keep_unsaved(self, name: str, unsaved: UnsavedText | None) -> None:
        """Store a file's unsaved text, or with None remove it."""
        path = self.folder / "unsaved" / f"{sha256(name.encode()).hexdigest()[:16]}.json"
        if unsaved is None:
            path.unlink(missing_ok=True)
        else:
            _write(path, {"name": name, **unsaved._asdict()})

    def add_step(self, step: UndoStep) -> None:
        """Put a step on top of the history, and drop the oldest steps past the limits."""
        steps = self._steps()
        number = int(steps[-1].stem) + 1 if steps else 1
        _write(latest := self.folder / "history" / f"{number:08}.json", step._asdict())
        self.undo_label, size = step.label, latest.stat().st_size
        for count, path in enumerate(reversed(steps), 2):
            size += path.stat().st_size
            if count > MAX_STEPS or size > MAX_HISTORY:
                path.unlink()

    def last_step(self) -> UndoStep | None:
        """Return the step on top of the history, if there is one."""
        if not (steps := self._steps()):
            return None
        record = _read(steps[-1])
        files = {
            name: (_state(*before), _state(*after))
            for name, (before, after) in record["files"].items()
        }
        return UndoStep(record["label"], files)

    def drop_last_step(self) -> None:
        """Take the top step off the history."""
        *earlier, last = self._steps()
        last.unlink()
        self.undo_label = _read(earlier[-1])["label"] if earlier else None

    def _steps(self) -> list[Path]:
        return sorted(self.folder.glob(f"history/{'[0-9]' * 8}.json"))


def _state(on_disk: str | None, unsaved: list[str] | None) -> FileState:
    return FileState(on_disk, UnsavedText(*unsaved) if unsaved else None)


def _read(path: Path) -> Any:
    try:
        return json.loads(path.read_bytes())
    except ValueError:
        message = "This record of the studio's is damaged. Move it away, and start again."
        raise PretransError(message, path) from None


def _write(path: Path, record: dict[str, Any]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with writing_text(path) as file:
        file.write(json.dumps(record, ensure_ascii=False))
