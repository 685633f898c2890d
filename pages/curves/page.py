"""Curves: how each method's fit, accuracy and top ten change from one iteration to the next."""

import pandas as pd
import streamlit as st

from deoexplore import charts
from deoexplore.study.curves import PANELS, compare_curves, top_by_iteration
from deoexplore.study.precision import TOP
from deoexplore.ui.evaluation import describe_settings, method_runs
from deoexplore.ui.state import corpus_name, current_corpus, workspace
from deoexplore.ui.widgets import download, show_notices, title_row

CHARTS = {
    "log_likelihood": ("Log-likelihood", "How well the scores account for the contexts."),
    "log_certainty": ("Log-certainty", "Nearer to 0 as each context settles on one word."),
    "ap": ("Average precision", "Against the gold list, skipping unjudged words."),
    "ap_lower_bound": ("AP lower bound", "The same, with unjudged words counted as wrong."),
}


def show_charts(curves: pd.DataFrame, settings: str) -> None:
    for column, (y, (title, meaning)) in zip([*st.columns(2), *st.columns(2)], CHARTS.items(), strict=True):
        if curves[y].notna().any():
            column.markdown(f"**{title}** &nbsp; :gray[{meaning}]")
            column.altair_chart(charts.line_chart(curves, "iteration", y, "method", title))
    if curves["ap"].isna().all():
        st.caption(f"{settings} Label some DEOs, and average precision will be charted too.")
        return
    last = curves.groupby("method", sort=False).last()
    known = [
        f"{name}: {row['judged']:,.0f} judged, {row['coverage']:.0%} of the top {TOP}" for name, row in last.iterrows()
    ]
    st.caption(f"{settings} AP rests on the labels so far. At the last iteration, {'; '.join(known)}.")


title_row("Curves")
st.caption(
    "A method refines its scores in iterations. See what each one does to its fit, its accuracy and its top ten. "
    "“The paper” is Cheung and Penn (2012)."
)
with st.container(horizontal=True, vertical_alignment="bottom"):
    panel = st.segmented_control(
        "Methods",
        PANELS,
        default=next(iter(PANELS)),
        required=True,
        key="panel",
        bind="query-params",
        help="Rate has a likelihood of its own, which cannot be compared with the others'.",
    )
    iterations = st.number_input("Iterations to chart", 1, 50, 10, key="steps", width=140, bind="query-params")
    st.space("stretch")
    buttons = st.container(width="content")

runs = method_runs(PANELS[panel], iterations=iterations)
with st.spinner("Scoring each iteration…"):
    curves = compare_curves(runs, workspace().labels.gold(current_corpus().language.code))
show_notices(notice for run in runs for notice in run.notices)
if all(run.ranking.empty for run in runs):
    st.stop()
with buttons:
    download("Curves", lambda: curves, f"{corpus_name()}-curves.csv")
show_charts(curves, describe_settings(runs))

for run in runs:
    if (name := run.settings.method) != "baseline":
        st.subheader(f"Top ten at each iteration: {name}", anchor=False)
        st.dataframe(top_by_iteration(run), row_height=28, height="content")
