"""Counts of NPI tokens, and the lines behind them, as the Licensing and Candidates pages show them."""

from collections.abc import Callable
from typing import Any

import pandas as pd
import streamlit as st

from deoexplore.licensing.tokens import Tokens
from deoexplore.ranking.run import Run
from deoexplore.study.line_choices import Choice
from deoexplore.study.titles import with_titles
from deoexplore.ui.concordance import browse_lines
from deoexplore.ui.line_links import correct_button

_TITLES = {
    "npi": "NPI",
    "count": "Tokens",
    "low": "95% from",
    "high": "95% to",
    "licensing_documents": "Licensing documents",
    "p": "p",
}
_SHARES = ("share", "rate", "low", "high")


def show_counts(table: pd.DataFrame, key: str, on_choice: Callable[[pd.Series], None], rows: int = 8) -> None:
    """Show a table of counts and shares. A click on any cell calls `on_choice` with its row."""
    columns: dict[str, Any] = {name: _TITLES.get(name, name.capitalize()) for name in table.columns}
    for name in table.select_dtypes("integer").columns:
        columns[name] = st.column_config.NumberColumn(columns[name], format="localized")
    for name in set(_SHARES) & set(table):
        columns[name] = st.column_config.NumberColumn(columns[name], format="%.1f%%")
    if "p" in table:
        columns["p"] = st.column_config.NumberColumn("p", format="%.2g", help="Against all other values, corrected.")

    def chosen() -> None:
        for row, _ in st.session_state[key].selection.cells:
            on_choice(table.iloc[row])

    st.dataframe(
        with_titles(table).assign(**{name: table[name] * 100 for name in _SHARES if name in table}),
        hide_index=True,
        column_config=columns,
        height=35 * min(len(table), rows) + 38,
        key=key,
        on_select=chosen,
        selection_mode="single-cell",
    )


def browse_tokens(tokens: Tokens, run: Run, key: str, name: str, choice: Choice) -> None:
    """Show the lines behind a count, each with its licenser marked.

    `name` says which they are for the download, and `choice` for the queue in which they can be corrected.
    """
    browse_lines(tokens.lines(), key, f"{name}-tokens.csv", action=lambda: correct_button(choice, key), run=run)
