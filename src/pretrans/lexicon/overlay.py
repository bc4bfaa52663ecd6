"""Writing a pack that extends another with lexicon rows."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from pretrans.errors import PretransError
from pretrans.files.access import FilePath, writing_text
from pretrans.files.shipped import ENTRY, find_pack, shipped_packs
from pretrans.files.tables.delimited import write_table
from pretrans.program.model import Program

HEADER = ("term", "translation", "origin")

Entries = Mapping[str, Sequence[tuple[str, str, str]]]  # by lexicon; as in HEADER


class Overlay:
    """Made before the work starts, so that a folder that cannot be used is refused at once."""

    def __init__(self, folder: FilePath, base: FilePath, program: Program, force: bool) -> None:
        self.folder = Path(folder)
        self._base = base if isinstance(base, str) else Path(base)
        inside = self.folder.resolve()
        read = [rule.origin for rule in program.rules] + [str(find_pack(self._base))]
        read += [file for layers in program.lexicons.values() for files in layers for file in files]
        if any(Path(file).parent.resolve() == inside for file in read):
            message = "the pack to extend reads files in this folder. Choose another folder."
            raise PretransError(message, folder)
        if self.folder.exists() and not self.folder.is_dir():
            raise PretransError("this is a file, and a pack needs a folder.", folder)
        if not force and self.folder.exists() and any(self.folder.iterdir()):
            raise PretransError(
                f"this folder is not empty. Choose another, or give --force to replace its {ENTRY}"
                " and lexicon files.",
                folder,
            )

    def spare(self, inputs: Iterable[FilePath], names: Iterable[str]) -> None:
        """Not even --force replaces a file that is being read."""
        outputs = {(self.folder / f"{name}.tsv").resolve() for name in names}
        for file in inputs:
            if Path(file).resolve() in outputs:
                raise PretransError("the output would replace this file. Choose another -o.", file)

    def report(self, name: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        with writing_text(self.folder / f"{name}.tsv") as file:
            write_table(file, header, rows)

    def write(self, command: str, entries: Entries) -> None:
        for name, rows in entries.items():
            self.report(name, HEADER, sorted(rows))
        words = re.findall(r"[^\W_]+", self.folder.resolve().name)
        name = "-".join(words if words and words[0][0].isalpha() else ["overlay", *words])
        lines = [
            f"# Written by `pretrans lexicon {command}`. Its rows win over the base pack's.",
            "",
            f"pack {name}",
            f"extends {self._reference()}",
            "",
            *(f'lexicon {name} "{name}.tsv"' for name in entries),
        ]
        self.folder.mkdir(parents=True, exist_ok=True)
        with writing_text(self.folder / ENTRY) as file:
            file.write("\n".join(lines) + "\n")

    def _reference(self) -> str:
        """A relative path, so that the two packs can move together."""
        if self._base in shipped_packs():
            return f'"{self._base}"'
        path = Path(self._base).resolve()
        if path.anchor == self.folder.resolve().anchor:
            path = Path(os.path.relpath(path, self.folder.resolve()))
        return '"{}"'.format(re.sub(r'["\\{}]', r"\\\g<0>", path.as_posix()))
