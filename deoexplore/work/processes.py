"""The one place where worker processes start. They give way to the app, and end with it even if it is killed.

They are joblib's, which unlike the standard library's do not run the app's main script again.
"""

import os
import time
import warnings
from collections.abc import Iterable, Iterator
from threading import Thread
from typing import Any

from joblib import Parallel

_IDLE = 10
"""Seconds without work after which a process ends."""

warnings.filterwarnings("ignore", "A worker stopped while some jobs")  # joblib replaces it, and no work is lost.


def in_parallel(tasks: Iterable[Any], processes: int) -> Iterator[Any]:
    """The results of joblib's `delayed` tasks, in order. With one process, they run in this one."""
    options = {"idle_worker_timeout": _IDLE, "initializer": _follow, "initargs": (os.getpid(),)}
    return Parallel(processes, return_as="generator", batch_size=1, **options)(tasks)


def _follow(parent: int) -> None:
    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(0)

    if os.name == "posix":
        os.nice(10)
        Thread(target=watch, daemon=True).start()
