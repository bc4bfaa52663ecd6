import os
from itertools import count, islice

import pytest

from pretrans import PretransError
from pretrans.batch import parallel
from pretrans.batch.parallel import in_batches, map_batches


def total_and_process(batch):
    if -1 in batch:
        raise PretransError("bad", "a", 3)
    return sum(batch), os.getpid()


@pytest.mark.parametrize("jobs", [None, 1, 2])
def test_results_come_in_order_from_endless_input(jobs):
    numbers = count()
    results = map_batches(total_and_process, in_batches(numbers, 2), jobs)
    assert [total for total, _ in islice(results, 20)] == [4 * n + 1 for n in range(20)]
    results.close()
    assert next(numbers) < 60


def test_only_a_large_input_moves_to_other_processes(monkeypatch):
    monkeypatch.setattr(parallel, "default_jobs", lambda: 2)
    assert list(map_batches(total_and_process, [[1, 2]] * 2)) == [(3, os.getpid())] * 2
    monkeypatch.setattr(parallel, "ALONE_SECONDS", -1)
    totals, processes = zip(*map_batches(total_and_process, [[1, 2], [3, 4]]), strict=True)
    assert (totals, os.getpid() in processes) == ((3, 7), False)


def test_a_worker_s_error_keeps_its_place():
    with pytest.raises(PretransError, match="a:3: bad"):
        list(map_batches(total_and_process, [[1], [-1]], 2))
