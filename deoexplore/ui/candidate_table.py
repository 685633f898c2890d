"""The ranking as a table that can be searched and filtered, and in which one word is chosen."""

from collections.abc import Mapping
from typing import Any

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
    "rank": st.column_config.NumberColumn("#", width=38),
    "framed": st.column_config.TextColumn("Word", width=112, help="In brackets, what mostly follows it in contexts"),
    "score": st.column_config.NumberColumn("Score", width=54, format="%.3g", help="What the method ranks by"),
    "contexts": st.column_config.NumberColumn("Contexts", width=66, help="How many NPI contexts hold the word"),
    "corpus_count": st.column_config.NumberColumn("Count", width=52, help="How often it occurs in the corpus"),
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
    shown, word = ranking, st.query_params.get("word", "").strip() or None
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
        if not ranking.empty:
            st.info("No candidate matches.", icon=":material/search_off:")
        return word
    word = run.lookup(word) if word else shown["word"].iloc[0]
    word_table("ranking", _framed(shown), word, 600)
    return word


def show_groups(run: Run, word: str | None) -> None:
    """The words that license NPIs but are not finds. They can be chosen like any other."""
    if not run.groups.empty:
        with st.expander("Other licensers, outside the ranking"):
            group = st.selectbox("Group", run.groups["group"].unique(), label_visibility="collapsed")
            word_table("groups", _framed(run.groups[run.groups["group"] == group]), word, 330)


def word_table(
    key: str,
    rows: pd.DataFrame,
    word: str | None,
    height: int,
    columns: Mapping[str, Any] = COLUMNS,
    column: str = "word",
) -> None:
    """A table in which one word is chosen. The URL keeps it, under the name of its column."""
    words = rows[column]

    def select() -> None:
        selection = st.session_state[key]["selection"]
        for row in ([cell[0] for cell in selection["cells"]] or selection["rows"])[:1]:
            if row < len(words) and words.iloc[row] != word:  # The browser also echoes the selection set below.
                st.query_params[column] = words.iloc[row]

    # While a row is selected the table's toolbar never goes away, and it would cover the controls above.
    st.html(f"<style>.st-key-{key} [data-testid=stElementToolbar] {{ display: none }}</style>")
    st.session_state[key] = {"selection": {"rows": (words == word).to_numpy().nonzero()[0].tolist()}}
    st.dataframe(
        rows[[name for name in columns if name in rows]],
        key=key,
        on_select=select,
        selection_mode=["single-row", "single-cell"],
        column_config=columns,
        hide_index=True,
        height=min(height, 30 * len(rows) + 38),
        row_height=30,
        placeholder="",
    )


def _framed(rows: pd.DataFrame) -> pd.DataFrame:
    """Each word with its usual frame, as in "refrain (from)". A column of their own would not fit a laptop's screen."""
    if "usual_frame" not in rows:
        return rows.assign(framed=rows["word"])
    framed = rows["usual_frame"].str.replace(r" (\S+)$", r" (\1)", regex=True)
    return rows.assign(framed=framed.where(framed != "", rows["word"]))


def _forget_word() -> None:
    st.query_params.pop("word", None)
