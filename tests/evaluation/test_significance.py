import numpy as np
import pytest
from scipy import stats

from pretrans.evaluation.metrics import SentenceMean
from pretrans.evaluation.significance import resample, significance

MEAN = SentenceMean("mean", "", lambda *_: [])
SENTENCES = 100


def arm(random, seed_noise, taste, run_noise, gain=0.0, seeds=3, resamples=200):
    """Seeds shift a whole run, `taste` is the arm's luck on each sentence, the rest is noise."""
    liking = random.normal(0, taste, SENTENCES)
    runs = [
        gain + liking + random.normal(0, seed_noise) + random.normal(0, run_noise, SENTENCES)
        for _ in range(seeds)
    ]
    return resample(MEAN, [np.column_stack([run, np.ones(SENTENCES)]) for run in runs], resamples)


@pytest.mark.parametrize(
    "noise",
    [(1, 0, 1), (0, 1, 0.1), (0, 0, 1), (0.2, 1, 1), (0.5, 1, 1)],
    ids=["seeds", "sentences", "runs", "all-alike", "mostly-seeds"],
)
@pytest.mark.parametrize("others", [1, 6])
def test_arms_that_do_not_differ_are_seldom_called_different(noise, others):
    random = np.random.default_rng(1)
    pool = [arm(random, *noise) for _ in range(1500)]
    alarms = []
    for _ in range(2000):
        base, *rest = (pool[i] for i in random.choice(len(pool), others + 1, replace=False))
        alarms.append(any(significance(each, base, others).p < 0.05 for each in rest))
    assert np.mean(alarms) < 0.07


def test_a_real_gain_is_found_and_its_interval_holds_it():
    random = np.random.default_rng(2)
    tests = [
        significance(arm(random, 0.2, 1, 1, gain=1), arm(random, 0.2, 1, 1)) for _ in range(200)
    ]
    assert np.mean([test.p < 0.05 for test in tests]) > 0.85
    assert np.mean([test.low < 1 < test.high for test in tests]) > 0.92
    assert all((test.p < 0.05) == (test.low > 0) for test in tests)


def test_it_is_students_test_when_only_seeds_vary():
    sides = [8.1, 8.9, 8.4], [9.6, 9.3, 9.9]
    a, b = (resample(MEAN, [np.array([[x, 1]] * 5) for x in side], 20000) for side in sides)
    expected = stats.ttest_ind(*sides).pvalue
    assert significance(b, a).p == pytest.approx(expected, rel=0.05)
    assert significance(b, a, 3).p == pytest.approx(3 * significance(b, a).p, rel=1e-4)


def test_one_seed_allows_no_test():
    random = np.random.default_rng(3)
    assert significance(arm(random, 1, 1, 1, seeds=1), arm(random, 1, 1, 1)) is None


def test_equal_runs_do_not_differ():
    same = resample(MEAN, [np.array([[1.0, 1], [3, 1]])] * 3)
    assert significance(same, same).p == 1
