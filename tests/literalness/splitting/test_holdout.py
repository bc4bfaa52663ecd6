import random
from collections import Counter

import pytest

pytest.importorskip("scipy")

from pretrans.errors import PretransError
from pretrans.literalness.corpus.bitext import open_bitext
from pretrans.literalness.splitting.holdout import hold_out


@pytest.fixture
def parts(tsv):
    def of(rows, seed=1):
        with open_bitext(tsv("in.tsv", ("doc", "source", "target"), *rows)) as bitext:
            return hold_out(bitext, seed)

    return of


def distinct(documents):
    return [(document, f"s{n}", f"t{n}") for n, document in enumerate(documents)]


def test_lines_with_no_document_are_held_out_in_blocks(parts):
    assert Counter(parts(distinct([""] * 4000))) == {"train": 3600, "dev": 200, "test": 200}


@pytest.mark.parametrize("named", [True, False])
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_no_two_sets_share_a_side(parts, named, seed):
    draw = random.Random(seed).randrange
    rows = [(f"d{n // 20}" * named, f"s{draw(6000)}", f"t{draw(6000)}") for n in range(2000)]
    found = parts(rows, seed)
    sets_by_text = {}
    for (_, *texts), part in zip(rows, found, strict=True):
        for text in texts:
            assert sets_by_text.setdefault(text, part) == part
    assert 50 <= found.count("test") <= 100 and 50 <= found.count("dev") <= 100


def test_case_and_punctuation_do_not_hide_a_shared_sentence(parts):
    rows = distinct(f"d{n // 5}" for n in range(200))
    thanks = [
        (f"d{n}", "Thank you" + "!" * n if n % 2 else "THANK YOU", f"m{n}") for n in range(40)
    ]
    found = parts(rows + thanks)
    assert set(found[200:]) == {"train"} and set(found[:200]) == {"train", "dev", "test"}


def test_two_translations_of_every_source_stay_together(parts):
    found = parts([("", f"s{n % 1000}", f"t{n}") for n in range(2000)])
    assert found[:1000] == found[1000:] and set(found) == {"train", "dev", "test"}


def test_few_documents(parts):
    assert Counter(parts(distinct("a" * 50 + "b" * 20 + "c" * 30))) == {
        "train": 50,
        "test": 20,
        "dev": 30,
    }
    assert Counter(parts(distinct("a" * 98 + "bc"))) == {"train": 98, "test": 1, "dev": 1}
    with pytest.raises(PretransError, match=r"need three documents .* and there are 2"):
        parts(distinct("ab" * 50))
