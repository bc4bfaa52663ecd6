"""Which of a pack's rule files are its author's, and which it only builds on."""

from collections.abc import Mapping
from pathlib import Path

from pretrans.compiler import syntax
from pretrans.compiler.assemble import assemble
from pretrans.compiler.parse import parse_file
from pretrans.files.shipped import find_pack, is_shipped
from pretrans.files.sources import Sources


class AuthorFiles:
    """Tells the author's files from those of the extended pack and from shipped ones."""

    def __init__(self, entry: Path, unsaved: Mapping[Path, str]) -> None:
        self._shipped, base = is_shipped(entry), list[str]()
        extended = base_pack(entry, Sources(unsaved))
        if extended and (self._shipped or not is_shipped(extended)):
            base = assemble(extended, Sources(unsaved)).files
        self._inherited = {Path(file).resolve() for file in base}
        self._answers: dict[str, bool] = {}  # resolving a path is slow

    def owns(self, file: str) -> bool:
        if file not in self._answers:
            inherited = Path(file).resolve() in self._inherited
            self._answers[file] = not inherited and (self._shipped or not is_shipped(Path(file)))
        return self._answers[file]


def base_pack(entry: Path, sources: Sources) -> Path | None:
    """Return the first rule file of the pack that the one at `entry` extends, if there is one."""
    for statement in parse_file(sources.read(entry), str(entry), [], set()):
        if isinstance(statement, syntax.Directive) and statement.keyword == "extends":
            return find_pack(statement.argument.text, entry.parent)
    return None
