"""The queues of lines on Annotate, with the controls around their card. The address keeps which lines they are."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from deoexplore.errors import DeoError
from deoexplore.io.wording import counted
from deoexplore.labels.line_judgements import LARGEST_SEED
from deoexplore.ranking.run import Run
from deoexplore.study.line_batches import Batch
from deoexplore.study.line_choices import Choice, Sample, read_choice, written
from deoexplore.study.line_queues import BatchQueue, LineDisputeQueue, TokenQueue
from deoexplore.ui import address
from deoexplore.ui.card.line import LINE_CARD
from deoexplore.ui.line_sharing import show_sharing
from deoexplore.ui.state import current_corpus, current_run, workspace
from deoexplore.ui.widgets import plain, show_notices, visit

BATCH = "Lines: "
WATCH = 3
"""Seconds between two looks at how often the guesses are right."""
LARGEST_SAMPLE = 1_000_000
OF_ONE_QUEUE = ("line", "since")
"""The parts of the address that mean nothing in another queue."""


def batches_of(annotator: str) -> dict[str, Batch]:
    """An annotator's batches, by what their queues are called."""
    return {BATCH + batch.name: batch for batch in workspace().lines.batches.of(annotator)}


def invitations(annotator: str, batches: dict[str, Batch]) -> dict[str, str]:
    """For each batch that has lines left, the words that invite its annotator to it."""
    left = {title: workspace().lines.batches.left(batch, annotator) for title, batch in batches.items()}
    return {
        title: f"Open the batch “{batches[title].name}”, which has {counted(count, 'line')} left for you"
        for title, count in left.items()
        if count
    }


def show_batch(batch: Batch, annotator: str, place: DeltaGenerator) -> None:
    study = workspace().lines
    with place:
        since = _with_judged()
    LINE_CARD.show(lambda: BatchQueue(study.batches, study.store, batch, annotator, since), batch, annotator, since)


def show_line_disputes(annotator: str, place: DeltaGenerator) -> None:
    store, corpus = workspace().lines.store, current_corpus()
    with place:
        _line_box()
    LINE_CARD.show(lambda: LineDisputeQueue(store, annotator, corpus), LineDisputeQueue, annotator, corpus)
    _check_asked("Nobody has judged a line with the id “{}”.")


def show_lines(annotator: str, place: DeltaGenerator) -> None:
    study, run, choice = workspace().lines, current_run(), _chosen()
    with place:
        _line_box()
    with st.container(horizontal=True, vertical_alignment="bottom" if isinstance(choice, Sample) else "center"):
        if isinstance(choice, Sample):
            _choose_sample(choice)
        else:
            st.markdown(plain(choice), width="content")
            st.button(
                "A random sample instead", type="tertiary", icon=":material/shuffle:", on_click=_choose, args=[Sample()]
            )
        st.space("stretch")
        since = _with_judged()
    with st.container():
        show_notices(run.notices)

    LINE_CARD.show(lambda: TokenQueue(study, annotator, run, choice, since), choice, annotator, run, since, visit())
    _check_asked("No NPI token of this run has the id “{}”.")
    if isinstance(choice, Sample):
        _follow_accuracy(run)
    show_sharing(run, choice)


def _chosen() -> Choice:
    try:
        choice = read_choice(address.get("lines") or written(Sample()))
    except DeoError as error:
        st.toast(plain(f"{error} This is a random sample."), icon=":material/link_off:", duration="infinite")
        choice = Sample()
    address.keep("lines", written(choice))
    return choice


def _choose(choice: Choice) -> None:
    address.keep("lines", written(choice))
    for name in OF_ONE_QUEUE:
        st.query_params.pop(name, None)


def _choose_sample(sample: Sample) -> None:
    def changed() -> None:
        _choose(Sample(st.session_state["lines.seed"], st.session_state["lines.size"]))

    st.session_state["lines.seed"], st.session_state["lines.size"] = sample.seed, min(sample.size, LARGEST_SAMPLE)
    st.number_input("Random lines", 1, LARGEST_SAMPLE, step=50, key="lines.size", on_change=changed, width=130)
    st.number_input("Seed", 0, LARGEST_SEED, key="lines.seed", on_change=changed, width=130)


def _with_judged() -> int:
    """A switch that offers judged lines again. Returns the step of the log up to which judgements are passed over."""

    def switched() -> None:
        if st.session_state["lines.again"]:
            st.query_params["since"] = str(workspace().lines.revision()[0])
        else:
            st.query_params.pop("since", None)

    since = st.query_params.get("since", "")
    st.session_state["lines.again"] = is_on = since.isdecimal() and len(since) < 12
    st.toggle("With judged", key="lines.again", on_change=switched, help="Go over the lines that you have judged, too.")
    return int(since) if is_on else 0


def _line_box() -> None:
    def open_line() -> None:
        if typed := st.session_state["lines.id"]:
            st.query_params["line"] = st.session_state["lines.asked"] = typed
        st.session_state["lines.id"] = None

    looks = {"key": "lines.id", "placeholder": "Open a line", "label_visibility": "collapsed", "width": 135}
    st.text_input("Open a line by id", None, on_change=open_line, **looks)  # type: ignore[call-overload]


def _check_asked(message: str) -> None:
    """The card drops from the address a line that its queue does not have."""
    typed = st.session_state.pop("lines.asked", None)
    if typed and "line" not in st.query_params:
        st.toast(plain(message.format(typed)), icon=":material/info:")


@st.fragment(run_every=WATCH)
def _follow_accuracy(run: Run) -> None:
    if run.corpus.exists():
        st.caption(plain(workspace().lines.accuracy(run).summary))
