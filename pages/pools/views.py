"""Pools on a page: making one, following its progress, and its sheets."""

from collections.abc import Iterable
from functools import partial
from uuid import uuid4

import streamlit as st

from deoexplore.io.wording import counted
from deoexplore.ranking.recipe import METHODS, Recipe
from deoexplore.ranking.run import Run
from deoexplore.study.pool_sheets import read_sheet, sheet
from deoexplore.study.pools import Pool
from deoexplore.study.precision import TOP
from deoexplore.ui import jobs
from deoexplore.ui.annotator import current_annotator
from deoexplore.ui.blinding import pool_title
from deoexplore.ui.evaluation import method_runs
from deoexplore.ui.gold import offer_import
from deoexplore.ui.signin import access
from deoexplore.ui.state import corpus_name, current_run, workspace
from deoexplore.ui.widgets import download, plain, removal

JOB = "pools.job"


def new_pool() -> Pool | None:
    """The form for a new pool, and the pool once it has been made."""
    pools, (what, who) = workspace().pools, st.columns(2, gap="large")
    with what:
        runs = _choose_runs()
        depth = st.number_input("Top words from each run", 1, 5000, TOP, step=25)
        with_judged = st.toggle("Include words already judged")
    with who:
        name = st.text_input("Name of the pool", f"Round {len(pools.names()) + 1}")
        people = _choose_annotators()
        overlap, hint = float(min(len(people), 2)), "1.25 gives a quarter of the words a second annotator."
        if len(people) > 1:
            overlap = st.slider("Annotators for each word", 1.0, float(len(people)), overlap, 0.25, "%g", help=hint)
    words = len(pools.gather(runs, depth, with_judged)) if runs else 0
    job = st.session_state.get(JOB)
    with st.container(horizontal=True, vertical_alignment="center"):
        if st.button("Make the pool", type="primary", disabled=not (words and people) or jobs.running(job)):
            job = st.session_state[JOB] = uuid4()
            make = partial(pools.create, name, runs, people, depth=depth, overlap=overlap, with_judged=with_judged)
            jobs.start(job, "Making the pool", lambda progress: make(progress=progress))
        each = f"about {words * overlap / len(people):,.0f} for each annotator" if people else "name the annotators"
        st.caption(
            f"{counted(words, 'word')}: {each}." if words else "No word is left to pool. Add runs, or go deeper."
        )
    if made := jobs.watch(job):
        del st.session_state[JOB]
    return made


def _choose_runs() -> list[Run]:
    hint = "The corpus in the sidebar is ranked with the settings there; any other with each method's defaults."
    corpora = st.multiselect("Corpora", workspace().corpora.names(), corpus_name(), help=hint)
    methods = st.multiselect("Methods", list(METHODS), list(METHODS), wrap=True)
    runs = method_runs(methods) if corpus_name() in corpora else []
    others = [name for name in corpora if name != corpus_name()]
    return runs + [current_run(Recipe(method=method), name) for name in others for method in methods]


def _choose_annotators() -> list[str]:
    team = access.team()
    known = [*team.annotators, *team.owners] if team else [current_annotator(), *workspace().labels.annotators()]
    options = [name for name in dict.fromkeys(known) if name]
    people = st.multiselect("Annotators", options, accept_new_options=True, placeholder="Type a name, then Enter")
    warn_of_unlisted(people)
    return people


def warn_of_unlisted(names: Iterable[str]) -> None:
    """In a team, say which of some annotators cannot sign in."""
    if team := access.team():
        for warning in team.warnings(names):
            st.warning(plain(warning), icon=":material/person_off:")


@st.fragment(run_every=10)
def show_progress(pool: Pool) -> None:
    """Each annotator's progress, kept up to date, beside their sheet."""
    if not pool.exists():
        st.rerun()
    for name, assigned, judged, left in pool.progress().itertuples(index=False):
        with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
            st.progress(judged / assigned, plain(f"{name}: {judged:,} of {assigned:,}"))
            rest, file_name = partial(sheet, pool, name), f"{pool.name}-{name}.csv"
            download("Sheet", rest, file_name, key=f"sheet.{name}", disabled=not left, help="The words left, as CSV")


def show_actions(pool: Pool) -> None:
    with st.container(horizontal=True):
        annotator = current_annotator()
        if (
            annotator
            and pool.name in workspace().pools.names(annotator)
            and st.button("Label my words", icon=":material/keyboard:")
        ):
            st.switch_page("pages/annotate/page.py", query_params={"queue": pool_title(pool.name)})
        if st.button("See agreement", icon=":material/handshake:"):
            st.switch_page("pages/agreement/page.py", query_params={"pool": pool.name})
        st.space("stretch")
        warning = "The pool and its assignments go. Every label stays."
        removal(f"the pool “{pool.name}”", partial(workspace().pools.remove, pool.name), key=pool.time, warning=warning)


def show_sheet_import(pool: Pool) -> None:
    file = st.file_uploader("A filled sheet, as CSV or Excel", key=f"pools.sheet.{pool.name}")
    if file:
        offer_import(partial(read_sheet, pool, file), file.file_id)
