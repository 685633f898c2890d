"""The ranking as a table that can be searched, filtered and downloaded, and in which one word is chosen."""

import pandas as pd
import streamlit as st

from deoexplore.labels.gold import Gold
from deoexplore.ranking.run import Run
from deoexplore.ui.candidate_table import word_table
from deoexplore.ui.widgets import download, plain

FILTERS = {
    "all": "Any label",
    "unjudged": "Unjudged",
    "deo": "DEO",
    "non-deo": "Non-DEO",
    "other": "Other",
    "disputed": "Disputed",
}
Number, Text = st.column_config.NumberColumn, st.column_config.TextColumn
COLUMNS = {
    "rank": Number("#", width=40),
    "framed": Text("Word", width=112, help="In brackets, what mostly follows it in contexts"),
    "label": Text("Label", width=68, help="Its gold label"),
    "contexts": Number("Contexts", width=66, help="How many NPI contexts hold the word"),
    "corpus_count": Number("Count", width=54, format="localized", help="How often it occurs in the corpus"),
    "attested": Number("Attested", width=62, help="How many contexts are mostly credited to it"),
    "close_to": Text("Close to", width=150, help="Likely DEOs of like meaning. This is not evidence from the corpus"),
    "score": Number("Score", width=56, format="%.3g", help="What the method ranks by"),
}
"""A small laptop shows the first five. The widths in page.css are sums of these."""
ATTESTED = "Hide the words that no NPI context is mostly credited to, and that rank by general knowledge."
GROUP_COLUMNS = {name: COLUMNS[name] for name in ("score", "framed", "contexts", "corpus_count")}


def choose_word(run: Run, ranking: pd.DataFrame, gold: Gold) -> str | None:
    """Draw the table with its controls, and return the chosen word."""
    _forget_search_of_other_corpus(run.corpus.name)
    typed, label = _controls()
    shown, filters = ranking, []
    word = st.query_params.get("word", "").strip() or None
    if label != "all":
        shown = shown[shown["label"].fillna("") == ("" if label == "unjudged" else label)]
        filters.append(label)
    table, footer = st.container(gap="xsmall"), st.container(horizontal=True, vertical_alignment="center")
    if "attested" in ranking and footer.toggle(
        "Only attested words", key="attested", bind="query-params", help=ATTESTED
    ):
        shown = shown[shown["attested"] > 0]
        filters.append("attested")
    if typed:
        exact = run.lookup(typed)
        shown = shown[_matches(run, shown, typed) | (shown["word"] == exact)]
        filters.append(f"with-{typed}")
        table.caption(plain(_explanation(run, ranking, shown, typed)))
        word = word or (exact if run.units.id(exact) else None)
    word = run.lookup(word) if word else next(iter(shown["word"]), None)

    with table:
        if len(shown):
            word_table("ranking", _framed(shown).assign(label=shown["label"].map(FILTERS)), word, 548, COLUMNS)
        elif len(ranking):
            st.info("No candidate matches.", icon=":material/search_off:")
    with footer:
        st.space("stretch")
        file_name = "-".join(["ranking", *filters]) + ".csv"
        download("Ranking", lambda: shown, file_name, run=run, gold=gold, type="tertiary")
    count = f"{len(shown):,} of {len(ranking):,}" if filters else f"{len(ranking):,}"
    st.caption(f"Candidates: {count}. Contexts: {run.funnel['contexts kept']:,}.")
    return word


def show_groups(run: Run, word: str | None) -> None:
    """The words that license NPIs but are not finds. They can be chosen like any other."""
    groups = run.groups
    if len(groups):
        with st.expander("Other licensers, outside the ranking"):
            group = st.selectbox("Group", groups["group"].unique(), label_visibility="collapsed")
            word_table("groups", _framed(groups[groups["group"] == group]), word, 330, GROUP_COLUMNS)


def _controls() -> tuple[str, str]:
    """What is typed in the search box, and the label to filter by."""
    with st.container(horizontal=True, gap="xsmall", wrap=False):
        typed = st.text_input(
            "Search",
            key="search",
            placeholder="Search for a word",
            icon=":material/search:",
            label_visibility="collapsed",
            bind="query-params",
            on_change=_forget_word,
        )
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
    return typed.strip(), label


def _forget_search_of_other_corpus(corpus: str) -> None:
    """A search that stays as it was while the corpus changes is left over. One that comes with a link is not."""
    search = st.query_params.get("search"), st.query_params.get("word")
    last_corpus = st.session_state.get("candidates.corpus", corpus)
    if last_corpus != corpus and search == st.session_state.get("candidates.search"):
        st.session_state["search"] = ""
        _forget_word()
        search = None, None
    st.session_state["candidates.corpus"], st.session_state["candidates.search"] = corpus, search


def _matches(run: Run, rows: pd.DataFrame, typed: str) -> pd.Series:
    """Whether each row holds the typed text, in its word or in its usual frame."""
    folded = run.corpus.language.fold(typed)
    return rows["word"].str.contains(folded, regex=False) | (rows.get("use", rows["usual_frame"]) == folded)


def _explanation(run: Run, ranking: pd.DataFrame, shown: pd.DataFrame, typed: str) -> str:
    word = run.lookup(typed)
    is_hidden = (ranking["word"] == word).any() and not (shown["word"] == word).any()
    return run.explain(typed) + (" The filter hides it." if is_hidden else "")


def _framed(rows: pd.DataFrame) -> pd.DataFrame:
    """Each word with its usual frame, as in "refrain (from)". A column of their own would not fit a laptop's screen."""
    if "usual_frame" not in rows:
        return rows.assign(framed=rows["word"])
    framed = rows.get("use", rows["usual_frame"]).str.replace(r" (\S+)$", r" (\1)", regex=True)
    return rows.assign(framed=framed.where(framed != "", rows["word"]))


def _forget_word() -> None:
    st.query_params.pop("word", None)
