"""Pools: share out the top candidates of several runs, and follow the annotators' progress."""

import streamlit as st

from deoexplore.io.wording import counted
from deoexplore.ui.sidebar import in_sidebar_terms
from deoexplore.ui.state import current_corpus, workspace
from deoexplore.ui.widgets import plain, title_row
from pages.pools import views

NEW = ""
pools = workspace().pools
names = pools.names()


def open_pool(name: str) -> None:
    st.query_params["pool"] = name


chosen = st.query_params.get("pool")
if chosen not in [NEW, *names]:
    if chosen:
        st.toast(plain(f"The pool “{chosen}” has been removed, or never existed. No label is lost."), duration="long")
    in_language = pools.names(language=current_corpus().language.code)
    chosen = in_language[-1] if in_language else NEW
    open_pool(chosen)

with title_row("Pools"):
    if names:
        st.session_state["pools.name"] = chosen or None
        st.selectbox(
            "Pool",
            names,
            index=None,
            key="pools.name",
            placeholder="Open a pool",
            label_visibility="collapsed",
            width=220,
            on_change=lambda: open_pool(st.session_state["pools.name"] or NEW),
        )
        st.button("New pool", icon=":material/add:", disabled=chosen == NEW, on_click=open_pool, args=[NEW])
st.caption(
    "A pool joins the top candidates of several runs and shares them out. Annotators see their words shuffled and "
    "blind, with no rank, score, method or other person's label: on the Annotate page, or in a spreadsheet."
)

if chosen == NEW:
    if made := views.new_pool():
        open_pool(made.name)
        st.rerun()
else:
    pool = pools[chosen]
    with st.container(border=True):
        st.subheader(plain(pool.name), anchor=False)
        st.caption(
            f"{counted(len(pool.words), 'word')} from the top {pool.depth:,} of each run, "
            f"{'with' if pool.with_judged else 'less'} those already judged. "
            f"Annotators for each word: {pool.overlap:g}."
        )
        views.warn_of_unlisted(pool.assigned)
        views.show_progress(pool)
        with st.expander("Runs in this pool"):
            for description in pool.runs:
                st.text(in_sidebar_terms(description))
        views.show_actions(pool)
    views.show_sheet_import(pool)
