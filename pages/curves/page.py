"""Curves: how each method's fit, accuracy and top ten change from one iteration to the next."""

from dataclasses import replace
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from deoexplore import charts
from deoexplore.io.wording import counted, listed
from deoexplore.ranking.run import Run
from deoexplore.study.curves import compare_curves, families, top_by_iteration
from deoexplore.study.precision import TOP
from deoexplore.ui import jobs, state
from deoexplore.ui.evaluation import choose_gold, describe_settings, method_runs
from deoexplore.ui.widgets import download, show_notices, title_row

ITERATIONS = 10
FEW_CANDIDATES = 500
SMALL_CORPUS: dict[str, Any] = {"unit": "lemma", "min_contexts": 5, "min_corpus": 50}
CHARTS = {
    "log_likelihood": ("Log-likelihood", "How well the scores account for the contexts."),
    "log_certainty": ("Log-certainty", "Nearer to 0 as each context settles on one word."),
    "ap": ("Average precision", "Against the gold list, skipping unjudged words."),
    "ap_lower_bound": ("AP lower bound", "The same, with unjudged words counted as wrong."),
}


def show_charts(curves: pd.DataFrame, settings: str) -> None:
    for column, (y, (title, meaning)) in zip([*st.columns(2), *st.columns(2)], CHARTS.items(), strict=True):
        if curves[y].notna().any():
            column.markdown(f"**{title}**  \n:small[:gray[{meaning}]]")
            column.altair_chart(charts.line_chart(curves, "iteration", y, "method", title))
    if curves["ap"].isna().all():
        st.caption(f"{settings} Label some DEOs, and average precision will be charted too.")
        return
    last = curves.groupby("method", sort=False).last()
    known = [
        f"{name}: {row['judged']:,.0f} judged, {row['coverage']:.0%} of the top {TOP}" for name, row in last.iterrows()
    ]
    st.caption(f"{settings} AP rests on the labels so far. At the last iteration, {'; '.join(known)}.")


def title_of_family(family: str) -> str:
    """Two methods go by their own names, as the name of their model may be that of one of them."""
    methods = families()[family]
    return listed(methods).capitalize() if len(methods) <= 2 else family


def change_family() -> None:
    """Choose the first method of a family in the sidebar, with enough iterations to draw a curve."""
    method = families()[st.session_state["curves.family"]][0]
    recipe = state.current_recipe(method)
    if recipe.settings.iterations < ITERATIONS:
        recipe = replace(recipe, iterations=ITERATIONS)
    state.choose(state.corpus_name(), recipe)


def offer_lower_cut_offs(run: Run) -> None:
    """The paper's cut-offs suit a large corpus. One click puts lower ones in the sidebar."""
    if len(run.ranking) < FEW_CANDIDATES and run.settings.min_corpus > SMALL_CORPUS["min_corpus"]:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.caption(f"The cut-offs leave only {counted(len(run.ranking), 'word')}. They suit a larger corpus.")
            lower = replace(run.recipe, **SMALL_CORPUS)
            label = "Use lemmas, with cut-offs {min_contexts} and {min_corpus}".format(**SMALL_CORPUS)
            st.button(label, on_click=state.choose, args=[state.corpus_name(), lower])


with title_row("Curves"):
    gold = choose_gold(state.current_corpus().language.code)
st.caption(
    "A method refines its scores in iterations. See what each one does to its fit, its accuracy and its top ten.",
    help="The settings, and the number of iterations, are the sidebar's. “The paper” is Cheung and Penn (2012).",
)

current = state.current_run()
with st.container(horizontal=True, vertical_alignment="bottom"):
    st.session_state["curves.family"] = current.method.model
    st.segmented_control(
        "Methods",
        list(families()),
        format_func=title_of_family,
        required=True,
        key="curves.family",
        on_change=change_family,
        help="Methods share a chart only if their likelihoods can be compared. This changes the sidebar's method.",
    )
    st.space("stretch")
    buttons = st.container(width="content")

runs = method_runs(families()[current.method.model], iterations=current.settings.iterations)
curves = jobs.computed(("curves", gold, *runs), "Scoring each iteration", partial(compare_curves, runs, gold))
show_notices([*current.notices, *(notice for run in runs for notice in run.notices)])
offer_lower_cut_offs(current)
if all(run.ranking.empty for run in runs):
    st.stop()
if not current.settings.iterations:
    show_notices(["With no iterations there is no curve. Raise Iterations in the sidebar."])
with buttons:
    download("Curves", lambda: curves, "curves.csv", run=runs, gold=gold)
show_charts(curves, describe_settings(runs))

for run in runs:
    if run.method.iteration_name:
        st.subheader(f"Top ten at each iteration: {run.settings.method}", anchor=False)
        st.dataframe(top_by_iteration(run), row_height=28, height="content")
