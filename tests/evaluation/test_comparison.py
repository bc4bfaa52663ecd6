import pytest
import sacrebleu

from pretrans.errors import PretransError
from pretrans.evaluation.comparison import Run, compare
from pretrans.evaluation.metrics import SentenceMean, Share, bleu, chrf, ter, tokenised_bleu

REFERENCES = ["Le chat dort sur le toit rouge.", "Il pleut depuis l'aube, hélas.", "Viens ici !"]
GOOD = ["Le chat dort sur le toit.", "Il pleut depuis l'aube, hélas.", ""]
POOR = ["Le chien dort sur le sol.", "Il neige depuis l'aube, hélas.", "Viens !"]


def test_scores_and_signatures_are_sacrebleus():
    found = compare("t", REFERENCES, [Run("a", 1, POOR)], [bleu("fr"), chrf(), ter("fr")], "a")
    scorers = sacrebleu.BLEU(), sacrebleu.CHRF(), sacrebleu.TER()
    for result, scorer in zip(found.results, scorers, strict=True):
        assert result.arms[0].mean == pytest.approx(scorer.corpus_score(POOR, [REFERENCES]).score)
        assert result.signature == str(scorer.get_signature())


def test_tokenised_bleu_splits_punctuation_and_is_not_smoothed():
    runs = [Run("near", 1, ["l'eau est tiède"]), Run("far", 1, ["l'air est tiède"])]
    near, far = (
        compare("t", ["l'eau est froide"], runs, [tokenised_bleu("fr")], "near").results[0].arms
    )
    assert near.mean == pytest.approx(100 * (4 / 5 * 3 / 4 * 2 / 3 * 1 / 2) ** 0.25)
    assert far.mean == 0


def test_chinese_is_cut_into_characters():
    found = compare("t", ["今天天气很好"], [Run("a", 1, ["今天天气很差"])], [bleu("zh")], "a")
    assert found.results[0].arms[0].mean == pytest.approx(100 * (2 / 6) ** 0.25)


def test_differences_are_absolute_and_relative_and_cover_the_extra_pairs():
    length = SentenceMean("length", "", lambda hypotheses, *_: [len(h) for h in hypotheses])
    texts = {"base": ["aaa", "aaaaa"], "long": ["aaaaa", "aaaaa"], "lone": ["aa"]}
    runs = [Run(arm, seed, [t]) for arm in texts for seed, t in enumerate(texts[arm], 1)]
    also = [("long", "lone"), ("long", "absent")]
    (result,) = compare("t", ["x"], runs, [length], "base", also=also).results
    assert (result.arms[0].mean, result.arms[0].seeds) == (4, {1: 3, 2: 5})
    assert [(d.arm, d.against, d.absolute, d.relative, d.p) for d in result.differences] == [
        ("long", "base", 1, 0.25, pytest.approx(1)),
        ("lone", "base", -2, -0.5, None),
        ("long", "lone", 3, 1.5, None),
    ]


def test_a_share_with_nothing_to_find_is_left_out_and_a_rare_one_is_kept():
    never = Share("never", "", lambda *_: (0, 0))
    once = Share("once", "", lambda h, r: ("chat" in h, "chat" in r))
    runs = [Run(arm, seed, text) for arm, text in (("a", POOR), ("b", GOOD)) for seed in (1, 2)]
    (result,) = compare("t", REFERENCES, runs, [never, once], "a").results
    assert [score.mean for score in result.arms] == [0, 100]
    assert result.differences[0].relative is None
    assert result.differences[0].p is None  # one sentence shows nothing about other sentences


def test_unequal_lengths_are_refused_with_both_counts():
    with pytest.raises(PretransError, match=r"has 2 translations but t has 3"):
        compare("t", REFERENCES, [Run("a", 1, GOOD[:2])], [bleu("fr")], "a")
