"""Bootstrap: learn NPIs and DEOs in turn, see what each round added, veto an NPI, and keep the list."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import pandas as pd
import streamlit as st

from deoexplore import charts
from deoexplore.ranking.recipe import MAX_ROUNDS, ROUNDS
from deoexplore.study.figures import TITLES
from deoexplore.study.precision import caveat
from deoexplore.ui import runs, state
from deoexplore.ui.widgets import download, plain, show_notices, title_row
from pages.bootstrap import views

COLUMNS: dict[str, tuple[str, Callable[[Any], str]]] = {
    "round": ("Round", str),
    "new_npis": ("NPIs added", plain),
    "new_deos": ("New among the top DEOs", plain),
    "ap": ("AP", "{:.3f}".format),
    "ap_lower_bound": ("Lower bound", "{:.3f}".format),
    "judged": ("Judged", str),
    "coverage": ("Coverage", "{:.0%}".format),
}

corpus, recipe = state.current_corpus(), state.current_recipe()
seeds = replace(recipe, bootstrap=ROUNDS).npis_in(corpus.language)

title_row("Bootstrap")
st.caption(
    "NPIs point to DEOs, and DEOs point back to NPIs. Each round takes the top DEOs, learns up to five NPIs from the "
    "words that follow them, and ranks again. The published methods tend to drift; rate learns an NPI only if "
    "many different DEOs point to it."
)

with st.container(horizontal=True, vertical_alignment="bottom"):
    typed = st.text_input("Seed NPIs, with commas between", ", ".join(seeds), width=260)
    rounds = st.number_input("Rounds", 1, MAX_ROUNDS, recipe.bootstrap or ROUNDS, width=130)
    if st.button("Run" if recipe.bootstrap else "Start", type="primary", icon=":material/play_arrow:"):
        views.change(bootstrap=rounds, npis=recipe.npis if typed == ", ".join(seeds) else typed.split(","))
        st.rerun()
    st.space("stretch")
    keeping = st.container(horizontal=True, width="content")
if recipe.veto:
    views.show_vetoed(recipe.veto)
if not recipe.bootstrap:
    st.stop()

learned = runs.learn(corpus.name, recipe)
show_notices(learned.notices)
with keeping:
    hint = "Make these NPIs the sidebar's list, which you can edit, and save with the run on the Compare page."
    if st.button("Keep this list", icon=":material/check:", help=hint):
        views.change(npis=learned.npis, bootstrap=0, veto=())
        st.switch_page("pages/candidates/page.py")
    download("NPIs", learned.word_list, f"{corpus.name}-npis.csv")

evidence, by_round = st.tabs(["Learned NPIs", "Rounds and AP"], key="show", on_change="rerun", bind="query-params")
if evidence.open and len(learned.learned):
    left, right = evidence.columns([4, 5], gap="medium")
    with left:
        npi = views.choose_npi(learned)
    with right:
        views.show_evidence(learned, npi)
if by_round.open:
    with by_round:
        scores = state.workspace().study.evaluate(learned.runs)
        table = learned.table(scores)
        if scores["gold_deos"].any():
            for column, (y, title) in zip(st.columns(2), TITLES.items(), strict=True):
                column.altair_chart(charts.line_chart(table, "round", y, title=title).properties(height=200))
        shown = {title: table[name].map(text, na_action="ignore") for name, (title, text) in COLUMNS.items()}
        st.table(pd.DataFrame(shown).fillna("–"), hide_index=True)  # Unlike a dataframe, it wraps long lists of words.
        st.caption(caveat(scores))
        download("Rounds", lambda: table, f"{corpus.name}-rounds.csv", type="tertiary")
