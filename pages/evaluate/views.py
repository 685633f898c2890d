"""The Evaluate page's views of how well the methods do."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd
import streamlit as st

from deoexplore.charts import with_narrow_legend
from deoexplore.labels.gold import Gold
from deoexplore.ranking.run import Run
from deoexplore.study import figures
from deoexplore.study.intervals import EXPLANATION, verdict
from deoexplore.study.precision import TIES, TOP
from deoexplore.study.titles import with_titles
from deoexplore.ui.evaluation import SCORES
from deoexplore.ui.sidebar import in_sidebar_terms
from deoexplore.ui.state import current_run, workspace
from deoexplore.ui.widgets import download, show_notices

Number = st.column_config.NumberColumn


def show_unjudged(gold: Gold) -> None:
    run = current_run()
    table = workspace().study.unjudged(run, gold).head(TOP)
    if gold.version:
        live = workspace().study.labelled(run).set_index("rank")["label"]
        table["label_now"] = table["rank"].map(live)
    if table.empty:
        st.info("No candidate is left to judge.", icon=":material/done_all:")
        return

    def judge() -> None:
        st.session_state["evaluate.word"] = table["word"].iloc[st.session_state["evaluate.judge"].row]

    st.caption(f"The unjudged words whose labels would move the AP of {run.settings.method} most.")
    columns: dict[str, Any] = {
        "rank": Number("Rank"),
        "word": st.column_config.TextColumn("Word"),
        "ap_if_deo": Number("AP if a DEO", format="%.3f"),
        "ap_if_not": Number("AP if not", format="%.3f"),
        "label_now": st.column_config.TextColumn("Label now", help="Its label since the gold list was frozen."),
        "judge": st.column_config.ButtonColumn("", on_click=judge, key="evaluate.judge"),
    }
    shown = with_titles(table.drop(columns="swing")).assign(judge="Judge")
    st.dataframe(shown, width=640, column_config=columns, hide_index=True)
    if word := st.session_state.pop("evaluate.word", None):
        st.switch_page("pages/candidates/page.py", query_params={"word": word})


def show_intervals(runs: Sequence[Run], gold: Gold) -> None:
    scores = workspace().study.evaluate(runs, gold, intervals=True)
    if scores["gold_deos"].any():
        for column, measure in zip(st.columns(2), figures.TITLES, strict=True):
            column.altair_chart(figures.interval_chart(scores, measure))
        _show_numbers(scores)
    st.caption(f"{EXPLANATION} The orange tick is chance: the mean AP of the same words in random order.")
    download("Scores and intervals", lambda: scores, "evaluation.csv", run=runs, gold=gold, type="tertiary")
    st.subheader("Is the difference real?", anchor=False)
    _show_difference({run.settings.method: run for run in runs}, gold)


def _show_numbers(scores: pd.DataFrame) -> None:
    """What the charts draw, for each measure: its value, its interval and its chance level."""
    for column, measure in zip(st.columns(2), figures.TITLES, strict=True):
        headings = {measure: SCORES[measure]["label"], f"{measure}_low": "95% from", f"{measure}_high": "95% to"}
        headings[f"{measure}_chance"] = "Chance"
        numbers: dict[str, Any] = {name: Number(heading, format="%.3f") for name, heading in headings.items()}
        column.dataframe(scores[["method", *headings]], column_config={"method": "Method"} | numbers, hide_index=True)


def _show_difference(methods: Mapping[str, Run], gold: Gold) -> None:
    current, kept = current_run(), st.session_state.setdefault("evaluate.kept", {})
    with st.container(horizontal=True, vertical_alignment="bottom"):
        choices = st.container(horizontal=True)
        if st.button("Keep this run", help="Keep the sidebar's run, to compare it with other settings or corpora."):
            kept[in_sidebar_terms(current.description)] = current.recipe, current.corpus.name
    names = [*methods, *(name for name, (_, corpus) in kept.items() if corpus in workspace().corpora)]
    first = choices.selectbox("This run", names, index=names.index(current.settings.method))
    second = choices.selectbox("minus this run", names, index=len(names) - 1)
    pair = [methods.get(name) or current_run(*kept[name]) for name in (first, second)]
    show_notices(notice for run in pair if run not in methods.values() for notice in run.notices)
    for measure, *difference in workspace().study.difference(pair[0], pair[1], gold).to_numpy().tolist():
        st.markdown(f"**{figures.TITLES[measure]}:** {verdict(*difference)}")


def show_precision_recall(runs: Sequence[Run], gold: Gold) -> None:
    curves = workspace().study.precision_recall(runs, gold)
    if curves.empty:
        st.info("No method ranks a gold DEO yet, so there is no curve to draw.", icon=":material/info:")
        return
    for column, measure in zip(st.columns(2), figures.TITLES, strict=True):
        column.altair_chart(with_narrow_legend(figures.precision_recall_chart(curves, measure)))
    st.caption(
        "The first chart skips unjudged words, and the second counts them as wrong. The area under a curve is "
        f"its AP. Recall stops short of 1 where gold DEOs fall under the cut-offs. {TIES}"
    )
    download("Curves", lambda: curves, "precision-recall.csv", run=runs, gold=gold, type="tertiary")
