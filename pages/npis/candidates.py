"""The NPI candidates: their table, the lines of one, and the button that adds it to the run's list."""

from dataclasses import replace

import pandas as pd
import streamlit as st

from deoexplore.licensing.environments import LICENSED
from deoexplore.licensing.figures import npi_chart
from deoexplore.ranking.npis.candidates import NpiCandidates
from deoexplore.ranking.run import Run
from deoexplore.study.titles import title_of
from deoexplore.ui import jobs, state
from deoexplore.ui.candidate_table import word_table
from deoexplore.ui.concordance import browse_lines
from deoexplore.ui.widgets import download, plain, show_notices

Number = st.column_config.NumberColumn
COLUMNS = {
    "rank": Number("#", width=38),
    "phrase": st.column_config.TextColumn("Phrase", width=120),
    "tick": st.column_config.TextColumn("Listed", width=52, help="Whether it is one of the run's NPIs"),
    "count": Number("Count", width=54, format="localized", help="How often it occurs, in any of its forms"),
    "percent": Number("Licensed", width=68, format="%.0f%%", help="The share of those in a licensed environment"),
    "score": Number("Score", width=52, format="%.2f", help="How strictly it keeps to licensers of many kinds"),
    "documents": Number("Documents", width=82, help="In how many documents it occurs"),
}
SHOWN = ("Licensed", "Unlicensed")


def show_candidates() -> None:
    st.caption(
        "Words and phrases that rarely occur without a licenser, such as *in the least*. Read a candidate's lines, "
        "the unlicensed ones too, and add it to the list if it is an NPI."
    )
    ws, run = state.workspace(), state.current_run()
    key = "npis", run, ws.lines.revision()
    found = jobs.computed(key, "Finding NPIs", lambda progress: ws.npi_candidates(run, progress))
    show_notices([*run.notices, *found.notices])
    table = found.table
    if table.empty:
        return
    left, right = st.columns([13, 14])
    with left:
        phrase = _choose(table)
        download("Candidates", lambda: table, "npi-candidates.csv", run=run, type="tertiary")
        with st.expander("Chart of the best"):
            st.altair_chart(npi_chart(table))
    with right:
        _show_evidence(run, found, table[table["phrase"] == phrase].iloc[0])


def _choose(table: pd.DataFrame) -> str:
    """Draw the table, and return the chosen phrase."""
    phrase = st.query_params.get("phrase", "")
    if phrase not in set(table["phrase"]):
        phrase = table["phrase"].iloc[0]
    shown = table.assign(percent=100 * table["licensed_share"], tick=table["listed"].map({True: "✓", False: ""}))
    word_table("npis", shown, phrase, 600, COLUMNS, column="phrase")
    return phrase


def _show_evidence(run: Run, found: NpiCandidates, row: pd.Series) -> None:
    phrase = row["phrase"]
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader(plain(phrase), anchor=False, width="stretch")
        _list_button(run, row)
    lines = found.lines(phrase)
    environments = pd.Series(lines.notes["environment"])
    counts = ", ".join(f"{title_of(str(name))} {count:,}" for name, count in environments.value_counts().items())
    st.caption(plain(f"Environments: {counts}."))

    is_licensed = environments.isin(LICENSED).to_numpy()
    parts = dict(zip(SHOWN, (lines[is_licensed], lines[~is_licensed]), strict=True))
    shown = st.segmented_control(
        "Lines",
        SHOWN,
        default=SHOWN[0],
        required=True,
        format_func=lambda name: f"{name} ({len(parts[name]):,})",
        key=f"npis.shown.{phrase}",
        label_visibility="collapsed",
    )
    if len(parts[shown]):
        browse_lines(parts[shown], "candidate", f"{phrase}-{shown.lower()}.csv", run=run)


def _list_button(run: Run, row: pd.Series) -> None:
    """Each button belongs to one phrase and sets the whole list, so a double click does no more than one."""
    phrase = row["phrase"]
    if not row["listed"]:
        hint = "The run is ranked again with this NPI. The sidebar has the list."
        arguments = phrase, (*run.seeds, row["pattern"])
        st.button("Add to the NPIs", f"add {phrase}", hint, _use_npis, arguments, icon=":material/add:")
    elif row["pattern"] in run.seeds and len(run.seeds) > 1:
        with st.popover("Listed", icon=":material/check:", key=f"listed {phrase}"):
            others = tuple(npi for npi in run.seeds if npi != row["pattern"])
            st.button("Take it off the list", f"remove {phrase}", on_click=_use_npis, args=(phrase, others))
    else:
        st.badge("Listed", icon=":material/check:", color="gray")


def _use_npis(phrase: str, npis: tuple[str, ...]) -> None:
    state.choose(state.corpus_name(), replace(state.current_recipe(), npis=npis))
    st.query_params["phrase"] = phrase
