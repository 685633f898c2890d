"""The cache makes a value once, stays within its limit, and can be shared by threads."""

import pickle
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from deoexplore.work.cache import Cache, cached, size_of

MB = 1_000_000


class Owner:
    def __init__(self, cache):
        self.cache, self.bulk = cache, np.zeros(MB)


def test_results_are_kept_by_owner_and_arguments():
    make = cached(lambda owner, *arguments, **named: object())
    first, second = Owner(cache := Cache()), Owner(cache)
    assert make(first, 1, side="left") is make(first, 1, side="left")
    assert len({make(first, 1), make(first, 2), make(second, 1), make(first, 1, side="left")}) == 4


def test_a_full_cache_drops_what_was_used_longest_ago():
    cache, made = Cache(limit=10 * MB), []
    for key in [*range(10), 0, 10, 0, 2, 1]:
        cache.get(key, lambda key=key: made.append(key) or np.zeros(MB, np.uint8))
    assert made == [*range(11), 1]
    assert cache.size == 10 * MB


def test_a_value_larger_than_the_cache_is_still_made_once():
    cache = Cache(limit=MB)
    assert cache.get("vast", lambda: np.zeros(MB)) is cache.get("vast", list)


def test_threads_wait_for_one_another_but_not_for_other_keys():
    cache, started, finish = Cache(), Event(), Event()

    def slow():
        started.set()
        assert finish.wait(30)
        return "first"

    with ThreadPoolExecutor(2) as threads:
        first = threads.submit(cache.get, "key", slow)
        started.wait(30)
        second = threads.submit(cache.get, "key", lambda: "second")
        assert cache.get("other", lambda: "other") == "other"
        finish.set()
    assert first.result() == second.result() == "first"


def test_a_failure_is_not_kept():
    cache = Cache()
    with pytest.raises(ZeroDivisionError):
        cache.get("key", lambda: 1 / 0)
    assert cache.get("key", lambda: 1) == 1


def test_size_counts_each_array_once_and_leaves_out_what_is_shared():
    array = np.zeros(MB, np.uint8)
    table, matrix = pd.DataFrame({"a": array}), sparse.csr_array(np.ones((1, MB // 5), np.uint8))
    value = SimpleNamespace(twice=[array, array], parts={"table": table, "matrix": matrix}, corpus=Owner(Cache()))
    assert size_of(value) == pytest.approx(3 * MB, rel=0.01)


def test_another_process_gets_an_empty_cache():
    cache = Cache()
    cache.get("key", lambda: 1)
    assert pickle.loads(pickle.dumps(cache)).get("key", lambda: 2) == 2
