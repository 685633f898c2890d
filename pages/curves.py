"""Curves: how each method's fit, accuracy and top ten change from one iteration to the next."""

import streamlit as st

from deoexplore import charts
from deoexplore.study.curves import PAPER_METHODS, compare_curves, top_by_iteration
from deoexplore.ui.state import corpus_name, current_recipe, current_run, workspace
from deoexplore.ui.widgets import download, plain

st.title("Curves", anchor=False)
current = current_run()
gold = workspace().labels.gold(current.corpus.language.code)

with st.container(horizontal=True, vertical_alignment="bottom"):
    st.caption(
        "The three methods of Cheung and Penn (2012) all start from the baseline's scores, at iteration 0. "
        "Distillation (EM) raises the likelihood of the contexts; certainty settles on one word in each.",
        width="stretch",
    )
    iterations = st.number_input(
        "Iterations to chart", 1, 50, 10, key="chart_iterations", width=140, bind="query-params"
    )

with st.spinner("Running the methods…"):
    runs = {name: workspace().run(corpus_name(), current_recipe(name), iterations=iterations) for name in PAPER_METHODS}
    curves = compare_curves(runs.values(), gold)
for notice in runs["baseline"].notices:
    st.info(plain(notice), icon=":material/info:")

for column, (y, title) in zip(
    st.columns(3),
    {"log_likelihood": "Log-likelihood", "log_certainty": "Log-certainty", "ap": "Average precision"}.items(),
    strict=True,
):
    column.subheader(title, anchor=False)
    column.altair_chart(charts.line_chart(curves, "iteration", y, "method", title=""))
download("Curves", lambda: curves, f"{corpus_name()}-curves.csv", type="tertiary")

st.subheader("Top ten at each iteration", anchor=False)
method = st.segmented_control(
    "Method", PAPER_METHODS[:2], default="certainty", required=True, label_visibility="collapsed"
)
st.dataframe(top_by_iteration(runs[method]))
