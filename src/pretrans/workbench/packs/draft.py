"""A pack as its author has it now: the files on disk, and the texts not yet saved."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from pretrans.compiler.assemble import Grammar, assemble
from pretrans.compiler.compile import compile_grammar
from pretrans.errors import PretransError
from pretrans.files.shipped import DEFAULT_PACK, find_pack
from pretrans.files.sources import Sources
from pretrans.pack.pack import Pack, _without, load
from pretrans.terms.store import load_lexicon
from pretrans.workbench.packs.ownership import Ownership
from pretrans.workbench.packs.unsaved import UnsavedSources


class PackDraft:
    """A snapshot of a pack. It is read and compiled once, when first needed, and never changes.

    `pack`, `glossaries`, `dictionary` and `without` are as for `pretrans.load`. `unsaved` gives
    the text to use for a rule file, a lexicon or a golden file, in place of what is on disk.
    """

    def __init__(
        self,
        pack: str | Path = DEFAULT_PACK,
        *,
        unsaved: Mapping[Path, str] | None = None,
        glossaries: Iterable[str] = (),
        dictionary: str | None = None,
        without: Iterable[str] = (),
    ) -> None:
        self.name, self.entry = str(pack), find_pack(pack)
        self.unsaved = {path.resolve(): text for path, text in (unsaved or {}).items()}
        self.glossaries, self.dictionary, self.without = (*glossaries,), dictionary, (*without,)
        self.sources = UnsavedSources(self.unsaved)

    def with_unsaved(self, unsaved: Mapping[Path, str]) -> "PackDraft":
        """Return a new snapshot of the same pack, with these unsaved texts and no others."""
        draft = PackDraft(
            self.entry,
            unsaved=unsaved,
            glossaries=self.glossaries,
            dictionary=self.dictionary,
            without=self.without,
        )
        draft.name = self.name
        return draft

    def text(self, path: str | Path) -> str:
        """Return the text of a rule file or a golden file, unsaved or from the disk."""
        unsaved = self.unsaved.get(Path(path).resolve())
        return Sources().read(Path(path)) if unsaved is None else unsaved

    @cached_property
    def grammar(self) -> Grammar:
        """What the rule files say. Most mistakes are in its `problems`, and raise nothing."""
        return assemble(self.entry, self.sources)

    @cached_property
    def pack(self) -> Pack:
        """The loaded pack. Raises PretransError, or RuleError with every mistake in the rules."""
        if not self.unsaved:
            return load(
                self.entry,
                glossaries=self.glossaries,
                dictionary=self.dictionary,
                without=self.without,
            )
        program = _without(compile_grammar(self.grammar), list(self.without))
        lexicons = {n: load_lexicon(e, program.languages) for n, e in program.lexicons.items()}
        return Pack(program, lexicons, self.dictionary)

    @property
    def rule_files(self) -> list[Path]:
        """Every rule file that the pack reads, shipped ones included, starting with its entry."""
        with suppress(PretransError, OSError):
            _ = self.grammar
        return list(self.sources.rule_files) or [self.entry]

    def owns(self, file: str | Path) -> bool:
        """Whether a file is the author's own, and not shipped or part of the pack extended."""
        return self._ownership.owns(str(file))

    @cached_property
    def _ownership(self) -> Ownership:
        return Ownership(self.entry, self.unsaved)
