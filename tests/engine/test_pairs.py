import random

from pretrans.engine.pairs import MISSING, PairTable


def test_a_table_that_grows_agrees_with_a_dict():
    rng, table, expected = random.Random(0), PairTable(), {}
    for _ in range(5000):
        small = rng.random() < 0.5
        pair = rng.randrange(40 if small else 2**27), rng.randrange(40 if small else 2**36)
        assert table.get(*pair) == expected.get(pair, MISSING)
        if pair not in expected:
            expected[pair] = rng.randrange(1000)
            table.put(*pair, expected[pair])
    assert table.size == len(expected)
    assert {pair: table.get(*pair) for pair in expected} == expected
