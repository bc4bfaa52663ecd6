"""Guessing where two packs will differ, from the words and rules that only one of them has."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice
from typing import NamedTuple

from pretrans.pack.pack import Pack
from pretrans.program.model import STRIDE, TEST, YIELD, Program
from pretrans.terms.lexicon import Lexicon, Sense
from pretrans.terms.rows import Rows
from pretrans.workbench.corpus.changes import DiffSide

MAX_WORDS = 40  # of each kind
WORD_ATOMS = ("literal", "words", "text", "lemma", "base")
ROW_PLACE = re.compile(r"\t[0-9]+\t[0-9]+")  # a packed sense's file and line
CLAUSE_ATOMS = ("class", "head", "dependent")


class Clues(NamedTuple):
    """A line is likely to change if it has one of the words, or if one of the rules fires in it."""

    edited_words: list[str]  # in a table row, a lexicon row or a pattern that only one pack has
    rules: list[str]  # those that are new, edited or gone
    rule_words: list[str]  # the other words that those rules mention


def find_clues(old_side: DiffSide, new_side: DiffSide) -> Clues:
    """Compare what two sides of a diff are made of, without running them."""
    old, new = old_side.pack, new_side.pack
    before, after = (dict(_rule_summaries(s.pack.program, s.level)) for s in (old_side, new_side))
    rules = [name for name in before | after if before.get(name) != after.get(name)]
    edited: list[str] = []
    mentioned: list[str] = []
    for name in rules:
        were, are = (side.get(name, (0, frozenset()))[1] for side in (before, after))
        edited += sorted(were ^ are)
        mentioned += sorted(were & are)
    for name in old.program.tables | new.program.tables:
        edited += _differing_keys(*(pack.program.tables.get(name, {}) for pack in (old, new)))
    for name in old.lexicons | new.lexicons:
        edited += _differing_terms(old, new, name)
    return Clues(edited[:MAX_WORDS], rules, mentioned[:MAX_WORDS])


def _rule_summaries(
    program: Program, level: str
) -> Iterator[tuple[str, tuple[int, frozenset[str]]]]:
    """Yield each rule's name, a hash that changes when the rule does, and the words in it."""
    hashes: list[int] = []  # by atom; a class comes after its parts
    words: list[frozenset[str]] = []

    def hash_of(need: Iterable[int], forbid: Iterable[int]) -> int:
        return hash(
            tuple(frozenset([(hashes[a % STRIDE], a // STRIDE) for a in s]) for s in (need, forbid))
        )

    for kind, values, _ in program.atoms:
        if kind in CLAUSE_ATOMS:
            hashes.append(hash((kind, frozenset(hash_of(*clause) for clause in values))))
            words.append(frozenset().union(*(words[a % STRIDE] for a in chain(*chain(*values)))))
        else:
            hashes.append(hash((kind, json.dumps(values))))
            words.append(frozenset(values if kind in WORD_ATOMS else ()))
    test_hashes = [hash_of(need, forbid) for need, forbid, _ in program.tests]
    for pass_ in program.passes:
        for rule in (rule for rule in pass_.rules if rule.applies_at(level)):
            sides = [side for each in rule.contexts for side in (each.left, each.right) if side]
            fragments = (rule.bodies[0], *sides)
            nodes = list(chain(*(pass_.nodes[each.exit : each.stop] for each in fragments)))
            tests = [test for kind, test, _ in nodes if kind == TEST]
            atoms = {a % STRIDE for n in set(tests) for a in chain(*program.tests[n][:2])}
            written: list[object] = [pass_.name, rule.verb, rule.mark, rule.output, rule.head]
            written += [rule.requirements, rule.conditions, [c.written for c in rule.contexts]]
            written += [rule.fields, [value for kind, value, _ in nodes if kind == YIELD]]
            summary = hash((json.dumps(written), *[test_hashes[test] for test in tests]))
            yield rule.name, (summary, frozenset().union(*(words[atom] for atom in atoms)))


def _differing_keys(old: Mapping[str, object], new: Mapping[str, object]) -> list[str]:
    return [key for key in {**old, **new} if old.get(key) != new.get(key)]


def _differing_terms(old: Pack, new: Pack, name: str) -> list[str]:
    before, after = old.lexicons.get(name), new.lexicons.get(name)
    if before is None or after is None:
        return [term for each in (before, after) if each for term in islice(each.rows, MAX_WORDS)]
    if before is after:
        return []
    were, are = Rows.of(before.rows), Rows.of(after.rows)
    # A row that has only moved to another line changes nothing.
    initials = (
        initial
        for initial in _differing_keys(were.blocks, are.blocks)
        if len({ROW_PLACE.sub("", rows.blocks.get(initial, "")) for rows in (were, are)}) > 1
    )
    terms = (t for initial in initials for t in sorted({*were.terms(initial), *are.terms(initial)}))
    edited = (term for term in terms if _meanings(before, term) != _meanings(after, term))
    return list(islice(edited, MAX_WORDS))


def _meanings(lexicon: Lexicon, term: str) -> list[Sense]:
    return [sense._replace(origin="") for sense in lexicon.senses(term)]
