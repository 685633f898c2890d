"""The parts of the Licensing page. A cell is a row of the profile, and the address keeps its NPI and value."""

import pandas as pd
import streamlit as st

from deoexplore.io.wording import counted
from deoexplore.licensing import figures, profile
from deoexplore.licensing.environments import DESCRIPTIONS, STRENGTHS
from deoexplore.licensing.tokens import GUESS, Tokens
from deoexplore.ranking.run import Run
from deoexplore.study.line_choices import Cell
from deoexplore.study.titles import title_of
from deoexplore.ui import address
from deoexplore.ui.licensing import browse_tokens, show_counts
from deoexplore.ui.line_links import show_accuracy
from deoexplore.ui.widgets import plain


def choose_cell(table: pd.DataFrame, by: str) -> pd.Series:
    """The cell that was clicked, or chosen from two lists. At first it is the commonest NPI's first."""
    npi = address.selectbox("NPI", table["npi"].unique().tolist(), "npi", label_visibility="collapsed", width=150)
    row = table[table["npi"] == npi]
    names = row[by].replace("", figures.NO_LICENSER).tolist()
    if address.get("cell") not in names:  # It was chosen for another NPI, or in another kind of profile.
        address.keep("cell", None)
    shown = title_of if by == "environment" else str
    name = address.selectbox(by.capitalize(), names, "cell", format_func=shown, label_visibility="collapsed", width=170)
    return row.iloc[names.index(name)]


def _keep_cell(npi: str, value: str) -> None:
    address.keep("npi", npi)
    address.keep("cell", value or figures.NO_LICENSER)


def show_profile(run: Run, table: pd.DataFrame, by: str, cell: pd.Series) -> None:
    """Show the profile as a heat map or a table. Their keys name the cell, so that no old click stays selected."""
    key = f"profile {by} {cell['npi']} {cell[by]}"
    tabs = ["Heat map", "Table", "How good are the guesses?"]
    heat_map, counts, accuracy = st.tabs(tabs, key="show", on_change="rerun", bind="query-params")
    if accuracy.open:
        with accuracy:
            show_accuracy(run)
        return
    if counts.open:
        with counts:
            show_counts(table, f"profile table {by}", lambda row: _keep_cell(row["npi"], row[by]), rows=12)
        return

    def clicked() -> None:
        for point in st.session_state[key].selection[figures.CELL]:
            _keep_cell(point["npi"], point["value"])

    with heat_map:
        st.altair_chart(figures.heat_map(table, (cell["npi"], cell[by])), key=key, on_select=clicked)
        caption = figures.COLOURS
        if by == "licenser" or table["npi"].nunique() > figures.MOST_NPIS:
            caption += " These are the commonest; the table has them all."
        st.caption(caption)


def show_key(tokens: Tokens) -> None:
    """Say how far the counts rest on guesses, and what each environment is."""
    judged = (tokens.rows["source"] != GUESS).sum()
    with st.expander(f"Of {counted(len(tokens), 'token')}, annotators have judged {judged:,}. The rest are guesses"):
        st.markdown(
            "Guesses come from the language file’s rules and from the best words of the ranking, and some are wrong. "
            "Read a cell’s lines before you cite it. Strong NPIs keep to the anti-morphic and anti-additive "
            "environments, and weak ones also take the rest."
        )
        rows = [(title_of(name), STRENGTHS[name], description) for name, description in DESCRIPTIONS.items()]
        st.table(pd.DataFrame(rows, columns=["Environment", "Strength", "Licenser"]).set_index("Environment"))


def show_count(cell: pd.Series) -> None:
    st.markdown(
        f"**{counted(cell['count'], 'token')}** in {counted(cell['documents'], 'document')}: "
        f"**{cell['share']:.1%}** of *{plain(cell['npi'])}* "
        f":gray[(95% interval {cell['low']:.1%} to {cell['high']:.1%})]"
    )


def show_lines(run: Run, tokens: Tokens, by: str, cell: pd.Series) -> None:
    chosen = profile.cell(tokens, cell["npi"], by, cell[by])
    browse_tokens(chosen, run, "cell", f"{cell['npi']}-{cell[by] or 'none'}", Cell(cell["npi"], by, cell[by]))
