"""Long work: its progress, result, failure and cancellation."""

import threading

from streamlit.testing.v1 import AppTest

from deoexplore.errors import DeoError
from deoexplore.work.jobs import KEPT, Jobs


def paused():
    """Work that reports once, then waits to be let go."""
    begun, go = threading.Event(), threading.Event()

    def work(progress):
        progress("Counting", 0.25)
        begun.set()
        go.wait()
        progress("Counting", 1)
        return 42

    return work, begun, go


def test_a_running_job_shows_its_progress_and_is_not_started_twice():
    jobs, (work, begun, go) = Jobs(), paused()
    job = jobs.start("count", "Count", work)
    begun.wait()
    jobs.forget("count")
    assert jobs.start("count", "Count", lambda progress: 0) is job
    assert (job.state, job.step, job.done) == ("running", "Counting", 0.25)
    go.set()
    job.wait()
    assert (job.state, job.result) == ("finished", 42)


def test_a_cancelled_job_stops_at_its_next_report():
    work, begun, go = paused()
    job = Jobs().start("count", "Count", work)
    begun.wait()
    job.cancel()
    go.set()
    job.wait()
    assert (job.state, job.result, job.error) == ("cancelled", None, None)


def test_a_failure_is_kept_for_whoever_looks():
    def work(progress):
        raise DeoError("No words")

    job = Jobs().start("count", "Count", work)
    job.wait()
    assert (job.state, str(job.error)) == ("failed", "No words")


def test_only_recent_results_are_kept():
    jobs = Jobs()
    for key in range(KEPT + 3):
        jobs.start(key, "Count", lambda progress: 1).wait()
    assert jobs.get(0) is None
    assert jobs.get(KEPT + 2).result == 1


def test_another_session_sees_the_result_without_asking_again(workspace):
    def page():
        import streamlit as st

        from deoexplore.ui import jobs

        result = jobs.on_request("sum", "Add", "Adding", lambda progress: 2 + 2)
        if jobs.running("sum"):
            jobs.jobs().get("sum").wait()
        st.text(result)

    first = AppTest.from_function(page, default_timeout=60).run()
    assert first.text[0].value == "None"
    first.button[0].click().run()
    reloaded = AppTest.from_function(page, default_timeout=60).run()
    assert (reloaded.text[0].value, len(reloaded.button)) == ("4", 0)


def test_a_failure_is_reported_to_those_who_watched_and_not_again():
    go = threading.Event()

    def work(progress):
        go.wait()
        raise DeoError("No words")

    watched, unwatched = Jobs().start("a", "Count", work), Jobs().start("b", "Count", work)
    assert watched.concerns("one tab")
    assert watched.concerns("another tab")
    go.set()
    watched.wait(), unwatched.wait()
    viewers = ["one tab", "another tab", "after a reload"]
    assert [watched.concerns(viewer) for viewer in viewers] == [True, True, False]
    assert [unwatched.concerns(viewer) for viewer in viewers] == [True, False, False]


def test_a_failure_is_not_shown_again_after_a_reload(workspace):
    def page():
        from deoexplore.errors import DeoError
        from deoexplore.ui import jobs

        def work(progress):
            raise DeoError("No words")

        jobs.on_request("fail", "Add", "Adding", work)

    tab = AppTest.from_function(page, default_timeout=60).run()
    tab.button[0].click().run()
    assert [error.value for error in tab.run().error] == ["No words"]
    assert not AppTest.from_function(page, default_timeout=60).run().error
