"""A pack as its author has it now: the files on disk, and the texts not yet saved."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from pretrans.compiler.assemble import Grammar, assemble
from pretrans.compiler.compile import compile_grammar
from pretrans.errors import PretransError
from pretrans.files.glossary.options import FOR_GLOSSARIES, GlossaryOptions
from pretrans.files.shipped import DEFAULT_PACK, find_pack, is_shipped
from pretrans.files.sources import Sources
from pretrans.pack.pack import Pack, build_pack, load_program
from pretrans.program.levels import DEFAULT_LEVEL, rank
from pretrans.program.model import Program
from pretrans.workbench.packs.ownership import AuthorFiles


class PackDraft:
    """A snapshot of a pack. It is read and compiled once, when first needed, and never changes.

    `unsaved` gives the text to use for a rule file, a lexicon or a golden file, in place of what
    is on disk. The other arguments are as for `pretrans.load`.
    """

    def __init__(
        self,
        pack: str | Path = DEFAULT_PACK,
        *,
        unsaved: Mapping[Path, str] | None = None,
        glossaries: Iterable[str] = (),
        glossary_options: GlossaryOptions = FOR_GLOSSARIES,
        dictionary: str | None = None,
        without: Iterable[str] = (),
    ) -> None:
        self.sources = Sources(unsaved)
        self.name, self.unsaved = str(pack), self.sources.unsaved
        self.entry = Path(pack) if Path(pack).resolve() in self.unsaved else find_pack(pack)
        self.glossaries, self.dictionary, self.without = (*glossaries,), dictionary, (*without,)
        self.glossary_options = glossary_options

    def with_unsaved(self, unsaved: Mapping[Path, str]) -> "PackDraft":
        """Return a new snapshot of the same pack, with these unsaved texts and no others."""
        draft = PackDraft(
            self.entry,
            unsaved=unsaved,
            glossaries=self.glossaries,
            glossary_options=self.glossary_options,
            dictionary=self.dictionary,
            without=self.without,
        )
        draft.name = self.name
        return draft

    def text(self, path: str | Path) -> str:
        """Return the text of a rule file or a golden file, unsaved or from the disk."""
        return Sources(self.unsaved).read(Path(path))

    @cached_property
    def grammar(self) -> Grammar:
        """What the rule files say. Most mistakes are in its `problems`, and raise nothing."""
        return assemble(self.entry, self.sources)

    @cached_property
    def program(self) -> Program:
        """The compiled rules. Raises RuleError, with every mistake in them."""
        return compile_grammar(self.grammar) if self.unsaved else load_program(self.entry)

    @cached_property
    def pack(self) -> Pack:
        """The loaded pack. Raises PretransError if it has a mistake."""
        return self.build(self.program)

    def build(self, program: Program) -> Pack:
        """Load a variant of the pack's program, with the same lexicons and options."""
        return build_pack(
            program,
            glossaries=self.glossaries,
            glossary_options=self.glossary_options,
            dictionary=self.dictionary,
            without=self.without,
            sources=self.sources,
            analyser=self.pack.analyser if "pack" in vars(self) else None,
        )

    def level(self, asked: str | None = None) -> str:
        """Return the level to work at: the one asked for, if the pack has it.

        By default it is C4, or the highest level of the user's own rules if that is higher.
        """
        if asked:
            return self.pack.level(asked)
        higher = [rule for rule in self.program.rules if rank(rule.level) > rank(DEFAULT_LEVEL)]
        own = [rule.level for rule in higher if not is_shipped(Path(rule.origin).parent)]
        return max(own, key=rank, default=DEFAULT_LEVEL)

    @cached_property
    def rule_files(self) -> list[Path]:
        """Every rule file that the pack reads, shipped ones included, starting with its entry."""
        with suppress(PretransError, OSError):
            _ = self.grammar
        read = [Path(path) for asked, path, _ in self.sources.seen if asked == "content"]
        return list(dict.fromkeys([self.entry, *(f for f in read if f.suffix.lower() == ".rules")]))

    def owns(self, file: str | Path) -> bool:
        """Whether a file is the author's own, and not shipped or part of the pack extended."""
        return self._ownership.owns(str(file))

    @cached_property
    def _ownership(self) -> AuthorFiles:
        return AuthorFiles(self.entry, self.unsaved)
