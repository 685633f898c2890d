"""The Bootstrap page's parts: the table of learned NPIs, and the evidence for one."""

from dataclasses import replace
from typing import Any

import streamlit as st

from deoexplore.ranking.bootstrap.rounds import Bootstrap
from deoexplore.ui import state
from deoexplore.ui.candidate_table import word_table
from deoexplore.ui.concordance import browse_lines
from deoexplore.ui.widgets import plain

Number = st.column_config.NumberColumn
LEARNED = {
    "round": Number("Round", width=52),
    "npi": st.column_config.TextColumn("NPI", width=100),
    "score": Number("Score", width=52, format="%.2f", help="For rate, its spread over licensers; else equation 25"),
    "in_contexts": Number("Contexts", width=66, help="How often it occurs in DEO contexts"),
    "corpus_count": Number("Count", width=56, help="How often it occurs in the corpus"),
    "lift": Number("Lift", width=44, format="%.1f", help="How many times more often than by chance a negation has it"),
}


def change(**options: Any) -> None:
    state.choose(state.corpus_name(), replace(state.current_recipe(), **options))


def choose_npi(learned: Bootstrap) -> str:
    """Draw the learned NPIs, and return the chosen one."""
    npis = learned.learned["npi"].tolist()
    npi = st.query_params["npi"] if st.query_params.get("npi") in npis else npis[0]
    word_table("learned", learned.learned, npi, 600, columns=LEARNED, column="npi")
    return npi


def show_evidence(learned: Bootstrap, npi: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader(plain(npi), anchor=False, width="stretch")
        hint = "The next candidate takes its place, and the later rounds run again."
        veto = {"veto": (*learned.recipe.veto, npi)}
        st.button("Veto this NPI", on_click=change, kwargs=veto, icon=":material/block:", help=hint)
    lines = learned.lines(npi)
    counts = learned.corpus.text(lines.starts, lines.stops).str.lower().value_counts()
    commonest = ", ".join(f"{word} {count:,}" for word, count in counts.head(8).items())
    st.caption(plain(f"Learned from these contexts. Licensers: {commonest}{', …' if len(counts) > 8 else '.'}"))
    browse_lines(lines, "learned", f"{learned.corpus.name}-{npi}-contexts.csv")


def show_vetoed(veto: tuple[str, ...]) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.caption("Vetoed:", width="content")
        for npi in veto:
            others = {"veto": tuple(other for other in veto if other != npi)}
            st.button(plain(npi), f"allow {npi}", "Allow it again", change, kwargs=others, icon=":material/undo:")
