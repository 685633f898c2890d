"""The tabs of the Types page."""

from collections.abc import Hashable
from typing import NamedTuple

import pandas as pd
import streamlit as st

from deoexplore.charts import with_narrow_legend
from deoexplore.lexicon.types import charts
from deoexplore.lexicon.types.entries import Table, typed_words
from deoexplore.ui import drafts, jobs
from deoexplore.ui.state import workspace
from deoexplore.ui.widgets import download

_COLUMNS = {name: st.column_config.NumberColumn(title, format="%.3f") for name, title in charts.MEASURES.items()}
_COLUMNS |= {name: st.column_config.Column(name.replace("_", " ").capitalize()) for name in ("lemma", "type")}
_COLUMNS |= {"features": st.column_config.Column("Features"), "word_class": st.column_config.Column("Word class")}
_COLUMNS["known"] = st.column_config.Column("In the lexicon")
_COLUMNS["score"] = st.column_config.ProgressColumn("Score", format="%.2f", min_value=0, max_value=1)


class Task(NamedTuple):
    """What is learned from. `version` stands for all of it in the keys of jobs."""

    lexicon: pd.DataFrame
    corpus: str | None
    sources: list[str]
    version: Hashable


def show_predictions(task: Task) -> None:
    learner, (typed_in, from_file) = workspace().lexicon, st.columns(2)
    with typed_in:
        text = drafts.kept(st.text_area, "New words, one a line or with commas", "new words typed", "", height=68)
    with from_file:
        uploaded = drafts.upload("Or a table of lemma and word class", "new words")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        classes = task.lexicon["word_class"].value_counts().index.tolist()
        word_class = drafts.kept(
            st.selectbox, "Word class", "word class", classes[0], options=classes, width=180, disabled=bool(uploaded)
        )
        sources = task.sources[::-1]
        features = drafts.kept(st.selectbox, "Features", "type features", sources[0], options=sources, width=180)
        pressed = st.button("Predict", type="primary")
    words: Table = uploaded.open() if uploaded else typed_words(text, word_class, classes)
    key = "predict types", task.version, features, uploaded.version if uploaded else (text, word_class)
    if pressed and not (uploaded or text.strip()):
        st.info("Type some words, or give a file of them.")
    elif pressed:
        jobs.start(
            key,
            "Predicting",
            lambda p: learner.predict(task.lexicon, words, task.corpus, features=features, progress=p),
        )
    if (table := jobs.watch(key)) is not None:
        st.dataframe(table, hide_index=True, column_config=_COLUMNS)
        download("Predicted entries", lambda: table, "predicted-types.csv", type="tertiary")


def show_evaluation(task: Task) -> None:
    st.caption("Ten-fold cross-validation: each lemma's types are predicted from nine tenths of the lexicon.")
    learner, key = workspace().lexicon, ("evaluate types", task.version)
    table = jobs.on_request(
        key, "Evaluate", "Evaluating", lambda p: learner.evaluate(task.lexicon, task.corpus, by_class=True, progress=p)
    )
    if table is None:
        return
    measures = {name: title for name, title in charts.MEASURES.items() if table[name].notna().any()}
    row = st.container(horizontal=True, vertical_alignment="bottom")
    word_class = row.selectbox("Scores for", table["word_class"].unique(), width=180)
    measure = row.segmented_control(
        "Measure", measures, default="f", required=True, format_func=measures.__getitem__, label_visibility="collapsed"
    )
    shown = table[table["word_class"] == word_class]
    chart, numbers = st.columns([2, 3], vertical_alignment="center", width=900)
    chart.altair_chart(charts.by_source(shown, measure), width="content")
    numbers.dataframe(
        shown[["features", *measures]], hide_index=True, column_config=_COLUMNS, height="content", width="content"
    )
    download("All scores", lambda: table, "type-scores.csv", type="tertiary")


def show_curve(task: Task) -> None:
    if (corpus := task.corpus) is None:
        st.info("Turn on the corpus, above, to see how F grows with its size.")
        return
    st.caption("Cross-validated F with the first 1/64, 1/16 and 1/4 of the corpus, and with all of it.")
    learner, key = workspace().lexicon, ("type curve", task.version)
    table = jobs.on_request(key, "Measure", "Measuring", lambda p: learner.curve(task.lexicon, corpus, progress=p))
    if table is not None:
        st.altair_chart(with_narrow_legend(charts.by_size(table)))
        download("Scores by size", lambda: table, "type-scores-by-size.csv", type="tertiary")
