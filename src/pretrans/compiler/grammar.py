"""All that a pack says, gathered from its rule files and those that it inherits."""

from dataclasses import dataclass, field
from typing import NamedTuple

from pretrans.analysers.base import AnalyserChoice
from pretrans.analysers.registry import analyser_class
from pretrans.compiler import syntax
from pretrans.compiler.inheritance.names import Key
from pretrans.compiler.problems import Place, Problem
from pretrans.compiler.syntax import Name
from pretrans.files.languages import Languages, named_languages
from pretrans.files.sources import Sources


class Insertion(NamedTuple):
    """Text that `pretrans upgrade` puts at a place. If it ends a line, it goes above that line."""

    place: Place
    text: str


@dataclass(eq=False)
class WrittenPass:
    """A pass with its rules, in order of precedence."""

    name: str
    level: str
    rules: list[syntax.RuleStatement] = field(default_factory=list)
    inherited: int = 0  # how many of the last rules came from a base pack
    repeats: bool = False
    place: Place | None = None  # of its heading, or else of its first rule


@dataclass
class Grammar:
    """The statements of a pack by name, after `replace`, `extend` and `without`."""

    name: str
    analyser: str = AnalyserChoice().name
    analyser_arguments: list[str] = field(default_factory=list)
    analyser_folder: str = ""
    dictionaries: list[str] = field(default_factory=list)
    glossaries: list[list[str]] = field(default_factory=list)
    shapes: dict[str, syntax.Class | syntax.NamedPattern] = field(default_factory=dict)
    tables: dict[str, list[syntax.TableStatement]] = field(default_factory=dict)  # base pack first
    lexicons: dict[str, list[tuple[syntax.LexiconStatement, list[str]]]] = field(
        default_factory=dict
    )
    passes: list[WrittenPass] = field(default_factory=list)
    spelling: list[tuple[str, syntax.SpellingRow]] = field(default_factory=list)  # with levels
    titles: dict[str, str] = field(default_factory=dict)  # by level
    removed: list[syntax.RuleStatement] = field(default_factory=list)  # by `without`
    hidden: set[Key] = field(default_factory=set)  # shipped names that the pack has for its own
    files: list[str] = field(default_factory=list)  # the rule files, in the order of reading
    paths: dict[Name, str] = field(default_factory=dict)  # where each written path led
    sources: Sources = field(default_factory=Sources)
    problems: list[Problem] = field(default_factory=list)
    upgrades: list[Insertion] = field(default_factory=list)  # they mend some of the problems
    unread: set[str] = field(default_factory=set)  # names defined by statements with problems

    @property
    def rules(self) -> list[syntax.RuleStatement]:
        """The rules of all passes, in the order in which they run."""
        return [rule for pass_ in self.passes for rule in pass_.rules]

    @property
    def analyser_choice(self) -> AnalyserChoice:
        """What the `analyser` and `dictionary` statements say."""
        return AnalyserChoice(
            self.analyser, self.analyser_arguments, self.analyser_folder, self.dictionaries
        )

    @property
    def languages(self) -> Languages:
        """The languages in a name such as ja-fr: the pack's own, or that of a folder of rules.

        Failing that, the source language is the analyser's, if it reads only one.
        """
        files = dict.fromkeys(rule.name.place.file for rule in self.rules)
        named = named_languages(self.name, files)
        return named._replace(source=named.source or analyser_class(self.analyser).language or None)

    @property
    def looseness(self) -> dict[str, int]:
        """BY_LEMMA and IGNORING_CASE for each table and lexicon, as any of its layers has them."""
        layers: list[syntax.TableStatement | syntax.LexiconStatement] = []
        layers += [table for tables in self.tables.values() for table in tables]
        layers += [lexicon for each in self.lexicons.values() for lexicon, _ in each]
        bits: dict[str, int] = {}
        for layer in layers:
            bits[layer.name.text] = bits.get(layer.name.text, 0) | layer.looseness
        return bits
