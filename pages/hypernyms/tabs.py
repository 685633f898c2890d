"""The tabs of the Hypernyms page: a table in which a row is chosen, beside that row's sentences."""

from typing import Any

import pandas as pd
import streamlit as st

from deoexplore.lexicon.hypernyms.learned import Learned
from deoexplore.ui.concordance import show_lines
from deoexplore.ui.widgets import download, plain

ROWS = 2000
LINES = 12
_Number, _Text = st.column_config.NumberColumn, st.column_config.TextColumn
PAIRS = {
    "hyponym": _Text("Hyponym, X"),
    "hypernym": _Text("Hypernym, Y"),
    "score": _Number("Score", format="%.3f", width=60),
    "known": _Text("Known", width=60, help="What WordNet or your list says, if anything"),
    "links": _Number("Links", width=55, help="How often a pattern links the two"),
    "pattern": _Text("Strongest pattern", width="large"),
}
PATTERNS = {
    "pattern": _Text(
        "Pattern", width=220, help="Arrows point from head to dependent. A word in brackets modifies the noun."
    ),
    "weight": _Number("Weight", format="%.2f", width=65, help="Above zero, it speaks for X being a kind of Y"),
    "pairs": _Number("Pairs", width=60),
    "precision": _Number("Precision", format="%.3f", width=75, help="Of this pattern alone; chance is 0.02"),
    "recall": _Number("Recall", format="%.4f", width=65),
    "examples": _Text("Examples", width="large"),
}


def show_pairs(learned: Learned) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        word = _search("Search for a noun", "noun")
        pairs = learned.find_pairs(word, new=st.toggle("Only new pairs", help="Hide those already known to be true"))
        st.space("stretch")
        download("Pairs", lambda: learned.with_sentences(pairs), f"{learned.corpus.name}-hypernyms.csv")
    if (pair := _choose(pairs, PAIRS, "pair")) is not None:
        lines = learned.lines(pair["hyponym"], pair["hypernym"])
        st.markdown(f"**{plain(pair['hyponym'])}** as a kind of **{plain(pair['hypernym'])}**, most telling first")
        show_lines(lines[:LINES])
        download(f"All {len(lines):,} lines", lines.table, "lines.csv", key="lines", type="tertiary")


def show_patterns(learned: Learned) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        patterns = learned.find_patterns(_search("Search the patterns", "pattern"))
        st.space("stretch")
        download("Patterns", lambda: patterns, f"{learned.corpus.name}-patterns.csv")
    if (pattern := _choose(patterns, PATTERNS, "pattern")) is not None:
        st.markdown(f"**{plain(pattern['pattern'])}** in its example pairs")
        show_lines(learned.pattern_lines(pattern["pattern"])[:LINES])


def show_evaluation(learned: Learned) -> None:
    scores = {"precision": "Precision", "recall": "Recall", "f": "F", "f_sd": "SD of F"}
    columns = {"method": _Text("Method"), **{name: _Number(title, format="%.3f") for name, title in scores.items()}}
    table, chart = st.columns(2, gap="large")
    table.dataframe(learned.evaluation, hide_index=True, column_config=columns)
    chart.altair_chart(learned.chart())
    with table:
        st.caption(
            "Ten folds, with fifty other pairs to each hypernym pair. All methods are scored on the same pairs, and no "
            "threshold is set on the fold that is scored. *Every pair* says yes to all."
        )
        download("Scores", lambda: learned.evaluation, f"{learned.corpus.name}-hypernym-scores.csv")


def _search(label: str, key: str) -> str:
    icon = ":material/search:"
    return st.text_input(
        label, key=key, placeholder=label, icon=icon, label_visibility="collapsed", width=260, bind="query-params"
    )


def _choose(rows: pd.DataFrame, columns: dict[str, Any], what: str) -> "pd.Series | None":
    """Draw the table and return the chosen row. Other rows make another table, so that no choice goes stale."""
    if rows.empty:
        st.info(f"No {what} matches.", icon=":material/search_off:")
        return None
    shown = rows.head(ROWS)
    selection = st.dataframe(
        shown,
        key=f"{what} {pd.util.hash_pandas_object(shown).sum()}",
        on_select="rerun",
        selection_mode="single-row-required",
        column_config=columns,
        hide_index=True,
        width=900,
        height=min(308, 30 * len(shown) + 38),
        row_height=30,
    )["selection"]
    if len(rows) > ROWS:
        st.caption(f"The first {ROWS:,} of {len(rows):,}. The search and the download reach them all.")
    return shown.iloc[next(iter(selection["rows"]), 0)]
