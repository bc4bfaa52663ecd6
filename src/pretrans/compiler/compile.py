"""From an assembled grammar to a program, with every mistake found on the way."""

from collections import deque
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from pretrans.analysers.normalise import fold
from pretrans.compiler import syntax
from pretrans.compiler.atoms import ANY, BUILT_IN_CLASSES, Atoms, having
from pretrans.compiler.contexts import compile_sense
from pretrans.compiler.grammar import Grammar, WrittenPass
from pretrans.compiler.nfa import Builder
from pretrans.compiler.problems import Place, Problem, RuleError, collecting, mistake
from pretrans.compiler.rules import compile_rule
from pretrans.errors import PretransError
from pretrans.files.shipped import is_shipped
from pretrans.program.model import Code, Pass, Program, Respelling, SenseContexts
from pretrans.terms.store import Lexicon, load_lexicon

MAX_PACK_NODES = 200_000
MAX_SENSE_NODES = 1_000_000


class _ShippedPart(NamedTuple):
    """What `_Compiler._shipped_part` made of the passes as `written`, and the atoms just after."""

    written: object
    passes: list[Pass]
    senses: dict[str, SenseContexts]
    atoms: Atoms


_recent = deque[_ShippedPart](maxlen=3)  # an editor compiles after each keystroke


def compile_grammar(grammar: Grammar) -> Program:
    """The program of a pack. Raises RuleError, with the grammar's problems and those found here."""
    if grammar.problems:  # a statement that was not read would make its name look unknown
        raise RuleError([*grammar.problems, *_other_problems(grammar)])
    return _Compiler(grammar).compile()


def _other_problems(grammar: Grammar) -> list[Problem]:
    """The mistakes that do not follow from a statement that could not be read."""
    try:
        _Compiler(grammar).compile()
    except RuleError as error:
        return [
            problem
            for problem in error.problems
            if not any(f"'{name}'" in problem.message.split(".")[0] for name in grammar.unread)
        ]
    return []


class _Compiler:
    def __init__(self, grammar: Grammar) -> None:
        self._grammar, self._languages = grammar, grammar.languages
        self._layers = {n: [files for _, files in each] for n, each in grammar.lexicons.items()}
        self._lexicons: dict[str, Lexicon] = {}
        for name, layers in self._layers.items():
            # A faulty row is reported when the pack is loaded, and must not stop an audit.
            with suppress(PretransError, OSError):
                self._lexicons[name] = load_lexicon(layers, self._languages, grammar.sources)
        self._atoms = Atoms(grammar, self._lexicons)
        self._problems: list[Problem] = []
        self._spent = 0

    def compile(self) -> Program:
        grammar, looseness = self._grammar, self._grammar.looseness
        tables = {name: self._table(layers) for name, layers in grammar.tables.items()}
        shipped, senses = self._shipped_part()
        passes = [shipped.get(pass_) or self._pass(pass_) for pass_ in grammar.passes]
        spelling = self._spelling()
        atoms, tests = list(self._atoms.atoms), list(self._atoms.tests)
        self._check_definitions()  # those that no rule uses add nothing to the program
        if self._problems:
            raise RuleError(self._problems)
        return Program(
            name=grammar.name,
            analyser=grammar.analyser,
            dictionaries=grammar.dictionaries,
            atoms=atoms,
            tests=tests,
            tables=tables,
            lexicons=self._layers,
            passes=passes,
            titles=grammar.titles,
            files=grammar.files,
            languages=self._languages,
            analyser_arguments=grammar.analyser_arguments,
            analyser_folder=grammar.analyser_folder,
            looseness=looseness,
            glossaries=grammar.glossaries,
            spelling=spelling,
            senses=senses,
            outlines={name: lexicon.outline for name, lexicon in self._lexicons.items()},
        )

    def _shipped_part(self) -> tuple[dict[WrittenPass, Pass], dict[str, SenseContexts]]:
        """The passes that have only shipped rules, and the senses. Most edits leave them alone."""
        files = {rule.name.place.file for rule in self._grammar.rules}
        shipped = {file for file in files if is_shipped(Path(file))}
        chosen = [
            pass_
            for pass_ in self._grammar.passes
            if pass_.rules and all(rule.name.place.file in shipped for rule in pass_.rules)
        ]
        written = [(each.name, each.level, each.repeats, each.rules[:]) for each in chosen]
        for part in list(_recent):
            if part.written == written and self._atoms.can_go_on_from(part.atoms):
                self._atoms.go_on_from(part.atoms)
                self._spent = sum(len(pass_.nodes) for pass_ in part.passes)
                break
        else:
            passes, senses = [self._pass(pass_) for pass_ in chosen], self._senses()
            part = _ShippedPart(written, passes, senses, self._atoms.copy())
            if not self._problems and (passes or senses):
                _recent.append(part)
        return dict(zip(chosen, part.passes, strict=True)), part.senses

    def _pass(self, pass_: WrittenPass) -> Pass:
        builder = Builder(self._atoms, self._problems)
        builder.room = MAX_PACK_NODES - self._spent
        rules = []
        for rule in pass_.rules:
            with collecting(self._problems):
                rules.append(compile_rule(rule, pass_.level, builder, self._atoms, self._problems))
            self._check_size(builder, rule.name.place)
        self._spent += len(builder.nodes)
        return Pass(pass_.name, pass_.level, builder.nodes, rules, pass_.repeats)

    def _check_size(self, builder: Builder, place: Place) -> None:
        if self._spent + len(builder.nodes) > MAX_PACK_NODES:
            message = f"written out in full, the pack has more than {MAX_PACK_NODES:,} steps."
            raise RuleError([*self._problems, Problem(place, message)])

    def _senses(self) -> dict[str, SenseContexts]:
        senses, size = {}, 0
        for lexicon in self._lexicons.values():
            for condition, origin in lexicon.conditions:
                with collecting(self._problems):
                    senses[condition] = compile_sense(
                        condition, origin, self._grammar, self._atoms, self._problems
                    )
                    size += len(senses[condition].nodes)
                if size > MAX_SENSE_NODES:
                    message = f"the contexts of senses have more than {MAX_SENSE_NODES:,} steps."
                    raise PretransError(message, origin)
        return senses

    def _spelling(self) -> list[Respelling]:
        rows = []
        for level, row in self._grammar.spelling:
            with collecting(self._problems):
                if not (old := " ".join(row.old.text.split())):
                    raise mistake(row.old.place, "there is nothing between these quotes to match.")
                previous = self._neighbour(row.previous, row.old)
                following = self._neighbour(row.following, row.old)
                origin = str(row.old.place)
                rows.append(Respelling(old, row.new.text, previous, following, level, origin))
        return rows

    def _neighbour(self, test: syntax.Pattern | None, owner: syntax.Name) -> int | None:
        if test is None:
            return None
        atom = self._atoms.one_token(test, owner, "`before` and `after` test one word.")
        return self._atoms.test(having(atom), "the neighbouring word")

    def _check_definitions(self) -> None:
        marks = [rule.mark for rule in self._grammar.rules if rule.mark]
        for name in [*marks, *(shape.name for shape in self._grammar.shapes.values())]:
            if name.text in (*BUILT_IN_CLASSES, ANY):
                self._problems.append(Problem(name.place, f"'{name.text}' is a built-in class."))
        used = {key[0] for key in self._atoms.built}  # the patterns that built without a mistake
        for shape in self._grammar.shapes.values():
            name, builder = shape.name, Builder(self._atoms, self._problems)
            with collecting(self._problems):
                if name.text in self._atoms.marks:
                    raise mistake(name.place, f"'{name.text}' is also the name of a mark.")
                if name.text not in used:
                    builder.context_side(syntax.Reference(name), name.place)
            self._check_size(builder, name.place)
            self._spent += len(builder.nodes)

    def _table(self, layers: list[syntax.TableStatement]) -> dict[str, Code]:
        rows: dict[str, Code] = {}
        for table in layers:
            own: dict[str, Code] = {}
            for key, value in table.rows:
                code = [value.kind, value.name.text]
                if not fold(key.text):
                    self._problems.append(Problem(key.place, "a row needs a key."))
                elif own.setdefault(fold(key.text), code) != code:
                    message = f"'{key.text}' already has another value in this table."
                    self._problems.append(Problem(key.place, message))
            rows |= own
        return rows
