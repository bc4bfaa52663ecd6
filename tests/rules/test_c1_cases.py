"""c1.tsv holds model-written cases: what each sentence's output must and must not contain."""

import csv
import os
import re
from pathlib import Path

import pytest

import pretrans

with Path(__file__).with_name("c1.tsv").open(encoding="utf-8") as file:
    CASES = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


@pytest.fixture(scope="module")
def pack(ja_fr):
    """Set PRETRANS_TEST_DICTIONARY to try the cases on another UniDic."""
    dictionary = os.environ.get("PRETRANS_TEST_DICTIONARY")
    return pretrans.load(dictionary=dictionary) if dictionary else ja_fr


def found(needles, output):
    """A number does not count inside a longer one."""
    for needle in filter(None, needles.split("|")):
        start = r"(?<![0-9])(?<![0-9][.,])" * needle[0].isdecimal() * needle[0].isascii()
        end = r"(?![.,]?[0-9])" * needle[-1].isdecimal() * needle[-1].isascii()
        yield bool(re.search(start + re.escape(needle) + end, output))


@pytest.mark.parametrize("case", CASES, ids=[case["id"] for case in CASES])
def test_case(pack, case):
    output = pack.apply(case["input"], "C1").output
    assert all(found(case["must_contain"], output)), output
    assert not any(found(case["must_not_contain"], output)), output
