"""Saved runs on a page: saving the current one, listing them, and choosing two to compare."""

from functools import partial
from typing import NamedTuple

import streamlit as st

from deoexplore.progress import Progress
from deoexplore.ranking.methods import METHODS
from deoexplore.ranking.run import Run
from deoexplore.study.snapshot import Snapshot, snapshot_of
from deoexplore.ui import address, jobs, state
from deoexplore.ui.download_names import run_name
from deoexplore.ui.sidebar import in_sidebar_terms
from deoexplore.ui.widgets import download, errors_shown, plain, removal, show_notices

CURRENT, SAVED, BY_METHOD = "The sidebar's run", "Saved: ", "The same, by "
SIDES = ("first", "second")


class Side(NamedTuple):
    """One of the two runs. A saved run that cannot be made again has only its results."""

    name: str
    results: Snapshot
    run: Run | None


def save_current() -> None:
    saved = state.workspace().saved
    key = f"saved.new.{saved.names()}"
    with st.popover("Save this run", icon=":material/bookmark_add:", key=key), st.form(f"{key}.form", border=False):
        name = st.text_input("Name of the run")
        if st.form_submit_button("Save", type="primary"):
            with errors_shown():
                earlier = saved.names()
                _compare_newest(saved.add(name, state.current_run()), earlier)
                st.rerun()


def _compare_newest(name: str, earlier: list[str]) -> None:
    """Compare a run that was just saved with an earlier one, or else with what the sidebar is changed to next."""
    if not earlier:
        address.keep("first", SAVED + name)
        address.keep("second", CURRENT)
        return
    if not (address.get("first") or "").startswith(SAVED):
        address.keep("first", SAVED + earlier[-1])
    address.keep("second", SAVED + name)


def show_list() -> None:
    runs = state.workspace().saved.table()
    with st.popover(f"Saved runs ({len(runs)})", icon=":material/bookmarks:", disabled=runs.empty):
        for name, corpus, method, options, time, changed in runs.to_numpy().tolist():
            with st.container(gap=None, width=560):
                st.markdown(f"**{plain(name)}** &nbsp; :gray[{time[:10]}]")
                st.caption(plain(", ".join(filter(None, [corpus, method, in_sidebar_terms(options)]))))
                if changed:
                    st.caption(plain(f"Since then, {changed}. Its ranking is kept as it was."))
                _show_actions(name, time)


def _show_actions(name: str, time: str) -> None:
    saved = state.workspace().saved
    with st.container(horizontal=True, vertical_alignment="center"):
        is_opening = st.button("Open", f"open {name}", "Make it the sidebar's run, on every page.")
        download(
            "Ranking", lambda: saved.stored(name).ranking, f"saved-{name}.csv", key=f"saved {name}", type="tertiary"
        )
        removal(f"the run “{name}”", partial(_remove, name), key=time)
    if not is_opening:
        return
    side = _open(name)
    if side.run:
        state.choose(*saved.view(name))
        st.switch_page("pages/candidates/page.py")
    show_notices([*side.results.notices, "It can be compared and downloaded, but other pages cannot show it."])


def _remove(name: str) -> None:
    state.workspace().saved.remove(name)
    for side in SIDES:
        if address.get(side) == SAVED + name:
            address.keep(side, None)


def choose_two() -> tuple[Side, Side]:
    """Each is the sidebar's run, the same by another method, or a saved run. The address keeps the choice."""
    current = state.current_run().settings.method
    methods = list(METHODS)
    place = methods.index(current)
    # The next method is offered first: an earlier one may be the default, which cannot run and has fallen back.
    titles = [CURRENT, *(BY_METHOD + method for method in methods[place + 1 :] + methods[:place])]
    titles += [SAVED + name for name in reversed(state.workspace().saved.names())]
    left, right = st.columns(2)
    with left:
        first = address.selectbox("First", titles, "first", index=1)
    with right:
        second = address.selectbox("Second", titles, "second")
    return _side(first), _side(second)


def _side(title: str) -> Side:
    if title.startswith(SAVED):
        return _open(title.removeprefix(SAVED))
    method = None if title == CURRENT else title.removeprefix(BY_METHOD)
    run = state.current_run(state.current_recipe(method))
    with st.spinner("Counting by document…"):
        return Side(run_name([run]), snapshot_of(run), run)


def _open(name: str) -> Side:
    saved = state.workspace().saved

    def work(progress: Progress) -> Side:
        opened = saved.open(name, progress)
        return Side(name, saved.stored(name), opened) if isinstance(opened, Run) else Side(name, opened, None)

    return jobs.computed(("saved run", name, saved.view(name)), f"Opening {name}", work)
