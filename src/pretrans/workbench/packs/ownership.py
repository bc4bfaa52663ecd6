"""Which of a pack's rule files are its author's, and which it only builds on."""

from collections.abc import Mapping
from pathlib import Path

from pretrans.compiler import syntax
from pretrans.compiler.assemble import assemble
from pretrans.compiler.parse import parse_file
from pretrans.files.shipped import LEXICONS, RULES, find_pack
from pretrans.files.sources import Sources
from pretrans.workbench.packs.unsaved import UnsavedSources


def is_shipped(file: str | Path) -> bool:
    """Whether a rule file or a lexicon comes with pretrans."""
    return any(Path(file).resolve().is_relative_to(each.resolve()) for each in (RULES, LEXICONS))


class Ownership:
    """Tells the author's files from those of the extended pack and from shipped ones."""

    def __init__(self, entry: Path, unsaved: Mapping[Path, str]) -> None:
        self._shipped, base = is_shipped(entry), UnsavedSources(unsaved)
        extended = base_pack(entry, UnsavedSources(unsaved))
        if extended and (self._shipped or not is_shipped(extended)):
            assemble(extended, base)
        self._inherited = {file.resolve() for file in base.rule_files}
        self._answers: dict[str, bool] = {}  # resolving a path is slow

    def owns(self, file: str) -> bool:
        if file not in self._answers:
            inherited = Path(file).resolve() in self._inherited
            self._answers[file] = not inherited and (self._shipped or not is_shipped(file))
        return self._answers[file]


def base_pack(entry: Path, sources: Sources) -> Path | None:
    """Return the first rule file of the pack that the one at `entry` extends, if there is one."""
    for statement in parse_file(sources.read(entry), str(entry), [], set()):
        if isinstance(statement, syntax.Directive) and statement.keyword == "extends":
            return find_pack(statement.argument.text, entry.parent)
    return None
