"""The names, features and tags that a pack has, as things to offer for completion."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property, lru_cache
from typing import NamedTuple

from pretrans.analysers.base import Analyser, AnalyserChoice
from pretrans.analysers.registry import make_analyser, open_analyser
from pretrans.compiler import syntax
from pretrans.compiler.expressions import SEARCHES
from pretrans.errors import PretransError
from pretrans.program.values import FIELDS, FUNCTIONS
from pretrans.terms.store import load_lexicon
from pretrans.workbench.navigation import vocabulary
from pretrans.workbench.navigation.mentions import parsed_file
from pretrans.workbench.navigation.names import NameIndex
from pretrans.workbench.packs.draft import PackDraft

MAX_DETAIL = 80  # characters


class Offer(NamedTuple):
    """Something that may be typed, with its kind and a hint."""

    text: str
    kind: str
    detail: str = ""


class PackOffers:
    """Lists what one pack has. It works on a pack that does not compile."""

    def __init__(self, draft: PackDraft) -> None:
        self._draft = draft

    def defined(self, *kinds: str) -> Iterator[Offer]:
        """Yield the names defined as one of these kinds, each with the start of its definition."""
        for mention in NameIndex(self._draft).mentions:
            if mention.defines in kinds and mention.statement and mention.statement.start:
                heading = " ".join(mention.statement.start.source.split())
                yield Offer(mention.name, mention.defines, heading[:MAX_DETAIL])

    def captures(self, rule: str) -> list[str]:
        mentions = NameIndex(self._draft).mentions
        return [each.name for each in mentions if each.defines and each.scope == rule]

    def level_titles(self) -> dict[str, str]:
        titles: dict[str, str] = {}
        for statement in self._statements():
            if isinstance(statement, syntax.Directive) and statement.keyword == "level":
                level, title = statement.argument.text, statement.title
                titles[level] = titles.get(level) or (title.text if title else "")
        return titles

    def token_tests(self) -> Iterator[Offer]:
        """Yield what may be tested between square brackets."""
        analyser = self._analyser
        tests = dict.fromkeys((f"{name}=" for name in (analyser.features if analyser else ())), "")
        tests |= vocabulary.TOKEN_TESTS
        tests |= vocabulary.DEPENDENCY_TESTS if analyser and analyser.has_dependencies else {}
        return (Offer(text, "feature", hint) for text, hint in tests.items())

    def values(self, feature: str) -> list[Offer]:
        """Return the tags that the analyser can give for a feature, if it can list them."""
        with suppress(PretransError):
            if self._analyser:
                known = _known_values(self._analyser.choice).get(feature, ())
                return [Offer(value, "tag", feature) for value in sorted(known)]
        return []

    def columns(self, lexicon: str | None = None) -> Iterator[Offer]:
        """Yield the further columns of one lexicon, or of them all."""
        with suppress(PretransError, OSError):
            grammar = self._draft.grammar
            for name, layers in grammar.lexicons.items():
                if lexicon in (None, name):
                    loaded = load_lexicon(
                        [files for _, files in layers], grammar.languages, grammar.sources
                    )
                    yield from (
                        Offer(each, "feature", f"a column of {name}") for each in loaded.columns
                    )

    def fields(self) -> Iterator[Offer]:
        """Yield what may follow the dot after a capture."""
        yield from self.columns()
        for rule in self._statements():
            if isinstance(rule, syntax.RuleStatement):
                yield from (
                    Offer(f.text, "feature", f"set by {rule.name.text}") for f, _ in rule.fields
                )
        features = self._analyser.features if self._analyser else ()
        yield from (Offer(name, "feature") for name in (*FIELDS, *features))

    def functions(self) -> list[Offer]:
        names = [*FUNCTIONS, *SEARCHES]
        return [
            Offer(name, "function")
            for name in names
            if name[0].isalpha() and name not in vocabulary.EXPRESSION_WORDS
        ]

    def _statements(self) -> Iterator[syntax.Statement]:
        for file in self._draft.rule_files:
            yield from parsed_file(self._draft, file).statements

    @cached_property
    def _analyser(self) -> Analyser | None:
        with suppress(PretransError, OSError):
            name, arguments, folder, dictionaries, _ = self._draft.grammar.analyser_choice
            choice = AnalyserChoice(name, (*arguments,), folder, (*dictionaries,))
            return make_analyser(choice._replace(replacement=self._draft.dictionary))
        return None


@lru_cache(maxsize=4)
def _known_values(choice: AnalyserChoice) -> dict[str, set[str]]:
    return dict(open_analyser(choice).known_values())
