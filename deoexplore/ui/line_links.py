"""The ways from a count to the queue of its lines."""

import streamlit as st

from deoexplore.ranking.run import Run
from deoexplore.study.line_choices import Choice, Sample, written
from deoexplore.ui.state import workspace
from deoexplore.ui.widgets import plain

LINES, LINE_DISPUTES = "Lines", "Disputed lines"
"""What two queues are called, on screen and in the address."""


def correct_button(choice: Choice, key: str, label: str = "Correct these lines") -> None:
    """A button that opens some lines on Annotate."""
    if st.button(label, f"correct {key}", icon=":material/edit_note:"):
        st.switch_page("pages/annotate/page.py", query_params={"queue": LINES, "lines": written(choice)})


def show_accuracy(run: Run) -> None:
    """Say how often a run's guesses are right, above a button that opens the random sample."""
    with st.container(border=True):
        st.markdown(plain(workspace().lines.accuracy(run).summary))
        correct_button(Sample(), "sample", "Judge a random sample")
