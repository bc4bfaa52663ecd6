"""The files that are open in the editor, and the pack that each belongs to."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from pretrans.files.shipped import ENTRY, RULES
from pretrans.files.sources import Sources
from pretrans.workbench.packs.draft import PackDraft
from pretrans.workbench.testing import golden


class OpenDocuments:
    """A snapshot of the editor's texts, by resolved path. Make a new one after any change.

    `folders` are those of the editor's workspace.
    """

    def __init__(self, texts: Mapping[Path, str], folders: Sequence[Path]) -> None:
        self.texts, self._folders = texts, folders
        self._drafts: dict[Path, PackDraft] = {}

    def read(self, file: Path) -> str:
        text = self.texts.get(file.resolve())
        return Sources().read(file) if text is None else text

    def pack_of(self, file: Path) -> PackDraft | None:
        """Return the nearest pack that reads a rule file, or the pack beside a golden file.

        A rule file that no pack reads is taken for a pack of its own.
        """
        if file.suffix.lower() == golden.SUFFIX:
            entry = file.with_name(ENTRY)
            return self._draft(entry) if self._exists(entry) else None
        if file.suffix.lower() != ".rules":
            return None
        return next(self.packs_reading(file), None) or self._draft(file)

    def packs_reading(self, file: Path) -> Iterator[PackDraft]:
        """Yield the packs that include or extend a rule file, nearest first."""
        for entry in dict.fromkeys(self._entries_near(file)):
            if self._exists(entry):
                draft = self._draft(entry)
                if file in map(Path.resolve, draft.rule_files):
                    yield draft

    def _entries_near(self, file: Path) -> Iterator[Path]:
        yield from (folder / ENTRY for folder in file.parents)
        yield from (other.with_name(ENTRY) for other in self.texts)
        shipped = [RULES] if file.is_relative_to(RULES.resolve()) else []
        for folder in (file.parent.parent, *self._folders, *shipped):
            yield from sorted(entry.resolve() for entry in folder.glob(f"*/{ENTRY}"))

    def _exists(self, file: Path) -> bool:
        return file in self.texts or Sources().exists(file)

    def _draft(self, entry: Path) -> PackDraft:
        if entry not in self._drafts:
            self._drafts[entry] = PackDraft(entry, unsaved=self.texts)
        return self._drafts[entry]
