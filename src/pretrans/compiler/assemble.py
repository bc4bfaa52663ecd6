"""From rule files to one grammar: includes, levels, passes, and packs that extend others."""

from dataclasses import dataclass, field
from pathlib import Path

from pretrans.compiler import syntax
from pretrans.compiler.parse import parse_file
from pretrans.compiler.problems import Problem, collecting, mistake
from pretrans.compiler.syntax import Name
from pretrans.errors import PretransError, did_you_mean
from pretrans.files.shipped import LEXICONS, RULES, find_pack
from pretrans.files.sources import LEXICON_SUFFIXES, Sources
from pretrans.program.levels import is_level, rank

MAX_NESTING = 32  # of includes and of packs that extend others
ANALYSERS = ("unidic", "words")


@dataclass
class Pass:
    name: str
    level: str
    rules: list[syntax.Rule] = field(default_factory=list)
    inherited: int = 0  # how many of the last rules came from a base pack


@dataclass
class Grammar:
    """All that a pack says, with what it inherits."""

    name: str
    analyser: str = ANALYSERS[0]
    dictionaries: list[str] = field(default_factory=list)
    shapes: dict[str, syntax.Class | syntax.NamedPattern] = field(default_factory=dict)
    tables: dict[str, list[syntax.Table]] = field(default_factory=dict)  # base pack first
    lexicons: dict[str, list[tuple[syntax.Lexicon, list[str]]]] = field(default_factory=dict)
    passes: list[Pass] = field(default_factory=list)
    titles: dict[str, str] = field(default_factory=dict)  # by level
    files: list[str] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    unread: set[str] = field(default_factory=set)  # names defined by statements with problems

    @property
    def rules(self) -> list[syntax.Rule]:
        return [rule for pass_ in self.passes for rule in pass_.rules]


def assemble(entry: Path, sources: Sources | None = None) -> Grammar:
    """The grammar of the pack that starts at `entry`. Mistakes are in its `problems`."""
    assembler = Assembler(Grammar(entry.resolve().parent.name), sources or Sources())
    assembler.read(entry)
    return assembler.grammar


class Assembler:
    def __init__(self, grammar: Grammar, sources: Sources) -> None:
        self.grammar, self._sources = grammar, sources
        self._open: list[Path] = []
        self._read: set[Path] = set()
        self._own: dict[tuple[str, str], Name] = {}  # what the pack being read has defined
        self._based = False
        self._level: str | None = None
        self._pass: Pass | None = None

    def read(self, path: Path) -> None:
        self._read.add(path.resolve())
        self._open.append(path.resolve())
        self.grammar.files.append(str(path))
        try:
            if not (text := self._sources.read(path)).strip() and len(self._open) == 1:
                raise PretransError("this file is empty, so the pack would do nothing.", path)
            self.read_text(text, path)
        finally:
            self._open.pop()

    def read_text(self, text: str, path: Path) -> None:
        for statement in parse_file(text, str(path), self.grammar.problems, self.grammar.unread):
            with collecting(self.grammar.problems):
                if isinstance(statement, syntax.Directive):
                    self._direct(statement, path.parent)
                elif isinstance(statement, syntax.PassHeading):
                    self._open_pass(statement)
                elif isinstance(statement, syntax.Rule):
                    self._add_rule(statement)
                else:
                    self._define(statement, path.parent)

    def _direct(self, directive: syntax.Directive, folder: Path) -> None:
        name = directive.argument
        match directive.keyword:
            case "pack":
                self.grammar.name = name.text
            case "analyser":
                self.grammar.analyser = _one_of(name, ANALYSERS, "analyser")
            case "level":
                if not is_level(name.text):
                    message = f"there is no level '{name.text}'. Write C and a number, as in C1."
                    raise mistake(name.place, message)
                self._level, self._pass = name.text, None
                title = directive.title.text if directive.title else ""
                self.grammar.titles[name.text] = title or self.grammar.titles.get(name.text, "")
            case "dictionary":
                self.grammar.dictionaries.append(str(self._locate(name, folder, LEXICONS)))
            case "without":
                _one_of(name, [rule.name.text for rule in self.grammar.rules], "rule")
                self._remove(name.text)
            case "extends":
                self._extend(name, folder)
            case _:
                path = self._locate(name, folder, RULES)
                if path.suffix.lower() != ".rules" or self._sources.is_folder(path):
                    raise mistake(name.place, "only files that end in .rules can be included.")
                level, pass_ = self._level, self._pass
                self._descend(name, path)
                self._level, self._pass = level, pass_

    def _descend(self, name: Name, path: Path) -> None:
        if path.resolve() in self._open:
            circle = " -> ".join(file.name for file in [*self._open, path])
            raise mistake(name.place, f"this file leads back to itself: {circle}.")
        if len(self._open) >= MAX_NESTING:
            raise mistake(name.place, f"files are nested more than {MAX_NESTING} deep.")
        if path.resolve() not in self._read:
            self.read(path)

    def _extend(self, name: Name, folder: Path) -> None:
        if self._own or self._based:
            raise mistake(name.place, "a pack extends one other, and says so before its rules.")
        try:
            entry = find_pack(name.text, folder)
        except (PretransError, OSError) as error:
            raise mistake(name.place, str(error)) from None
        own_name = self.grammar.name
        self._descend(name, entry)
        self.grammar.name = own_name
        self._own, self._based, self._level, self._pass = {}, True, None, None
        for pass_ in self.grammar.passes:
            pass_.inherited = len(pass_.rules)

    def _locate(self, name: Name, folder: Path, shipped: Path) -> Path:
        for base in (folder, shipped):
            if name.text and self._sources.exists(base / name.text):
                return base / name.text
        hint = did_you_mean(name.text, (file.name for file in folder.iterdir()))
        raise mistake(name.place, f"there is no file '{name.text}' in {folder}.{hint}")

    def _claim(self, kind: str, name: Name) -> None:
        earlier = self._own.setdefault((kind, name.text), name)
        if earlier is not name:
            raise mistake(name.place, f"the name '{name.text}' is already used at {earlier.place}.")

    def _define(self, definition: syntax.Definition, folder: Path) -> None:
        name, grammar = definition.name, self.grammar
        if isinstance(definition, syntax.Class | syntax.NamedPattern):
            self._claim("shape", name)
            grammar.shapes[name.text] = definition
            return
        self._claim("list", name)
        is_table = isinstance(definition, syntax.Table)
        if name.text in (grammar.lexicons if is_table else grammar.tables):
            kind = "lexicon" if is_table else "table"
            raise mistake(name.place, f"'{name.text}' is a {kind} in the pack that this extends.")
        if isinstance(definition, syntax.Table):
            grammar.tables.setdefault(name.text, []).append(definition)
            return
        files: list[str] = []
        grammar.lexicons.setdefault(name.text, []).append((definition, files))
        for written in definition.paths:
            path = self._locate(written, folder, LEXICONS)
            if not self._sources.is_folder(path) and path.suffix.lower() not in LEXICON_SUFFIXES:
                kinds = ", ".join(LEXICON_SUFFIXES)
                raise mistake(written.place, f"a lexicon is a folder, or ends in one of {kinds}.")
            files += self._sources.lexicon_files(path)

    def _current_level(self, name: Name) -> str:
        if self._level is None:
            raise mistake(name.place, "say which level this is for, on a line above: level C1")
        return self._level

    def _open_pass(self, heading: syntax.PassHeading) -> None:
        passes = {pass_.name: pass_ for pass_ in self.grammar.passes}
        self._pass = None
        if known := passes.get(heading.name.text):
            if self._level not in (None, known.level):
                raise mistake(heading.name.place, f"this pass belongs to level {known.level}.")
            if heading.neighbour:
                raise mistake(heading.neighbour.place, "this pass already has its place.")
            self._level, self._pass = known.level, known
        elif heading.neighbour:
            neighbour = passes[_one_of(heading.neighbour, list(passes), "pass")]
            if self._level not in (None, neighbour.level):
                raise mistake(heading.neighbour.place, f"that pass is in level {neighbour.level}.")
            self._level, self._pass = neighbour.level, Pass(heading.name.text, neighbour.level)
            index = list(passes).index(neighbour.name) + (heading.side == "after")
            self.grammar.passes.insert(index, self._pass)
        else:
            self._pass = self._append_pass(heading.name.text, self._current_level(heading.name))

    def _append_pass(self, name: str, level: str) -> Pass:
        pass_ = Pass(name, level)
        passes = self.grammar.passes
        passes.insert(sum(rank(other.level) <= rank(level) for other in passes), pass_)
        return pass_

    def _add_rule(self, rule: syntax.Rule) -> None:
        self._claim("rule", rule.name)
        home = self._remove(rule.name.text) if self._based else None
        pass_ = self._pass
        if pass_ is None and home and self._level in (None, home[0].level):
            pass_ = home[0]
        if pass_ is None:
            level = self._current_level(rule.name)
            of_level = [p for p in self.grammar.passes if p.level == level]
            pass_ = of_level[-1] if of_level else self._append_pass(level, level)
        if home and home[0] is pass_:  # a replacement keeps the precedence of what it replaces
            pass_.inherited += home[1] >= len(pass_.rules) - pass_.inherited
            pass_.rules.insert(home[1], rule)
        else:
            pass_.rules.insert(len(pass_.rules) - pass_.inherited, rule)

    def _remove(self, name: str) -> tuple[Pass, int] | None:
        for pass_ in self.grammar.passes:
            for index, rule in enumerate(pass_.rules):
                if rule.name.text == name:
                    pass_.inherited -= index >= len(pass_.rules) - pass_.inherited
                    del pass_.rules[index]
                    return pass_, index
        return None


def _one_of(name: Name, known: tuple[str, ...] | list[str], kind: str) -> str:
    if name.text not in known:
        hint = did_you_mean(name.text, known)
        if isinstance(known, tuple):
            hint += f" The choices are {', '.join(known)}."
        raise mistake(name.place, f"there is no {kind} '{name.text}'.{hint}")
    return name.text
