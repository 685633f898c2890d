"""Sharing the work on lines: handing out batches, and exporting and importing judgements."""

from functools import partial

import streamlit as st

from deoexplore.io.wording import listed
from deoexplore.ranking.run import Run
from deoexplore.study.line_choices import Choice
from deoexplore.ui.gold import choose_table, offer_import
from deoexplore.ui.signin.access import team
from deoexplore.ui.state import workspace
from deoexplore.ui.widgets import download, errors_shown, plain, removal


def show_sharing(run: Run, choice: Choice) -> None:
    """Two sections that open on a click."""
    batches = st.expander("Hand out these lines", key="lines.batches", on_change="rerun")
    if batches.open:
        with batches:
            _hand_out(run, choice)
            _show_batches()
    exchange = st.expander("Export and import", key="lines.exchange", on_change="rerun")
    if exchange.open:
        with exchange, errors_shown():
            _exchange(run)


def _hand_out(run: Run, choice: Choice) -> None:
    ws, members = workspace(), team()
    if members:
        known = [*members.annotators, *members.owners]
    else:
        known = [*ws.labels.annotators(), *ws.lines.judged(run).annotators]
    st.caption("Each annotator gets all of these lines with their guesses, and sees nothing else of the corpus.")
    with st.form("lines.hand_out", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        name = st.text_input("Name of the batch")
        annotators = st.multiselect("Annotators", sorted(set(known)), accept_new_options=not members)
        submitted = st.form_submit_button("Hand out", icon=":material/groups:")
    if submitted:
        with errors_shown():
            ws.lines.assign(run, name, annotators, choice)


def _show_batches() -> None:
    batches = workspace().lines.batches
    for batch in batches.all():
        left = listed([f"{batches.left(batch, name):,} for {name}" for name in batch.annotators])
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(f"**{plain(batch.name)}** · {plain(batch.about)}. Left: {plain(left)}.", width="stretch")
            remove = partial(batches.remove, batch.name)
            removal(f"the batch “{batch.name}”", remove, key=batch.time, warning="Its judgements stay.")


def _exchange(run: Run) -> None:
    study = workspace().lines
    with st.container(horizontal=True):
        download("Judgements of lines", study.export, "line-judgements.csv")
        download("History", study.history, "line-history.csv", type="tertiary")
    for notice in study.judged(run).notices:
        st.caption(plain(notice))
    st.caption(
        "Import an export, or this corpus's tokens with your name as the source of each row that you have checked. "
        "You see what would change before anything does."
    )
    file, annotator = choose_table("Table of judged lines")
    if file:
        offer_import(partial(study.read, file, annotator, run.corpus.name), file.file_id, "environment")
