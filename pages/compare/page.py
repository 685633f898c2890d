"""Compare: name and save runs, and see which words rose and fell between two."""

import streamlit as st

from deoexplore.ranking.comparison import DEPTH
from deoexplore.study.figures import TITLES
from deoexplore.study.intervals import verdict
from deoexplore.ui.evaluation import score_table
from deoexplore.ui.state import workspace
from deoexplore.ui.widgets import download, show_notices, title_row
from pages.compare import saved

Number = st.column_config.NumberColumn
COLUMNS = {
    "word": st.column_config.TextColumn("Word"),
    "first_rank": Number("First", width=48, help="Its rank in the first run. A dash: not ranked there."),
    "second_rank": Number("Second", width=58, help="Its rank in the second run. A dash: not ranked there."),
}
MOVES = {"Rose": ["rose", "new"], "Fell": ["fell", "gone"]}

ws = workspace()
with title_row("Compare"):
    saved.save_current()
    saved.show_list()
st.caption("Save the sidebar's run under a name, change the settings or the corpus, and see which words moved.")

first, second = saved.choose_two()
show_notices([*first.notices, *second.notices])
comparison = ws.compare(first, second)
chart, tables = st.columns([4, 5], gap="medium")
chart.altair_chart(comparison.chart())

with tables:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.caption("Top", width="content")
        depth = st.number_input(
            "Top", 1, 100_000, DEPTH, 25, key="depth", width=130, bind="query-params", label_visibility="collapsed"
        )
        table = comparison.table(depth)
        st.caption(f"In both: {comparison.shared(depth):,}. The largest moves come first.", width="stretch")
        download("Moves", lambda: table, "comparison.csv", type="tertiary")
    for column, (title, moves) in zip(st.columns(2), MOVES.items(), strict=True):
        moved = table.loc[table["move"].isin(moves), list(COLUMNS)]
        column.markdown(f"**{title}** :gray[{len(moved):,}]")
        column.dataframe(moved, column_config=COLUMNS, hide_index=True, height=450, row_height=28, placeholder="–")
    if first.settings.unit != second.settings.unit:
        st.caption("One run ranks forms and the other lemmas, so a lemma stands at the best rank of its forms.")

scores = ws.study.evaluate([first, second])
if scores["gold_deos"].all():
    st.subheader("Against the gold list", anchor=False)
    score_table(scores.assign(run=["First", "Second"]), run="Run")
    for measure, *difference in ws.study.difference(first, second).to_numpy().tolist():
        st.markdown(f"**{TITLES[measure]}**, first minus second: {verdict(*difference)}")
