"""A pack at one moment of its editing."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from pretrans.compiler.problems import Problem
from pretrans.errors import PretransError
from pretrans.lexicon.roles import translating
from pretrans.pack.pack import Pack
from pretrans.program.model import Rule
from pretrans.workbench.checks import check
from pretrans.workbench.corpus.rows import LexiconRows
from pretrans.workbench.packs.draft import PackDraft
from pretrans.workbench.packs.ownership import base_pack
from pretrans.workbench.testing import golden


def stamp(path: str | Path) -> tuple[int, ...] | None:
    """Return something that changes whenever a file does, or None if there is no such file."""
    try:
        status = Path(path).stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino


class PackVersion:
    """The files of a pack and its unsaved texts, compiled and checked once."""

    def __init__(self, entry: Path, unsaved: Mapping[Path, str]) -> None:
        # A first file that is missing, as for a moment during a checkout, reads as an empty one.
        missing = {} if entry.is_file() else {entry: ""}
        self.draft = PackDraft(entry, unsaved={**missing, **unsaved})

    @cached_property
    def errors(self) -> list[Problem]:
        """The mistakes in its rule files, lexicons and golden files."""
        return check(self.draft, warnings=False)

    @cached_property
    def works(self) -> bool:
        """Whether `pack` can be used. A mistake in a golden file does not stop it."""
        return all(Path(error.place.file).suffix.lower() == golden.SUFFIX for error in self.errors)

    @property
    def pack(self) -> Pack:
        return self.draft.pack

    @cached_property
    def base_entry(self) -> Path | None:
        """The first rule file of the pack that it extends, if it extends one."""
        with suppress(PretransError, OSError):
            return base_pack(self.draft.entry, self.draft.sources)
        return None

    @cached_property
    def rules(self) -> dict[str, Rule]:
        """The compiled rules, by name."""
        return {rule.name: rule for rule in self.pack.program.rules}

    @cached_property
    def rows(self) -> LexiconRows:
        """Finds the lexicon row at a file:line."""
        return LexiconRows(self.pack)

    @cached_property
    def translating(self) -> list[str]:
        """The lexicons whose translations some rule writes. The others are lists of words."""
        return translating(self.pack.program)

    @cached_property
    def files(self) -> list[Path]:
        """The files that it reads, as far as its errors let that be known."""
        others = self.pack.files if self.works else [error.place.file for error in self.errors]
        return list(dict.fromkeys([*self.draft.rule_files, *map(Path, others)]))

    @cached_property
    def behaviour(self) -> object:
        """Equal for two versions that differ only in comments, layout, examples or golden files.

        Work on the corpus is kept across such edits, which accepting a change makes.
        """
        program = self.pack.program
        atoms = [atom._replace(origin="") for atom in program.atoms]
        passes = [
            pass_._replace(rules=[rule._replace(origin="", examples=[]) for rule in pass_.rules])
            for pass_ in program.passes
        ]
        unsaved = self.draft.sources.unsaved_text
        lexicons = [
            unsaved(Path(file)) or stamp(file)
            for lexicon in self.pack.lexicons.values()
            for file in lexicon.files
        ]
        return program._replace(atoms=atoms, passes=passes), lexicons
