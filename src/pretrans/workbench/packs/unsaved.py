"""Showing the compiler the texts in an editor, in place of the files on disk."""

from collections.abc import Mapping
from pathlib import Path

from pretrans.errors import PretransError
from pretrans.files.sources import MAX_RULE_FILE, Sources


class UnsavedSources(Sources):
    """Reads a file from `texts`, whose keys are resolved paths, or else from the disk."""

    def __init__(self, texts: Mapping[Path, str]) -> None:
        super().__init__()
        self._texts = texts
        self.rule_files: dict[Path, None] = {}  # those read so far, in order

    def exists(self, path: Path) -> bool:
        return super().exists(path) or self._text(path) is not None

    def read(self, path: Path) -> str:
        self.rule_files[path] = None
        if (text := self._text(path)) is None:
            return super().read(path)
        if len(text) > MAX_RULE_FILE:
            limit = f"a rule file may have {MAX_RULE_FILE >> 20} MB. Put long lists in a lexicon."
            raise PretransError(limit, path)
        return text.removeprefix("\ufeff")

    def _text(self, path: Path) -> str | None:
        return self._texts.get(path.resolve()) if self._texts else None
