"""In plain words, why a token fails a test."""

from collections.abc import Iterable, Iterator, Set
from typing import NamedTuple

from pretrans.engine.tokens import Token
from pretrans.program.model import (
    EDGE,
    INSIDE,
    SPACED,
    STRIDE,
    TAKEN,
    UNKNOWN,
    WIDE,
    Atom,
    Program,
    Test,
)
from pretrans.program.values import show
from pretrans.workbench.sentence.walk import holds
from pretrans.workbench.wording import MAX_LISTED, listed

PART = "is only a part of this token"
PHRASES = ("literal", "table", "lexicon")
FLAGS = {  # what to say when the token has the flag, and when it lacks it
    EDGE: ("it is the edge of the line", "it is not the edge of the line"),
    SPACED: ("a space stands before it", "no space stands before it"),
    TAKEN: ("an earlier pass took it", "no earlier pass took it"),
    UNKNOWN: ("the dictionary does not know it", "the dictionary knows it"),
    WIDE: ("it has full-width characters", "it has no full-width characters"),
}


class Failure(NamedTuple):
    written: str  # the test, as the rule file has it
    reason: str
    near: bool  # the word is there, but it is cut otherwise or fails a further condition


def failures(
    program: Program, tests: Iterable[Test], token: Token, atoms: Set[int]
) -> list[Failure]:
    """One for each test as written. A phrase is many tests, and the nearest miss speaks for it."""
    best: dict[str, tuple[tuple[bool, int], Failure]] = {}
    for test in tests:
        wrong = list(_wrong(test.need, test.forbid, atoms))
        phrases = [atom for atom in test.need if _is_phrase(program, atom)]
        if absent := [atom for atom in phrases if atom in wrong]:
            wrong = absent[:1]
        leaves = dict.fromkeys(leaf for atom in wrong for leaf in _leaves(program, atom, atoms))
        reasons = dict.fromkeys(_reason(program, leaf, leaf in atoms, token) for leaf in leaves)
        reason = "; ".join([reason for reason in reasons if reason][:MAX_LISTED])
        rank = (bool(absent), len(wrong))
        if test.written not in best or rank < best[test.written][0]:
            near = bool(phrases and not absent) or PART in reason
            best[test.written] = rank, Failure(test.written, reason, near)
    return sorted((failure for _, failure in best.values()), key=lambda failure: not failure.near)


def _is_phrase(program: Program, atom: int) -> bool:
    return atom % STRIDE == INSIDE or program.atoms[atom % STRIDE].kind in PHRASES


def _wrong(need: Iterable[int], forbid: Iterable[int], atoms: Set[int]) -> Iterator[int]:
    yield from (atom for atom in need if atom not in atoms)
    yield from (atom for atom in forbid if atom in atoms)


def _leaves(program: Program, index: int, atoms: Set[int]) -> Iterator[int]:
    """The plain facts that put a token in a class, or keep it out."""
    atom = program.atoms[index % STRIDE]
    if atom.kind != "class":
        yield index
    elif index in atoms:
        need, forbid = next((need, bar) for need, bar in atom.values if holds(need, bar, atoms))
        for cause in need or forbid:
            yield from _leaves(program, cause, atoms)
    else:
        for need, forbid in atom.values:
            yield from _leaves(program, next(_wrong(need, forbid, atoms)), atoms)


def _reason(program: Program, index: int, has: bool, token: Token) -> str:
    atom = program.atoms[index % STRIDE]
    kind, first = atom.kind, atom.values[0]
    if kind == "flag":
        return FLAGS[index][not has] if index in FLAGS else ""
    if kind == "regex":
        return f"it {'matches' if has else 'does not match'} /{first}/"
    if kind == "mark":
        other = f", but {token.mark}" if token.mark and not has else ""
        return f"it is {'' if has else 'not '}marked {first}{other}"
    if kind in ("table", "lexicon"):
        return f"the {kind} {first} has {'a' if has else 'no'} row for it"
    if kind in ("literal", "text"):
        if has:
            return "that word is ruled out"
        inside = next((value for value in atom.values if value in token.text), None)
        return f"{inside} {PART}" if inside else ""
    return _feature_reason(atom, has, token)


def _feature_reason(atom: Atom, has: bool, token: Token) -> str:
    if atom.kind in ("len", "value"):
        actual = str(len(token.text)) if atom.kind == "len" else show(token.value)
        wanted = [a if a and a == b else f"{a or ''}..{b or ''}" for a, b in atom.values]
    else:
        actual, wanted = getattr(token.word, atom.kind), atom.values
    if not actual:  # only marks have a value, and the missing mark has its own reason
        return "" if atom.kind == "value" else f"it has no {atom.kind}"
    verdict = "which is ruled out" if has else f"not {listed(wanted)}"
    return f"its {atom.kind} is {actual}, {verdict}"
