"""The parts of the Search page: the query box, the lines and the frequency list."""

import streamlit as st

from deoexplore.charts import BLUE
from deoexplore.corpus.query.pattern import LONGEST_QUERY
from deoexplore.corpus.search import Matches
from deoexplore.ui import address
from deoexplore.ui.concordance import browse_lines
from deoexplore.ui.widgets import download

EXAMPLES = r"""
| Type | To find |
|---|---|
| `at all` | a word or phrase, in any case |
| `refus*` | any letters in place of the star |
| `without * doubt` | any one word in place of the star |
| `deny\|denied any` | either word |
| `lift … finger` | up to five tokens in the gap; three full stops will do |
| `[lemma="rule"] []{0,2} "out"` | every form of *rule*, with *out* at most two tokens later |
| `"un.*able"%c [word!="to"]` | a regular expression in any case, before anything but *to* |
| `[lemma="doubt" & tag="V.*"]` | the verb only, in a tagged corpus |

A match lies within one sentence. To search only some documents, fill in **Documents to use** in the sidebar.
"""
MOST_SHOWN = 1000
"""The frequency list shows so many rows. Its download has them all."""
MOST_DRAWN = 20


def ask_query() -> str:
    """The query in the box, which the address keeps."""
    st.session_state["search.query"] = address.get("query") or ""
    query = st.text_input(
        "Query",
        key="search.query",
        on_change=lambda: address.keep("query", st.session_state["search.query"].strip() or None),
        max_chars=LONGEST_QUERY,
        placeholder='Such as refus* to, or [lemma="rule"] []{0,2} "out"',
        icon=":material/search:",
        label_visibility="collapsed",
    )
    return query.strip()


def show_matches(matches: Matches, query: str) -> None:
    """All of the lines, or a random sample that the command line can draw again from the same size and seed."""
    with st.container(horizontal=True):
        size = st.number_input(
            "Sample size", 1, value=None, placeholder="All", key="sample", bind="query-params", width=150
        )
        seed = st.number_input("Seed", 0, key="seed", bind="query-params", width=150, disabled=size is None)
    name = f"{matches.corpus.name}-{query}"
    if size is not None:
        matches = matches.sample(size, seed)
        name = f"{name}-sample-{size}-seed-{seed}"
    browse_lines(matches, "search", f"{name}.csv", orders=["corpus", "match", "left", "right", "shuffled"])


def show_frequencies(matches: Matches, query: str) -> None:
    """How often each wording occurs, beside the lines of the one that is chosen."""
    frequencies = matches.frequencies()
    name = f"{matches.corpus.name}-{query}"
    columns = {
        "match": st.column_config.TextColumn("Match"),
        "count": st.column_config.NumberColumn("Count", format="localized"),
        "per_million": st.column_config.NumberColumn("Per million", format="%.2f"),
        "documents": st.column_config.NumberColumn("Documents", format="localized"),
    }
    table, lines = st.columns([6, 7])
    with table:
        chosen = st.dataframe(
            frequencies.head(MOST_SHOWN),
            key=f"search.wording.{name}.{len(matches)}",
            on_select="rerun",
            selection_mode="single-row-required",
            column_config=columns,
            hide_index=True,
        )
        if len(frequencies) > MOST_SHOWN:
            st.caption(f"These are the commonest {MOST_SHOWN:,} of {len(frequencies):,}. The download has them all.")
        download("Frequencies", lambda: frequencies, f"{name}-frequencies.csv", type="tertiary")
        with st.expander("Chart of the commonest"):
            st.bar_chart(frequencies.head(MOST_DRAWN), x="match", y="count", horizontal=True, sort=False, color=BLUE)
    wording = frequencies.index[next(iter(chosen.selection.rows), 0)]
    with lines:
        file_name = f"{matches.corpus.name}-{frequencies.loc[wording, 'match']}.csv"
        browse_lines(matches[matches.wordings() == wording], "wording", file_name)
