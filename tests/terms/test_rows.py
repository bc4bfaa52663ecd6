import random

import pytest

from pretrans.terms import senses
from pretrans.terms.lexicon import Lexicon
from pretrans.terms.packing import from_bytes, to_bytes
from pretrans.terms.rows import Rows


def random_term(rng):
    return "".join(rng.choices("ab 猫ｱ\U00020b9f\ud800", k=rng.randint(1, 4)))


def random_rows(rng, count):
    return {
        random_term(rng): f"{random_term(rng) * rng.randint(1, 9)}\t0\t{n}" for n in range(count)
    }


@pytest.mark.parametrize("count", [0, 1, 30, 2000])
def test_packed_rows_answer_as_a_dict_does(count):
    rng = random.Random(count)
    old, new = random_rows(rng, count), random_rows(rng, 5)
    stored = to_bytes(Lexicon(["terms.tsv"], Rows.of(old) | new), None)
    rows, expected = from_bytes(memoryview(stored))[0].rows, old | new
    assert count < 2000 or len(stored) > 20 * senses.SHORT  # so that blocks are halved
    assert list(rows.items()) == sorted(expected.items())
    assert len(rows) == len(expected)
    for term in ["", *expected.values(), *(random_term(rng) for _ in range(500))]:
        assert rows.get(term) == expected.get(term)
