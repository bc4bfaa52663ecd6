"""Swapped and misaligned sides."""

from random import Random

import pytest

from pretrans import PretransError
from pretrans.files.corpus.alignment import check_sides
from pretrans.files.corpus.options import CorpusOptions
from pretrans.files.corpus.reader import read_pairs
from pretrans.files.languages import Languages

JA_FR = Languages("ja", "fr")
RANDOM = Random(1)
LENGTHS = [RANDOM.randint(3, 30) for _ in range(1500)]
SOURCES = ["猫だ" * n for n in LENGTHS]
TARGETS = ["chat " * round(n * RANDOM.uniform(0.7, 1.3)) for n in LENGTHS]


@pytest.mark.parametrize("size", [0, 1, 2, 12, 30, 251, 1500])
def test_aligned_sides_pass(size):
    assert check_sides(zip(SOURCES[:size], TARGETS, strict=False), JA_FR, "a") is None


@pytest.mark.parametrize(
    ("sources", "targets", "message"),
    [
        (TARGETS[:1], SOURCES, "swapped"),
        (SOURCES, SOURCES, "the same text"),
        (SOURCES[:40], TARGETS[1:], r"a:1: .* 1 line\(s\) above"),
        (SOURCES, TARGETS[:760] + ["x"] * 3 + TARGETS[760:], r"a:751: .* 3 line\(s\) below"),
        (SOURCES, TARGETS[::-1], "a:1: .* not translations of each other"),
    ],
    ids=range(5),
)
def test_wrong_sides_are_refused(sources, targets, message):
    with pytest.raises(PretransError, match=message):
        check_sides(zip(sources, targets, strict=False), JA_FR, "a")


def test_the_user_may_overrule_the_check(saved):
    files = saved("a", "chat\n"), saved("b", "猫\n")
    with pytest.raises(PretransError, match="--no-check"):
        list(read_pairs(*files, languages=JA_FR, check=True))
    assert len(list(read_pairs(*files, CorpusOptions(check=False), JA_FR, check=True))) == 1
