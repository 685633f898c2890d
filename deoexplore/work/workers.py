"""Running tasks on this machine's cores or on a Dask cluster, a few at a time."""

import os
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

from deoexplore.errors import DeoError, NotInstalledError

T = TypeVar("T")
Item = TypeVar("Item")


@dataclass
class Workers:
    """An executor, and how many tasks it can run at once."""

    executor: Executor
    count: int

    def map(self, function: Callable[..., T], tasks: Iterable[tuple[Any, ...]]) -> Iterator[T]:
        """Like `Executor.map`, but it reads only a little ahead, so that memory stays bounded."""
        running: deque[Future[T]] = deque()
        try:
            for task in tasks:
                running.append(self.executor.submit(function, *task))
                if len(running) > self.count:
                    yield running.popleft().result()
            while running:
                yield running.popleft().result()
        finally:
            wait(running)  # Nothing may still be writing when a failed index is removed.


@contextmanager
def workers(scheduler: str | None = None, most: int | None = None) -> Iterator[Workers]:
    """This machine's cores, but no more than `most`, or those of the Dask cluster at an address."""
    if scheduler is None:
        cores = os.cpu_count() or 1
        cores = min(cores, most or cores)
        with ThreadPoolExecutor(cores) as executor:
            yield Workers(executor, cores)
        return
    try:
        from distributed import Client

        client = Client(scheduler, timeout=10, set_as_default=False)
    except ImportError as error:
        raise NotInstalledError("Indexing on a cluster needs Dask.", "pip install distributed") from error
    except (OSError, ValueError) as error:
        raise DeoError(f"No Dask scheduler answers at {scheduler}. Check its address.", setting="scheduler") from error
    with client, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Sending large graph")  # A batch of text is the task.
        if not (threads := sum(client.nthreads().values())):
            raise DeoError(f"The Dask cluster at {scheduler} has no workers. Start some with: dask worker {scheduler}")
        yield Workers(client.get_executor(pure=False), threads)


def in_threads(function: Callable[[Item], T], items: Iterable[Item]) -> list[T]:
    """Apply a function to a few items side by side. That pays where NumPy, SciPy or Arrow does most of the work."""
    with workers() as pool:
        return list(pool.executor.map(function, items))


@contextmanager
def meanwhile(work: Callable[[], object]) -> Iterator[None]:
    """Do some work in another thread while the block runs, and wait for it at the end."""
    with ThreadPoolExecutor(1) as executor:
        done = executor.submit(work)
        yield
        done.result()
