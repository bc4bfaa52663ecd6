"""edits.tsv holds model-written sentences that invite a wrong edit, and controls that need one."""

import csv
import re
from pathlib import Path

import pytest

import pretrans

with Path(__file__).with_name("edits.tsv").open(encoding="utf-8") as file:
    CASES = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


@pytest.fixture(scope="module")
def ja_en(private_cache):
    return pretrans.load("ja-en")


@pytest.mark.parametrize("case", CASES, ids=[f"{case['id']}-{case['kind']}" for case in CASES])
def test_case(ja_fr, ja_en, case):
    pack = {"ja-fr": ja_fr, "ja-en": ja_en}[case["pack"]]
    output = pack.apply(case["input"], case["level"], format="text").output
    assert re.search(case["must_contain"], output), output
    if case["must_not_contain"]:
        assert not re.search(case["must_not_contain"], output), output
