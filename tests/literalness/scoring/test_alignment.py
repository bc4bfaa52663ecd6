import pytest

np = pytest.importorskip("numpy")

from pretrans.literalness.corpus.bitext import open_bitext  # noqa: E402
from pretrans.literalness.scoring import alignment  # noqa: E402


class Vectors:
    def __init__(self, size):
        both = np.random.default_rng(0).normal(0.5, size=(2, size, 8))
        self.both = both / np.linalg.norm(both, axis=2, keepdims=True)

    def vectors(self, pairs):
        return self.both[:, [int(source) for source, _ in pairs]]


def test_the_cost_is_vecaligns_within_each_document(tsv, monkeypatch):
    monkeypatch.setattr(alignment, "CHUNK", 7)
    documents = ["a"] * 25 + ["b"] * 30 + ["c"]
    tsv("in.tsv", ("doc", "source", "target"), *((d, i, i) for i, d in enumerate(documents)))
    given = Vectors(len(documents))
    with open_bitext("in.tsv") as bitext:
        costs = alignment.costs(bitext, given, given.both.mean(axis=1))
    cosines = given.both[0] @ given.both[1].T

    def cost(at, pool):
        norms = (1 - cosines[at, pool].mean()) + (1 - cosines[pool, at].mean())
        return 2 * (1 - cosines[at, at]) / (1e-6 + norms)

    assert costs[:25] == pytest.approx([cost(at, slice(0, 25)) for at in range(25)])
    assert costs[25:55] == pytest.approx([cost(at, slice(25, 55)) for at in range(25, 55)])
    # Alone in its document, a pair would cost 1 whatever it said.
    assert costs[55] == pytest.approx(cost(55, slice(None)), rel=0.05)


def test_the_ratio_stays_within_a_document_and_does_not_double_at_its_border():
    ratios = alignment.ratios(np.array([1.0, 2, 4, 3, 3, 6]), [3, 2, 1])
    assert ratios == pytest.approx([1 / 4, 2 / 5, 4 / 4, 1 / 2, 1 / 2, 6 / 6])


def test_neighbours_that_cost_nothing():
    assert alignment.ratios(np.array([0.0, 1, 0, 1, 1]), [5])[1] == pytest.approx(5)
    assert alignment.ratios(np.zeros(3), [3]).tolist() == [0, 0, 0]
