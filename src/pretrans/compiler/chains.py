"""The steps that match a term of any length: a chain that counts down its tokens."""

from functools import lru_cache

from pretrans.compiler.atoms import ALWAYS, Clause, both, having
from pretrans.program.model import INSIDE, spanning

# A test on one token, or a fork if that is None, with the indexes of the steps that may follow.
ChainStep = tuple[Clause | None, tuple[int, ...]]
Filters = tuple[tuple[str, Clause], ...]  # on the term's first, last, every or some token
AFTER_CHAIN = -1


@lru_cache(maxsize=5000)  # an editor compiles after each keystroke, with the same terms
def term_chain(atom: int, longest: int, filters: Filters, free: Clause) -> list[ChainStep]:
    """The steps for a term of up to `longest` tokens, each passing `free`. The entry is last."""
    tests = dict(filters)
    every, first, last = (tests.get(scope, ALWAYS) for scope in ("every", "first", "last"))
    some = tests.get("some")
    chain: list[ChainStep] = []
    settled = AFTER_CHAIN  # the rest of the chain, once some token has passed `some`
    waiting: int | None = None  # the rest of the chain, while none has
    entries = []

    def token(clause: Clause, then: int) -> int:
        chain.append((both(clause, free), (then,)))
        return len(chain) - 1

    def fork(ways: list[int]) -> int:
        if len(ways) > 1:
            chain.append((None, tuple(ways)))
        return len(chain) - 1

    def steps(clause: Clause) -> list[int]:
        if some is None:
            return [token(clause, settled)]
        passing = token(both(clause, some), settled)
        return [passing] if waiting is None else [passing, token(clause, waiting)]

    for left in range(1, longest + 1):
        here = both(every, last) if left == 1 else every
        entries += steps(both(here, first, having(spanning(atom, left))))
        if left < longest:
            inside = both(here, having(spanning(INSIDE, left)))
            waiting = None if some is None else fork(steps(inside))
            settled = token(inside, settled)
    fork(entries[::-1])
    return chain
