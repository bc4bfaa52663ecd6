from collections import Counter

import pytest

from pretrans.evaluation.comparison import Run, compare
from pretrans.experiment.reporting.accuracy import (
    dates,
    frequency_metrics,
    item_metrics,
    names_in,
)
from pretrans.slots.target import numbers


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("1 000 000, 1\u202f000\u202f000 ou 1,000,000", ["1000000"] * 3),
        ("3,5 % et 3.5", ["3.5", "3.5"]),
        ("1 234,56 € et 0,125", ["1234.56", "0.125"]),
        ("en 1969, 20 fois, en 2010 300 fois", ["1969", "20", "2010", "300"]),
        ("le 1er, à 10 h 30", ["1", "10", "30"]),
        ("trois", []),
    ],
)
def test_numbers(line, expected):
    assert numbers(line) == expected


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("le 1er mai 2019 et en Août 1969", [(1, 5, 2019), (0, 8, 1969)]),
        ("le 3\xa0mars, 20 personnes", [(3, 3, 0)]),
        ("on March 3rd, 1910", [(3, 3, 1910)]),
        ("el 3 de marzo de 1910", [(3, 3, 1910)]),
        ("en mars, 3 maisons", []),
        ("100 mars", []),
    ],
)
def test_dates(line, expected):
    assert dates(line) == expected


def test_names_are_capitalised_inside_a_sentence():
    lines = ["Paul voit l'Italie. Il part.", "Elle aime Paul.", "« Viens », dit le Chat au chat."]
    assert names_in(lines) == {"Paul", "Italie"}


def test_shares_count_each_item_of_the_reference_once():
    references = ["Paul voit Paul le 3 mars 1910.", "Il a 20 chats."]
    runs = [Run("a", 1, ["Paul dort le 3 mars 1911.", "Il a 20 20 chats."])]
    seen = Counter({"le": 100, "il": 100, "a": 500, "voit": 4, "chats": 1})
    metrics = [*item_metrics(references), *frequency_metrics(references, seen)]
    results = compare("t", references, runs, metrics, "a").results
    assert {result.metric: round(result.arms[0].mean) for result in results} == {
        "% numbers": 67,
        "% dates": 0,
        "% names": 50,
        "% seen 0": 67,
        "% seen 1–4": 50,
        "% seen 100+": 100,
    }
