"""Swapped and misaligned sides."""

from random import Random

import pytest

from pretrans import PretransError
from pretrans.files.corpus.alignment import check_sides
from pretrans.files.corpus.options import CorpusOptions
from pretrans.files.corpus.reader import read_pairs, read_sources
from pretrans.files.languages import Languages

JA_FR = Languages("ja", "fr")
RANDOM = Random(1)
LENGTHS = [RANDOM.randint(3, 30) for _ in range(1500)]
SOURCES = ["猫だ" * n for n in LENGTHS]
TARGETS = ["chat " * round(n * RANDOM.uniform(0.7, 1.3)) for n in LENGTHS]


@pytest.mark.parametrize("size", [0, 1, 2, 12, 30, 251, 1500])
def test_aligned_sides_pass(size):
    assert check_sides(zip(SOURCES[:size], TARGETS, strict=False), JA_FR, "a") is None


def test_sentences_that_are_all_of_one_length_pass():
    for length in range(10, 50):
        assert check_sides([("猫" * length, "chat " * length)] * 250, JA_FR, "a") is None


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


EN_FR = Languages("en", "fr")
ENGLISH = [f"The children found {n} apples under the old tree in the garden." for n in range(6)]
FRENCH = [f"Les enfants ont trouvé {n} pommes sous le vieil arbre du jardin." for n in range(6)]


def test_swapped_sides_in_one_script_are_told_by_their_words():
    assert check_sides(zip(ENGLISH, FRENCH, strict=True), EN_FR, "a") is None
    with pytest.raises(PretransError, match="swapped"):
        check_sides(zip(FRENCH, ENGLISH, strict=True), EN_FR, "a")


@pytest.mark.parametrize("header", ["", "source\ttarget\n"])
def test_columns_in_one_script_are_told_by_their_words(paired, header):
    rows = "".join(f"{fr}\t{en}\n" for en, fr in zip(ENGLISH, FRENCH, strict=True))
    assert paired("a.tsv", header + rows, EN_FR) == list(zip(ENGLISH, FRENCH, strict=True))


def test_a_text_in_the_target_language_is_refused(saved):
    assert len(list(read_sources(saved("a.txt", "\n".join(ENGLISH)), languages=EN_FR))) == 6
    with pytest.raises(PretransError, match="not in the pack's source language, en"):
        list(read_sources(saved("b.txt", "\n".join(FRENCH)), languages=EN_FR))
