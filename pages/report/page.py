"""Report: one click gives everything that a paper needs."""

import streamlit as st

from deoexplore.ui.evaluation import choose_gold, method_runs, show_scores
from deoexplore.ui.state import corpus_name, current_corpus, current_run, workspace
from deoexplore.ui.widgets import download_file, title_row

with title_row("Report"):
    gold = choose_gold(current_corpus().language.code)
st.caption(
    "One HTML file with a methods section, AP with intervals, paired differences, agreement and top candidates. "
    "Inside are its tables as CSV and LaTeX, its figures as SVG, and the command behind each number."
)

current = current_run()
runs = sorted(method_runs(), key=lambda run: run.settings.method != current.settings.method)
study = workspace().study

with st.container(horizontal=True):
    name = f"{corpus_name()}-report"
    download_file("Report", lambda: study.report(runs, gold).html, f"{name}.html", type="primary")
    download_file("Report, tables and figures as a ZIP", lambda: study.report(runs, gold).zip(), f"{name}.zip")
if not gold.version:
    st.caption("This uses the gold list as it is now. To cite a fixed one, freeze it under Evaluate, Versions.")

show_scores(runs, gold)

section = st.expander("Methods section", key="report.methods", on_change="rerun")
if section.open:
    for paragraph in study.methods(runs, gold):
        section.text(paragraph)
