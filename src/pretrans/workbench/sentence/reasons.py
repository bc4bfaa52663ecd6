"""In plain words, why a token fails a test."""

from collections.abc import Iterable, Iterator, Set
from typing import NamedTuple

from pretrans.engine.tokens import Token
from pretrans.program.model import (
    EDGE,
    FIRST,
    IN_PHRASE,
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
from pretrans.program.values import fields_of, show
from pretrans.workbench.sentence.walk import holds
from pretrans.workbench.wording import MAX_LISTED, listed

PART = "is only a part of this token"
TERMS = ("literal", "words", "table", "lexicon", "rows")
FLAGS = {  # what to say when the token has the flag, and when it lacks it
    EDGE: ("it is the edge of the line", "it is not the edge of the line"),
    FIRST: ("", "its phrase starts earlier"),
    IN_PHRASE: ("it is part of a phrase", "no rule has made it part of a phrase"),
    SPACED: ("a space stands before it", "no space stands before it"),
    TAKEN: ("an earlier pass took it", "no earlier pass took it"),
    UNKNOWN: ("the dictionary does not know it", "the dictionary knows it"),
    WIDE: ("it has full-width characters", "it has no full-width characters"),
}


class Failure(NamedTuple):
    """Why a token does not pass one test."""

    written: str  # the test, as the rule file has it
    reason: str
    near: bool  # the word is there, but it is cut otherwise or fails a further condition


def failures(
    program: Program, tests: Iterable[Test], token: Token, atoms: Set[int]
) -> list[Failure]:
    """Say why a token fails each test as written, nearest misses first.

    A term or a phrase is compiled into many tests, of which the nearest miss speaks for all.
    """
    best: dict[str, tuple[tuple[bool, int], Failure]] = {}
    for test in tests:
        wrong = list(_wrong(test.need, test.forbid, atoms))
        terms = [atom for atom in test.need if _is_term(program, atom)]
        if absent := [atom for atom in terms if atom in wrong]:
            wrong = absent[:1]
        elif IN_PHRASE in wrong:
            wrong, absent = [IN_PHRASE], [IN_PHRASE]
        leaves = dict.fromkeys(leaf for atom in wrong for leaf in _leaves(program, atom, atoms))
        reasons = dict.fromkeys(_reason(program, leaf, leaf in atoms, token) for leaf in leaves)
        reason = "; ".join([reason for reason in reasons if reason][:MAX_LISTED])
        rank = (bool(absent), len(wrong))
        if test.written not in best or rank < best[test.written][0]:
            near = bool(terms and not absent) or PART in reason
            best[test.written] = rank, Failure(test.written, reason, near)
    return sorted((failure for _, failure in best.values()), key=lambda failure: not failure.near)


def _is_term(program: Program, atom: int) -> bool:
    return atom % STRIDE == INSIDE or program.atoms[atom % STRIDE].kind in TERMS


def _wrong(need: Iterable[int], forbid: Iterable[int], atoms: Set[int]) -> Iterator[int]:
    yield from (atom for atom in need if atom not in atoms)
    yield from (atom for atom in forbid if atom in atoms)


def _leaves(program: Program, index: int, atoms: Set[int]) -> Iterator[int]:
    """Yield the plain facts that put a token in a class, or keep it out."""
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
    if kind == "mark" and token.phrase:
        return f"its phrase is {'' if has else 'not '}a {first}"
    if kind == "field":
        name = first.partition("=")[0]
        actual = show(fields_of(token.phrase.value if token.phrase else token.value).get(name))
        return _compared(name, actual, [value.partition("=")[2] for value in atom.values], has)
    if kind == "rows":
        return f"the lexicon {first} has {'a' if has else 'no'} row for it that passes `where`"
    if kind in ("head", "dependent"):
        return _relative_reason(kind, has, token)
    if kind == "mark":
        other = f", but {token.mark}" if token.mark and not has else ""
        return f"it is {'' if has else 'not '}marked {first}{other}"
    if kind in ("table", "lexicon"):
        return f"the {kind} {first} has {'a' if has else 'no'} row for it"
    if kind in ("literal", "words", "text"):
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
        actual, wanted = token.word.get(atom.kind), atom.values
    if not actual and atom.kind == "value":  # only marks have one, and that lack has its reason
        return ""
    return _compared(atom.kind, actual, wanted, has)


def _compared(name: str, actual: str, wanted: Iterable[str], is_ruled_out: bool) -> str:
    if not actual:
        return f"it has no {name}"
    verdict = "which is ruled out" if is_ruled_out else f"not {listed(wanted)}"
    return f"its {name} is {actual}, {verdict}"


def _relative_reason(kind: str, has: bool, token: Token) -> str:
    head = [token.word.head] if token.word.head else []
    words = [
        f"'{word.get('text')}'" for word in (head if kind == "head" else token.word.dependents)
    ]
    if not words:
        return f"it has no {kind}"
    if kind == "head":
        return f"its head, {words[0]}, {'is ruled out' if has else 'fails the test'}"
    return f"{'one' if has else 'none'} of its dependents ({', '.join(words)}) passes the test"
