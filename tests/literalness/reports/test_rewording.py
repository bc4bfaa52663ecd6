from itertools import permutations

import pytest

pytest.importorskip("scipy")

from pretrans.literalness.reports.rewording import LearntDictionary

WORDS = {"cat": "猫", "dog": "狗", "bird": "鸟", "fish": "鱼", "horse": "马"}


@pytest.mark.parametrize(
    ("source", "translation", "counts"),
    [
        ("Cat, dog.", "狗，猫。", (0, 2, 0, 2)),
        ("cat dog", "猫鸟鱼", (1, 2, 2, 3)),
        ("cat Paris", "猫Paris", (0, 2, 0, 2)),
        ("cat", "", (1, 1, 0, 0)),
    ],
)
def test_words_without_a_usual_counterpart_are_counted(source, translation, counts):
    pairs = [(f"{one} {other}", WORDS[one] + WORDS[other]) for one, other in permutations(WORDS, 2)]
    assert LearntDictionary(pairs).count_reworded(source, translation) == counts
