"""Writing a pack that extends another with lexicon rows."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from pretrans.errors import PretransError
from pretrans.files.access import FilePath, check_output, writing_text
from pretrans.files.glossary.rows import Row
from pretrans.files.languages import NAMES
from pretrans.files.shipped import ENTRY, shipped_packs
from pretrans.files.tables.headings import ORIGIN, role_of
from pretrans.files.tables.writer import write_table
from pretrans.lexicon.roles import translating
from pretrans.program.model import Program

HEADER = ("term", "translation", "origin")


def lexicons_to_write(program: Program, level: str | None) -> list[str]:
    """Return the lexicons that translate at `level`, or raise PretransError if there is none."""
    if names := translating(program, level):
        return names
    higher = f" at {level}. Ask for a higher --level" if translating(program) else ""
    raise PretransError(f"no rule of {program.name} translates with a lexicon{higher}.")


class Overlay:
    """The `folder` for a new pack that extends `base`, whose compiled rules are `program`.

    Make it before the work starts, so that a folder that cannot be used is refused at once.
    `force` allows one that is not empty.
    """

    def __init__(self, folder: FilePath, base: FilePath, program: Program, force: bool) -> None:
        self.folder, self._languages = Path(folder), program.languages
        self._base = base if isinstance(base, str) else Path(base)
        inside = self.folder.resolve()
        read = [*program.files, *(file for files in program.glossaries for file in files)]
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

    def protect(self, inputs: Iterable[FilePath], names: Iterable[str]) -> None:
        """Raise PretransError if writing the tables `names` would replace one of the `inputs`."""
        if self.folder.is_dir():
            read = list(inputs)
            for name in names:
                check_output(self.folder / f"{name}.tsv", *read)

    def report(self, name: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
        """Write the table `name`.tsv."""
        self.folder.mkdir(parents=True, exist_ok=True)
        with writing_text(self.folder / f"{name}.tsv") as file:
            write_table(file, header, rows)

    def write(self, command: str, lexicons: Mapping[str, Sequence[Row]]) -> None:
        """Write the rows of each lexicon, and a rule file that says which `command` made it."""
        for name, rows in lexicons.items():
            filled = {c: None for row in rows for c, cell in row.columns.items() if cell}
            cells = (
                (*row[: len(HEADER)], *[row.columns.get(column, "") for column in filled])
                for row in sorted(
                    rows, key=lambda row: row.term
                )  # a term's senses keep their order
            )
            self.report(name, (*HEADER, *map(self._heading, filled)), cells)
        words = re.findall(r"[^\W_]+", self.folder.resolve().name)
        name = "-".join(words if words and words[0][0].isalpha() else ["overlay", *words])
        lines = [
            f"# Written by `pretrans lexicon {command}`. Its rows win over the base pack's.",
            "",
            f"pack {name}",
            f"extends {self._reference()}",
            "",
            *(f'extend lexicon {name} "{name}.tsv"' for name in lexicons),
        ]
        self.folder.mkdir(parents=True, exist_ok=True)
        with writing_text(self.folder / ENTRY) as file:
            file.write("\n".join(lines) + "\n")

    def _reference(self) -> str:
        """Return how to name the base: by a relative path, so that the two can move together."""
        if self._base in shipped_packs():
            return f'"{self._base}"'
        path = Path(self._base).resolve()
        if path.anchor == self.folder.resolve().anchor:
            path = Path(os.path.relpath(path, self.folder.resolve()))
        return '"{}"'.format(re.sub(r'["\\{}]', r"\\\g<0>", path.as_posix()))

    def _heading(self, column: str) -> str:
        """Return a heading under which a further column cannot be taken for one of the first."""
        role, languages = role_of(column), self._languages
        may_be_ours = role in NAMES and (role in languages or not all(languages))
        return f"{column}-note" if may_be_ours or role == ORIGIN or column in HEADER else column
