"""Compare: name and save runs, and see which words rose and fell between two."""

import pandas as pd
import streamlit as st

from deoexplore.io.wording import counted
from deoexplore.ranking.run import Run
from deoexplore.study.comparison import DEPTH, Comparison
from deoexplore.study.figures import TITLES
from deoexplore.study.intervals import verdict
from deoexplore.ui.evaluation import choose_gold, score_table
from deoexplore.ui.state import workspace
from deoexplore.ui.widgets import download, plain, show_notices, title_row
from pages.compare import saved

# The chart goes below the tables before either is too narrow to read.
STYLE = """<style>
.st-key-moves [data-testid=stColumn] { min-width: min(100%, 330px) }
.st-key-moves [data-testid=stColumn]:first-child { min-width: min(100%, 540px) }
</style>"""
Text = st.column_config.TextColumn
COLUMNS = {
    "word": Text("Word"),
    "move": Text("Move"),
    "rank": Text("Rank", width=110, help="In the first run and in the second. A dash: not ranked there."),
    "contexts": Text("Contexts", help="How many NPI contexts hold the word."),
    "documents": Text("Documents", help="How many documents those contexts are in."),
    "count": Text("Count", help="How often the word occurs."),
    "adjusted_p": st.column_config.NumberColumn(
        "Adjusted p", format="%.2g", help="For a change in its rate of contexts, corrected for the number of tests."
    ),
}


def show_moves(moves: pd.DataFrame, height: int = 320) -> None:
    """A table with each figure as `first → second`."""
    shown = moves.copy()
    for figure in ("rank", "contexts", "documents", "count"):
        before, after = (moves[f"{side}_{figure}"].astype(object).map(_number) for side in ("first", "second"))
        shown[figure] = before + " → " + after
    shown = shown.filter(list(COLUMNS))
    height = min(height, 40 + 28 * len(shown))
    st.dataframe(shown, column_config=COLUMNS, hide_index=True, height=height, row_height=28, placeholder="–")


def show_tested(table: pd.DataFrame, summary: str) -> None:
    """The moves that stand, and then the others."""
    standing, others = table[table["stands"]], table[~table["stands"] & (table["move"] != "same")]
    st.markdown(f"**More than chance** &nbsp; :gray[{_words(standing)}]", help=plain(summary))
    if len(standing):
        show_moves(standing)
    elif table["p"].isna().all():
        st.caption(summary)
    st.markdown(f"**May be chance** &nbsp; :gray[{_words(others)}]")
    if len(others):
        show_moves(others)


def _words(moves: pd.DataFrame) -> str:
    return counted(len(moves), "word") if len(moves) else "no word"


def _number(value: int) -> str:
    return "–" if pd.isna(value) else f"{value:,}"


def show_scores(first: Run, second: Run) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader("Against the gold list", anchor=False)
        gold = choose_gold(first.corpus.language.code)
    scores = workspace().study.evaluate([first, second], gold)
    if not scores["gold_deos"].all():
        st.caption("AP needs a gold DEO that occurs in both corpora. Label some candidates first.")
        return
    score_table(scores.assign(run=["First", "Second"]), run="Run")
    for measure, *difference in workspace().study.difference(first, second, gold).to_numpy().tolist():
        st.markdown(f"**{TITLES[measure]}**, first minus second: {verdict(*difference)}")


with title_row("Compare"):
    saved.save_current()
    saved.show_list()
st.caption("Save the sidebar's run under a name, change the settings or the corpus, and see which words moved.")

first, second = saved.choose_two()
if first.results.ranking.equals(second.results.ranking):
    notices = ["These two rankings are the same. Change the corpus or a setting in the sidebar, or choose another run."]
    show_notices([*first.results.notices, *second.results.notices, *notices])
    st.stop()
sides = first.results, second.results
comparison = workspace().cache.get((Comparison, *sides), lambda: Comparison(*sides))
show_notices(comparison.notices)
st.html(STYLE)
tables, chart = st.container(key="moves").columns([7, 4], gap="medium")

with tables:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.caption("Top", width="content")
        depth = st.number_input(
            "Top", 1, 100_000, DEPTH, 25, key="depth", width=130, bind="query-params", label_visibility="collapsed"
        )
        table = comparison.table(depth)
        st.caption(f"Words in both: {comparison.shared(depth):,}. The largest moves come first.", width="stretch")
        download("Moves", lambda: table, f"{first.name}-to-{second.name}-top-{depth}.csv", type="tertiary")
    if comparison.has_same_documents:
        show_moves(table[table["move"] != "same"].drop(columns="adjusted_p"), 540)
    else:
        show_tested(table, comparison.summary)
chart.altair_chart(comparison.chart())
if table["stands"].any():
    chart.caption("A thick line is a move that is more than chance.")

if first.run and second.run:
    show_scores(first.run, second.run)
else:
    st.caption("AP is not shown, as a saved run can no longer be made again.")
