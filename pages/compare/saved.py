"""Saved runs on a page: saving the current one, listing them, and choosing two to compare."""

import streamlit as st

from deoexplore.ranking.recipe import METHODS
from deoexplore.ranking.run import Run
from deoexplore.ui import state
from deoexplore.ui.widgets import errors_shown, plain

CURRENT = "The sidebar's run"


def save_current() -> None:
    saved = state.workspace().saved
    key = f"saved.new.{saved.names()}"
    with st.popover("Save this run", icon=":material/bookmark_add:", key=key), st.form(f"{key}.form", border=False):
        name = st.text_input("Name of the run")
        if st.form_submit_button("Save", type="primary"):
            with errors_shown():
                st.query_params["first"] = _title(saved.add(name, state.current_run()))
                st.rerun()


def show_list() -> None:
    saved = state.workspace().saved
    runs = saved.table()
    with st.popover(f"Saved runs ({len(runs)})", icon=":material/bookmarks:", disabled=runs.empty):
        for name, corpus, method, options, time in runs.to_numpy().tolist():
            with st.container(horizontal=True, vertical_alignment="center", width=560, wrap=False):
                with st.container(gap=None):
                    st.markdown(f"**{plain(name)}** &nbsp; :gray[{time[:10]}]")
                    st.caption(plain(", ".join(filter(None, [corpus, method, options]))))
                gone = corpus not in state.workspace().corpora
                hint = "Its corpus has been removed." if gone else "Make it the sidebar's run, on every page."
                if st.button("Open", f"open {name}", hint, disabled=gone):
                    state.choose(*saved.view(name))
                    st.switch_page("pages/candidates/page.py")
                if st.button("Remove", f"remove {name}", type="tertiary"):
                    saved.remove(name)
                    st.rerun()


def choose_two() -> tuple[Run, Run]:
    """Each is the sidebar's run, the same by another method, or a saved run. The URL keeps the choice."""
    saved, corpus, current = state.workspace().saved, state.corpus_name(), state.current_recipe()
    others = [method for method in METHODS if method != current.settings.method]
    views = {CURRENT: (corpus, current)}
    views |= {f"The same, by {method}": (corpus, state.current_recipe(method)) for method in others}
    views |= {_title(name): saved.view(name) for name in reversed(saved.names())}
    titles = list(views)
    defaults = {"first": titles[1], "second": CURRENT}
    chosen = []
    for column, (side, default) in zip(st.columns(2), defaults.items(), strict=True):
        title = st.query_params.get(side)
        st.session_state[f"saved.{side}"] = title if title in views else default
        chosen.append(column.selectbox(side.title(), titles, key=f"saved.{side}", on_change=_remember, args=[side]))
    return state.current_run(*views[chosen[0]][::-1]), state.current_run(*views[chosen[1]][::-1])


def _title(name: str) -> str:
    return f"Saved: {name}"


def _remember(side: str) -> None:
    st.query_params[side] = st.session_state[f"saved.{side}"]
