"""The one cache of a workspace. It keeps what is costly to make, and when full drops what was used longest ago."""

import sys
from collections.abc import Callable, Hashable
from functools import wraps
from itertools import islice
from threading import Condition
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
    seen: set[int] = set()

    def measure(item: Any) -> int:
        attributes = getattr(item, "__dict__", {})
        is_shared = item is not value and isinstance(attributes.get("cache"), Cache)
        if id(item) in seen or is_shared or callable(item):
            return 0
        seen.add(id(item))
        if hasattr(type(item), "nbytes"):  # An array or a series.
            return int(item.nbytes)
        if hasattr(type(item), "memory_usage"):  # A data frame.
            return int(item.memory_usage().sum())
        if isinstance(item, dict):
            return sys.getsizeof(item) + estimate(item) + estimate(item.values())
        if isinstance(item, list | tuple | set | frozenset):
            return sys.getsizeof(item) + estimate(item)
        return sys.getsizeof(item) + sum(map(measure, list(attributes.values())))

    def estimate(items: Any) -> int:
        sample = list(islice(items, SAMPLE))
        return sum(map(measure, sample)) * len(items) // max(len(sample), 1)

    return measure(value)
