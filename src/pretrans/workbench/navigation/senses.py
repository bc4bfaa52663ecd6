"""The names that lexicon rows use in their columns `if` and `unless`."""

import re
from collections.abc import Iterator
from contextlib import suppress

from pretrans.errors import PretransError
from pretrans.terms.lexicon import NEXT_CONTEXT, Lexicon, Sense
from pretrans.workbench.navigation.locations import Location, split_lines
from pretrans.workbench.navigation.mentions import LIST, SHAPE, Mention
from pretrans.workbench.packs.draft import PackDraft

# Quoted text, a regular expression and a feature's values hold no names.
NAME = re.compile(r'"[^"]*"|/[^/]+/|[\w-]+=[^\s\]]+|(?P<at>@)?(?P<name>[^\W\d]\w*(?:-\w+)*)')


def names_in_condition(condition: str) -> Iterator[tuple[str, re.Match[str]]]:
    """Yield the namespace and the match of each word of a sense's condition that may be a name."""
    for match in NAME.finditer(condition):
        if match["name"]:
            yield LIST if match["at"] else SHAPE, match


def mentions_in_senses(draft: PackDraft, namespace: str, name: str) -> Iterator[Mention]:
    """Yield the lexicon rows that use a name. One in a workbook has an empty location."""
    lexicons: list[Lexicon] = []
    with suppress(PretransError, OSError):
        lexicons += draft.pack.lexicons.values()
    for lexicon in lexicons:
        using = {each for each, _ in lexicon.conditions if _matches(each, namespace, name)}
        for term in lexicon.rows if using else ():
            for sense in lexicon.senses(term):
                if sense.condition in using:
                    for location in _locations(draft, sense, namespace, name):
                        yield Mention(namespace, name, "", location, None)


def _matches(condition: str, namespace: str, name: str) -> list[re.Match[str]]:
    found = names_in_condition(condition)
    return [match for space, match in found if (space, match["name"]) == (namespace, name)]


def _locations(draft: PackDraft, sense: Sense, namespace: str, name: str) -> Iterator[Location]:
    file, _, number = sense.origin.rpartition(":")
    line, text = int(number), ""
    with suppress(PretransError, OSError, IndexError):
        text = split_lines(draft.text(file))[line - 1]
    for cell in sense.condition.split(NEXT_CONTEXT):
        at = text.rfind(cell) + 1
        for match in _matches(cell, namespace, name):
            start, end = (at + n for n in match.span("name")) if at else (1, 1)
            yield Location(file, line, start, end)
