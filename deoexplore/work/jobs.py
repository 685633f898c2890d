"""Long work in a thread of its own, so that it can be watched and cancelled, and outlives whoever started it."""

import logging
import threading
from collections.abc import Callable, Hashable
from typing import Any, Generic, Literal, TypeVar

from deoexplore.errors import DeoError
from deoexplore.progress import Progress

T = TypeVar("T")

KEPT = 16
"""How many finished jobs keep their results."""


class _Cancelled(BaseException):
    """Raised through the work by its progress callback. No `except Exception` on the way can swallow it."""


class Job(Generic[T]):
    """Calls `work(progress)`, which is cancelled at its next report of progress."""

    def __init__(self, title: str, work: Callable[[Progress], T], on_success: Callable[[], None] | None = None) -> None:
        self.title, self.step, self.done = title, "", 0.0
        self._on_success = on_success
        self.state: Literal["running", "finished", "failed", "cancelled"] = "running"
        self.result: T | None = None
        self.error: Exception | None = None
        self.cancelling = False
        self._audience: set[Hashable] = set()
        self._reported = False
        self._thread = threading.Thread(target=self._run, args=[work], daemon=True)
        self._thread.start()

    def cancel(self) -> None:
        self.cancelling = True

    def wait(self, seconds: float | None = None) -> None:
        self._thread.join(seconds)

    def concerns(self, viewer: Hashable) -> bool:
        """Whether to show this job to a viewer.

        A failure or cancellation is for those who watched the job run, and for the first to look if nobody has yet.
        """
        state = self.state
        if state == "finished":
            return True
        if state == "running" or not self._reported:
            self._audience.add(viewer)
        self._reported |= state != "running"
        return viewer in self._audience

    def _progress(self, step: str, done: float) -> None:
        if self.cancelling:
            raise _Cancelled
        self.step, self.done = step, min(max(done, 0.0), 1.0)

    def _run(self, work: Callable[[Progress], T]) -> None:
        try:
            self.result = work(self._progress)
            self.state = "finished"
            if self._on_success:
                self._on_success()
        except _Cancelled:
            self.state = "cancelled"
        except Exception as error:
            if not isinstance(error, DeoError):
                logging.getLogger(__name__).exception("%s failed", self.title)
            self.error, self.state = error.with_traceback(None), "failed"


class Jobs:
    """Jobs by key. A key names the work and all that its result depends on, such as `("parse", corpus)`."""

    def __init__(self) -> None:
        self._jobs: dict[Hashable, Job[Any]] = {}
        self._lock = threading.Lock()

    def get(self, key: Hashable) -> Job[Any] | None:
        return self._jobs.get(key)

    def start(self, key: Hashable, title: str, work: Callable[[Progress], T], *, keep: bool = True) -> Job[T]:
        """Start the work, unless a job with this key is still running.

        Without `keep`, a job that succeeds is forgotten at once, and only those who hold it get its result.
        """
        with self._lock:
            if key not in self._jobs or self._jobs[key].state != "running":
                self._jobs.pop(key, None)
                self._jobs[key] = Job(title, work, None if keep else lambda: self.forget(key))
            for old in [other for other, job in self._jobs.items() if job.state != "running"][:-KEPT]:
                del self._jobs[old]
            return self._jobs[key]

    def forget(self, key: Hashable) -> None:
        """Drop a job that has ended, or is being cancelled."""
        with self._lock:
            if key in self._jobs and (self._jobs[key].state != "running" or self._jobs[key].cancelling):
                del self._jobs[key]
