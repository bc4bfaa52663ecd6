"""Guessing where two packs will differ, from the words and rules that only one of them has."""

from collections.abc import Iterator, Mapping
from itertools import chain, islice
from typing import NamedTuple

from pretrans.pack.pack import Pack
from pretrans.program.model import STRIDE, TEST, Program
from pretrans.terms.lexicon import Lexicon, Sense
from pretrans.terms.rows import Rows

MAX_WORDS = 40  # of each kind
WORD_ATOMS = ("literal", "words", "text", "lemma", "base")


class Clues(NamedTuple):
    """A line is likely to change if it has one of the words, or if one of the rules fires in it."""

    edited_words: list[str]  # in a table row, a lexicon row or a pattern that only one pack has
    rules: list[str]  # those that differ
    rule_words: list[str]  # the other words that those rules mention


def find_clues(old: Pack, new: Pack) -> Clues:
    before, after = (dict(_rule_summaries(pack.program)) for pack in (old, new))
    rules = [name for name in before | after if before.get(name) != after.get(name)]
    edited: list[str] = []
    mentioned: list[str] = []
    for name in rules:
        were, are = (side.get(name, ("", frozenset()))[1] for side in (before, after))
        edited += sorted(were ^ are)
        mentioned += sorted(were & are)
    for name in old.program.tables | new.program.tables:
        edited += _differing_keys(*(pack.program.tables.get(name, {}) for pack in (old, new)))
    for name in old.lexicons | new.lexicons:
        edited += _differing_terms(old, new, name)
    return Clues(edited[:MAX_WORDS], rules, mentioned[:MAX_WORDS])


def _rule_summaries(program: Program) -> Iterator[tuple[str, tuple[str, frozenset[str]]]]:
    """Yield each rule's name, a text that changes when the rule does, and the words in it."""
    words_of: list[frozenset[str]] = []  # by atom; a class comes after its parts
    for atom in program.atoms:
        parts = chain(*chain(*atom.values)) if atom.kind == "class" else ()
        own = atom.values if atom.kind in WORD_ATOMS else ()
        words_of.append(frozenset(own).union(*(words_of[part % STRIDE] for part in parts)))
    for pass_ in program.passes:
        for rule in pass_.rules:
            sides = [side for each in rule.contexts for side in (each.left, each.right) if side]
            nodes = chain(*(pass_.nodes[f.exit : f.stop] for f in (rule.bodies[0], *sides)))
            tests = [program.tests[n] for n in {n for kind, n, _ in nodes if kind == TEST}]
            atoms = {atom % STRIDE for test in tests for atom in chain(test.need, test.forbid)}
            contexts = [context.written for context in rule.contexts]
            written = sorted({test.written for test in tests})
            summary = (pass_.name, rule.verb, rule.output, contexts, written)
            values = (rule.requirements, rule.conditions, rule.fields, rule.level, rule.mark)
            yield (
                rule.name,
                (repr((summary, values)), frozenset().union(*(words_of[n] for n in atoms))),
            )


def _differing_keys(old: Mapping[str, object], new: Mapping[str, object]) -> list[str]:
    return [key for key in {**old, **new} if old.get(key) != new.get(key)]


def _differing_terms(old: Pack, new: Pack, name: str) -> list[str]:
    before, after = old.lexicons.get(name), new.lexicons.get(name)
    if before is None or after is None:
        return [term for each in (before, after) if each for term in islice(each.rows, MAX_WORDS)]
    if before is after:
        return []
    were, are = Rows.of(before.rows), Rows.of(after.rows)
    initials = _differing_keys(were.blocks, are.blocks)
    terms = (
        term
        for initial in initials
        for term in _differing_keys(were.starting_with(initial), are.starting_with(initial))
    )
    # A row that has only moved to another line changes nothing.
    edited = (term for term in terms if _meanings(before, term) != _meanings(after, term))
    return list(islice(edited, MAX_WORDS))


def _meanings(lexicon: Lexicon, term: str) -> list[Sense]:
    return [sense._replace(origin="") for sense in lexicon.senses(term)]
