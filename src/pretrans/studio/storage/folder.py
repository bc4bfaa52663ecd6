"""A pack's folder as the editor sees it. Every write of the studio's goes through here."""

import os
import threading
from collections.abc import Callable, Collection, Mapping
from itertools import islice
from pathlib import Path

from pretrans.errors import PretransError
from pretrans.files.access import writing_text
from pretrans.studio.storage.merge import Clash, Preference, merge
from pretrans.studio.storage.records import FileState, StudioRecords, UndoStep, UnsavedText
from pretrans.studio.storage.text import MAX_FILE, for_disk, for_editor, read_exactly

EDITABLE = (".rules", ".golden", ".tsv", ".csv", ".txt")
# A pack may lie in a large folder, of which no more than this is listed.
MAX_DEPTH, MAX_FOLDERS, MAX_FILES = 4, 100, 300

Rewriter = Callable[[str], str]  # from a file's text to its new text


class PackFolder:
    """The text files of a pack, with what has been typed into them and not yet saved.

    Files are named by their path within the folder, with `/`. Threads may share one.
    """

    def __init__(self, root: Path, protected: Collection[Path] = ()) -> None:
        """`protected` files, such as a corpus that lies in the folder, are never written."""
        self.root = root.resolve()
        self.records = StudioRecords(self.root)
        self._protected = {path.resolve() for path in protected}
        self._lock = threading.RLock()
        self._unsaved = self.records.unsaved()

    def name_of(self, path: Path) -> str | None:
        """Return the name of a file that the studio may edit, and None for any other path."""
        path = path.resolve()
        if not path.is_relative_to(self.root) or path in self._protected:
            return None
        inside = path.relative_to(self.root)
        hidden = any(part.startswith((".", "~")) for part in inside.parts)
        return inside.as_posix() if path.suffix.lower() in EDITABLE and not hidden else None

    def path_of(self, name: str) -> Path:
        """Return the path of a named file. Raises PretransError if the studio may not edit it."""
        if not name.isprintable() or self.name_of(self.root / name) != name:
            raise PretransError(
                f"The studio cannot edit '{name}'. It edits files in the pack's folder"
                f" whose names end in {', '.join(EDITABLE)}."
            )
        return self.root / name

    def names(self) -> list[str]:
        """Return the names of the files that can be edited, saved or not."""
        found: set[str | None] = set(self._unsaved)
        for folder, folders, files in islice(os.walk(self.root), MAX_FOLDERS):
            deeper = len(Path(folder).relative_to(self.root).parts) < MAX_DEPTH
            folders[:] = [each for each in folders if deeper and not each.startswith(".")]
            paths = (Path(folder, f) for f in sorted(files) if f.lower().endswith(EDITABLE))
            found.update(map(self.name_of, islice(paths, max(MAX_FILES - len(found), 0))))
        return sorted(filter(None, found))

    def text(self, name: str) -> str:
        """Return what the editor shows of a file: its unsaved text, or else what is on disk."""
        with self._lock:
            return _shown(self._state(name))

    def unsaved(self) -> dict[str, str]:
        """Return the unsaved texts by name, with any changes made outside that fit into them."""
        with self._lock:
            states = {name: self._state(name) for name in list(self._unsaved)}
            return {name: state.unsaved.text for name, state in states.items() if state.unsaved}

    def clashes(self, name: str) -> list[Clash]:
        """Return the lines that were changed both in the editor and, outside, on disk."""
        with self._lock:
            on_disk, unsaved = self._state(name)
            if unsaved is None or on_disk is None:
                return []
            return merge(*unsaved, for_editor(on_disk)).clashes

    def type(self, name: str, previous: str, text: str) -> str:
        """Note that the user changed `previous` into `text`, and return the file's text now.

        That is not `text` if the file also changed in another way since `previous`.
        """
        if len(text.encode()) > MAX_FILE:
            raise PretransError(f"The studio edits files of up to {MAX_FILE >> 20} MB.", name)
        with self._lock:
            state = self._state(name)
            merged = merge(previous, text, _shown(state))
            if not merged.clashes:
                self._keep(name, _showing(state, merged.text).unsaved)
            elif state.unsaved is None:  # the disk changed first, and the user will have to choose
                self._keep(name, UnsavedText(previous, text))
            else:  # two windows typed into the same lines, and Undo brings the other's text back
                self._commit(
                    f"Type over another edit of {name}", {name: _showing(state, merged[0])}
                )
            return self.text(name)

    def save(self) -> list[str]:
        """Write every unsaved text to disk, and return the names of the files."""
        with self._lock:
            states = {name: self._settled(name) for name in sorted(self.unsaved())}
            saved = {
                name: FileState(for_disk(_shown(state), state.on_disk), None)
                for name, state in states.items()
            }
            self._commit(f"Save {', '.join(saved)}", saved)
            return list(saved)

    def discard(self, name: str) -> None:
        """Go back to the file on disk. Undo brings the unsaved text back."""
        with self._lock:
            state = self._state(name)._replace(unsaved=None)
            self._commit(f"Discard the edit of {name}", {name: state})

    def resolve(self, name: str, prefer: Preference) -> None:
        """Settle the clashes between the unsaved text ("mine") and the disk ("theirs")."""
        with self._lock:
            on_disk, unsaved = self._state(name)
            if unsaved:
                text = merge(*unsaved, for_editor(on_disk), prefer).text
                state = _showing(FileState(on_disk, None), text)
                self._commit(f"Settle the clash in {name}", {name: state})

    def rewrite(self, label: str, rewriters: Mapping[str, Rewriter], *, save: bool) -> None:
        """Change files for the user, as one step that can be undone.

        With `save`, the change is written to disk at once, and other unsaved edits stay unsaved.
        """
        with self._lock:
            states = {}
            for name, rewriter in rewriters.items():
                state = self._settled(name)
                text = rewriter(_shown(state))
                if save:
                    saved = rewriter(for_editor(state.on_disk)) if state.unsaved else text
                    state = FileState(for_disk(saved, state.on_disk), None)
                states[name] = _showing(state, text)
            self._commit(label, states)

    def undo(self) -> str:
        """Take back the latest step, keeping what was changed since, and return its label."""
        with self._lock:
            if (step := self.records.last_step()) is None:
                raise PretransError("There is nothing to undo.")
            states = {name: self._undone(name, *pair) for name, pair in step.files.items()}
            for name, state in states.items():
                self._put(name, state)
            self.records.drop_last_step()
            return step.label

    def _undone(self, name: str, before: FileState, after: FileState) -> FileState:
        now = self._state(name)
        if now == after:
            return before
        saved = merge(
            for_editor(after.on_disk), for_editor(now.on_disk), for_editor(before.on_disk)
        )
        shown = merge(_shown(after), _shown(self._settled(name)), _shown(before))
        if saved.clashes or shown.clashes:
            raise PretransError(
                f"This cannot be undone, because the same lines of {name} have changed since."
            )
        if now.on_disk == after.on_disk:
            return _showing(FileState(before.on_disk, None), shown.text)
        return _showing(FileState(for_disk(saved.text, now.on_disk), None), shown.text)

    def _state(self, name: str) -> FileState:
        on_disk, unsaved = read_exactly(self.path_of(name)), self._unsaved.get(name)
        # A file can be missing for a moment while another editor saves it, or git changes branch.
        if unsaved and on_disk is not None and unsaved.original != for_editor(on_disk):
            merged = merge(*unsaved, for_editor(on_disk))
            if not merged.clashes:
                self._keep(name, unsaved := _showing(FileState(on_disk, None), merged.text).unsaved)
        return FileState(on_disk, unsaved)

    def _settled(self, name: str) -> FileState:
        if self.clashes(name):
            raise PretransError(
                f"{name} was changed outside the studio, in lines that you changed too."
                " Open it, and choose which lines to keep."
            )
        return self._state(name)

    def _commit(self, label: str, states: Mapping[str, FileState]) -> None:
        pairs = {name: (self._state(name), state) for name, state in states.items()}
        if not (pairs := {name: pair for name, pair in pairs.items() if pair[0] != pair[1]}):
            return
        for name, (before, after) in pairs.items():
            changes_file = before.on_disk not in (None, after.on_disk)
            if changes_file and not os.access(self.path_of(name), os.W_OK):
                raise PretransError(f"{name} is read-only, so nothing was written.")
        # The step comes first: whenever the process ends, the old text is somewhere on disk.
        self.records.add_step(UndoStep(label, pairs))
        for name, (_, state) in pairs.items():
            self._put(name, state)

    def _put(self, name: str, state: FileState) -> None:
        path = self.path_of(name)
        if state.on_disk is None:
            path.unlink(missing_ok=True)
        elif state.on_disk != read_exactly(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            with writing_text(path) as file:
                file.write(state.on_disk)
        self._keep(name, state.unsaved)

    def _keep(self, name: str, unsaved: UnsavedText | None) -> None:
        if unsaved != self._unsaved.get(name):
            self.records.keep_unsaved(name, unsaved)
            others = {other: text for other, text in self._unsaved.items() if other != name}
            self._unsaved = others | {name: unsaved} if unsaved else others


def _shown(state: FileState) -> str:
    return state.unsaved.text if state.unsaved else for_editor(state.on_disk)


def _showing(state: FileState, text: str) -> FileState:
    """Return the state in which the editor shows `text`, and the disk is as it was."""
    saved = for_editor(state.on_disk)
    original = state.unsaved.original if state.unsaved else saved
    return FileState(state.on_disk, None if text == saved else UnsavedText(original, text))
