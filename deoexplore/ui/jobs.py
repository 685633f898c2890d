"""The one way that a page runs long work: with progress and a Cancel button, and safe from a reload.

`work` takes a progress callback and runs outside the page's thread, so it must not call Streamlit or `ui.state`.
"""

from collections.abc import Callable, Hashable
from pathlib import Path
from typing import Any, TypeVar

import streamlit as st

from deoexplore.progress import Progress
from deoexplore.ui.state import workspace
from deoexplore.ui.widgets import plain, show_error
from deoexplore.work.jobs import Job, Jobs

T = TypeVar("T")

PATIENCE = 0.7
"""Work that takes fewer seconds shows no progress bar."""


@st.cache_resource(show_spinner=False)
def _jobs_of(folder: Path) -> Jobs:
    return Jobs()


def jobs() -> Jobs:
    """The workspace's jobs, which all tabs share."""
    return _jobs_of(workspace().folder)


def running(key: Hashable) -> bool:
    return (job := jobs().get(key)) is not None and job.state == "running"


def start(key: Hashable, title: str, work: Callable[[Progress], Any]) -> None:
    """Start work, as when a button is pressed. Follow it with `watch`."""
    jobs().start(key, title, work).wait(PATIENCE)


def watch(key: Hashable) -> Any:
    """The job's result once there is one. Until then None, with its progress, failure or cancellation on the page."""
    job = jobs().get(key)
    if job is None:
        return None
    if job.state == "running":
        _progress(job)
        return None
    if job.error:
        show_error(job.error)
    elif job.state == "cancelled":
        st.info(f"{plain(job.title)}: cancelled.", icon=":material/cancel:")
    return job.result


def on_request(key: Hashable, button: str, title: str, work: Callable[[Progress], T]) -> T | None:
    """The result of work that starts when a button is pressed. The button is there until it has been."""
    job, place = jobs().get(key), st.empty()
    if (job is None or job.state in ("failed", "cancelled")) and place.button(button, f"start {key}", type="primary"):
        place.empty()
        start(key, title, work)
    return watch(key)


def computed(key: Hashable, title: str, work: Callable[[Progress], T]) -> T:
    """The result of work that starts unasked. Until there is one, the page ends here."""
    if jobs().get(key) is None:
        start(key, title, work)
    result = on_request(key, "Start again", title, work)
    if result is None:
        st.stop()
    return result


@st.fragment(run_every=0.5)
def _progress(job: Job[Any]) -> None:
    if job.state != "running":
        st.rerun()
    step = "Cancelling" if job.cancelling else job.step
    with st.container(horizontal=True, vertical_alignment="bottom", border=True):
        st.progress(job.done, plain(f"{job.title} · {step} · {job.done:.0%}" if step else job.title))
        st.button("Cancel", f"cancel {id(job)}", on_click=job.cancel, disabled=job.cancelling)
