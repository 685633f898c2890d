"""Two tabs on a word as a licenser: which NPIs it licenses, and how its rate is spread over time and genre."""

import streamlit as st

from deoexplore import charts
from deoexplore.licensing import figures
from deoexplore.licensing.bins import BINS, keys_of
from deoexplore.ranking.run import Run
from deoexplore.study.line_choices import Licensed, Point
from deoexplore.ui import address
from deoexplore.ui.concordance import browse_lines
from deoexplore.ui.licensing import browse_tokens, show_counts
from deoexplore.ui.state import workspace
from deoexplore.ui.widgets import download, plain, show_notices

ALL = "(all)"


def show_licensed_npis(run: Run, word: str) -> None:
    with st.spinner("Finding the licenser of each NPI token…"):
        licenser = workspace().licensing.of_word(run, word)
    show_notices(licenser.notices)
    table = licenser.npis()
    if table.empty:
        st.info("This word licenses no NPI token.")
        return

    chart = charts.bar_chart(table, "npi", "count", "Tokens licensed")
    st.altair_chart(chart.encode(chart.encoding.x.title(None).axis(labelAngle=0)).properties(height=160))
    key = f"licensed npi {word}"
    show_counts(table, f"{key} table", lambda row: st.session_state.update({key: row["npi"]}))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        npi = st.selectbox("Lines of", [ALL, *table["npi"]], key=key, width=200)
        st.space("stretch")
        download("Table", lambda: table, f"{word}-npis.csv", run=run, type="tertiary")
    choice = Licensed(word, None if npi == ALL else npi)
    tokens = licenser.tokens.where(npi=choice.npi)
    browse_tokens(tokens, run, "licensed", word if npi == ALL else f"{word}-{npi}", choice)


def show_trend(run: Run, word: str) -> None:
    keys = keys_of(run.corpus)
    if address.get("group_by") not in keys:  # It was chosen for another corpus.
        address.keep("group_by", None)
    with st.container(horizontal=True):
        by = address.selectbox("Group by", keys, "group_by", width=200)
        bins = BINS
        if by in run.corpus.metadata and run.corpus.metadata.column(by).type != "text":
            bins = st.number_input(
                "Most ranges", 2, figures.MOST_VALUES, BINS, key="bins", bind="query-params", width=130
            )
    with st.spinner("Finding the licenser of each NPI token…"):
        trend = workspace().licensing.trend(run, word, by, bins)
    show_notices(trend.word.notices)
    table = trend.table
    st.markdown(plain(trend.summary))
    st.altair_chart(figures.trend_chart(table, by))
    if len(table) > figures.MOST_VALUES:
        st.caption(f"These are the {figures.MOST_VALUES} values with most occurrences. The table has them all.")

    key = f"trend value {word} {by} {bins}"
    show_counts(table, f"{key} table", lambda row: st.session_state.update({key: row["value"]}), rows=6)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        value = st.selectbox("Lines of", table["value"].tolist(), index=None, key=key, width=170)
        every_occurrence = st.toggle("All occurrences", help="Otherwise, only the NPI tokens that the word licenses.")
        st.space("stretch")
        download("Table", lambda: table, f"{word}-trend-by-{by}-bins-{bins}.csv", run=run, type="tertiary")
    if value is None:
        return
    if every_occurrence:
        browse_lines(trend.occurrences(value), "trend", f"{word}-{value}-occurrences.csv", run=run)
    elif tokens := trend.tokens(value):
        browse_tokens(tokens, run, "trend", f"{word}-{value}", Point(word, by, value, bins))
    else:
        st.info("The word licenses no NPI token here.")
