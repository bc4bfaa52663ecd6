"""Which of a pack's rule files are its author's, and which it only builds on."""

from pathlib import Path

from pretrans.compiler import syntax
from pretrans.compiler.assemble import assemble
from pretrans.compiler.parse import parse_file
from pretrans.files.shipped import RULES, find_pack
from pretrans.files.sources import Sources


def is_shipped(file: str | Path) -> bool:
    return Path(file).resolve().is_relative_to(RULES.resolve())


def files_read(sources: Sources) -> set[Path]:
    return {Path(path).resolve() for question, path, _ in sources.seen if question == "content"}


class Ownership:
    """Not the author's: the pack that this one extends and, for a user's pack, shipped files."""

    def __init__(self, entry: Path) -> None:
        self._shipped, base = is_shipped(entry), Sources()
        if (extended := base_pack(entry)) and (self._shipped or not is_shipped(extended)):
            assemble(extended, base)
        self._inherited = files_read(base)

    def owns(self, file: str) -> bool:
        if Path(file).resolve() in self._inherited:
            return False
        return self._shipped or not is_shipped(file)


def base_pack(entry: Path) -> Path | None:
    """The first rule file of the pack that this one extends."""
    for statement in parse_file(Sources().read(entry), str(entry), [], set()):
        if isinstance(statement, syntax.Directive) and statement.keyword == "extends":
            return find_pack(statement.argument.text, entry.parent)
    return None
