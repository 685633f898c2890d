"""The one cache of a workspace. It keeps what is costly to make, and when full drops what was used longest ago."""

import sys
from collections.abc import Callable, Collection, Hashable
from functools import wraps
from itertools import islice
from threading import Condition
from types import ModuleType
from typing import Any, TypeVar, cast

import cachetools

LIMIT = 400_000_000
"""How many bytes a workspace keeps."""
LEAST_SIZE = 20_000
"""A value counts as at least so many bytes, which also bounds the number of values."""
LARGE_VALUES = 6
"""However large the values are, there is room for so many. Otherwise work on a vast corpus would push itself out."""
SAMPLE = 50
"""The size of a long list, set or dictionary is estimated from so many of its items."""

Value = TypeVar("Value")
Function = TypeVar("Function", bound=Callable[..., Any])


class Cache:
    """Values by key. Threads may share it: one that asks for a value which another is making waits for it.

    A value can be dropped at any time, so it must be possible to make it again, and nobody may change it.
    """

    def __init__(self, limit: int = LIMIT) -> None:
        self._limit = limit
        self._values: cachetools.LRUCache[Hashable, Any] = cachetools.LRUCache(limit, self._charge)
        self._lock = Condition()
        remember = cachetools.cached(self._values, key=lambda key, make: key, condition=self._lock)
        self._get = remember(lambda key, make: make())

    def get(self, key: Hashable, make: Callable[[], Value]) -> Value:
        """The value that is kept under a key. If there is none, it is made by calling `make`, and kept."""
        return cast(Value, self._get(key, make))

    def forget(self, unwanted: Callable[[tuple], bool]) -> None:
        """Drop the values whose keys are `unwanted` tuples. The key of a `cached` function holds its arguments."""
        with self._lock:
            for key in list(self._values):
                if isinstance(key, tuple) and unwanted(key):
                    del self._values[key]

    def clear(self) -> None:
        with self._lock:
            self._values.clear()

    @property
    def size(self) -> int:
        """About how many bytes are kept."""
        return int(self._values.currsize)

    def _charge(self, value: object) -> int:
        return min(max(size_of(value), LEAST_SIZE), self._limit // LARGE_VALUES)

    def __reduce__(self) -> tuple[type, tuple[int]]:
        """Another process gets an empty cache."""
        return Cache, (self._limit,)


def cached(function: Function) -> Function:
    """Keep a function's results in the `cache` of its first argument, such as a corpus or a run.

    The arguments are the key, so they must be hashable, and must say everything that the result depends on.

        @cached
        def question_marks(corpus: Corpus) -> np.ndarray: ...
    """

    @wraps(function, updated=())
    def remembered(owner: Any, *arguments: Hashable, **named: Hashable) -> Any:
        key = (function, owner, *arguments, *sorted(named.items()))
        return owner.cache.get(key, lambda: function(owner, *arguments, **named))

    return cast(Function, remembered)


def size_of(value: object) -> int:
    """About how many bytes a value holds. A corpus or run that it refers to is shared, and does not count."""
    total, seen = 0.0, set()
    pending: list[tuple[Any, float]] = [(value, 1.0)]  # Each item, with the number of items that it stands for.
    while pending:
        item, weight = pending.pop()
        is_shared = callable(item) or isinstance(item, ModuleType) or (item is not value and _has_cache(item))
        if is_shared or id(item) in seen:
            continue
        seen.add(id(item))
        if hasattr(type(item), "nbytes"):  # An array or a series.
            total += weight * item.nbytes
        elif hasattr(type(item), "memory_usage"):  # A data frame.
            total += weight * item.memory_usage().sum()
        else:
            total += weight * sys.getsizeof(item)
            for parts in _contents(item):
                sample = list(islice(parts, SAMPLE))
                pending += [(part, weight * len(parts) / len(sample)) for part in sample]
    return int(total)


def _has_cache(item: object) -> bool:
    return hasattr(type(item), "cache") or isinstance(getattr(item, "__dict__", {}).get("cache"), Cache)


def _contents(item: object) -> list[Collection]:
    if isinstance(item, dict):
        return [item.keys(), item.values()]
    if isinstance(item, list | tuple | set | frozenset):
        return [item]
    return [list(getattr(item, "__dict__", {}).values())]
