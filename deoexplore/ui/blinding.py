"""Keeping the ranks from someone who still has words to judge blind, unless they ask to see them."""

import streamlit as st

from deoexplore.io.wording import counted
from deoexplore.ui.annotator import current_annotator
from deoexplore.ui.state import current_corpus, workspace
from deoexplore.ui.widgets import plain

POOL = "Pool: "


def pool_title(name: str) -> str:
    """What the queue of a pool is called, on screen and in the address."""
    return POOL + name


def stop_if_blind() -> None:
    """End the page with a question, if it would give away the words that a pool has left for the annotator.

    The answer holds for this tab, until it is reloaded.
    """
    annotator = current_annotator()
    if not annotator:
        return
    waived = st.session_state.setdefault("blinding.waived", set())
    language = current_corpus().language.code
    pools = [pool for pool in workspace().pools.of(annotator) if pool.language == language]
    unfinished = {(annotator, pool.name, pool.time): pool for pool in pools if pool.pending(annotator)}
    pool = next((pool for key, pool in unfinished.items() if key not in waived), None)
    if pool is None:
        return

    left = counted(len(pool.pending(annotator)), "word")
    with st.container(border=True, width=620):
        st.subheader("Finish your pool first?", anchor=False)
        st.markdown(
            plain(f"{annotator}, you have {left} left to judge blind in the pool “{pool.name}”. ")
            + " What is shown here would give away ranks or other people’s labels."
        )
        with st.container(horizontal=True):
            if st.button("Label my words", "blinding.label", type="primary", icon=":material/keyboard:"):
                st.switch_page("pages/annotate/page.py", query_params={"queue": pool_title(pool.name)})
            st.button("Show it anyway", on_click=waived.update, args=[unfinished])
    st.stop()
