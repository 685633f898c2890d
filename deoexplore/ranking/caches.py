"""Caches that keep nothing alive. What is computed from a large corpus takes hundreds of megabytes."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, TypeVar, cast
from weakref import WeakKeyDictionary, WeakValueDictionary

from deoexplore.corpus.index import Corpus

Function = TypeVar("Function", bound=Callable[..., Any])


def while_used(function: Function) -> Function:
    """Give the same result for the same arguments, for as long as something else, such as a run, holds it."""
    results: WeakValueDictionary[Hashable, Any] = WeakValueDictionary()

    @wraps(function, updated=())
    def shared(*arguments: Hashable) -> Any:
        if (result := results.get(arguments)) is None:
            result = results[arguments] = function(*arguments)
        return result

    return cast(Function, shared)


def per_corpus(function: Function) -> Function:
    """Keep small results for as long as the corpus, their first argument, is open. They must not refer to it."""
    results: WeakKeyDictionary[Corpus, dict[Hashable, Any]] = WeakKeyDictionary()

    @wraps(function)
    def kept(corpus: Corpus, *arguments: Hashable) -> Any:
        known = results.setdefault(corpus, {})
        if arguments not in known:
            known[arguments] = function(corpus, *arguments)
        return known[arguments]

    return cast(Function, kept)
