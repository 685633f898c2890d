"""Report: one click gives everything that a paper needs."""

from functools import partial

import streamlit as st

from deoexplore.study.pool_summaries import pools_behind
from deoexplore.ui import address
from deoexplore.ui.evaluation import choose_gold, method_runs, show_scores
from deoexplore.ui.state import corpus_name, current_corpus, current_run, workspace
from deoexplore.ui.widgets import download_file, title_row, with_bar

study = workspace().study

with title_row("Report"):
    gold = choose_gold(current_corpus().language.code)
    pool = None
    if pools := [one.name for one in pools_behind(study.labels, gold, corpus_name())]:
        pool = address.selectbox(
            "Pool",
            [None, *pools],
            "pool",
            format_func=lambda name: f"Pool: {name}" if name else "All pools",
            placeholder="All pools",
            label_visibility="collapsed",
            width=200,
        )
st.caption(
    "One HTML file with a methods section, the lexicon, the licensing tables, each method's scores and agreement. "
    "Inside are its tables as CSV and LaTeX, its figures as SVG, and the command behind each number."
)

lead = current_run().settings.method
runs = sorted(method_runs(), key=lambda run: run.settings.method != lead)
report = partial(with_bar, study.report, runs, gold, pool=pool)

with st.container(horizontal=True):
    name = f"report-pool-{pool}" if pool else "report"
    download_file("Report", lambda: report().html, f"{name}.html", run=runs, gold=gold, type="primary")
    download_file(
        "Report, tables and figures as a ZIP",
        lambda: report().zip(),
        f"{name}.zip",
        run=runs,
        gold=gold,
    )
if not gold.version:
    st.caption("This uses the gold list as it is now. To cite a fixed one, freeze it under Evaluate, Versions.")

show_scores(runs, gold)

section = st.expander("Methods section", key="report.methods", on_change="rerun")
if section.open:
    for paragraph in study.methods(runs, gold, pool=pool):
        section.text(paragraph)
