"""The ranking as a table that can be searched and filtered, and in which one word is chosen."""

import pandas as pd
import streamlit as st

from deoexplore.ranking.run import Run
from deoexplore.ui.widgets import plain

FILTERS = {
    "all": "Any label",
    "unjudged": "Unjudged",
    "deo": "DEO",
    "non-deo": "Non-DEO",
    "other": "Other",
    "disputed": "Disputed",
}
COLUMNS = {
    "rank": st.column_config.NumberColumn("#", width=42),
    "word": st.column_config.TextColumn("Word", width=92),
    "score": st.column_config.NumberColumn("Score", width=58, format="%.3g"),
    "contexts": st.column_config.NumberColumn("Contexts", width=66, help="How many NPI contexts hold the word"),
    "corpus_count": st.column_config.NumberColumn("Count", width=56, help="How often it occurs in the corpus"),
    "label": st.column_config.TextColumn("Label", width=66, help="Its gold label"),
}


def choose_word(run: Run, ranking: pd.DataFrame) -> str | None:
    """Draw the table, and return the chosen word. The URL keeps the word, since rows move when the run changes."""
    with st.container(horizontal=True, gap="xsmall", wrap=False):
        typed = st.text_input(
            "Search",
            key="search",
            placeholder="Search for a word",
            icon=":material/search:",
            label_visibility="collapsed",
            bind="query-params",
            on_change=_forget_word,
        ).strip()
        label = st.selectbox(
            "Filter by label",
            FILTERS,
            format_func=FILTERS.__getitem__,
            key="label",
            width=125,
            label_visibility="collapsed",
            bind="query-params",
            on_change=_forget_word,
        )
    shown, word = ranking, st.query_params.get("word")
    if label != "all":
        shown = shown[shown["label"].fillna("") == ("" if label == "unjudged" else label)]
    if typed:
        exact = run.lookup(typed)
        shown = shown[
            shown["word"].str.contains(run.corpus.language.fold(typed), regex=False) | (shown["word"] == exact)
        ]
        st.caption(plain(run.explain(typed)))
        word = word or (exact if run.units.id(exact) is not None else None)
    if shown.empty:
        st.info("No candidate matches.", icon=":material/search_off:")
        return word
    words = shown["word"]
    word = run.lookup(word) if word else words.iloc[0]
    st.session_state["ranking"] = {"selection": {"rows": (words == word).to_numpy().nonzero()[0].tolist()}}
    st.dataframe(
        shown,
        key="ranking",
        on_select=lambda: _select(words),
        selection_mode=["single-row", "single-cell"],
        column_config=COLUMNS,
        column_order=list(COLUMNS),
        hide_index=True,
        height=min(600, 30 * len(shown) + 36),
        row_height=30,
        placeholder="",
    )
    return word


def _select(words: pd.Series) -> None:
    selection = st.session_state["ranking"]["selection"]
    for row in ([cell[0] for cell in selection["cells"]] or selection["rows"])[:1]:
        if row < len(words):
            st.query_params["word"] = words.iloc[row]


def _forget_word() -> None:
    st.query_params.pop("word", None)
