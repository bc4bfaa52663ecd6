"""From rule files to one grammar: includes, definitions, and packs that extend others."""

from dataclasses import replace
from pathlib import Path

from pretrans.analysers.base import AnalyserChoice
from pretrans.analysers.registry import make_analyser
from pretrans.compiler import syntax
from pretrans.compiler.grammar import Grammar
from pretrans.compiler.inheritance.names import Key, with_names_hidden
from pretrans.compiler.inheritance.ownership import Ownership
from pretrans.compiler.inheritance.passes import PassOrder
from pretrans.compiler.parse import parse_file
from pretrans.compiler.problems import collecting, mistake
from pretrans.compiler.syntax import Name
from pretrans.errors import PretransError, did_you_mean
from pretrans.files.shipped import LEXICONS, RULES, find_pack, is_shipped
from pretrans.files.sources import LEXICON_SUFFIXES, Sources

__all__ = ["Assembler", "Grammar", "assemble"]

MAX_NESTING = 32  # of includes and of packs that extend others


def assemble(entry: Path, sources: Sources | None = None) -> Grammar:
    """The grammar of the pack whose first rule file is `entry`. Mistakes are in its `problems`."""
    assembler = Assembler(Grammar(entry.resolve().parent.name), sources or Sources())
    assembler.read(entry)
    return assembler.grammar


class Assembler:
    """Reads rule files into `grammar`."""

    def __init__(self, grammar: Grammar, sources: Sources) -> None:
        self._sources = sources
        self._start(grammar)

    def _start(self, grammar: Grammar) -> None:
        self.grammar, grammar.sources = grammar, self._sources
        self._open: list[Path] = []
        self._read: set[Path] = set()
        self._names = Ownership(grammar)
        self._passes = PassOrder(grammar, self._names)

    def read(self, entry: Path) -> None:
        """Read a pack from its first rule file. Afterwards, `grammar` may be a new object."""
        name = self.grammar.name
        self._read_file(entry)
        # Which shipped names the pack uses for its own is known only once all is read.
        while clashes := self._names.clashes - self.grammar.hidden:
            hidden: set[Key] = self.grammar.hidden | clashes
            self._start(Grammar(name, hidden=hidden))
            self._read_file(entry)

    def read_text(self, text: str, path: Path) -> None:
        """Add statements to those read, as if they stood at the end of the pack in file `path`."""
        self._passes.must_place = False
        self._read_statements(text, path)

    def _read_file(self, path: Path) -> None:
        self._read.add(self._sources.resolved(path))
        self._open.append(self._sources.resolved(path))
        self.grammar.files.append(str(path))
        try:
            if not (text := self._sources.read(path)).strip() and len(self._open) == 1:
                raise PretransError("this file is empty, so the pack would do nothing.", path)
            self._read_statements(text, path)
        finally:
            self._open.pop()

    def _read_statements(self, text: str, path: Path) -> None:
        grammar, shipped = self.grammar, is_shipped(path)
        for written in parse_file(text, str(path), grammar.problems, grammar.unread):
            statement = with_names_hidden(written, grammar.hidden) if shipped else written
            self._names.enter_file(path, shipped)
            with collecting(grammar.problems):
                if isinstance(statement, syntax.Directive):
                    self._direct(statement, path.parent)
                elif isinstance(statement, syntax.PassHeading):
                    self._passes.open_pass(statement)
                elif isinstance(statement, syntax.RuleStatement):
                    self._passes.add_rule(statement)
                elif isinstance(statement, syntax.Spelling):
                    self._passes.add_spelling(statement)
                elif isinstance(statement, syntax.Class | syntax.NamedPattern):
                    self._define_shape(statement)
                else:
                    self._define_list(statement, path.parent)

    def _direct(self, directive: syntax.Directive, folder: Path) -> None:
        name = directive.argument
        match directive.keyword:
            case "pack":
                self.grammar.name = name.text
            case "analyser":
                self._choose_analyser(name, [more.text for more in directive.more], folder)
            case "level":
                self._passes.open_level(name, directive.title)
            case "dictionary":
                self.grammar.dictionaries.append(str(self._locate(name, folder, LEXICONS)))
            case "glossary":
                self.grammar.glossaries.append(self._lexicon_files(name, folder))
            case "without":
                self._passes.remove_rule(name)
            case "extends":
                self._extend(name, folder)
            case _:
                path = self._locate(name, folder, RULES)
                if path.suffix.lower() != ".rules" or self._sources.is_folder(path):
                    raise mistake(name.place, "only files that end in .rules can be included.")
                position = self._passes.position
                self._descend(name, path)
                self._passes.position = position

    def _choose_analyser(self, name: Name, arguments: list[str], folder: Path) -> None:
        try:
            make_analyser(AnalyserChoice(name.text, arguments, str(folder)))
        except PretransError as error:
            raise mistake(name.place, str(error)) from None
        self.grammar.analyser, self.grammar.analyser_arguments = name.text, arguments
        self.grammar.analyser_folder = str(folder)

    def _descend(self, name: Name, path: Path) -> None:
        if self._sources.resolved(path) in self._open:
            circle = " -> ".join(file.name for file in [*self._open, path])
            raise mistake(name.place, f"this file leads back to itself: {circle}.")
        if len(self._open) >= MAX_NESTING:
            raise mistake(name.place, f"files are nested more than {MAX_NESTING} deep.")
        if self._sources.resolved(path) not in self._read:
            self._read_file(path)

    def _extend(self, name: Name, folder: Path) -> None:
        if self._names.has_begun:
            raise mistake(name.place, "a pack extends one other, and says so before its rules.")
        try:
            entry = find_pack(name.text, folder)
        except (PretransError, OSError) as error:
            raise mistake(name.place, str(error)) from None
        own_name = self.grammar.name
        self.grammar.paths[name] = str(entry)
        self._descend(name, entry)
        self.grammar.name = own_name
        self._names.pack += 1
        self._passes.inherit()

    def _locate(self, name: Name, folder: Path, shipped: Path) -> Path:
        for base in (folder, shipped):
            if name.text and self._sources.exists(base / name.text):
                self.grammar.paths[name] = str(base / name.text)
                return base / name.text
        hint = did_you_mean(name.text, (file.name for file in folder.glob("*")))
        raise mistake(name.place, f"there is no file '{name.text}' in {folder}.{hint}")

    def _lexicon_files(self, written: Name, folder: Path) -> list[str]:
        path = self._locate(written, folder, LEXICONS)
        if not self._sources.is_folder(path) and path.suffix.lower() not in LEXICON_SUFFIXES:
            kinds = ", ".join(LEXICON_SUFFIXES)
            raise mistake(written.place, f"a lexicon is a folder, or ends in one of {kinds}.")
        return self._sources.lexicon_files(path)

    def _define_shape(self, shape: syntax.Class | syntax.NamedPattern) -> None:
        name, shapes = shape.name, self.grammar.shapes
        keyword = "class" if isinstance(shape, syntax.Class) else "pattern"
        change = self._names.define("shape", keyword, shape, usual_change="replace")
        earlier = shapes.get(name.text)
        if not shape.body.options:
            if change != "extend":
                raise mistake(name.place, f"say what is in the class: class {name.text} = [pos=…]")
            return
        if change == "extend" and earlier:
            if type(earlier) is not type(shape):
                raise mistake(name.place, f"'{name.text}' is not a {keyword}.")
            shape = replace(shape, body=syntax.Choice(shape.body.options + earlier.body.options))
        shapes[name.text] = shape

    def _define_list(
        self, definition: syntax.TableStatement | syntax.LexiconStatement, folder: Path
    ) -> None:
        name, grammar = definition.name, self.grammar
        is_table = isinstance(definition, syntax.TableStatement)
        keyword, other = ("table", "lexicon") if is_table else ("lexicon", "table")
        if self._names.define("list", keyword, definition, usual_change="extend") != "extend":
            grammar.tables.pop(name.text, None)
            grammar.lexicons.pop(name.text, None)
        elif name.text in (grammar.lexicons if is_table else grammar.tables):
            raise mistake(name.place, f"'{name.text}' is a {other} in the pack that this extends.")
        if isinstance(definition, syntax.TableStatement):
            grammar.tables.setdefault(name.text, []).append(definition)
            return
        files: list[str] = []
        grammar.lexicons.setdefault(name.text, []).append((definition, files))
        for written in definition.paths:
            files += self._lexicon_files(written, folder)
