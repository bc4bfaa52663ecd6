"""Storing a pack whole, so that it gives the same output when its sources have moved or changed."""

import re
import shutil
from collections.abc import Iterator
from pathlib import Path

from pretrans.compiler.assemble import Grammar, assemble
from pretrans.compiler.parse import lines_of
from pretrans.errors import PretransError
from pretrans.files.access import FilePath, writing_text
from pretrans.files.shipped import COPY_MARK, ENTRY, LEXICONS, is_shipped
from pretrans.files.sources import Sources
from pretrans.files.tables.writer import save_table
from pretrans.pack.pack import Pack, load_lexicons
from pretrans.program.glossary import GLOSSARY
from pretrans.terms.lexicon import NEXT_CONTEXT, SENSE_COLUMNS, Lexicon

NAME = re.compile(r"[^\W\d]\w*(-\w+)*")


def write_snapshot(pack: Pack, folder: FilePath) -> None:
    """Make `folder` a pack that needs no file outside it, and rewrites text as `pack` does.

    It holds copies of the rule files and lexicons, shipped ones too, with the glossaries and the
    rules left out. A dictionary given in place of the analyser's is not copied. Raises
    PretransError if the folder exists and is not empty.
    """
    folder = Path(folder)
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise PretransError("a copy of a pack needs a new or empty folder", folder)
    grammar = assemble(Path(pack.program.files[0]))
    copier = _Copier(folder)
    for file in grammar.files:
        copier.copy_rules(Path(file), grammar)
    for argument in grammar.analyser_arguments:  # a dictionary or model beside the rules
        model = Path(grammar.analyser_folder, argument)
        if not Path(argument).is_absolute() and ".." not in model.parts and model.is_dir():
            shutil.copytree(model, copier.folder_for(Path(grammar.analyser_folder)) / argument)
    entry = copier.place_of(Path(grammar.files[0]))
    lines = [
        "# A copy of a pack, with every file that it needs.",
        *([f"pack {pack.name}"] if NAME.fullmatch(pack.name) else []),
        f"extends {_quoted(entry.relative_to(folder).as_posix())}",
        *_changes(pack, grammar, folder),
    ]
    with writing_text(folder / ENTRY) as text:
        text.write("\n".join(lines) + "\n")


def _changes(pack: Pack, grammar: Grammar, folder: Path) -> Iterator[str]:
    """The statements for all that was done to the pack in loading it, or afterwards."""
    kept = {rule.name for rule in pack.program.rules}
    yield from (f"without {r.name.text}" for r in grammar.rules if r.name.text not in kept)
    for name, original in load_lexicons(pack.program).items():
        if (lexicon := pack.lexicons[name]) is not original:
            changed = [t for t, senses in lexicon.rows.items() if senses != original.rows.get(t)]
            _save(lexicon, changed, folder / f"{name}.tsv")
            yield f'extend lexicon {name} "{name}.tsv"'
    if glossary := pack.lexicons.get(GLOSSARY):
        _save(glossary, list(glossary.rows), folder / "glossary-terms.tsv")
        yield 'glossary "glossary-terms.tsv"'


def _save(lexicon: Lexicon, terms: list[str], path: Path) -> None:
    rows = (
        [
            term,
            sense.translation,
            *sense.condition.partition(NEXT_CONTEXT)[::2],
            *sense.cells.values(),
        ]
        for term in terms
        for sense in lexicon.senses(term)
    )
    save_table(path, ["term", "translation", *SENSE_COLUMNS, *lexicon.columns], rows)


class _Copier:
    """Gives each folder of the original a folder of the same name in the copy."""

    def __init__(self, top: Path) -> None:
        self._top = top
        self._folders: dict[Path, Path] = {}

    def folder_for(self, original: Path) -> Path:
        if (original := original.resolve()) not in self._folders:
            shipped = is_shipped(original / ENTRY)
            kind = self._top / ("shipped" if shipped else "own")
            copy = self._folders[original] = kind / str(len(self._folders) + 1) / original.name
            copy.mkdir(parents=True)
            if shipped:
                (kind / COPY_MARK).write_text("These files came with pretrans.\n", encoding="utf-8")
            if shipped and original.is_relative_to(LEXICONS.resolve()):
                self._copy_credits(
                    "".join(original.relative_to(LEXICONS.resolve()).parts[:1]), kind
                )
        return self._folders[original]

    def _copy_credits(self, name: str, kind: Path) -> None:
        """The licences of shipped lexicons go wherever they do."""
        for file in [*(LEXICONS / name).glob("README.md"), *(LEXICONS / name).glob("licences/*")]:
            (credits := kind / "credits" / name).mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, credits / file.name)

    def place_of(self, file: Path) -> Path:
        return self.folder_for(file.parent) / file.name

    def copy_rules(self, file: Path, grammar: Grammar) -> None:
        """Copy a rule file and the data that it names, with each path leading to a copy."""
        lines = lines_of(Sources().read(file))
        paths = [
            (n.place, Path(to)) for n, to in grammar.paths.items() if n.place.file == str(file)
        ]
        for place, target in sorted(paths, reverse=True):
            way = Path("../../..", self._copy_data(target).relative_to(self._top))
            line, new = lines[place.line - 1], _quoted(way.as_posix())
            lines[place.line - 1] = line[: place.column - 1] + new + line[place.end - 1 :]
        self.place_of(file).write_text("\n".join(lines), encoding="utf-8")

    def _copy_data(self, path: Path) -> Path:
        if path.is_dir():
            for name in Sources().lexicon_files(path):
                self._copy_data(Path(name))
            return self.folder_for(path)
        if path.suffix.lower() != ".rules":
            shutil.copyfile(path, self.place_of(path))
        return self.place_of(path)


def _quoted(text: str) -> str:
    return '"{}"'.format(re.sub(r'["\\{}]', r"\\\g<0>", text))
