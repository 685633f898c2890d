"""The one way that a page runs long work: with progress and a Cancel button, and safe from a reload.

`work` takes a progress callback and runs outside the page's thread, so it must not call Streamlit or `ui.state`.
"""

import os
from collections.abc import Callable, Hashable
from typing import Any, TypeVar, cast

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from deoexplore.progress import Progress
from deoexplore.ui.widgets import plain, show_error, visit
from deoexplore.work.jobs import Job, Jobs
from deoexplore.workspace import VARIABLE

T = TypeVar("T")

PATIENCE = 0.7
"""Work that takes fewer seconds shows no progress bar."""
REFRESH = 0.5
"""Seconds between two updates of a progress bar."""


@st.cache_resource(show_spinner=False)
def _jobs_of(folder: str | None) -> Jobs:
    return Jobs()


def jobs() -> Jobs:
    """The workspace's jobs, which all tabs share."""
    return _jobs_of(os.environ.get(VARIABLE))


def running(key: Hashable) -> bool:
    return (job := jobs().get(key)) is not None and job.state == "running"


def start(key: Hashable, title: str, work: Callable[[Progress], Any]) -> None:
    """Start work, as when a button is pressed. Follow it with `watch`."""
    jobs().start(key, title, work).wait(PATIENCE)


def watch(key: Hashable) -> Any:
    """The job's result once there is one. Until then None, with its progress, failure or cancellation on the page."""
    job = _current(key)
    if job is None:
        return None
    if job.state == "running":
        _follow(job)
        return None
    _show_ending(job)
    return job.result


def on_request(key: Hashable, button: str, title: str, work: Callable[[Progress], T]) -> T | None:
    """The result of work that starts when a button is pressed. The button is there until it has been."""
    job, place = jobs().get(key), st.empty()
    if (job is None or job.state in ("failed", "cancelled")) and place.button(button, f"start {key}", type="primary"):
        place.empty()
        start(key, title, work)
    return watch(key)


def computed(
    key: Hashable, title: str, work: Callable[[Progress], T], on_cancel: Callable[[], None] | None = None
) -> T:
    """The result of work that starts unasked. The page waits here, and ends here if the work fails or is cancelled.

    The work runs each time that the page is drawn, so it must keep its result in the workspace's cache.
    `on_cancel` can change what the tab looks at, so that the page no longer needs the work.
    """
    job = _current(key)
    if job is None:
        job = jobs().start(key, title, work, keep=False)
    job.concerns(visit())
    place = st.empty()
    job.wait(PATIENCE)
    if job.state == "running":
        bar = _progress_bar(place, job, on_click=_cancel, args=[key, job, on_cancel])
        while job.state == "running":
            bar.progress(job.done, _progress_text(job))
            job.wait(REFRESH)
        place.empty()
    if job.state != "finished":
        job.concerns(visit())  # This counts as its report.
        with place.container():
            _show_ending(job)
            st.button("Start again", f"start {key}", type="primary", on_click=jobs().forget, args=[key])
        st.stop()
    return cast(T, job.result)


def _current(key: Hashable) -> Job[Any] | None:
    """The job with this key, unless it is a failure that has been reported before a reload or on another page."""
    job = jobs().get(key)
    return job if job and job.concerns(visit()) else None


def _cancel(key: Hashable, job: Job[Any], then: Callable[[], None] | None) -> None:
    job.cancel()
    if then:
        jobs().forget(key)
        then()


def _show_ending(job: Job[Any]) -> None:
    if job.error:
        show_error(job.error)
    elif job.state == "cancelled":
        st.info(f"{plain(job.title)}: cancelled.", icon=":material/cancel:")


@st.fragment(run_every=REFRESH)
def _follow(job: Job[Any]) -> None:
    """Show progress while the rest of the page stays in use."""
    if job.state != "running":
        st.rerun()
    _progress_bar(st.empty(), job, on_click=job.cancel)


def _progress_bar(place: DeltaGenerator, job: Job[Any], **cancelling: Any) -> DeltaGenerator:
    row = place.container(horizontal=True, vertical_alignment="bottom", border=True)
    bar = row.progress(job.done, _progress_text(job))
    row.button("Cancel", f"cancel {id(job)}", disabled=job.cancelling, **cancelling)
    return bar


def _progress_text(job: Job[Any]) -> str:
    step = "Cancelling" if job.cancelling else job.step
    return plain(f"{job.title} · {step} · {job.done:.0%}" if step else job.title)
