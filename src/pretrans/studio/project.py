"""The pack that is open in the studio: its files, and its versions before and after an edit."""

import os
from collections.abc import Collection
from pathlib import Path
from typing import Any

from pretrans.errors import PretransError
from pretrans.files.shipped import LEXICONS, RULES
from pretrans.studio.storage.folder import EDITABLE, PackFolder
from pretrans.studio.version import PackVersion, stamp

INHERITED = "/inherited:"  # starts the name of a file that can be read but not edited
Json = dict[str, Any]


class Project:
    """Call `refresh` before reading a version. One thread at a time may use a project.

    `latest` has the unsaved texts, and `working` is the last version without errors, if any.
    """

    def __init__(self, entry: Path, protected: Collection[Path] = ()) -> None:
        self.folder = PackFolder(entry.parent, protected)
        self.entry = self.folder.root / entry.name
        self.revision = 0  # goes up whenever a file or an unsaved text changes
        self.saved = self.latest = self.opened = PackVersion(self.entry, {})
        self.working = self.saved if self.saved.works else None
        if self.working:
            _ = self.opened.behaviour  # read now, since the files will change
        self._stamps, self._unsaved = self._look(), dict[str, str]()
        self._base: tuple[object, PackVersion] | None = None
        self.refresh()

    def refresh(self) -> None:
        """Follow what was typed, and what changed on disk."""
        stamps, unsaved = self._look(), self.folder.unsaved()
        if (stamps, unsaved) == (self._stamps, self._unsaved):
            return
        if stamps != self._stamps:
            self.saved = PackVersion(self.entry, {})
        texts = {self.folder.root / name: text for name, text in unsaved.items()}
        self.latest = PackVersion(self.entry, texts) if texts else self.saved
        self.working = self.latest if self.latest.works else self.working
        # The pack may read other files now. For the rest, the look before compiling counts.
        self._stamps = {path: stamps.get(path, new) for path, new in self._look().items()}
        self._unsaved = unsaved
        self.revision += 1

    def _look(self) -> dict[Path, object]:
        own = [self.folder.root / name for name in self.folder.names()]
        read = [*self.latest.files, *(self.working.files if self.working else ())]
        return {path: stamp(path) for path in [*own, *read]}

    def usable(self) -> PackVersion:
        """Return the latest version that works, or raise PretransError if none has yet."""
        if self.working is None:
            raise PretransError("The pack has an error, which is listed under the editor.")
        return self.working

    def faultless(self) -> PackVersion:
        """Return the latest version, or raise PretransError if it has an error."""
        if not self.latest.works:
            raise PretransError("Mend the error that is listed under the editor first.")
        return self.latest

    def base(self) -> PackVersion | None:
        """Return the pack that this one extends, if it extends one."""
        if (entry := self.usable().base_entry) is None:
            return None
        key = (
            entry,
            [value for path, value in self._stamps.items() if not self.folder.name_of(path)],
        )
        if self._base is None or self._base[0] != key:
            self._base = key, PackVersion(entry, {})
        return self._base[1]

    def name_of(self, path: str | Path) -> str | None:
        """Return the name by which the page may open a file, or None if it may not."""
        if name := self.folder.name_of(Path(path)):
            return name
        resolved = Path(path).resolve()
        if resolved.suffix.lower() not in EDITABLE:
            return None
        if any(resolved.is_relative_to(folder.resolve()) for folder in (RULES, LEXICONS)):
            return f"{INHERITED}{resolved}"
        # Of another pack of the user's, only the files that this one reads.
        read = (file.resolve() for file in self.latest.files)
        return f"{INHERITED}{resolved}" if resolved in read else None

    def path_of(self, name: str) -> Path:
        """Return the path of a file that the page names. Raises PretransError for any other."""
        path = Path(name.removeprefix(INHERITED))
        if not name.startswith(INHERITED):
            return self.folder.path_of(name)
        if not name.isprintable() or self.name_of(path) != name:
            raise PretransError(
                "The studio cannot edit or show this file: the pack does not use it."
            )
        return path

    def label_of(self, path: str | Path) -> str:
        """Return a short name for a file: its path within the pack, or its folder and name."""
        resolved = Path(path).resolve()
        return self.folder.name_of(resolved) or "/".join(resolved.parts[-2:])

    def place(self, file: str | Path, line: int | None = None, column: int = 1) -> Json:
        """Describe a place for the page, which can open it if `file` is not None."""
        label = self.label_of(file) + (f":{line}" if line else "")
        return {"file": self.name_of(file), "line": line, "column": column, "label": label}

    def origin(self, origin: str) -> Json:
        """Like `place`, for the file:line of a rule, an example or a lexicon row."""
        file, _, line = origin.rpartition(":")
        return self.place(file, int(line)) if line.isdigit() else {"file": None, "label": origin}

    def shortened(self, message: str) -> str:
        """Leave the folders of the pack and of the shipped files out of a message."""
        folders = {str(self.folder.root), *(str(f) for f in (RULES, LEXICONS))}
        for folder in sorted(folders, key=len, reverse=True):
            for written in (folder, folder.removeprefix(os.getcwd() + os.sep)):
                message = message.replace(f" {written}{os.sep}", " ")
                message = message.replace(f"({written}{os.sep}", "(")
            message = message.removeprefix(folder + os.sep)
        return message
